"""Remembers who sat with whom, so that a player who leaves can be told how they compare."""

from app.store.table_file import Companion, Occupant, SavedTable

_COMPANIONS_KEPT = 5


def part_company(table: SavedTable, leaver: Occupant) -> None:
    """Notes the winnings of a leaver and of those who stay, each in the other's seat.

    Whoever has played no round is left out. The bots count only for someone who met no person.
    """
    if not leaver.journal.hands:
        return
    for other in table.seated().values():
        if other is not leaver and other.journal.hands:
            _remember(other, leaver)
            _remember(leaver, other)
    if not leaver.companions:
        for bot in table.bots().values():
            if bot.journal.hands:
                _remember(leaver, bot)


def _remember(occupant: Occupant, other: Occupant) -> None:
    companions = [*occupant.companions, Companion(other.handle, other.net_cents, other.is_bot)]
    occupant.companions = companions[-_COMPANIONS_KEPT:]

"""Closing a game takes three writes to two files, and a crash may come between any of them.

1. The player's file records the game as closing.
2. The winners list is offered the score. Repeating this changes nothing.
3. The player's file records the game as closed.

A marker in closing/ lets start-up find the unfinished ones without opening every account.
"""

from contextlib import suppress
from dataclasses import dataclass

from app.errors import Refusal
from app.game.money import dollars
from app.game.tables import Table
from app.game.winners import Entry, Placing, place
from app.house.house import House, config_in, log
from app.store.errors import NotSaved
from app.store.house_file import edit_house
from app.store.player_file import HANDLE, PlayerFile, edit_player
from app.store.records import TableRecord


@dataclass(frozen=True, slots=True)
class Closing:
    entry: Entry
    placing: Placing | None
    """None for a guest, or while the list cannot be written."""


def close_game(house: House, file: PlayerFile, record: TableRecord, *, listed: bool) -> Closing:
    """Raises only if the first write fails. After it, the score is safe."""
    assert record.game is not None
    entry = Entry(file.account().handle, record.game.balance, house.clock())
    placing = None
    if listed:
        house.folder.write(marker_name(entry.handle), b"")
        record.closing_at = entry.at
        file.put_table(record)
        file.commit()
        try:
            placing = _list_and_close(house, file, record)
            _unmark(house, file)
        except Refusal:
            house.closings_pending = True
    else:
        _close(file, record)
    log.info(
        "cash-out: %s at %s with %s (%s)",
        *(entry.handle, record.table, dollars(entry.balance_cents)),
        placing.verdict if placing else "not listed yet" if listed else "unlisted",
    )
    return Closing(entry, placing)


def finish_closings_of(house: House, file: PlayerFile) -> None:
    for table in Table:
        if (record := file.at_table(table)).closing_at:
            _list_and_close(house, file, record)
            _unmark(house, file)


def finish_all_closings(house: House) -> None:
    house.closings_pending = False
    for handle in filter(HANDLE.fullmatch, house.folder.names("closing")):
        try:
            with edit_player(house.folder, handle) as file:
                finish_closings_of(house, file)
                house.folder.remove(marker_name(handle))
        except NotSaved:
            house.closings_pending = True
        except Refusal as refusal:
            log.error("cannot close the game of %s: %s", handle, refusal)


def marker_name(handle: str) -> str:
    return f"closing/{handle.lower()}"


def _list_and_close(house: House, file: PlayerFile, record: TableRecord) -> Placing:
    assert record.game is not None and record.closing_at is not None
    entry = Entry(file.account().handle, record.game.balance, record.closing_at)
    with edit_house(house.folder) as board:
        placing = place(board.winners(record.table), entry, config_in(board).winners_size)
        if entry in placing.entries:
            board.put_winners(record.table, placing.entries)
    _close(file, record)
    return placing


def _close(file: PlayerFile, record: TableRecord) -> None:
    assert record.game is not None
    record.carried_cents = record.game.balance
    record.totals.games += 1
    record.totals.best_cents = max(record.game.balance, record.totals.best_cents or 0)
    record.game, record.closing_at, record.overdue = None, None, False
    file.put_table(record)
    file.commit()


def _unmark(house: House, file: PlayerFile) -> None:
    if not any(file.at_table(table).closing_at for table in Table):
        with suppress(NotSaved):
            house.folder.remove(marker_name(file.account().handle))

"""Closing a game takes three writes to two files, and a crash may come between any of them.

1. The player's file records the game as closed, and its score as unlisted.
2. The winners list is offered the score. Repeating this changes nothing.
3. The player's file drops the score.

A marker in closing/ lets any process find unlisted scores without opening every account.
A banned account's scores are frozen after the first write, until lifting the ban leaves a marker.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

from app.errors import Refusal, log
from app.game.money import dollars
from app.game.winners import Entry, Placing, Verdict, place, ranked
from app.house.house import House, config_in
from app.house.lists.seasons import end_due_seasons
from app.store.errors import NotSaved
from app.store.house_file import HouseFile, best_of
from app.store.player_file import HANDLE, PlayerFile, edit_player, marker_name
from app.store.records import Score, TableRecord

_MOST_HIDDEN = 100


@dataclass(frozen=True, slots=True)
class Closing:
    entry: Entry
    placing: Placing | None
    """None for a guest, for a game from an earlier season, or while the list cannot be written."""
    out_of_season: bool = False

    @property
    def place(self) -> int | None:
        entries = self.placing.entries if self.placing else ()
        return entries.index(self.entry) + 1 if self.entry in entries else None


def close_game(
    house: House,
    file: PlayerFile,
    record: TableRecord,
    score: Score,
    *,
    guest: bool,
    frozen: bool = False,
) -> Closing:
    """Raises only if the first write fails. After it, the score is safe."""
    handle, placing = file.account().handle, None
    record.game, record.overdue, record.carried_cents = None, False, score.balance_cents
    record.totals.games += 1
    record.totals.best_cents = max(score.balance_cents, record.totals.best_cents or 0)
    record.unlisted.append(score)
    if guest:  # their best is kept, in case they sign up
        record.unlisted = [max(record.unlisted, key=lambda each: (each.season, each.balance_cents))]
        file.put_table(record)
    elif frozen:
        file.put_table(record)
        file.commit()
    else:
        house.folder.write(marker_name(handle), b"")
        file.put_table(record)
        file.commit()
        with suppress(Refusal):
            placing = _list_scores(house, file, record)
            if not file.has_unlisted_score():
                house.folder.remove(marker_name(handle))
    waiting = "unlisted" if guest or not record.unlisted else "not listed yet"
    balance, fate = dollars(score.balance_cents), placing.verdict if placing else waiting
    log.info("cash-out: %s at %s with %s (%s)", handle, record.table, balance, fate)
    late = not guest and not record.unlisted and placing is None
    return Closing(_entry(handle, score), placing, out_of_season=late)


def list_waiting_scores(house: House) -> None:
    """One that cannot be listed now keeps its marker, and holds up no other."""
    refusals = []
    for handle in filter(HANDLE.fullmatch, house.folder.names("closing")):
        try:
            with edit_player(house.folder, handle) as file:
                if file.exists and not file.account().banned:
                    for record in file.records():
                        _list_scores(house, file, record)
                house.folder.remove(marker_name(handle))
        except Refusal as refusal:
            refusals.append(f"The score of {handle} is not listed yet: {refusal}")
            if isinstance(refusal, NotSaved):
                break  # the rest would wait for the same lock or disk
    if refusals:
        raise Refusal(" ".join(refusals))


def _list_scores(house: House, file: PlayerFile, record: TableRecord) -> Placing | None:
    """Returns what became of the last."""
    if not record.unlisted:
        return None
    placing = None
    with house.edit() as lists:
        end_due_seasons(house, lists, config := config_in(lists))
        for score in record.unlisted:
            if score.season != lists.season(record.table).number:
                placing = None
                continue
            entry = _entry(file.account().handle, score)
            placing = _offer(lists, record.table, entry, config.winners_size)
            if entry in placing.entries:
                record.told_place = (score.season, placing.entries.index(entry) + 1)
    record.unlisted = []
    file.put_table(record)
    file.commit()
    return placing


def _offer(lists: HouseFile, table: str, entry: Entry, size: int) -> Placing:
    """The rules apply to the places on show. Any that a smaller list hides are kept behind them."""
    stored, season = lists.winners(table), lists.season(table)
    placing, hidden = place(stored[:size], entry, size), stored[size:]
    others = tuple(each for each in hidden if each.handle.lower() != entry.handle.lower())
    if placing.verdict is Verdict.REPLACED_OLDEST:
        lists.put_season(replace(season, displaced=best_of(season.displaced, placing.rival)))
    if entry in placing.entries:
        moves_down = hidden and placing.verdict is Verdict.BEAT_LOWEST
        kept = ranked([*others, placing.rival] if moves_down and placing.rival else others)
        lists.put_winners(table, placing.entries + kept[:_MOST_HIDDEN])
    elif others != hidden:
        lists.put_winners(table, placing.entries + place(hidden, entry, len(hidden)).entries)
    return placing


def _entry(handle: str, score: Score) -> Entry:
    return Entry(handle, score.balance_cents, score.at, score.hands, score.coached)

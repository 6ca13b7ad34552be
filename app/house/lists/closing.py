"""Closing a game takes three writes to two files, and a crash may come between any of them.

1. The player's file records the game as closed, and its score as unlisted.
2. The winners list is offered the score. Repeating this changes nothing.
3. The player's file drops the score.

A marker in closing/ lets any process find unlisted scores without opening every account.
If the player may not play, their score is frozen after the first write, until they may again.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from app.errors import Refusal, log
from app.game.money import dollars
from app.game.winners import Entry, Placing, Verdict, place, ranked
from app.house.house import House, config_in
from app.house.lists.seasons import end_due_seasons
from app.store.errors import NotSaved
from app.store.house_file import HouseFile, best_of
from app.store.player_file import HANDLE, PlayerFile, edit_player, unlisted_marker_name
from app.store.records import Score, TableRecord

_MOST_HIDDEN = 100
"""How many entries are kept behind the places on show, after the sysop has shortened a list."""


@dataclass(frozen=True, slots=True)
class Closing:
    """A finished game's entry, and what came of offering that entry to the winners list."""

    entry: Entry
    placing: Placing | None
    """The list's verdict.

    It is None for a guest, for a frozen score, for a game from an earlier season, and while the
    list cannot be written.
    """
    out_of_season: bool = False
    """Whether the game was opened in a season that has ended."""
    frozen: bool = False
    """Whether the score is held back because the player may not play."""

    @property
    def place(self) -> int | None:
        """Returns the entry's place on the list, counted from 1, or None if it has no place."""
        entries = self.placing.entries if self.placing else ()
        return entries.index(self.entry) + 1 if self.entry in entries else None

    def place_earned(self, start_cents: int, beside_cents: Sequence[int] = ()) -> int | None:
        """Returns the entry's place, if the player won money and is listed above somebody.

        First place is not earned while one of `beside_cents` is higher. Those are the balances of
        the others at the table, who may only have stayed longer.
        """
        place = self.place
        balance = self.entry.balance_cents
        if self.placing is None or place is None or balance <= start_cents:
            return None
        if place == 1 and any(cents > balance for cents in beside_cents):
            return None
        has_beaten_somebody = self.placing.entries[-1].balance_cents < balance
        return place if has_beaten_somebody or self.placing.verdict is Verdict.BEAT_LOWEST else None


def close_game(
    house: House,
    file: PlayerFile,
    record: TableRecord,
    score: Score,
    *,
    guest: bool,
    frozen: bool = False,
) -> Closing:
    """Ends the record's game, and offers its score to the winners list.

    It raises only if the first write fails. After that write, the score is safe.
    """
    handle = file.account().handle
    _record_as_closed(record, score)
    placing = None
    if guest:  # A guest's best score is kept, in case they sign up.
        record.unlisted = [max(record.unlisted, key=lambda each: (each.season, each.balance_cents))]
        file.put_table(record)
    elif frozen:
        file.put_table(record)
        file.commit()
    else:
        house.folder.write(unlisted_marker_name(handle), b"")
        file.put_table(record)
        file.commit()
        with suppress(Refusal):
            placing = _list_scores(house, file, record)
            _drop_scores(file, record)
            if not file.has_unlisted_score():
                house.folder.remove(unlisted_marker_name(handle))
    _log_cash_out(handle, record, score, placing, guest=guest)
    was_dropped = not guest and not record.unlisted and placing is None
    return Closing(_entry(handle, score), placing, out_of_season=was_dropped, frozen=frozen)


def _record_as_closed(record: TableRecord, score: Score) -> None:
    record.game = None
    record.overdue = False
    record.carried_cents = score.balance_cents
    record.totals.games += 1
    record.totals.best_cents = max(score.balance_cents, record.totals.best_cents or 0)
    record.unlisted.append(score)


def _log_cash_out(
    handle: str, record: TableRecord, score: Score, placing: Placing | None, *, guest: bool
) -> None:
    if placing:
        fate = str(placing.verdict)
    elif record.unlisted and not guest:
        fate = "not listed yet"
    else:
        fate = "unlisted"
    balance = dollars(score.balance_cents)
    log.info("cash-out: %s at %s with %s (%s)", handle, record.table, balance, fate)


def thaw_scores(house: House, handle: str) -> None:
    """Lists the frozen scores of a player who may play again."""
    house.folder.write(unlisted_marker_name(handle), b"")
    list_waiting_scores(house)


def list_waiting_scores(house: House) -> None:
    """Lists the unlisted scores of every player who has a marker.

    A player whose scores cannot be listed keeps the marker, and holds up no other player.
    """
    refusals = []
    for handle in filter(HANDLE.fullmatch, house.folder.names("closing")):
        try:
            with edit_player(house.folder, handle) as file:
                if file.exists and not file.account().banned:
                    for record in [each for each in file.records() if each.unlisted]:
                        _list_scores(house, file, record)
                        _drop_scores(file, record)
                house.folder.remove(unlisted_marker_name(handle))
        except Refusal as refusal:
            refusals.append(f"The score of {handle} is not listed yet: {refusal}")
            if isinstance(refusal, NotSaved):
                break  # The other players would wait for the same lock or disk.
    if refusals:
        raise Refusal(" ".join(refusals))


def _list_scores(house: House, file: PlayerFile, record: TableRecord) -> Placing | None:
    """Offers the record's unlisted scores to the list, and returns what became of the last score.

    A score from an earlier season is dropped without being offered.
    """
    placing = None
    with house.edit() as lists:
        config = config_in(lists)
        end_due_seasons(house, lists, config)
        for score in record.unlisted:
            if score.season != lists.season(record.table).number:
                placing = None
                continue
            entry = _entry(file.account().handle, score)
            placing = _offer(lists, record.table, entry, config.winners_size)
            if entry in placing.entries:
                record.told_place = (score.season, placing.entries.index(entry) + 1)
    return placing


def _drop_scores(file: PlayerFile, record: TableRecord) -> None:
    record.unlisted = []
    file.put_table(record)
    file.commit()


def _offer(lists: HouseFile, table: str, entry: Entry, size: int) -> Placing:
    """Offers an entry to a winners list, and saves the list.

    The rules apply to the `size` places on show. If the sysop has shortened the list, the entries
    that do not fit are kept hidden behind those places.
    """
    stored = lists.winners(table)
    season = lists.season(table)
    placing = place(stored[:size], entry, size)
    if placing.verdict is Verdict.REPLACED_OLDEST:
        lists.put_season(replace(season, displaced=best_of(season.displaced, placing.rival)))
    hidden = stored[size:]
    hidden_of_others = [each for each in hidden if each.handle.lower() != entry.handle.lower()]
    if entry in placing.entries:
        if hidden and placing.verdict is Verdict.BEAT_LOWEST and placing.rival:
            hidden_of_others.append(placing.rival)  # The beaten entry moves down, out of sight.
        lists.put_winners(table, placing.entries + ranked(hidden_of_others)[:_MOST_HIDDEN])
    elif len(hidden_of_others) < len(hidden):  # The player has a hidden entry, which may improve.
        lists.put_winners(table, placing.entries + place(hidden, entry, len(hidden)).entries)
    return placing


def _entry(handle: str, score: Score) -> Entry:
    return Entry(handle, score.balance_cents, score.at, score.hands, score.coached)

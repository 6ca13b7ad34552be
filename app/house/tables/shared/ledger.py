"""A shared table's transactions, and how a game gets from the table's file to its player's.

1. The write that ends the game moves the game from its seat to the table's leavers.
2. If the player's file holds the game's claim, one write drops the claim and closes the game.
3. The table's file drops the leaver.

Any process may repeat 2 and 3, so a crash between them loses and doubles nothing.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from typing import TypeAlias

from app.errors import Refusal
from app.game.position import Position
from app.house.accounts.visit import GUEST
from app.house.coach.lessons import keep_mistakes
from app.house.coach.own_edge import add_to_edge
from app.house.house import House
from app.house.kinds import SHARED
from app.house.lists.closing import Closing, close_game
from app.house.runtime.bus import Topic, table_topic
from app.house.tables.shared.clocks import CLOCK_SLACK, is_ahead_of_the_clock
from app.house.tables.shared.croupier import Croupier, empty_table
from app.house.tables.shared.match import grade_match
from app.house.tables.shared.state import SharedState, abandoned_at, state_of
from app.house.tables.story import merge_totals
from app.odds.advice import Advice
from app.store.errors import Damaged, NotSaved
from app.store.player_file import HANDLE, PlayerFile, edit_player
from app.store.records import PlayedHand, Score, TableRecord
from app.store.table_file import (
    Leaver,
    SavedTable,
    edit_table,
    read_table,
    table_file_name,
    table_numbers,
)

Change: TypeAlias = Callable[[Croupier], object]


def claimed_table(claim: str) -> int | None:
    """Returns the number of the table in a claim, which has the form "number/game id"."""
    return int(claim.partition("/")[0]) if claim else None


def is_at_a_table(house: House, claim: str) -> bool:
    """Returns whether a table holds the claimed game, in a seat or among its leavers.

    A crash, a full table or a restored backup may leave a claim that no table holds.
    """
    number = claimed_table(claim)
    table = read_table(house.folder, number) if number else None
    if table is None:
        return False
    occupants = (*table.seated().values(), *(leaver.occupant for leaver in table.leavers))
    return any(occupant.claim == claim for occupant in occupants)


class Ledger:
    """One process's way to the tables' files. A table that has closed is returned as None."""

    def __init__(self, house: House, process: str) -> None:
        self.house = house
        self.process = process
        self.stalled: set[int] = set()
        """The tables whose clocks must begin again at their next write."""
        self._dropped: dict[int, set[str]] = defaultdict(set)
        """The connections that have dropped, by table, until the table's file records the drop."""
        self._ends_with_its_call = False
        """Whether this process serves a single caller, and so ends when that call does."""
        self._clock_lock = threading.Lock()
        self._last_reading = house.clock()
        self._last_offset = house.clock_offset()

    def read_the_clock(self) -> datetime:
        """Returns the time. If the wall clock has been set, every table first counts as stalled."""
        with self._clock_lock:
            reading = self.house.clock()
            offset = self.house.clock_offset()
            went_back = reading < self._last_reading - CLOCK_SLACK
            if went_back or abs(offset - self._last_offset) > CLOCK_SLACK.total_seconds():
                self.stalled.update(table_numbers(self.house.folder))
                reading = self.house.clock()  # The first reading may predate the setting.
            self._last_reading = reading
            self._last_offset = offset
            return reading

    def look(self, number: int) -> SharedState | None:
        table = read_table(self.house.folder, number)
        return state_of(table) if table else None

    def survey(self) -> dict[int, SharedState | None]:
        """Reads every table that has a file.

        A damaged table is None too, so that it is not offered and its number is not used again.
        """
        tables: dict[int, SharedState | None] = dict.fromkeys(table_numbers(self.house.folder))
        for number in tables:
            with suppress(Damaged):
                tables[number] = self.look(number)
        return tables

    def change(self, number: int, change: Change) -> SharedState | None:
        """Makes a change to a table, after making up for any stall and any dropped lines."""
        dropped = set(self._dropped[number])
        was_stalled = False

        def catch_up_and_change(croupier: Croupier) -> None:
            nonlocal was_stalled
            # The mark is taken off before the write, so that a stall noticed meanwhile is kept.
            was_stalled = number in self.stalled
            self.stalled.discard(number)
            if was_stalled or is_ahead_of_the_clock(croupier.table, croupier.now):
                croupier.make_up_for_a_stall()
            self._record_drops(croupier, dropped)
            change(croupier)

        try:
            table = self._transact(number, catch_up_and_change)
        except Refusal as refusal:
            if was_stalled or isinstance(refusal, NotSaved):
                self.stalled.add(number)
            raise
        self._dropped[number] -= dropped
        return state_of(table) if table else None

    def keep_time(self, croupier: Croupier) -> None:
        """Takes over the seats of processes that have ended, and acts on the table's clocks."""
        croupier.restart_clocks({self.process, *self.house.feed.living()}, self.process)
        croupier.keep_time()

    def drop(self, number: int, connection: str, *, has_own_process: bool) -> SharedState | None:
        """Records that a line has dropped. If the write fails, the next change records the drop."""
        self._dropped[number].add(connection)
        self._ends_with_its_call = has_own_process
        return self.change(number, lambda _croupier: None)

    def tend(self, number: int) -> SharedState | None:
        return self.change(number, self.keep_time)

    def grade_match(self, number: int, answers: Mapping[Position, Advice]) -> SharedState | None:
        return self.change(number, lambda croupier: grade_match(croupier.table, answers))

    def close_abandoned(self, number: int) -> SharedState | None:
        """Closes the games that their own connections have not collected.

        A game that cannot be closed now holds up no other game.
        """
        table = read_table(self.house.folder, number)
        leavers = table.leavers if table else []
        refusals = []
        for leaver in leavers:
            if abandoned_at(leaver) > self.house.clock():
                continue
            handle = leaver.occupant.handle
            try:
                if handle != GUEST and HANDLE.fullmatch(handle):
                    with edit_player(self.house.folder, handle) as file:
                        self.close(file, leaver)
                self.forget(number, leaver)
            except Refusal as refusal:
                refusals.append(f"The shared game of {handle} is not closed yet: {refusal}")
        if refusals:
            raise Refusal(" ".join(refusals))
        return self.look(number)

    def close(self, file: PlayerFile, leaver: Leaver) -> Closing | None:
        """Closes a leaver's game in the player's file.

        Returns None if no hand was played, the game was closed before, or the account is gone.
        """
        record = file.at_table(SHARED.name)
        occupant = leaver.occupant
        seat = leaver.seat
        if record.seat != occupant.claim:
            return None
        record.seat = ""
        if not seat.hands_played:
            file.put_table(record)
            file.commit()
            return None
        _copy_game(file, record, leaver)
        score = Score(
            seat.balance,
            leaver.at,
            seat.hands_played,
            coached=False,
            season=occupant.journal.season,
        )
        account = file.account()
        guest = occupant.handle == GUEST
        level = account.level if occupant.level is None else occupant.level
        frozen = account.banned or level < self.house.snapshot().config.min_level
        return close_game(self.house, file, record, score, guest=guest, frozen=frozen)

    def forget(self, number: int, leaver: Leaver) -> SharedState | None:
        """Drops a leaver from the table's file, once the leaver's game is closed."""
        closed = leaver.occupant

        def drop_leaver(croupier: Croupier) -> None:
            # If the player was renamed meanwhile, the game has yet to close under the new handle.
            croupier.table.leavers = [
                each
                for each in croupier.table.leavers
                if each.occupant.claim != closed.claim or each.occupant.handle != closed.handle
            ]

        return self.change(number, drop_leaver)

    def _record_drops(self, croupier: Croupier, connections: set[str]) -> None:
        for place, occupant in croupier.table.seated().items():
            if occupant.connection in connections and croupier.table.occupants[place]:
                croupier.lose(place)
                if self._ends_with_its_call:
                    # This process is about to end, which must not restart the seat's clocks.
                    occupant.process = ""

    def _transact(self, number: int, change: Change) -> SavedTable | None:
        """Locks, changes and saves a table, and tells the feed. An empty table's file goes."""
        house = self.house
        with edit_table(house.folder, number) as file:
            before = file.saved()
            table = file.saved() or empty_table(number, house.shuffle)
            now = self.read_the_clock()
            change(Croupier(table, now, house.shuffle, house.snapshot().config.bots))
            after = table if table.seated() or table.leavers else None
            if after == before:
                return after
            if after:
                file.put_saved(after)
            else:
                house.folder.remove(table_file_name(number))
        house.feed.publish(table_topic(number), self.process)
        if _claims_at(after) != _claims_at(before):
            house.feed.publish(Topic.SEATING)
        return after


def _copy_game(file: PlayerFile, record: TableRecord, leaver: Leaver) -> None:
    """Copies a leaver's journal, grades, totals and last hands to the player's file and record."""
    occupant = leaver.occupant
    record.journal = occupant.journal
    # A player has only one shared seat, so no other game has used the day's play meanwhile.
    record.charged_at = occupant.journal.opened_at
    record.choices += occupant.choices
    record.wagers += occupant.wagers
    record.open_hands += occupant.open_hands
    add_to_edge(file, occupant.edge_hands)
    merge_totals(record.totals, occupant.totals)
    keep_mistakes(file, record, occupant.lessons)
    first_number = leaver.seat.hands_played - len(occupant.rounds) + 1
    for number, result in enumerate(occupant.rounds, first_number):
        file.add_hand(PlayedHand(SHARED.name, number, result))


def _claims_at(table: SavedTable | None) -> list[str]:
    return [occupant.claim for occupant in table.seated().values()] if table else []

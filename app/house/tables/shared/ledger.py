"""A shared table's transactions, and how a game gets from the table's file to its player's.

1. The write that ends the game moves it from its seat to the table's leavers.
2. If the player's file holds the game's claim, one write drops the claim and closes the game.
3. The table's file drops the leaver.

Any process may repeat 2 and 3, so a crash between them loses and doubles nothing.
"""

import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import TypeAlias

from app.errors import Refusal
from app.game.table_view import Cards, cards_of, seat_view
from app.game.tables import Move
from app.house.accounts.visit import GUEST
from app.house.coach.grading import keep_mistakes
from app.house.house import House
from app.house.kinds import SHARED
from app.house.lists.closing import Closing, close_game
from app.house.runtime.bus import Topic, table_topic
from app.house.tables.shared.chat import whole_chat
from app.house.tables.shared.croupier import CLOCK_SLACK, Croupier, empty_table, expiry
from app.house.tables.story import merge_totals
from app.house.tables.view import SeatView, TableView
from app.store.errors import Damaged, NotSaved
from app.store.player_file import HANDLE, PlayerFile, edit_player
from app.store.records import PlayedHand, Score
from app.store.table_file import (
    Leaver,
    Occupant,
    SavedTable,
    edit_table,
    read_table,
    table_file_name,
    table_numbers,
)

TO_COLLECT = timedelta(seconds=10)
Change: TypeAlias = Callable[[Croupier], object]


@dataclass(frozen=True, slots=True)
class SharedState:
    view: TableView
    """A watcher's."""
    occupants: tuple[Occupant | None, ...]
    leavers: frozenset[str]
    """Their claims."""
    due: datetime | None
    """When something next happens by itself."""

    def place_of(self, claim: str) -> int | None:
        claims = [occupant and occupant.claim for occupant in self.occupants]
        return claims.index(claim) if claim in claims else None


def abandoned_at(leaver: Leaver) -> datetime:
    """Until then it is left to its own connection, which wants to show what came of it."""
    return leaver.at if leaver.occupant.away_since else leaver.at + TO_COLLECT


def state_of(table: SavedTable) -> SharedState:
    seats = tuple(_seat(table, place) for place in range(len(table.occupants)))
    view = TableView(
        kind=SHARED,
        version=table.version,
        events=table.last_events(),
        cards=_cards(table),
        shuffled=table.shuffled,
        seats=seats,
        number=table.number,
        deadline=table.deadline,
        chat=whole_chat(table),
    )
    expiries = (seat.expires_at for seat in view.seated)
    times = (table.deadline, *expiries, *map(abandoned_at, table.leavers))
    leavers = frozenset(leaver.occupant.claim for leaver in table.leavers)
    return SharedState(
        view, tuple(table.occupants), leavers, min(filter(None, times), default=None)
    )


def _cards(table: SavedTable) -> Cards:
    cards = cards_of(table.state)
    if table.state.in_round:
        return cards
    hands = tuple(result.hands if result else () for result in table.last_round)
    dealer = next((result.dealer for result in table.last_round if result), ())
    return replace(cards, hands=hands, dealer=dealer)


def _seat(table: SavedTable, place: int) -> SeatView | None:
    if (occupant := table.occupants[place]) is None:
        return None
    game, journal = seat_view(table.state, place), occupant.journal
    return SeatView(
        handle=occupant.handle,
        # One who sits out may bet at any time, since the next deal would not wait for them.
        game=replace(game, legal=(Move.BET,)) if occupant.sits_out else game,
        bet=occupant.bet,
        away=occupant.away_since is not None,
        leaving=table.state.seats[place].leaving,
        expires_at=None if occupant.is_bot else expiry(table, place),
        net=journal.latest_cents - journal.balances[0],
        sits_out=occupant.sits_out,
        is_bot=occupant.is_bot,
        wants_bots=occupant.wants_bots,
    )


def claimed_table(claim: str) -> int | None:
    return int(claim.partition("/")[0]) if claim else None


def is_at_a_table(house: House, claim: str) -> bool:
    """A crash, a full table or a restored backup may leave a claim that has no seat."""
    table = (number := claimed_table(claim)) and read_table(house.folder, number)
    if not table:
        return False
    occupants = (*table.seated().values(), *(leaver.occupant for leaver in table.leavers))
    return any(occupant.claim == claim for occupant in occupants)


class Ledger:
    """One process's way to the tables' files. Where a table is returned, None means closed."""

    def __init__(self, house: House, process: str) -> None:
        self.house, self.process = house, process
        self.stalled: set[int] = set()
        """The tables whose clocks must begin again at their next write."""
        self._dropped: dict[int, set[str]] = defaultdict(set)
        """By table, the connections whose loss is not written yet."""
        self._ends_with_its_call = False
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
                reading = self.house.clock()  # the first may be from before the clock was set
            self._last_reading = reading
            self._last_offset = offset
            return reading

    def look(self, number: int) -> SharedState | None:
        table = read_table(self.house.folder, number)
        return state_of(table) if table else None

    def survey(self) -> dict[int, SharedState | None]:
        """A damaged table is None too: it is not offered, and its number is not used again."""
        tables: dict[int, SharedState | None] = dict.fromkeys(table_numbers(self.house.folder))
        for number in tables:
            with suppress(Damaged):
                tables[number] = self.look(number)
        return tables

    def change(self, number: int, change: Change) -> SharedState | None:
        dropped = set(self._dropped[number])
        was_stalled = False

        def catch_up_and_change(croupier: Croupier) -> None:
            nonlocal was_stalled
            # Taken off now and not after the write, so that a stall noticed meanwhile is kept.
            was_stalled = number in self.stalled
            self.stalled.discard(number)
            if was_stalled or croupier.is_ahead_of_the_clock:
                croupier.make_up_for_a_stall()
            for place, occupant in croupier.table.seated().items():
                if occupant.connection in dropped and croupier.table.occupants[place]:
                    croupier.lose(place)
                    if self._ends_with_its_call:  # that is no restart, so it resets no clock
                        occupant.process = ""
            change(croupier)

        try:
            table = self._change(number, catch_up_and_change)
        except Refusal as refusal:
            if was_stalled or isinstance(refusal, NotSaved):
                self.stalled.add(number)
            raise
        self._dropped[number] -= dropped
        return state_of(table) if table else None

    def keep_time(self, croupier: Croupier) -> None:
        croupier.restart_clocks({self.process, *self.house.feed.living()}, self.process)
        croupier.keep_time()

    def drop(self, number: int, connection: str, *, has_own_process: bool) -> SharedState | None:
        """If this fails, the table's next change does it."""
        self._dropped[number].add(connection)
        self._ends_with_its_call = has_own_process
        return self.change(number, lambda _croupier: None)

    def tend(self, number: int) -> SharedState | None:
        return self.change(number, self.keep_time)

    def close_abandoned(self, number: int) -> SharedState | None:
        """One that cannot be closed now holds up no other."""
        table, refusals = read_table(self.house.folder, number), []
        for leaver in table.leavers if table else ():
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
        """None if no hand was played, or it was closed before, or the account is gone."""
        record, occupant, seat = file.at_table(SHARED.name), leaver.occupant, leaver.seat
        if record.seat != occupant.claim:
            return None
        record.seat = ""
        if not seat.hands_played:
            file.put_table(record)
            file.commit()
            return None
        # With one seat in the house, nobody could have used the day's play in the meantime.
        record.journal, record.charged_at = occupant.journal, occupant.journal.opened_at
        record.choices += occupant.choices
        record.wagers += occupant.wagers
        merge_totals(record.totals, occupant.totals)
        keep_mistakes(file, record, occupant.lessons)
        for number, result in enumerate(occupant.rounds, seat.hands_played - len(occupant.rounds)):
            file.add_hand(PlayedHand(SHARED.name, number + 1, result))
        score = Score(seat.balance, leaver.at, seat.hands_played, False, occupant.journal.season)
        account, guest = file.account(), occupant.handle == GUEST
        level = account.level if occupant.level is None else occupant.level
        frozen = account.banned or level < self.house.snapshot().config.min_level
        return close_game(self.house, file, record, score, guest=guest, frozen=frozen)

    def forget(self, number: int, leaver: Leaver) -> SharedState | None:
        def drop(croupier: Croupier) -> None:
            table, claim = croupier.table, leaver.occupant.claim
            table.leavers = [
                each
                for each in table.leavers
                # One who was renamed meanwhile has yet to be closed under the new handle.
                if each.occupant.claim != claim or each.occupant.handle != leaver.occupant.handle
            ]

        return self.change(number, drop)

    def _change(self, number: int, change: Change) -> SavedTable | None:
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
        if _seating(after) != _seating(before):
            house.feed.publish(Topic.SEATING)
        return after


def _seating(table: SavedTable | None) -> list[str]:
    return [occupant.claim for occupant in table.seated().values()] if table else []

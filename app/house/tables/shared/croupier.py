"""Every change to a shared table: who sits, when to deal, whose time is up. There is no I/O here.

Invariants, after each public method:
- The clock runs exactly while a connected player is kept waiting by somebody else.
- Between rounds, bets wait only while someone who is waited for has yet to bet.
- It is never a bot's turn: a bot's moves are saved with the change that led to them.
- A game that has ended is among the leavers, and its seat is free.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime

from app.errors import Refusal
from app.game.cards import Shuffle
from app.game.engine import act, deal, new_seat, new_table
from app.game.events import Event, Settled, Shuffled
from app.game.legality import bet_objection, seat_objection
from app.game.money import dollars
from app.game.state import Ending, Result, Seat
from app.game.table_view import SEATS, seat_view
from app.game.tables import Move, Stakes
from app.house.coach.grading import Answers, apply_grades, leave_out_of_the_edge, note_move
from app.house.coach.lessons import costliest
from app.house.coach.own_edge import as_edge_hands, joined
from app.house.kinds import SHARED
from app.house.tables.shared.bots import BOT_NAMES, bot_bet, bot_move, host_of_bots, new_bot
from app.house.tables.shared.chat import note
from app.house.tables.shared.clocks import expiry, someone_waits, time_allowed, waited_for
from app.house.tables.shared.companions import part_company
from app.house.tables.shared.match import (
    begin_round,
    grade_match,
    keep_score,
    note_match_move,
    offer_or_accept,
)
from app.house.tables.story import add_to_chart, add_to_totals
from app.store.table_file import Leaver, Occupant, SavedTable

_KEPT_AT_A_SEAT = 10
"""How many rounds, and how many mistakes, a seat keeps. They are few, as each move saves them."""


class TableFull(Refusal):
    """People hold every seat at the table."""

    def __init__(self, number: int) -> None:
        super().__init__(f"Table {number} is full.")


def empty_table(number: int, shuffle: Shuffle) -> SavedTable:
    state = new_table(SHARED.rules, shuffle, [_free_seat() for _ in range(SEATS)])
    return SavedTable(number, state, [None] * SEATS, [None] * SEATS)


class Croupier:
    """Makes one change to a table in memory, and then everything that follows from the change.

    The `Ledger` makes a new croupier for each write of the table's file.
    """

    def __init__(self, table: SavedTable, now: datetime, shuffle: Shuffle, bots: bool) -> None:
        self.table = table
        self.now = now
        self._state = table.state
        self._shuffle = shuffle
        self._bots_are_allowed = bots
        self._next_version = table.version + 1
        """The version that the table takes at this change's first deal or move."""

    def seat(self, occupant: Occupant, stakes: Stakes) -> None:
        """Gives a person the first free seat, or refuses if people hold all the seats."""
        table = self.table
        for place in table.bots():
            if not self._state.in_round:
                self._clear(place)
            elif None not in table.occupants:  # A bot keeps no person from a seat.
                self._remove_bot_in_round(place)
        if None not in table.occupants:
            raise TableFull(table.number)
        place = table.occupants.index(None)
        table.occupants[place] = occupant
        table.last_round[place] = None
        self._state.seats[place] = new_seat(stakes)
        note(table, self.now, occupant.handle, "sits down")
        self._carry_on()

    def welcome_back(self, place: int, connection: str, process: str) -> None:
        occupant = self.table.seated()[place]
        if occupant.away_since:
            note(self.table, self.now, occupant.handle, "is back")
        occupant.connection = connection
        occupant.process = process
        occupant.away_since = None
        occupant.active_at = self.now
        self._carry_on()

    def lose(self, place: int) -> None:
        """Marks the player as away, because their line has dropped."""
        self._mark_away(place)
        self._carry_on()

    def bet(self, place: int, cents: int) -> None:
        occupant = self.table.seated()[place]
        if self._state.in_round and not occupant.sits_out:
            raise Refusal("Bets are taken when this round is over.")
        if reason := bet_objection(self._state.game_of(place), cents):
            raise Refusal(reason)
        occupant.bet = cents
        occupant.active_at = self.now
        occupant.sits_out = False
        self._carry_on()

    def move(self, place: int, move: Move) -> None:
        occupant = self.table.seated()[place]
        if reason := seat_objection(self._state, place, move):
            raise Refusal(reason)
        note_move(occupant, self._state.game_of(place), move)
        note_match_move(self.table, place, move)
        self._act(place, move)
        occupant.bet = 0
        occupant.active_at = self.now
        self._carry_on()

    def take_grades(self, place: int, answers: Answers) -> None:
        """Grades the seat's moves that the answers cover, and keeps the costliest mistakes."""
        occupant = self.table.seated()[place]
        findings = apply_grades(occupant, answers)
        occupant.lessons = costliest(occupant.lessons + findings.lessons, _KEPT_AT_A_SEAT)
        occupant.edge_hands = joined(occupant.edge_hands, as_edge_hands(findings.hands))
        grade_match(self.table, answers.advice)

    def enter_match(self, place: int) -> None:
        offer_or_accept(self.table, place, self.now)
        self.keep_seat(place)

    def toggle_bots(self, place: int) -> None:
        if len(self.table.seated()) > 1:
            raise Refusal("The bots play only beside someone who sits alone.")
        occupant = self.table.seated()[place]
        occupant.wants_bots = not occupant.wants_bots
        self._carry_on()

    def keep_seat(self, place: int) -> None:
        self.table.seated()[place].active_at = self.now

    def make_up_for_a_stall(self) -> None:
        """Starts every clock again, so that a stall is held against nobody.

        A stall is a time in which no move could be saved, or in which the wall clock was set.
        """
        self.table.deadline = None
        for occupant in self.table.seated().values():
            occupant.active_at = self.now
            if occupant.away_since:
                occupant.away_since = self.now
        self.table.leavers = [
            replace(leaver, at=min(leaver.at, self.now)) for leaver in self.table.leavers
        ]
        self._carry_on()

    def restart_clocks(self, living: Collection[str], process: str) -> None:
        """Marks as away each player whose process has ended, and gives their clocks to `process`.

        The clocks start again, so the time that no process kept is not held against the player.
        """
        for place, occupant in self.table.seated().items():
            if occupant.process and occupant.process not in living:
                self._mark_away(place)
                occupant.process = process
                if self._state.turn == place:
                    self.table.deadline = None

    def keep_time(self) -> None:
        """Acts for the players whose time has run out."""
        deadline = self.table.deadline
        if deadline and deadline <= self.now and someone_waits(self.table):
            turn = self._state.turn
            if turn is None:
                self._deal_without_late_bets()
            else:
                self._stand_for(turn)
        self._carry_on()

    def _deal_without_late_bets(self) -> None:
        for occupant in waited_for(self.table).values():
            occupant.sits_out = not occupant.bet
        self._deal()

    def _stand_for(self, place: int) -> None:
        """Stands on a slow player's open hand, or on all the hands of a player who is away."""
        occupant = self.table.seated()[place]
        note(self.table, self.now, occupant.handle, "runs out of time, and stands")
        self._stand_unasked(place)
        while self._state.turn == place and occupant.away_since:
            self._stand_unasked(place)

    def _stand_unasked(self, place: int) -> None:
        hand_number = self._state.seats[place].hands_played + 1
        leave_out_of_the_edge(self.table.seated()[place], hand_number)
        note_match_move(self.table, place, Move.STAND)
        self._act(place, Move.STAND)

    def _carry_on(self) -> None:
        """Does everything that needs no person, and then starts or stops the table's clock."""
        keep_score(self.table)
        while self._do_next_thing():
            keep_score(self.table)
        if not someone_waits(self.table):
            self.table.deadline = None
        elif self.table.deadline is None:
            self.table.deadline = self.now + time_allowed(self.table)

    def _do_next_thing(self) -> bool:
        """Does one thing that needs no person. Returns False if there was no such thing."""
        if self._see_off_a_player():
            return True
        turn = self._state.turn
        if turn is None:
            self._seat_bots()
            keep_score(self.table)  # The bots may have left a match.
            return self._deal_if_all_have_bet()
        if turn in self.table.bots():
            self._act(turn, bot_move(seat_view(self._state, turn)))
            return True
        return False

    def _see_off_a_player(self) -> bool:
        """Stands or cashes out for one seat that has ended or expired. Returns whether it did."""
        for place in self.table.seated():
            seat = self._state.seats[place]
            expires_at = expiry(self.table, place)
            if seat.ending or (expires_at and expires_at <= self.now):
                if seat.hands:
                    self._stand_unasked(place)
                else:
                    self._cash_out(place)
                return True
        return False

    def _deal_if_all_have_bet(self) -> bool:
        bets = [occupant.bet for occupant in waited_for(self.table).values()]
        if bets and all(bets):
            self._deal()
            return True
        return False

    def _seat_bots(self) -> None:
        """Seats the bots beside a lone player who wants them, and otherwise sends the bots away."""
        table = self.table
        seats = self._state.seats
        host = host_of_bots(table) if self._bots_are_allowed else None
        for place, bot in table.bots().items():
            if host is None or bot.handle not in BOT_NAMES or seats[place].ending:
                self._clear(place)
        if host is None:
            return
        present = {bot.handle for bot in table.bots().values()}
        for name in sorted(set(BOT_NAMES) - present):
            # A seat with a leaver's last cards comes last, or they would pass for the bot's.
            free = [place for place, occupant in enumerate(table.occupants) if occupant is None]
            place = min(free, key=lambda place: table.last_round[place] is not None)
            self._clear(place)
            stakes = replace(seats[host].stakes, hand_cap=0)
            table.occupants[place] = new_bot(name, stakes, self.now)
            seats[place] = new_seat(stakes)

    def _remove_bot_in_round(self, place: int) -> None:
        for hand in self._state.seats[place].hands:
            self._state.discards.extend(hand.cards)
        self._clear(place)
        # No event tells of this. Skipping a version makes viewers redraw, instead of animating.
        self.table.version += 2
        self.table.events = []
        self._next_version = self.table.version + 1

    def _clear(self, place: int) -> None:
        """Frees a seat. Cards that were settled in this very change stay, so that they are seen."""
        self._vacate(place)
        if not self._has_new_version:
            self.table.last_round[place] = None

    def _vacate(self, place: int) -> None:
        self.table.occupants[place] = None
        self._state.seats[place] = _free_seat()

    @property
    def _has_new_version(self) -> bool:
        """Says whether this change has already made a deal or a move."""
        return self.table.version == self._next_version

    def _mark_away(self, place: int) -> None:
        occupant = self.table.seated()[place]
        if not occupant.away_since and not self._state.seats[place].leaving:
            note(self.table, self.now, occupant.handle, "loses the line")
        occupant.away_since = self.now
        occupant.bet = 0

    def _deal(self) -> None:
        table = self.table
        begin_round(table, [each.claim for each in table.seated().values() if each.bet])
        bets: list[int | None] = [None] * SEATS
        for place, occupant in table.seated().items():
            if occupant.bet:
                note_move(occupant, self._state.game_of(place), Move.BET, occupant.bet)
                bets[place] = occupant.bet
                occupant.bet = 0
        for place in table.bots():
            bets[place] = bot_bet(seat_view(self._state, place))
        if self._has_new_version:  # This change ended a round, and a deal needs its own version.
            self._next_version += 1
        table.rounds += 1
        table.last_round = [None] * SEATS
        table.shuffled = False
        table.deadline = None
        self._record(deal(self._state, bets, self._shuffle))

    def _act(self, place: int, move: Move) -> None:
        in_turn = self._state.turn == place
        events = act(self._state, place, move, self._shuffle)
        # The only move out of turn is leaving, which deals no card and keeps the open decision.
        if in_turn:
            self._record(events)
            self.table.deadline = None

    def _record(self, events: Iterable[Event]) -> None:
        """Adds the events of a deal or a move to the table's new version."""
        if not self._has_new_version:
            self.table.version = self._next_version
            self.table.events = []
        for event in events:
            self.table.add_event(event)
            if isinstance(event, Shuffled):
                self.table.shuffled = True
            elif isinstance(event, Settled):
                self._record_result(event.place, event.result)

    def _record_result(self, place: int, result: Result) -> None:
        occupant = self.table.occupants[place]
        assert occupant is not None
        if not occupant.is_bot:
            occupant.rounds = [*occupant.rounds, result][-_KEPT_AT_A_SEAT:]
        self.table.last_round[place] = result
        add_to_totals(occupant.totals, result)
        add_to_chart(occupant.journal, self._state.seats[place].balance)

    def _cash_out(self, place: int) -> None:
        """Moves a game from its seat to the table's leavers."""
        occupant = self.table.seated()[place]
        seat = self._state.seats[place]
        has_expired = seat.ending is None
        if has_expired:
            seat.ending = Ending.CASHED_OUT
        part_company(self.table, occupant)
        self.table.leavers.append(Leaver(occupant, seat, self.now, idle=has_expired))
        self._vacate(place)
        note(self.table, self.now, occupant.handle, f"leaves with {dollars(seat.balance)}")


def _free_seat() -> Seat:
    return new_seat(Stakes(0))

"""Every change to a shared table: who sits, when to deal, whose time is up. It does no I/O.

Invariants, after each public method:
- The clock runs exactly while a connected player is kept waiting by somebody else.
- Between rounds, bets wait only while someone who is waited for has yet to bet.
- It is never a bot's turn: its moves are saved with the change that led to them.
- A game that has ended is among the leavers, and its seat is free.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from app.errors import Refusal
from app.game.cards import Shuffle
from app.game.engine import act, deal, new_seat, new_table
from app.game.events import Event, Settled, Shuffled
from app.game.legality import bet_objection, seat_objection
from app.game.money import dollars
from app.game.state import Ending, Seat
from app.game.table_view import SEATS, seat_view
from app.game.tables import Move, Stakes
from app.house.accounts.visit import GUEST
from app.house.coach.grading import Answers, costliest, note_move, take_in
from app.house.kinds import SHARED
from app.house.tables.shared.bots import BOT_NAMES, bot_bet, bot_move, new_bot
from app.house.tables.shared.chat import note
from app.house.tables.story import add_to_chart, add_to_totals
from app.store.table_file import Leaver, Occupant, SavedTable

TO_BET, TO_DECIDE = timedelta(seconds=15), timedelta(seconds=20)
TO_RETURN, IDLE = timedelta(minutes=2), timedelta(minutes=3)
CLOCK_SLACK = timedelta(seconds=2)
"""A wall clock that is set by less than this changes nothing at a table."""

_KEPT_AT_A_SEAT = 10
"""Of its rounds, and of its mistakes. Every move rewrites them."""


class TableFull(Refusal):
    def __init__(self, number: int) -> None:
        super().__init__(f"Table {number} is full.")


def empty_table(number: int, shuffle: Shuffle) -> SavedTable:
    state = new_table(SHARED.rules, shuffle, [_free_seat() for _ in range(SEATS)])
    return SavedTable(number, state, [None] * SEATS, [None] * SEATS)


def expiry(table: SavedTable, place: int) -> datetime | None:
    """When the seat is given up. One in a round waits for it, unless it is away and holds it up."""
    occupant, seat = table.seated()[place], table.state.seats[place]
    if occupant.away_since is None:
        return None if seat.hands or occupant.bet else occupant.active_at + IDLE
    if seat.hands and table.state.turn != place:
        return None
    can_return = occupant.handle != GUEST
    return occupant.away_since + TO_RETURN if can_return else occupant.away_since


class Croupier:
    def __init__(self, table: SavedTable, now: datetime, shuffle: Shuffle, bots: bool) -> None:
        self.table, self.now = table, now
        self._state, self._shuffle, self._has_bots = table.state, shuffle, bots
        self._next_version = table.version + 1

    def seat(self, occupant: Occupant, stakes: Stakes) -> None:
        table = self.table
        for place in table.bots():
            if not self._state.in_round:
                self._clear(place)
            elif None not in table.occupants:  # a bot keeps no person from a seat
                self._state.discards += [c for h in self._state.seats[place].hands for c in h.cards]
                self._clear(place)
                table.version, table.events = table.version + 2, []  # too far on to be animated
                self._next_version = table.version + 1
        if None not in table.occupants:
            raise TableFull(table.number)
        place = table.occupants.index(None)
        table.occupants[place], table.last_round[place] = occupant, None
        self._state.seats[place] = new_seat(stakes)
        note(table, self.now, occupant.handle, "sits down")
        self._carry_on()

    def welcome_back(self, place: int, connection: str, process: str) -> None:
        occupant = self.table.seated()[place]
        if occupant.away_since:
            note(self.table, self.now, occupant.handle, "is back")
        occupant.connection, occupant.process = connection, process
        occupant.away_since, occupant.active_at = None, self.now
        self._carry_on()

    def lose(self, place: int) -> None:
        """Their line has dropped."""
        self._mark_away(place)
        self._carry_on()

    def bet(self, place: int, cents: int) -> None:
        occupant = self.table.seated()[place]
        if self._state.in_round and not occupant.sits_out:
            raise Refusal("Bets are taken when this round is over.")
        if reason := bet_objection(self._state.game_of(place), cents):
            raise Refusal(reason)
        occupant.bet, occupant.active_at, occupant.sits_out = cents, self.now, False
        self._carry_on()

    def move(self, place: int, move: Move) -> None:
        occupant = self.table.seated()[place]
        if reason := seat_objection(self._state, place, move):
            raise Refusal(reason)
        note_move(occupant, self._state.game_of(place), move)
        self._act(place, move)
        occupant.bet, occupant.active_at = 0, self.now
        self._carry_on()

    def take_grades(self, place: int, answers: Answers) -> None:
        occupant = self.table.seated()[place]
        occupant.lessons = costliest(occupant.lessons + take_in(occupant, answers), _KEPT_AT_A_SEAT)

    def toggle_bots(self, place: int) -> None:
        if len(self.table.seated()) > 1:
            raise Refusal("The bots play only beside someone who sits alone.")
        occupant = self.table.seated()[place]
        occupant.wants_bots = not occupant.wants_bots
        self._carry_on()

    def keep_seat(self, place: int) -> None:
        self.table.seated()[place].active_at = self.now

    def make_up_for_a_stall(self) -> None:
        """Starts every clock again, after a time that could not be kept.

        Either no move could be saved, or the wall clock was set.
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

    @property
    def is_ahead_of_the_clock(self) -> bool:
        """Whether the table holds a time that has not come, as the wall clock has been set back."""
        table = self.table
        moments = [leaver.at for leaver in table.leavers]
        for occupant in table.seated().values():
            moments.append(occupant.away_since or occupant.active_at)
        if table.deadline:
            moments.append(table.deadline - TO_DECIDE)
        return any(moment > self.now + CLOCK_SLACK for moment in moments)

    def restart_clocks(self, living: Collection[str], process: str) -> None:
        """For those whose process has ended: the time that nobody kept is not held against them."""
        for place, occupant in self.table.seated().items():
            if occupant.process and occupant.process not in living:
                self._mark_away(place)
                occupant.process = process
                if self._state.turn == place:
                    self.table.deadline = None

    def keep_time(self) -> None:
        table, turn = self.table, self._state.turn
        if table.deadline and table.deadline <= self.now and self._someone_waits():
            if turn is None:
                for occupant in self._waited_for().values():
                    occupant.sits_out = not occupant.bet
                self._deal()
            else:
                note(table, self.now, table.seated()[turn].handle, "runs out of time, and stands")
                self._act(turn, Move.STAND)
                while self._state.turn == turn and table.seated()[turn].away_since:
                    self._act(turn, Move.STAND)
        self._carry_on()

    def _carry_on(self) -> None:
        while self._do_what_is_due():
            pass
        table = self.table
        if not self._someone_waits():
            table.deadline = None
        elif table.deadline is None:
            table.deadline = self.now + (TO_DECIDE if self._state.in_round else TO_BET)

    def _do_what_is_due(self) -> bool:
        """One thing, if there is any."""
        for place in self.table.seated():
            seat, expires = self._state.seats[place], expiry(self.table, place)
            if seat.ending or (expires and expires <= self.now):
                if seat.hands:
                    self._act(place, Move.STAND)
                else:
                    self._cash_out(place)
                return True
        if (turn := self._state.turn) is not None:
            if is_a_bots := turn in self.table.bots():
                self._act(turn, bot_move(seat_view(self._state, turn)))
            return is_a_bots
        self._seat_bots()
        bets = [occupant.bet for occupant in self._waited_for().values()]
        if bets and all(bets):
            self._deal()
            return True
        return False

    def _someone_waits(self) -> bool:
        if self._state.in_round:
            return any(place != self._state.turn for place in self._waited_for())
        return any(occupant.bet for occupant in self._waited_for().values())

    def _waited_for(self) -> dict[int, Occupant]:
        seated = self.table.seated().items()
        return {at: each for at, each in seated if not (each.away_since or each.sits_out)}

    def _seat_bots(self) -> None:
        """Between rounds: two beside one who sits alone, and otherwise none."""
        table, seats, people = self.table, self._state.seats, self.table.seated()
        hosts = [place for place in people if len(people) == 1 and people[place].wants_bots]
        wanted = BOT_NAMES if hosts and self._has_bots else ()
        for place, bot in table.bots().items():
            if bot.handle not in wanted or seats[place].ending:
                self._clear(place)
        for name in sorted(set(wanted) - {bot.handle for bot in table.bots().values()}):
            self._clear(place := table.occupants.index(None))
            stakes = replace(seats[hosts[0]].stakes, hand_cap=0)
            table.occupants[place], seats[place] = new_bot(name, stakes, self.now), new_seat(stakes)

    def _clear(self, place: int) -> None:
        """Cards that were settled in this very change have yet to be seen, so they stay."""
        self.table.occupants[place], self._state.seats[place] = None, _free_seat()
        if self.table.version != self._next_version:
            self.table.last_round[place] = None

    def _mark_away(self, place: int) -> None:
        occupant = self.table.seated()[place]
        if not (occupant.away_since or self._state.seats[place].leaving):
            note(self.table, self.now, occupant.handle, "loses the line")
        occupant.away_since, occupant.bet = self.now, 0

    def _deal(self) -> None:
        table = self.table
        bets: list[int | None] = [None] * SEATS
        for place, occupant in table.seated().items():
            if occupant.bet:
                note_move(occupant, self._state.game_of(place), Move.BET, occupant.bet)
            bets[place], occupant.bet = occupant.bet or None, 0
        for place in table.bots():
            bets[place] = bot_bet(seat_view(self._state, place))
        if table.version == self._next_version:  # on the heels of the last round's end
            self._next_version += 1
        table.rounds += 1
        table.last_round, table.shuffled, table.deadline = [None] * SEATS, False, None
        self._follow(deal(self._state, bets, self._shuffle))

    def _act(self, place: int, move: Move) -> None:
        in_turn = self._state.turn == place
        events = act(self._state, place, move, self._shuffle)
        if in_turn:
            self._follow(events)
            self.table.deadline = None
        else:  # leaving, which deals no card and leaves the open decision as it is
            list(events)

    def _follow(self, events: Iterable[Event]) -> None:
        if self.table.version != self._next_version:
            self.table.version, self.table.events = self._next_version, []
        for event in events:
            self.table.add_event(event)
            if isinstance(event, Shuffled):
                self.table.shuffled = True
            elif isinstance(event, Settled):
                occupant = self.table.occupants[event.place]
                assert occupant is not None
                if not occupant.is_bot:
                    occupant.rounds = [*occupant.rounds, event.result][-_KEPT_AT_A_SEAT:]
                self.table.last_round[event.place] = event.result
                add_to_totals(occupant.totals, event.result)
                add_to_chart(occupant.journal, self._state.seats[event.place].balance)

    def _cash_out(self, place: int) -> None:
        table, seat = self.table, self._state.seats[place]
        occupant, idle = table.seated()[place], seat.ending is None
        seat.ending = seat.ending or Ending.CASHED_OUT
        table.leavers.append(Leaver(occupant, seat, self.now, idle))
        table.occupants[place], self._state.seats[place] = None, _free_seat()
        note(table, self.now, occupant.handle, f"leaves with {dollars(seat.balance)}")


def _free_seat() -> Seat:
    return new_seat(Stakes(0))

"""One connection's commands at a shared table, from a seat or as a watcher."""

import secrets
from contextlib import suppress
from dataclasses import replace

from app.errors import Refusal
from app.game.state import TableState
from app.game.tables import Move
from app.game.view import view_of
from app.house.accounts.visit import SYSOP_LEVEL, Visit, why_no_new_game
from app.house.coach.coaching import CoachView
from app.house.coach.grading import NO_ANSWERS, Answers
from app.house.kinds import SHARED
from app.house.lists.seasons import season_now
from app.house.tables.backend import StaleMove, TableBackend, TakenOver
from app.house.tables.shared.chat import add_remark, pin_hidden, why_silenced
from app.house.tables.shared.croupier import Croupier, empty_table
from app.house.tables.shared.ledger import Ledger, SharedState, claimed_table, state_of
from app.house.tables.shared.room import watching
from app.house.tables.story import story_of
from app.house.tables.view import Gone, Over, SeatView, TableView, prompt_for
from app.store.errors import NotSaved
from app.store.player_file import PlayerFile
from app.store.records import Journal, TableRecord
from app.store.table_file import Leaver, Occupant, read_table

_CASHED_OUT = "Your seat has been cashed out."


class SeatedElsewhere(Refusal):
    def __init__(self, number: int) -> None:
        super().__init__(f"You have a seat at table {number}.")
        self.number = number


class SharedBackend(TableBackend[SharedState | None]):
    """One connection's commands at a shared table, whose game is kept in the table's file."""

    def __init__(self, visit: Visit, ledger: Ledger, number: int, *, watch: bool = False) -> None:
        super().__init__(visit, SHARED)
        self.number, self.where = number, watching(number) if watch else f"table {number}"
        self.connection = secrets.token_hex(8)
        self.claim = ""
        self._ledger, self._is_watching = ledger, watch
        self._view = state_of(empty_table(number, list.sort)).view
        self._has_left = False

    def sit(self) -> SharedState | None:
        """Takes a free seat, or the player's own from any other connection."""
        with suppress(NotSaved):
            pin_hidden(self.visit)
        if self._is_watching:
            return self._ledger.look(self.number)
        config, season = self.house.snapshot().config, season_now(self.house, SHARED.name)
        with self.visit.edit() as (file, account):
            self.visit.check_may_play(account, config)
            if state := self._return(file):
                return state
            record, now = file.at_table(SHARED.name), self.house.clock()
            if reason := why_no_new_game(record, config, now):
                raise self.visit.refuse(reason)
            stakes, game = config.stakes(SHARED.rules), secrets.token_hex(8)
            start, claim = stakes.starting_cents, f"{self.number}/{game}"
            journal = Journal(game, now, [start], start, season=season)
            occupant = Occupant(account.handle, claim, journal, now, self.connection)
            occupant.process = self._ledger.process
            occupant.level = (
                SYSOP_LEVEL if self.visit.is_sysop() else self.visit.caller.vouched_level
            )

            def take_seat(croupier: Croupier) -> None:
                self._ledger.keep_time(croupier)
                croupier.seat(occupant, stakes)

            # Save the claim before taking the seat. A crash may leave an unused claim, which is
            # harmless; the other order could give one player two seats.
            record.seat = claim
            file.put_table(record)
            file.commit()
            state = self._ledger.change(self.number, take_seat)
            self.claim = claim
        return state

    def move(
        self, move: Move, bet: int = 0, version: int | None = None, answers: Answers = NO_ANSWERS
    ) -> SharedState | None:
        # A raised minimum level lets the round finish, and anyone may leave.
        if move is not Move.LEAVE and (
            (account := self.visit.read()[1]).banned or move is Move.BET
        ):
            self.visit.check_may_play(account, self.house.snapshot().config)

        def apply(croupier: Croupier) -> None:
            place = self._place(croupier)
            if version not in (None, croupier.table.version):
                raise StaleMove
            croupier.take_grades(place, answers)
            if move is Move.BET:
                croupier.bet(place, bet)
            else:
                croupier.move(place, move)

        with self.visit.making_a_move():
            return self._ledger.change(self.number, apply)

    def view_of(self, saved: SharedState | None) -> TableView | None:
        if self._has_left:
            return self._view
        if self._is_watching and saved and saved.view.seated:
            self._view = saved.view
        elif saved and (place := saved.place_of(self.claim)) is not None:
            self._view = self._from_seat(saved, place)
        elif saved and self.claim in saved.leavers and self._view.own is not None:
            self._view, self._has_left = replace(self._view, prompt=Gone(_CASHED_OUT)), True
            return None
        else:
            reason = "That table has closed." if self._is_watching else _CASHED_OUT
            self._view = replace(self._view, prompt=Gone(reason))
        return self._view

    def say(self, text: str) -> SharedState | None:
        self.visit.refresh()
        account, config = self.visit.read()[1], self.house.snapshot().config
        if reason := why_silenced(self.visit.profile, config):
            raise Refusal(reason)
        self.visit.check_may_play(account, config)
        return self._ledger.change(
            self.number, lambda croupier: add_remark(croupier.table, croupier.now, account, text)
        )

    def keep_seat(self) -> SharedState | None:
        """Counts the player as present, so that the table does not cash them out."""
        return self._ledger.change(self.number, lambda each: each.keep_seat(self._place(each)))

    def toggle_bots(self) -> SharedState | None:
        if not self.house.snapshot().config.bots:
            raise Refusal("The sysop has turned the bots off.")
        return self._ledger.change(self.number, lambda each: each.toggle_bots(self._place(each)))

    def drop(self) -> SharedState | None:
        """Tells the other seats that this player's line has dropped."""
        if not self.claim:
            return self._ledger.look(self.number)
        is_own = self.visit.caller.way_in.has_own_process
        return self._ledger.drop(self.number, self.connection, has_own_process=is_own)

    def collect(self) -> SharedState | None:
        """Closes the player's game, which has left the table, in the player's own file."""
        with self.visit.edit() as (file, _):
            state = self._ledger.look(self.number)
            if state is None or (leaver := self._leaver(self.claim)) is None:
                return state
            closing = self._ledger.close(file, leaver)
            self.record = file.at_table(SHARED.name)
        # The last view still shows the seat that was left.
        game = view_of(TableState(SHARED.rules, [leaver.seat], []).game_of(0))
        own, seat = self._view.own, SeatView(leaver.occupant.handle, game)
        self._view = replace(
            state.view,
            seats=tuple(seat if at == own else each for at, each in enumerate(state.view.seats)),
            own=own,
            prompt=Over(closing, leaver.idle),
            story=story_of(self.record, leaver.occupant.rounds) if closing else None,
            coach=self._view.coach,
        )
        return self._ledger.forget(self.number, leaver)

    def _from_seat(self, state: SharedState, place: int) -> TableView:
        occupant, seat = state.occupants[place], state.view.seats[place]
        assert occupant and seat
        is_ours = occupant.connection == self.connection
        prompt = prompt_for(SHARED, seat.game) if is_ours else Gone(str(TakenOver()))
        has_begun = seat.game.hands_played or seat.game.in_round or seat.bet
        self.record = TableRecord(
            SHARED.name, journal=occupant.journal, choices=occupant.choices, wagers=occupant.wagers
        )
        story = story_of(self.record, occupant.rounds) if has_begun else None
        coach = CoachView("off" if self.visit.profile.options.coach == "off" else "review")
        return replace(state.view, own=place, prompt=prompt, story=story, coach=coach)

    def _return(self, file: PlayerFile) -> SharedState | None:
        """To the seat that the player's file claims. If that game is over, it is closed."""
        claim = file.at_table(SHARED.name).seat
        if (number := claimed_table(claim)) is None:
            return None
        if number != self.number:
            if (state := self._ledger.look(number)) and state.place_of(claim) is not None:
                raise SeatedElsewhere(number)
        else:
            state = self._ledger.change(number, lambda croupier: self._reclaim(croupier, claim))
            if state and state.place_of(claim) is not None:
                self.claim = claim
                return state
        if leaver := self._leaver(claim):
            self._ledger.close(file, leaver)  # the table forgets it in its own time
        return None

    def _reclaim(self, croupier: Croupier, claim: str) -> None:
        self._ledger.keep_time(croupier)
        for place, occupant in croupier.table.seated().items():
            if occupant.claim == claim:
                croupier.welcome_back(place, self.connection, self._ledger.process)

    def _leaver(self, claim: str) -> Leaver | None:
        table = read_table(self.house.folder, claimed_table(claim) or self.number)
        leavers = table.leavers if table else ()
        return next((leaver for leaver in leavers if leaver.occupant.claim == claim), None)

    def _place(self, croupier: Croupier) -> int:
        for place, occupant in croupier.table.seated().items():
            if occupant.claim == self.claim:
                if occupant.connection != self.connection:
                    raise TakenOver
                if occupant.process != self._ledger.process:  # it lost our pipe, and took over
                    croupier.welcome_back(place, self.connection, self._ledger.process)
                return place
        raise Refusal("You have no seat at this table.")

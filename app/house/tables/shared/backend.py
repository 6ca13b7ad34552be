"""One connection's commands at a shared table, from a seat or as a watcher.

Two tokens tie a connection to a seat. The claim names the game, and is saved in both the player's
file and the table's file, so the player can find the seat again after a dropped line. The
connection token names the connection that sat down last, which alone may play the seat.
"""

import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from app.errors import Refusal
from app.game.state import TableState
from app.game.tables import Move, Stakes
from app.game.view import view_of
from app.house.accounts.visit import SYSOP_LEVEL, Visit, why_no_new_game
from app.house.coach.coaching import CoachView
from app.house.coach.grading import NO_ANSWERS, Answers
from app.house.kinds import SHARED
from app.house.lists.closing import Closing
from app.house.lists.seasons import season_now
from app.house.tables.backend import StaleMove, TableBackend, TakenOver
from app.house.tables.shared.chat import add_remark, pin_hidden, why_silenced
from app.house.tables.shared.croupier import Croupier, empty_table
from app.house.tables.shared.ledger import Ledger, claimed_table
from app.house.tables.shared.room import watching
from app.house.tables.shared.state import SharedState, state_of
from app.house.tables.story import story_of
from app.house.tables.view import Gone, Over, SeatView, TableView, prompt_for
from app.store.errors import NotSaved
from app.store.player_file import PlayerFile
from app.store.records import Account, Journal, TableRecord
from app.store.table_file import Leaver, Occupant, read_table

_CASHED_OUT = "Your seat has been cashed out."


class SeatedElsewhere(Refusal):
    """The player already has a seat at the table with this `number`, and may not have two."""

    def __init__(self, number: int) -> None:
        super().__init__(f"You have a seat at table {number}.")
        self.number = number


class SharedBackend(TableBackend[SharedState | None]):
    """One connection's commands at a shared table, whose game is kept in the table's file."""

    def __init__(self, visit: Visit, ledger: Ledger, number: int, *, watch: bool = False) -> None:
        super().__init__(visit, SHARED)
        self.number = number
        self.where = watching(number) if watch else f"table {number}"
        self.connection = secrets.token_hex(8)
        self.claim = ""
        """The claim to the player's seat. It stays empty for a watcher."""
        self._ledger = ledger
        self._is_watching = watch
        self._view = state_of(empty_table(number, list.sort)).view
        self._has_left = False

    def sit(self) -> SharedState | None:
        """Takes a free seat, or takes the player's own seat over from any other connection."""
        with suppress(NotSaved):
            pin_hidden(self.visit)
        if self._is_watching:
            return self._ledger.look(self.number)
        config = self.house.snapshot().config
        season = season_now(self.house, SHARED.name)
        with self.visit.edit() as (file, account):
            self.visit.check_may_play(account, config)
            if state := self._return_to_claimed_seat(file):
                return state
            record = file.at_table(SHARED.name)
            now = self.house.clock()
            if reason := why_no_new_game(record, config, now):
                raise self.visit.refuse(reason)
            stakes = config.stakes(SHARED.rules)
            occupant = self._new_occupant(account, stakes, season, now)

            def take_seat(croupier: Croupier) -> None:
                self._ledger.keep_time(croupier)
                croupier.seat(occupant, stakes)

            # Save the claim before taking the seat. A crash may leave an unused claim, which is
            # harmless; the other order could give one player two seats.
            record.seat = occupant.claim
            file.put_table(record)
            file.commit()
            state = self._ledger.change(self.number, take_seat)
            self.claim = occupant.claim
        return state

    def move(
        self, move: Move, bet: int = 0, version: int | None = None, answers: Answers = NO_ANSWERS
    ) -> SharedState | None:
        self._check_may_move(move)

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
        place = saved.place_of(self.claim) if saved else None
        if saved and self._is_watching and saved.view.seated:
            self._view = saved.view
        elif saved and place is not None:
            self._view = self._from_seat(saved, place)
        elif saved and self.claim in saved.leavers and self._view.own is not None:
            self._view = replace(self._view, prompt=Gone(_CASHED_OUT))
            self._has_left = True
            return None
        else:
            reason = "That table has closed." if self._is_watching else _CASHED_OUT
            self._view = replace(self._view, prompt=Gone(reason))
        return self._view

    def say(self, text: str) -> SharedState | None:
        self.visit.refresh()
        _, account = self.visit.read()
        config = self.house.snapshot().config
        if reason := why_silenced(self.visit.profile, config):
            raise Refusal(reason)
        self.visit.check_may_play(account, config)
        return self._ledger.change(
            self.number, lambda croupier: add_remark(croupier.table, croupier.now, account, text)
        )

    def keep_seat(self) -> SharedState | None:
        """Counts the player as present, so that the table does not cash them out."""
        return self._ledger.change(
            self.number, lambda croupier: croupier.keep_seat(self._place(croupier))
        )

    def toggle_bots(self) -> SharedState | None:
        if not self.house.snapshot().config.bots:
            raise Refusal("The sysop has turned the bots off.")
        return self._ledger.change(
            self.number, lambda croupier: croupier.toggle_bots(self._place(croupier))
        )

    def enter_match(self) -> SharedState | None:
        """Accepts the match that is on offer, or else offers one."""
        self._check_may_move(Move.BET)
        return self._ledger.change(
            self.number, lambda croupier: croupier.enter_match(self._place(croupier))
        )

    def drop(self) -> SharedState | None:
        """Tells the other seats that this player's line has dropped."""
        if not self.claim:
            return self._ledger.look(self.number)
        has_own_process = self.visit.caller.way_in.has_own_process
        return self._ledger.drop(self.number, self.connection, has_own_process=has_own_process)

    def collect(self) -> SharedState | None:
        """Closes the player's game, which has left the table, in the player's own file."""
        with self.visit.edit() as (file, _):
            state = self._ledger.look(self.number)
            if state is None:
                return None
            leaver = self._leaver(self.claim)
            if leaver is None:
                return state
            closing = self._ledger.close(file, leaver)
            self.record = file.at_table(SHARED.name)
        self._view = self._parting_view(state, leaver, closing)
        return self._ledger.forget(self.number, leaver)

    def _new_occupant(
        self, account: Account, stakes: Stakes, season: int, now: datetime
    ) -> Occupant:
        game_id = secrets.token_hex(8)
        start = stakes.starting_cents
        return Occupant(
            handle=account.handle,
            claim=f"{self.number}/{game_id}",
            journal=Journal(game_id, now, [start], start, season=season),
            active_at=now,
            connection=self.connection,
            process=self._ledger.process,
            level=SYSOP_LEVEL if self.visit.is_sysop() else self.visit.caller.vouched_level,
        )

    def _check_may_move(self, move: Move) -> None:
        """Refuses a player who may not play.

        Anyone may leave, and only a ban keeps a player from finishing their round.
        """
        if move is Move.LEAVE:
            return
        _, account = self.visit.read()
        if account.banned or move is Move.BET:
            self.visit.check_may_play(account, self.house.snapshot().config)

    def _parting_view(
        self, state: SharedState, leaver: Leaver, closing: Closing | None
    ) -> TableView:
        """Returns the player's last view, which still shows them in the seat that they left."""
        table = state.view
        own = self._view.own
        game = view_of(TableState(SHARED.rules, [leaver.seat], []).game_of(0))
        own_seat = SeatView(leaver.occupant.handle, game)
        seats = [own_seat if place == own else seat for place, seat in enumerate(table.seats)]
        return replace(
            table,
            seats=tuple(seats),
            own=own,
            prompt=Over(closing, leaver.idle, tuple(leaver.occupant.companions)),
            offer=None,
            match=state.matches.get(self.claim),
            story=story_of(self.record, leaver.occupant.rounds) if closing else None,
            coach=self._view.coach,
        )

    def _from_seat(self, state: SharedState, place: int) -> TableView:
        """Returns the table as the player at this place sees it, and updates `record`."""
        occupant = state.occupants[place]
        seat = state.view.seats[place]
        assert occupant and seat
        is_ours = occupant.connection == self.connection
        prompt = prompt_for(SHARED, seat.game) if is_ours else Gone(str(TakenOver()))
        has_begun = seat.game.hands_played or seat.game.in_round or seat.bet
        self.record = TableRecord(
            SHARED.name, journal=occupant.journal, choices=occupant.choices, wagers=occupant.wagers
        )
        story = story_of(self.record, occupant.rounds) if has_begun else None
        coach = CoachView("off" if self.visit.profile.options.coach == "off" else "review")
        return replace(
            state.view,
            own=place,
            prompt=prompt,
            story=story,
            coach=coach,
            offer=state.offers.get(self.claim),
            match=state.matches.get(self.claim),
        )

    def _return_to_claimed_seat(self, file: PlayerFile) -> SharedState | None:
        """Takes back the seat that the player's file claims, or returns None if there is no seat.

        A claimed game that has ended is closed first. A seat at another table is a refusal.
        """
        claim = file.at_table(SHARED.name).seat
        number = claimed_table(claim)
        if number is None:
            return None
        if number == self.number:
            state = self._ledger.change(number, lambda croupier: self._reclaim(croupier, claim))
            if state and state.place_of(claim) is not None:
                self.claim = claim
                return state
        else:
            state = self._ledger.look(number)
            if state and state.place_of(claim) is not None:
                raise SeatedElsewhere(number)
        if leaver := self._leaver(claim):
            self._ledger.close(file, leaver)  # The table forgets the leaver in its own time.
        return None

    def _reclaim(self, croupier: Croupier, claim: str) -> None:
        """Gives this connection the claimed seat, unless the time to return has run out."""
        self._ledger.keep_time(croupier)
        for place, occupant in croupier.table.seated().items():
            if occupant.claim == claim:
                croupier.welcome_back(place, self.connection, self._ledger.process)

    def _leaver(self, claim: str) -> Leaver | None:
        table = read_table(self.house.folder, claimed_table(claim) or self.number)
        leavers = table.leavers if table else ()
        return next((leaver for leaver in leavers if leaver.occupant.claim == claim), None)

    def _place(self, croupier: Croupier) -> int:
        """Returns the place of the player's seat, or refuses if this connection has lost it."""
        for place, occupant in croupier.table.seated().items():
            if occupant.claim == self.claim:
                if occupant.connection != self.connection:
                    raise TakenOver
                if occupant.process != self._ledger.process:
                    # Another process could not find our pipe, took us for dead, and took the seat.
                    croupier.welcome_back(place, self.connection, self._ledger.process)
                return place
        raise Refusal("You have no seat at this table.")

"""One connection's commands at a shared table. Each returns the table as it was saved."""

import secrets
from dataclasses import dataclass

from app.errors import Refusal
from app.game.events import Settled
from app.game.state import TableState
from app.game.tables import Move
from app.game.view import Step, view_of
from app.house.accounts.access import bar_on_new_game
from app.house.accounts.visit import Visit
from app.house.kinds import SHARED
from app.house.lists.seasons import season_now
from app.house.tables.shared import chat
from app.house.tables.shared.croupier import Croupier
from app.house.tables.shared.ledger import Change, Ledger, claimed_table
from app.house.tables.shared.view import Question, TableView, question_at
from app.house.tables.solo import TakenOver, Update
from app.store.player_file import PlayerFile
from app.store.records import Journal
from app.store.table_file import Leaver, Occupant, read_table


class SeatedElsewhere(Refusal):
    def __init__(self, number: int) -> None:
        super().__init__(f"You have a seat at table {number}.")
        self.number = number


@dataclass(frozen=True, slots=True)
class Departure:
    update: Update
    """It has no closing if no hand was played."""
    idle: bool


class SharedSeat:
    def __init__(self, visit: Visit, ledger: Ledger, number: int) -> None:
        self.visit, self.number = visit, number
        self.connection = secrets.token_hex(8)
        self.claim = ""
        """Empty for a watcher."""
        self.departure: Departure | None = None
        self._house, self._ledger = visit.house, ledger

    def sit(self) -> TableView | None:
        """Takes a free seat, or the player's own from any other connection."""
        config, season = self._house.snapshot().config, season_now(self._house, SHARED.name)
        with self.visit.edit() as (file, account):
            self.visit.check_may_play(account, config)
            if view := self._return(file):
                return view
            record, now = file.at_table(SHARED.name), self._house.clock()
            if bar := bar_on_new_game(record, config, now):
                raise self.visit.refuse(bar)
            stakes, game = config.stakes(SHARED.rules), secrets.token_hex(8)
            start, claim = stakes.starting_cents, f"{self.number}/{game}"
            journal = Journal(game, now, [start], start, season=season)
            occupant = Occupant(
                account.handle, claim, journal, now, self.connection, self._ledger.process
            )

            def take_seat(croupier: Croupier) -> None:
                self._ledger.keep_time(croupier)
                croupier.seat(occupant, stakes)

            # The claim first: one with no seat is harmless, but a seat with none would be a second.
            record.seat = claim
            file.put_table(record)
            file.commit()
            view = self._ledger.change(self.number, take_seat)
            self.claim = claim
        return view

    def bet(self, cents: int) -> TableView | None:
        self.visit.check_may_play(self.visit.read()[1], self._house.snapshot().config)
        return self._command(lambda croupier: croupier.bet(self._place(croupier), cents))

    def move(self, move: Move, question: Question) -> TableView | None:
        """It answers the decision that the player saw, or none."""
        if (account := self.visit.read()[1]).banned:  # a raised level lets the round finish
            self.visit.check_may_play(account, self._house.snapshot().config)

        def answer(croupier: Croupier) -> None:
            place = self._place(croupier)
            if question != question_at(croupier.table):
                raise Refusal("The table had moved on, so that key did nothing.")
            croupier.move(place, move)

        return self._command(answer)

    def leave(self) -> TableView | None:
        return self._command(lambda croupier: croupier.move(self._place(croupier), Move.LEAVE))

    def say(self, text: str) -> TableView | None:
        account, config = self.visit.read()[1], self._house.snapshot().config
        if bar := chat.bar_on_chat(account, config, guest=self.visit.guest):
            raise Refusal(bar)
        self.visit.check_may_play(account, config)
        return self._ledger.change(
            self.number, lambda each: chat.say(each.table, each.now, account.handle, text)
        )

    def drop(self) -> TableView | None:
        def lose(croupier: Croupier) -> None:
            for place, occupant in croupier.table.seated().items():
                if occupant.connection == self.connection:
                    croupier.lose(place)

        return self._ledger.change(self.number, lose)

    def collect(self) -> TableView | None:
        """Closes the game that has left the table, and keeps what came of it as `departure`."""
        with self.visit.edit() as (file, _):
            if (leaver := self._leaver(self.claim)) is None:
                return self._ledger.look(self.number)
            closing, record = self._ledger.close(file, leaver), file.at_table(SHARED.name)
        view = view_of(TableState(SHARED.rules, [leaver.seat], []).game_of(0))
        steps = (Step(Settled(view.last_result), view),) if view.last_result else ()
        update = Update(view, True, record, steps, closing=closing)
        self.departure = Departure(update, leaver.idle)
        return self._ledger.forget(self.number, leaver)

    def _return(self, file: PlayerFile) -> TableView | None:
        """To the seat that the player's file claims. If that game is over, it is closed."""
        claim = file.at_table(SHARED.name).seat
        if (number := claimed_table(claim)) is None:
            return None
        if number != self.number:
            if (view := self._ledger.look(number)) and view.place_of(claim) is not None:
                raise SeatedElsewhere(number)
        else:
            view = self._ledger.change(number, lambda croupier: self._reclaim(croupier, claim))
            if view and view.place_of(claim) is not None:
                self.claim = claim
                return view
        if leaver := self._leaver(claim):
            self._ledger.close(file, leaver)  # the table forgets it in its own time
        return None

    def _reclaim(self, croupier: Croupier, claim: str) -> None:
        self._ledger.keep_time(croupier)
        for place, occupant in croupier.table.seated().items():
            if occupant.claim == claim:
                croupier.welcome_back(place, self.connection, self._ledger.process)

    def _leaver(self, claim: str) -> Leaver | None:
        table = read_table(self._house.folder, claimed_table(claim) or self.number)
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

    def _command(self, change: Change) -> TableView | None:
        with self.visit.making_a_move():
            return self._ledger.change(self.number, change)

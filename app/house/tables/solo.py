"""A place at a solo table. Each command is one transaction: lock, load, check, apply, save."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from app.errors import Refusal
from app.game.cards import Shuffle, running_count
from app.game.engine import new_game, play
from app.game.events import Event
from app.game.state import Ending, Game, Result
from app.game.tables import Move
from app.game.view import Step, View, view_of
from app.house.accounts.access import bar_on_new_game, is_overdue
from app.house.accounts.visit import Visit
from app.house.coach.grading import NO_ANSWERS, Answers, decision_in, ranks_of, take_in
from app.house.kinds import KINDS, GameKind
from app.house.lists.closing import Closing, close_game
from app.house.lists.seasons import season_now
from app.house.runtime.topics import player_topic
from app.house.settings.config import Config
from app.house.tables.journal import add_to_chart, add_to_totals
from app.store.player_file import PlayerFile
from app.store.records import (
    Account,
    Choice,
    Decision,
    Journal,
    PlayedHand,
    Score,
    TableRecord,
    Wager,
)

DRILL_EVERY = 4


class TakenOver(Refusal):
    def __init__(self) -> None:
        super().__init__("Your seat was taken over from another connection.")


@dataclass(frozen=True, slots=True)
class Update:
    """The table as it is saved. It holds nothing that the player may not know."""

    view: View
    opened: bool
    """False until the first bet."""
    record: TableRecord
    """Without its game."""
    steps: tuple[Step, ...] = ()
    """The events of the move that led here."""
    decision: Decision | None = None
    """The open one, while the coach is on."""
    coach: str = "off"
    drill: bool = False
    count_due: bool = False
    """The drill wants the running count before the next bet."""
    overdue: bool = False
    closing: Closing | None = None


@dataclass(slots=True)
class Held:
    """All that a command works on."""

    file: PlayerFile
    account: Account
    record: TableRecord
    config: Config
    at_once: bool = False
    """The move is not animated, so no step needs the table of its own moment."""

    def steps_of(self, game: Game, events: Iterator[Event]) -> tuple[Step, ...]:
        if not self.at_once:
            return tuple(Step(event, view_of(game)) for event in events)
        happened, view = list(events), view_of(game)
        return tuple(Step(event, view) for event in happened)


class Seat:
    """Another kind of solo game replaces the methods that take a `Held`."""

    def __init__(self, visit: Visit, kind: GameKind) -> None:
        self.visit = visit
        self.house = visit.house
        self.kind = kind
        self.shuffle: Shuffle = lambda pack: self.house.shuffle(pack)
        self._token = secrets.token_hex(8)

    def sit(self) -> tuple[Update, list[Result]]:
        """Take the seat, from any other connection. Gives the game's last rounds too."""
        config = self.house.snapshot().config
        with self.visit.edit() as (file, account):
            held = Held(file, account, record := file.at_table(self.kind.name), config)
            self.check_may_play(held)
            self.arrive(held)
            record.seat = self._token
            update = self._save(held, record.game or self.unopened_game(held))
            rounds = [hand.result for hand in file.recent_hands() if hand.table == self.kind.name]
        if not self.visit.guest:
            self.house.feed.publish(player_topic(account.handle), self.visit.id)
        return update, rounds[max(0, len(rounds) - update.view.hands_played) :]

    def reload(self) -> Update:
        """Follows the house's settings, and the player's. It writes only if the coach came on."""
        with self._held() as held:
            game = held.record.game or self.unopened_game(held)
            if self._note_coach(held):
                held.file.put_table(held.record)
            return self.update_of(held, game)

    def move(
        self, move: Move, bet: int = 0, answers: Answers = NO_ANSWERS, *, at_once: bool = False
    ) -> Update:
        with self.visit.making_a_move(), self._held() as held:
            # A raised minimum level lets the round finish. A ban does not.
            game, held.at_once = held.record.game, at_once
            if not (game and game.round) or move is Move.LEAVE or held.account.banned:
                self.check_may_play(held)
            return self.make_move(held, move, bet, answers)

    def answer_count(self, count: int | None) -> tuple[Update, int]:
        """Gives the true running count too."""
        with self._held() as held:
            if (game := held.record.game) is None or not self._count_is_due(held):
                raise Refusal("No count is asked for now.")
            truth, progress = running_count(game.stock), held.file.progress()
            progress.counts = progress.counts.plus(count == truth)
            held.file.put_progress(progress)
            held.record.counted_after = game.hands_played
            return self._save(held, game), truth

    @contextmanager
    def _held(self) -> Iterator[Held]:
        with self.visit.edit() as (file, account):
            record = file.at_table(self.kind.name)
            if record.seat != self._token:
                raise TakenOver
            yield Held(file, account, record, self.house.snapshot().config)

    def check_may_play(self, held: Held) -> None:
        self.visit.check_may_play(held.account, held.config)

    def arrive(self, held: Held) -> None:
        held.record.overdue = is_overdue(held.record, held.config, self.house.clock())

    def make_move(self, held: Held, move: Move, bet: int, answers: Answers) -> Update:
        record = held.record
        if move is Move.BET and self._count_is_due(held):
            raise Refusal("Give the running count first.")
        game = record.game or self._open_game(held, move)
        assert record.journal is not None
        take_in(held.file, record, answers)
        decision, hands_before = decision_in(game), game.hands_played
        wager = Wager(record.journal.id, bet, ranks_of(game.stock)) if move is Move.BET else None
        steps = held.steps_of(game, play(game, move, self.shuffle, bet))
        if wager and self.kind.coached:
            record.wagers.append(wager)
        if decision and self.kind.coached:
            record.choices.append(Choice(record.journal.id, decision, move, record.advised))
        record.advised = False
        if game.last_result and game.hands_played > hands_before:
            held.file.add_hand(PlayedHand(self.kind.name, game.hands_played, game.last_result))
            add_to_totals(record.totals, game.last_result)
            add_to_chart(record.journal, game.balance)
        return self._save(held, game, steps)

    def unopened_game(self, held: Held, shuffle: Shuffle = list.sort) -> Game:
        """One that is only looked at needs no shuffle."""
        if bar := bar_on_new_game(held.record, held.config, self.house.clock()):
            raise self.visit.refuse(bar)
        stakes = held.config.stakes(self.kind.rules, held.record.carried_cents)
        return new_game(self.kind.rules, shuffle, stakes)

    def _open_game(self, held: Held, move: Move) -> Game:
        if move is not Move.BET:
            raise Refusal("Place a bet first.")
        record = held.record
        game = record.game = self.unopened_game(held, self.shuffle)
        now = record.charged_at = self.house.clock()
        record.journal = Journal(secrets.token_hex(8), now, [game.balance], game.balance)
        record.journal.season = (
            season_now(self.house, self.kind.name) if self.kind.name in KINDS else 0
        )
        record.counted_after = 0
        return game

    def _save(self, held: Held, game: Game, steps: tuple[Step, ...] = ()) -> Update:
        record = held.record
        self._note_coach(held)
        if record.overdue and game.round is None:
            game.ending = game.ending or Ending.CASHED_OUT
        update = self.update_of(held, game, steps)
        if not (game.ending and record.game and record.journal):
            held.file.put_table(record)
            return update
        journal, now = record.journal, self.house.clock()
        score = Score(game.balance, now, game.hands_played, journal.coached, journal.season)
        closing = close_game(self.house, held.file, record, score, guest=self.visit.guest)
        return replace(update, closing=closing)

    def update_of(self, held: Held, game: Game, steps: tuple[Step, ...] = ()) -> Update:
        coach = self._coach(held)
        return Update(
            view=view_of(game),
            opened=held.record.game is not None,
            record=replace(held.record, game=None),
            steps=steps,
            decision=decision_in(game) if coach != "off" else None,
            coach=coach,
            drill=self.kind.coached and held.account.options.drill,
            count_due=self._count_is_due(held),
            overdue=held.record.overdue,
        )

    def _coach(self, held: Held) -> str:
        chosen = held.account.options.coach if self.kind.coached else "off"
        return "review" if chosen == "live" and not held.config.live_coach else chosen

    def _note_coach(self, held: Held) -> bool:
        """Saved before any advice is given, so that turning the coach off again hides nothing."""
        record = held.record
        if record.advised or not (record.game and record.journal) or self._coach(held) != "live":
            return False
        record.advised = record.journal.coached = True
        return True

    def _count_is_due(self, held: Held) -> bool:
        game = held.record.game
        if (
            not (game and self.kind.coached and held.account.options.drill)
            or game.round
            or game.ending
        ):
            return False
        return game.hands_played >= held.record.counted_after + DRILL_EVERY

"""A game in the player's own file. Each command is one transaction: lock, load, apply, save."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from app.errors import Refusal
from app.game.cards import Shuffle, running_count
from app.game.daily import BET as DEAL_BET
from app.game.engine import new_game, play
from app.game.events import Event, Settled, Shuffled
from app.game.state import Ending, Game, Result
from app.game.table_view import Cards
from app.game.tables import Move
from app.game.view import view_of
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.visit import Visit, is_overdue, why_no_new_game
from app.house.coach.coaching import CoachMode, CoachView
from app.house.coach.grading import (
    NO_ANSWERS,
    Answers,
    decision_in,
    keep_mistakes,
    note_move,
    take_in,
)
from app.house.kinds import GameKind
from app.house.lists.closing import close_game
from app.house.lists.seasons import season_now
from app.house.runtime.bus import player_topic
from app.house.settings.config import Config
from app.house.tables.backend import StaleMove, TableBackend, TakenOver, Unseated
from app.house.tables.story import add_to_chart, add_to_totals, story_of
from app.house.tables.view import Count, Gone, Over, SeatView, TableView, prompt_for
from app.store.player_file import RECENT_HANDS, PlayerFile
from app.store.records import Account, Journal, PlayedHand, Score, TableRecord

DRILL_EVERY = 4
NO_COACH = "There is no coach at this table."
NO_COUNT_ASKED = "No count is asked for now."


@dataclass(slots=True)
class MoveContext:
    """All that a command works on."""

    file: PlayerFile
    account: Account
    record: TableRecord
    config: Config


class SoloBackend(TableBackend[TableView]):
    """Another kind of solo game replaces the public methods that take a `MoveContext`."""

    def __init__(self, visit: Visit, kind: GameKind) -> None:
        super().__init__(visit, kind)
        self.shuffle: Shuffle = lambda pack: self.house.shuffle(pack)
        self._token = secrets.token_hex(8)
        self._rounds: list[Result] = []
        no_cards = Cards((), (), frozenset())
        self._view = TableView(kind, version=0, events=(), cards=no_cards, shuffled=True, seats=())

    def sit(self) -> TableView:
        with self._transaction(sitting_down=True) as context:
            record = context.record
            self.visit.check_may_play(context.account, context.config)
            self.arrive(context)
            record.seat, totals = self._token, record.totals
            open_game = self.open_game(context)
            game = open_game or self.unopened_game(context)
            hands = [hand for hand in context.file.recent_hands() if hand.table == self.kind.name]
            self._rounds = [hand.result for hand in hands[max(0, len(hands) - game.hands_played) :]]
            undecided = sum(not hand.result.hands[0].moves for hand in hands)
            is_new = totals.wins + totals.ties + totals.losses == undecided
            self._view = replace(self._view, own=0, shuffled=not open_game, is_newcomer=is_new)
            view = self._save(context, game)
        if not self.visit.guest:
            self.house.feed.publish(player_topic(context.account.handle), self.visit.id)
        return self._keep(context, view)

    def look(self, *, advising: bool = True) -> TableView:
        """Follows the house's settings, and the player's. It writes only if the coach came on."""
        if isinstance(self._view.prompt, Over):
            return self._view
        try:
            with self._transaction() as context:
                game = self.open_game(context) or self.unopened_game(context)
                if advising and self._note_coach(context):
                    context.file.put_table(context.record)
            return self._keep(context, self._view_in(context, game))
        except Unseated as refusal:
            return replace(self._view, prompt=Gone(str(refusal)))
        except Refusal:  # the next command will meet it, and say so
            return self._view

    def move(
        self, move: Move, bet: int = 0, version: int | None = None, answers: Answers = NO_ANSWERS
    ) -> TableView:
        before = self._view
        if version not in (None, before.version):
            raise StaleMove
        if move is Move.LEAVE and before.story is None:
            return replace(before, prompt=Over())
        with self.visit.making_a_move(), self._transaction() as context:
            # A raised minimum level lets the round finish. A ban does not.
            game = self.open_game(context)
            if not (game and game.round) or move is Move.LEAVE or context.account.banned:
                self.visit.check_may_play(context.account, context.config)
            game, events = self.play(
                context, move, DEAL_BET if self.kind.is_set_deal else bet, answers
            )
            view = self._save(context, game)
        self._rounds += [event.result for event in events if isinstance(event, Settled)]
        # A shuffle stays announced until the next bet, so that a quick key cannot hide it.
        shuffled = before.shuffled and move is not Move.BET
        shuffled |= any(isinstance(event, Shuffled) for event in events)
        view = replace(view, version=before.version + 1, events=events, shuffled=shuffled)
        return self._keep(context, view)

    def view_of(self, saved: TableView) -> TableView:
        return saved

    def cycle_coach(self) -> TableView:
        if self.kind.coach != "optional" or (coach := self._view.coach) is None:
            raise Refusal(NO_COACH)
        after_review = "live" if self.house.snapshot().config.live_coach else "off"
        following = {"off": "review", "review": after_review, "live": "off"}
        OwnAccount(self.visit).set_option("coach", following[coach.mode])
        return self.look(advising=False)

    def answer_count(self, count: int | None) -> TableView:
        with self._transaction() as context:
            if (game := context.record.game) is None or not self._count_is_due(context):
                raise Refusal(NO_COUNT_ASKED)
            progress = context.file.progress()
            progress.counts = progress.counts.plus(count == running_count(game.stock))
            context.file.put_progress(progress)
            context.record.counted_after = game.hands_played
            view = self._save(context, game)
        return self._keep(context, view)

    def arrive(self, context: MoveContext) -> None:
        context.record.overdue = is_overdue(context.record, context.config, self.house.clock())

    def open_game(self, context: MoveContext) -> Game | None:
        return context.record.game

    def record_to_grade(self, context: MoveContext) -> TableRecord:
        return replace(context.record, game=None)

    def unopened_game(self, context: MoveContext, shuffle: Shuffle = list.sort) -> Game:
        """One that is only looked at needs no shuffle."""
        if reason := why_no_new_game(context.record, context.config, self.house.clock()):
            raise self.visit.refuse(reason)
        stakes = context.config.stakes(self.kind.rules, context.record.carried_cents)
        return new_game(self.kind.rules, shuffle, stakes)

    def play(
        self, context: MoveContext, move: Move, bet: int, answers: Answers
    ) -> tuple[Game, tuple[Event, ...]]:
        record = context.record
        if move is Move.BET and self._count_is_due(context):
            raise Refusal("Give the running count first.")
        game = record.game or self._begin_game(context, move)
        assert record.journal is not None
        keep_mistakes(context.file, record, take_in(record, answers))
        if self.kind.coach != "never" and not (move is Move.BET and self.kind.is_set_deal):
            note_move(record, game, move, bet, record.advised)
        was_advised = record.advised or (move is Move.BET and self._coach_mode(context) == "live")
        record.journal.coached |= was_advised and move is not Move.LEAVE
        record.advised = False
        events = tuple(play(game, move, self.shuffle, bet))
        for result in (event.result for event in events if isinstance(event, Settled)):
            context.file.add_hand(PlayedHand(self.kind.name, game.hands_played, result))
            add_to_totals(record.totals, result)
            add_to_chart(record.journal, game.balance)
        return game, events

    @contextmanager
    def _transaction(self, *, sitting_down: bool = False) -> Iterator[MoveContext]:
        with self.visit.edit() as (file, account):
            record = file.at_table(self.kind.name)
            if record.seat != self._token and not sitting_down:
                raise TakenOver
            yield MoveContext(file, account, record, self.house.snapshot().config)

    def _begin_game(self, context: MoveContext, move: Move) -> Game:
        if move is not Move.BET:
            raise Refusal("Place a bet first.")
        record = context.record
        game = record.game = self.unopened_game(context, self.shuffle)
        now = record.charged_at = self.house.clock()
        record.journal = Journal(secrets.token_hex(8), now, [game.balance], game.balance)
        record.journal.season = season_now(self.house, self.kind.name) if self.kind.listed else 0
        record.counted_after = 0
        return game

    def _save(self, context: MoveContext, game: Game) -> TableView:
        """Closes the game if it has ended."""
        record = context.record
        self._note_coach(context)
        if record.overdue and game.round is None:
            game.ending = game.ending or Ending.CASHED_OUT
        view = self._view_in(context, game)
        if not (game.ending and self.kind.listed and record.game and record.journal):
            context.file.put_table(record)
            return view
        journal, now = record.journal, self.house.clock()
        score = Score(game.balance, now, game.hands_played, journal.coached, journal.season)
        closing = close_game(self.house, context.file, record, score, guest=self.visit.guest)
        return replace(view, prompt=Over(closing))

    def _view_in(self, context: MoveContext, game: Game) -> TableView:
        seen, coach = view_of(game), None
        if self.kind.coach != "never":
            mode = self._coach_mode(context)
            is_withheld = mode == "off" or (mode == "live" and not context.record.advised)
            decision = None if is_withheld else decision_in(game)
            coach = CoachView(
                mode, self._is_drilling(context), self.kind.coach == "each move", decision
            )
        return replace(
            self._view,
            cards=Cards((seen.hands,), seen.dealer, seen.unseen),
            seats=(SeatView(context.account.handle, seen),),
            prompt=Count() if self._count_is_due(context) else prompt_for(self.kind, seen),
            coach=coach,
            is_overdue=context.record.overdue,
        )

    def _keep(self, context: MoveContext, view: TableView) -> TableView:
        """Call this once the transaction has succeeded."""
        self.record = self.record_to_grade(context)
        del self._rounds[:-RECENT_HANDS]
        has_begun = view.game.hands_played or view.game.in_round
        self._view = replace(view, story=story_of(self.record, self._rounds) if has_begun else None)
        return self._view

    def _coach_mode(self, context: MoveContext) -> CoachMode:
        if self.kind.coach in ("never", "each move"):
            return "off" if self.kind.coach == "never" else "review"
        chosen = "live" if self.kind.coach == "live" else context.account.options.coach
        return "review" if chosen == "live" and not context.config.live_coach else chosen

    def _note_coach(self, context: MoveContext) -> bool:
        """Saved before any advice is given, so that turning the coach off again hides nothing."""
        record, is_live = context.record, self._coach_mode(context) == "live"
        if record.advised or not (is_live and record.game and record.game.round):
            return False
        record.advised = True
        return True

    def _is_drilling(self, context: MoveContext) -> bool:
        return context.account.options.drill and self.kind.coach == "optional"

    def _count_is_due(self, context: MoveContext) -> bool:
        game = context.record.game
        if not (game and self._is_drilling(context)) or game.round or game.ending:
            return False
        return game.hands_played >= context.record.counted_after + DRILL_EVERY

"""A game in the player's own file. Each command is one transaction: lock, load, apply, save."""

import secrets
from collections.abc import Iterable, Iterator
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
    apply_grades,
    decision_in,
    keep_findings,
    note_move,
)
from app.house.kinds import GameKind
from app.house.lists.closing import Closing, close_game
from app.house.lists.seasons import season_now
from app.house.runtime.bus import player_topic
from app.house.settings.config import Config
from app.house.tables.backend import StaleMove, TableBackend, TakenOver, Unseated
from app.house.tables.story import add_to_chart, add_to_totals, story_of
from app.house.tables.view import Count, Gone, Over, SeatView, TableView, prompt_for
from app.store.player_file import RECENT_HANDS, PlayerFile
from app.store.records import Account, Journal, PlayedHand, Score, TableRecord, Totals

DRILL_EVERY = 4
"""The number of hands after which the drill asks for the running count again."""
NO_COACH = "There is no coach at this table."
NO_COUNT_ASKED = "No count is asked for now."


@dataclass(slots=True)
class MoveContext:
    """What one command works on: the player's locked file, two parts of it, and the settings."""

    file: PlayerFile
    account: Account
    record: TableRecord
    config: Config


class SoloBackend(TableBackend[TableView]):
    """A table of one seat, whose game is kept in the player's file.

    Sitting down saves a token in the file, and every command checks the token, so only the latest
    connection can play. A subclass makes another kind of solo game by overriding the public methods
    that take a `MoveContext`.
    """

    def __init__(self, visit: Visit, kind: GameKind) -> None:
        super().__init__(visit, kind)
        self.shuffle: Shuffle = lambda pack: self.house.shuffle(pack)
        self._token = secrets.token_hex(8)
        self._rounds: list[Result] = []
        no_cards = Cards((), (), frozenset())
        self._view = TableView(kind, version=0, events=(), cards=no_cards, shuffled=True, seats=())

    def sit(self) -> TableView:
        with self._transaction(sitting_down=True) as context:
            self.visit.check_may_play(context.account, context.config)
            self.arrive(context)
            context.record.seat = self._token
            open_game = self.open_game(context)
            game = open_game or self.unopened_game(context)
            hands = [hand for hand in context.file.recent_hands() if hand.table == self.kind.name]
            first_of_this_game = max(0, len(hands) - game.hands_played)
            self._rounds = [hand.result for hand in hands[first_of_this_game:]]
            is_new = _has_never_decided(context.record.totals, hands)
            self._view = replace(self._view, own=0, shuffled=not open_game, is_newcomer=is_new)
            view = self._save(context, game)
        if not self.visit.guest:
            self.house.feed.publish(player_topic(context.account.handle), self.visit.id)
        return self._keep(context, view)

    def look(self, *, advising: bool = True) -> TableView:
        """Reads the table again, to follow a change to the house's settings or the player's.

        The file is written only if `advising` is true and the live coach has just come on.
        """
        if isinstance(self._view.prompt, Over):
            return self._view
        try:
            with self._transaction() as context:
                game = self.open_game(context) or self.unopened_game(context)
                if advising and self._mark_as_advised(context):
                    context.file.put_table(context.record)
            return self._keep(context, self._view_in(context, game))
        except Unseated as refusal:
            return replace(self._view, prompt=Gone(str(refusal)))
        except Refusal:  # The next command will meet the same refusal, and show it.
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
            self._check_may_move(context, move)
            stake = DEAL_BET if self.kind.is_set_deal else bet
            game, events = self.play(context, move, stake, answers)
            view = self._save(context, game)
        self._rounds += _results_in(events)
        # A shuffle stays announced until the next bet, so that a quick key cannot hide it.
        is_still_announced = before.shuffled and move is not Move.BET
        shuffled = is_still_announced or any(isinstance(event, Shuffled) for event in events)
        view = replace(view, version=before.version + 1, events=events, shuffled=shuffled)
        return self._keep(context, view)

    def view_of(self, saved: TableView) -> TableView:
        return saved

    def cycle_coach(self) -> TableView:
        """Saves the coach's next mode as the player's option. No advice is given yet."""
        coach = self._view.coach
        if self.kind.coach != "optional" or coach is None:
            raise Refusal(NO_COACH)
        after_review = "live" if self.house.snapshot().config.live_coach else "off"
        next_mode = {"off": "review", "review": after_review, "live": "off"}
        OwnAccount(self.visit).set_option("coach", next_mode[coach.mode])
        return self.look(advising=False)

    def answer_count(self, count: int | None) -> TableView:
        """Marks the player's answer to the drill, which lets the player bet again."""
        with self._transaction() as context:
            game = context.record.game
            if game is None or not self._count_is_due(context):
                raise Refusal(NO_COUNT_ASKED)
            progress = context.file.progress()
            progress.counts = progress.counts.plus(count == running_count(game.stock))
            context.file.put_progress(progress)
            context.record.counted_after = game.hands_played
            view = self._save(context, game)
        return self._keep(context, view)

    def arrive(self, context: MoveContext) -> None:
        """Does what this kind of game needs as the player sits down. An override may refuse."""
        context.record.overdue = is_overdue(context.record, context.config, self.house.clock())

    def open_game(self, context: MoveContext) -> Game | None:
        """Returns the game that the player has begun and not finished, if there is such a game."""
        return context.record.game

    def record_to_grade(self, context: MoveContext) -> TableRecord:
        """Returns a record with the game's journal and its ungraded moves, and without its deck."""
        return replace(context.record, game=None)

    def unopened_game(self, context: MoveContext, shuffle: Shuffle = list.sort) -> Game:
        """Returns a new game, without saving it, or refuses if the player may not begin a game.

        The default `shuffle` leaves the deck in order, which serves for a game that is only shown.
        """
        if reason := why_no_new_game(context.record, context.config, self.house.clock()):
            raise self.visit.refuse(reason)
        stakes = context.config.stakes(self.kind.rules, context.record.carried_cents)
        return new_game(self.kind.rules, shuffle, stakes)

    def play(
        self, context: MoveContext, move: Move, bet: int, answers: Answers
    ) -> tuple[Game, tuple[Event, ...]]:
        """Makes the move in the player's record, and returns the game and what happened in it."""
        record = context.record
        if move is Move.BET and self._count_is_due(context):
            raise Refusal("Give the running count first.")
        game = record.game or self._begin_game(context, move)
        assert record.journal is not None
        keep_findings(context.file, record, apply_grades(record, answers))
        is_fixed_bet = move is Move.BET and self.kind.is_set_deal
        is_advised = self._is_made_with_advice(context, move)
        if self.kind.coach != "never" and not is_fixed_bet:
            note_move(record, game, move, bet, is_advised)
        if is_advised:
            record.journal.coached = True
        record.advised = False
        events = play(game, move, self.shuffle, bet)
        for result in _results_in(events):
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

    def _check_may_move(self, context: MoveContext, move: Move) -> None:
        """Refuses a player who may not play. Only a ban keeps them from finishing their round."""
        game = self.open_game(context)
        is_finishing_round = game is not None and game.round is not None and move is not Move.LEAVE
        if context.account.banned or not is_finishing_round:
            self.visit.check_may_play(context.account, context.config)

    def _begin_game(self, context: MoveContext, move: Move) -> Game:
        if move is not Move.BET:
            raise Refusal("Place a bet first.")
        record = context.record
        game = self.unopened_game(context, self.shuffle)
        now = self.house.clock()
        record.game = game
        record.charged_at = now
        record.journal = Journal(secrets.token_hex(8), now, [game.balance], game.balance)
        record.journal.season = season_now(self.house, self.kind.name) if self.kind.listed else 0
        record.counted_after = 0
        return game

    def _save(self, context: MoveContext, game: Game) -> TableView:
        """Puts the record in the player's file, closes a game that ended, and returns the view."""
        record = context.record
        self._mark_as_advised(context)
        if record.overdue and game.round is None and game.ending is None:
            game.ending = Ending.CASHED_OUT
        view = self._view_in(context, game)
        if game.ending and self.kind.listed and record.game and record.journal:
            return replace(view, prompt=Over(self._close(context, game, record.journal)))
        context.file.put_table(record)
        return view

    def _close(self, context: MoveContext, game: Game, journal: Journal) -> Closing:
        now = self.house.clock()
        score = Score(game.balance, now, game.hands_played, journal.coached, journal.season)
        return close_game(self.house, context.file, context.record, score, guest=self.visit.guest)

    def _view_in(self, context: MoveContext, game: Game) -> TableView:
        seen = view_of(game)
        return replace(
            self._view,
            cards=Cards((seen.hands,), seen.dealer, seen.unseen),
            seats=(SeatView(context.account.handle, seen),),
            prompt=Count() if self._count_is_due(context) else prompt_for(self.kind, seen),
            coach=self._coach_view(context, game),
            is_overdue=context.record.overdue,
        )

    def _keep(self, context: MoveContext, view: TableView) -> TableView:
        """Remembers the view, with its story added. The transaction must have succeeded first."""
        self.record = self.record_to_grade(context)
        del self._rounds[:-RECENT_HANDS]
        has_begun = view.game.hands_played or view.game.in_round
        self._view = replace(view, story=story_of(self.record, self._rounds) if has_begun else None)
        return self._view

    def _coach_view(self, context: MoveContext, game: Game) -> CoachView | None:
        if self.kind.coach == "never":
            return None
        mode = self._coach_mode(context)
        is_withheld = mode == "off" or (mode == "live" and not context.record.advised)
        return CoachView(
            mode,
            drill=self._is_drilling(context),
            marks_each_move=self.kind.coach == "each move",
            decision=None if is_withheld else decision_in(game),
        )

    def _coach_mode(self, context: MoveContext) -> CoachMode:
        if self.kind.coach == "never":
            return "off"
        if self.kind.coach == "each move":
            return "review"
        chosen = "live" if self.kind.coach == "live" else context.account.options.coach
        return "review" if chosen == "live" and not context.config.live_coach else chosen

    def _mark_as_advised(self, context: MoveContext) -> bool:
        """Marks the next move or bet as advised if the coach is live. Says if the mark is new.

        The mark is saved before any advice is given, so turning the coach off again hides nothing.
        """
        record = context.record
        is_playing = record.game is not None and record.game.ending is None
        if is_playing and not record.advised and self._coach_mode(context) == "live":
            record.advised = True
            return True
        return False

    def _is_made_with_advice(self, context: MoveContext, move: Move) -> bool:
        if move is Move.LEAVE:
            return False
        if move is Move.BET and self._coach_mode(context) == "live":
            return True
        return context.record.advised

    def _is_drilling(self, context: MoveContext) -> bool:
        return context.account.options.drill and self.kind.coach == "optional"

    def _count_is_due(self, context: MoveContext) -> bool:
        game = context.record.game
        if game is None or game.round or game.ending:
            return False
        hands_since_asked = game.hands_played - context.record.counted_after
        return self._is_drilling(context) and hands_since_asked >= DRILL_EVERY


def _results_in(events: Iterable[Event]) -> list[Result]:
    return [event.result for event in events if isinstance(event, Settled)]


def _has_never_decided(totals: Totals, recent: Iterable[PlayedHand]) -> bool:
    """Returns whether every hand that the player has finished was over without a decision."""
    undecided = [hand for hand in recent if not hand.result.hands[0].moves]
    return totals.wins + totals.ties + totals.losses == len(undecided)

"""The backends of the Daily Deal and of its unranked forms, the replay and the practice deal."""

from dataclasses import replace
from datetime import date

from app.errors import Refusal
from app.game.cards import Shuffle
from app.game.daily import STAKES, DailyShuffle
from app.game.engine import new_game
from app.game.events import Event
from app.game.state import Game
from app.game.tables import Move
from app.house.accounts.visit import GUEST, Visit
from app.house.coach.grading import NO_ANSWERS, Answers
from app.house.kinds import DAILY, PRACTICE_DEAL, REPLAY
from app.house.lists.days import (
    ONE_DAY,
    add_attempt,
    closed_secret,
    deal_state,
    dealt_from,
    fits,
    is_past,
    mark_of,
    open_day,
    under_way,
    void,
    void_words,
)
from app.house.lists.wrong_clock import watch_clock
from app.house.settings.config import Config
from app.house.tables.backend import Unseated
from app.house.tables.deal_in_play import DealInPlay
from app.house.tables.solo import MoveContext, SoloBackend
from app.house.tables.view import TableView
from app.store.day_file import Day
from app.store.player_file import unranked_marker_name
from app.store.records import Account, Attempt, TableRecord

TURNED_OFF = "The sysop has turned the Daily Deal off."
ALREADY_TRIED = "You have had your try. The next deal begins at midnight."
_NOT_FOR_GUESTS = "The day's decks are for accounts, since everyone has one try."
_CLOSED = "That day's deal has closed."
_REPLAYED = "You have seen the replay of these decks, so you cannot be ranked on them."


class DailyBackend(SoloBackend):
    """The table of the Daily Deal.

    Only each try's moves are saved. The game, its marks and its score are worked out from the
    moves. So no try can be paired with another day's game, and sitting down has nothing to clear.
    """

    _deal: DealInPlay | None = None
    """The try that this connection is playing. A change of clock never swaps it for another."""

    def sit(self) -> TableView:
        watch_clock(self.house)
        return super().sit()

    def move(
        self, move: Move, bet: int = 0, version: int | None = None, answers: Answers = NO_ANSWERS
    ) -> TableView:
        watch_clock(self.house)
        return super().move(move, bet, version, answers)

    def arrive(self, context: MoveContext) -> None:
        if not context.config.daily_deal:
            raise self.visit.refuse(TURNED_OFF)
        if self.visit.guest:
            raise self.visit.refuse(_NOT_FOR_GUESTS)
        self._deal = None

    def open_game(self, context: MoveContext) -> Game | None:
        attempt = self._attempt(context)
        if attempt is None:
            return None
        day = dealt_from(self.house, attempt)
        if day is None:
            raise self._void(context, attempt)
        self._check_open(context, day)
        # After a move that could not be saved, the deal in memory is ahead of the stored try.
        if self._deal is None or self._deal.moves != attempt.moves:
            if not fits(attempt, day.secret):
                raise self._void(context, attempt)
            self._deal = DealInPlay(attempt.day, day.secret, attempt.moves, self.house.clock())
        return self._deal.game

    def record_to_grade(self, context: MoveContext) -> TableRecord:
        if self._deal is None:
            return TableRecord(DAILY.name)
        journal = replace(self._deal.journal, balances=self._deal.journal.balances.copy())
        return TableRecord(DAILY.name, journal=journal, choices=self._deal.choices.copy())

    def unopened_game(self, context: MoveContext, shuffle: Shuffle = list.sort) -> Game:
        if deal_state(context.record, context.config, self.house.clock()).stage != "waiting":
            raise self.visit.refuse(ALREADY_TRIED)
        return new_game(self.kind.rules, shuffle, STAKES)

    def play(
        self, context: MoveContext, move: Move, bet: int, answers: Answers
    ) -> tuple[Game, tuple[Event, ...]]:
        if move is Move.LEAVE:
            raise Refusal("The Daily Deal has no cashing out. Leaving keeps it.")
        if not context.config.daily_deal:
            raise self.visit.refuse(TURNED_OFF)
        attempt = self._attempt(context) or self._begin(context, move)
        if is_past(attempt.day, attempt.closes_at, context.config, self.house.clock()):
            raise Unseated(_CLOSED)
        deal = self._deal
        assert deal is not None
        events = deal.play(move)
        attempt.moves = deal.moves
        attempt.in_round = deal.game.round is not None
        if deal.game.ending:
            self._finish(context, attempt)
        return deal.game, events

    def _attempt(self, context: MoveContext) -> Attempt | None:
        """Returns the try that this connection has begun to play, or else any that is under way."""
        record = context.record
        if self._deal:
            for attempt in record.attempts:
                if attempt.day == self._deal.day:
                    return attempt
            if record.voided == self._deal.day:
                raise Unseated(void_words(self._deal.day, was_early=record.voided_as_early))
            self._deal = None  # The try's first bet could not be saved.
        return under_way(record, context.config, self.house.clock())

    def _begin(self, context: MoveContext, move: Move) -> Attempt:
        """Adds a try at today's deal to the player's record, and returns the try."""
        if move is not Move.BET:
            raise Refusal("Enter deals the first hand.")
        self.unopened_game(context)  # This refuses a player who has had today's try.
        now = self.house.clock()
        today = context.config.day_of(now)
        day = open_day(self.house, today, context.config)
        self._check_open(context, day)
        attempt = Attempt(today, day.closes_at, decks=mark_of(day.secret))
        add_attempt(context.record, attempt, context.config, now)
        self._deal = DealInPlay(today, day.secret, "", now)
        return attempt

    def _finish(self, context: MoveContext, attempt: Attempt) -> None:
        """Counts a finished try, and leaves the marker that says that it has yet to be ranked."""
        record = context.record
        day_before = attempt.day - ONE_DAY
        streak_before = sum(each.streak for each in record.attempts if each.day == day_before)
        attempt.streak = streak_before + 1
        record.totals.games += 1
        self.house.folder.write(unranked_marker_name(context.account.handle), b"")

    def _check_open(self, context: MoveContext, day: Day) -> None:
        if day.closed:
            raise Unseated(_CLOSED)
        if context.account.id in day.replayed_by:
            raise Unseated(_REPLAYED)

    def _void(self, context: MoveContext, attempt: Attempt) -> Unseated:
        """Saves that the try's decks are lost, and returns the refusal that tells the player."""
        void(context.record, attempt)
        context.record.voided = None  # The refusal tells the player, so the news need not.
        context.file.put_table(context.record)
        context.file.commit()
        return Unseated(f"{void_words(attempt.day, was_early=False)} You may begin again.")


class UnrankedBackend(SoloBackend):
    """A table that deals a closed day's decks again, or random decks if no day is given.

    The game is played by a stand-in guest, whose file is kept only in memory. So the game leaves
    no trace in the player's record.
    """

    def __init__(self, visit: Visit, day: date | None) -> None:
        _, account = visit.read()
        visit.check_may_play(account, visit.house.snapshot().config)
        super().__init__(_StandIn(visit.house, visit.caller), REPLAY if day else PRACTICE_DEAL)
        self.visit.act_for(Account(GUEST, GUEST, 0, visit.since))
        self.where = DAILY.name
        if day:
            watch_clock(visit.house)
            account_id = None if visit.guest else visit.account_id
            self.shuffle = DailyShuffle(closed_secret(visit.house, day, account_id))

    def unopened_game(self, context: MoveContext, shuffle: Shuffle = list.sort) -> Game:
        return new_game(self.kind.rules, shuffle, STAKES)


class _StandIn(Visit):
    """The guest who plays an unranked deal in place of the real player."""

    def check_may_play(self, account: Account, config: Config) -> None:
        """Lets the stand-in play, since the real player was checked before sitting down."""

"""The Daily Deal, and deals that are not ranked."""

from dataclasses import replace
from datetime import date

from app.errors import Refusal
from app.game.cards import Shuffle
from app.game.daily import LETTERS, STAKES, DailyShuffle, new_deal
from app.game.engine import new_game, play
from app.game.events import Event
from app.game.state import Game
from app.game.tables import Move
from app.house.accounts.visit import GUEST, Visit
from app.house.coach.grading import Answers, decision_in
from app.house.kinds import DAILY, PRACTICE_DEAL, REPLAY
from app.house.lists.days import (
    DAYS_KEPT,
    ONE_DAY,
    closed_secret,
    deal_state,
    dealt_from,
    mark_of,
    open_day,
    under_way,
    void,
    void_words,
)
from app.house.lists.scoring import choices_in
from app.house.settings.config import Config
from app.house.tables.backend import Unseated
from app.house.tables.solo import MoveContext, SoloBackend
from app.house.tables.story import add_to_chart
from app.store.grades import Choice
from app.store.player_file import unranked_marker_name
from app.store.records import Account, Attempt, Journal, TableRecord

TURNED_OFF = "The sysop has turned the Daily Deal off."
TRIED = "You have had your try. The next deal begins at midnight."
_NOT_FOR_GUESTS = "The day's decks are for accounts, since everyone has one try."
_CLOSED = "That day's deal has closed."


class DailyBackend(SoloBackend):
    """It saves only the moves. Their marks, like the score, are worked out from those."""

    _choices: list[Choice]

    def arrive(self, context: MoveContext) -> None:
        if not context.config.daily_deal or self.visit.guest:
            raise self.visit.refuse(_NOT_FOR_GUESTS if context.config.daily_deal else TURNED_OFF)
        if attempt := under_way(context.record, context.config, self.house.clock()):
            secret = self._check_decks(context, attempt)
            self._choices = choices_in(secret, attempt.moves, str(attempt.day))
        else:
            context.record.game, self._choices = None, []

    def record_to_grade(self, context: MoveContext) -> TableRecord:
        return replace(context.record, game=None, choices=self._saved_choices(context.record))

    def unopened_game(self, context: MoveContext, shuffle: Shuffle = list.sort) -> Game:
        if deal_state(context.record, context.config, self.house.clock()).stage != "waiting":
            raise self.visit.refuse(TRIED)
        return new_game(self.kind.rules, shuffle, STAKES)

    def play(
        self, context: MoveContext, move: Move, bet: int, answers: Answers
    ) -> tuple[Game, tuple[Event, ...]]:
        record = context.record
        if move is Move.LEAVE:
            raise Refusal("The Daily Deal has no cashing out. Leaving keeps it.")
        if not context.config.daily_deal:
            raise self.visit.refuse(TURNED_OFF)
        game = record.game or self._begin(context, move)
        if (attempt := under_way(record, context.config, self.house.clock())) is None:
            raise Unseated(_CLOSED)
        shuffle = DailyShuffle(self._check_decks(context, attempt), attempt.shuffles)
        hands_before, self._choices = game.hands_played, self._saved_choices(record)
        if decision := decision_in(game):
            self._choices.append(Choice(str(attempt.day), decision, move))
        events = tuple(play(game, move, shuffle, bet))
        attempt.moves, attempt.shuffles = attempt.moves + LETTERS[move], shuffle.count
        if record.journal and game.hands_played > hands_before:
            add_to_chart(record.journal, game.balance)
        if game.ending:
            self._finish(context, attempt)
        return game, events

    def _saved_choices(self, record: TableRecord) -> list[Choice]:
        """Without one that was refused, or could not be saved."""
        moves = record.attempts[-1].moves if record.attempts else ""
        return self._choices[: len(moves) - moves.count(LETTERS[Move.BET])]

    def _begin(self, context: MoveContext, move: Move) -> Game:
        if move is not Move.BET:
            raise Refusal("Enter deals the first hand.")
        self.unopened_game(context)
        record, today = context.record, self.house.today(context.config)
        day = open_day(self.house, today, context.config)
        game = record.game = new_deal(shuffle := DailyShuffle(day.secret))
        attempt = Attempt(today, day.closes_at, shuffles=shuffle.count, decks=mark_of(day.secret))
        record.attempts = [*record.attempts[-DAYS_KEPT:], attempt]
        record.journal = Journal(str(today), self.house.clock(), [game.balance], game.balance)
        return game

    def _finish(self, context: MoveContext, attempt: Attempt) -> None:
        record = context.record
        before = [each.streak for each in record.attempts if each.day == attempt.day - ONE_DAY]
        attempt.streak = sum(before) + 1
        record.game, record.totals.games = None, record.totals.games + 1
        self.house.folder.write(unranked_marker_name(context.account.handle), b"")

    def _check_decks(self, context: MoveContext, attempt: Attempt) -> str:
        """Returns the day's secret, unless the day has been closed or its file lost."""
        if (day := dealt_from(self.house, attempt)) is None:
            void(context.record, attempt)
            context.record.voided = None
            context.file.put_table(context.record)
            context.file.commit()
            raise Unseated(f"{void_words(attempt.day)} You may begin again.")
        if day.closed:
            raise Unseated(_CLOSED)
        return day.secret


class UnrankedBackend(SoloBackend):
    """A closed day's decks again, or else random ones. It is kept only in memory."""

    def __init__(self, visit: Visit, day: date | None) -> None:
        visit.check_may_play(visit.read()[1], visit.house.snapshot().config)
        super().__init__(_StandIn(visit.house, visit.caller), REPLAY if day else PRACTICE_DEAL)
        self.visit.become(Account(GUEST, GUEST, 0, visit.since))
        self.where = DAILY.name
        if day:
            self.shuffle = DailyShuffle(closed_secret(visit.house, day))

    def unopened_game(self, context: MoveContext, shuffle: Shuffle = list.sort) -> Game:
        return new_game(self.kind.rules, shuffle, STAKES)


class _StandIn(Visit):
    def check_may_play(self, account: Account, config: Config) -> None:
        """It was checked for the real account."""

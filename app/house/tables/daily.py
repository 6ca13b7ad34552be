"""The Daily Deal, and a closed day's replay."""

from datetime import date

from app.errors import Refusal
from app.game.cards import Shuffle
from app.game.daily import LETTERS, STAKES, DailyShuffle, new_deal
from app.game.engine import new_game, play
from app.game.events import Event
from app.game.state import Game
from app.game.tables import Move
from app.house.accounts.visit import GUEST, Visit
from app.house.coach.grading import Answers
from app.house.kinds import DAILY, REPLAY
from app.house.lists.days import (
    DAYS_KEPT,
    ONE_DAY,
    closed_secret,
    deal_state,
    mark_of,
    open_day,
    secret_for,
    under_way,
    void,
    void_words,
)
from app.house.settings.config import Config
from app.house.tables.backend import Unseated
from app.house.tables.solo import MoveContext, SoloBackend
from app.house.tables.story import add_to_chart
from app.store.day_file import read_day
from app.store.player_file import unranked_marker_name
from app.store.records import Account, Attempt, Journal

TURNED_OFF = "The sysop has turned the Daily Deal off."
TRIED = "You have had your try. The next deal begins at midnight."
_CLOSED = "That day's deal has closed."


class DailyBackend(SoloBackend):
    """It saves the moves and grades none, so nothing in the player's file holds an answer."""

    def arrive(self, context: MoveContext) -> None:
        if not context.config.daily_deal:
            raise self.visit.refuse(TURNED_OFF)
        if attempt := under_way(context.record, context.config, self.house.clock()):
            self._check_decks(context, attempt)
        else:
            context.record.game = None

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
        hands_before = game.hands_played
        events = tuple(play(game, move, shuffle, bet))
        attempt.moves, attempt.shuffles = attempt.moves + LETTERS[move], shuffle.count
        if record.journal and game.hands_played > hands_before:
            add_to_chart(record.journal, game.balance)
        if game.ending:
            self._finish(context, attempt)
        return game, events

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
        attempt.streak, attempt.as_guest = sum(before) + 1, self.visit.guest
        record.game, record.totals.games = None, record.totals.games + 1
        if not self.visit.guest:
            self.house.folder.write(unranked_marker_name(context.account.handle), b"")

    def _check_decks(self, context: MoveContext, attempt: Attempt) -> str:
        """Returns the day's secret, unless the day has been closed or its file lost."""
        if (secret := secret_for(self.house, attempt)) is None:
            void(context.record, attempt)
            context.record.voided = None
            context.file.put_table(context.record)
            context.file.commit()
            raise Unseated(f"{void_words(attempt.day)} You may begin again.")
        if (file := read_day(self.house.folder, attempt.day)) and file.day().closed:
            raise Unseated(_CLOSED)
        return secret


class ReplayBackend(SoloBackend):
    """A closed day's decks again. Like a guest's game, it is only in memory."""

    def __init__(self, visit: Visit, day: date) -> None:
        visit.check_may_play(visit.read()[1], visit.house.snapshot().config)
        super().__init__(_StandIn(visit.house, visit.caller), REPLAY)
        self.visit.become(Account(GUEST, GUEST, 0, visit.since))
        self.shuffle, self.where = DailyShuffle(closed_secret(visit.house, day)), DAILY.name

    def unopened_game(self, context: MoveContext, shuffle: Shuffle = list.sort) -> Game:
        return new_game(self.kind.rules, shuffle, STAKES)


class _StandIn(Visit):
    def check_may_play(self, account: Account, config: Config) -> None:
        """It was checked for the real account."""

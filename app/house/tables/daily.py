"""A place at the Daily Deal, and at a closed day's replay."""

from dataclasses import replace
from datetime import date

from app.errors import Refusal
from app.game.cards import Shuffle
from app.game.daily import BET, LETTERS, STAKES, DailyShuffle, new_deal
from app.game.engine import new_game, play
from app.game.state import Game
from app.game.tables import Move
from app.house.accounts.visit import GUEST, Visit
from app.house.coach.grading import Answers
from app.house.kinds import DAILY, REPLAY
from app.house.lists.days import DAYS_KEPT, ONE_DAY, closed_secret, open_day, state_of, under_way
from app.house.tables.journal import add_to_chart
from app.house.tables.solo import Held, Seat, Update
from app.store.day_file import read_day
from app.store.player_file import unranked_marker_name
from app.store.records import Account, Attempt, Journal

TURNED_OFF = "The sysop has turned the Daily Deal off."
TRIED = "You have had your try. The next deal begins at midnight."
_CLOSED = "That day's deal has closed."


class DailySeat(Seat):
    """It saves the moves and grades none, so nothing in the player's file holds an answer."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, DAILY)
        self._secret = ""

    def arrive(self, held: Held) -> None:
        if not held.config.daily_deal:
            raise self.visit.refuse(TURNED_OFF)
        if attempt := under_way(held.record, held.config, self.house.clock()):
            self._secret = self._secret_of(attempt.day)
        else:
            held.record.game = None

    def unopened_game(self, held: Held, shuffle: Shuffle = list.sort) -> Game:
        if state_of(held.record, held.config, self.house.clock()) != "waiting":
            raise self.visit.refuse(TRIED)
        return new_game(DAILY.rules, shuffle, STAKES)

    def make_move(self, held: Held, move: Move, bet: int, answers: Answers) -> Update:
        record = held.record
        if move is Move.LEAVE:
            raise Refusal("The Daily Deal has no cashing out. Leaving keeps it.")
        if not held.config.daily_deal:
            raise self.visit.refuse(TURNED_OFF)
        game = record.game or self._begin(held, move)
        if (attempt := under_way(record, held.config, self.house.clock())) is None:
            raise self.visit.refuse(_CLOSED)
        shuffle, hands_before = DailyShuffle(self._secret, attempt.shuffles), game.hands_played
        steps = held.steps_of(game, play(game, move, shuffle, BET))
        attempt.moves, attempt.shuffles = attempt.moves + LETTERS[move], shuffle.count
        if record.journal and game.hands_played > hands_before:
            add_to_chart(record.journal, game.balance)
        update = self.update_of(held, game, steps)
        if game.ending:
            self._finish(held, attempt)
        held.file.put_table(record)
        return update

    def _begin(self, held: Held, move: Move) -> Game:
        if move is not Move.BET:
            raise Refusal("Enter deals the first hand.")
        self.unopened_game(held)
        record, today = held.record, self.house.today(held.config)
        day = open_day(self.house, today, held.config)
        self._secret = self._secret_of(today)
        game = record.game = new_deal(shuffle := DailyShuffle(self._secret))
        attempt = Attempt(today, day.closes_at, shuffles=shuffle.count)
        record.attempts = [*record.attempts[-DAYS_KEPT:], attempt]
        record.journal = Journal(str(today), self.house.clock(), [game.balance], game.balance)
        return game

    def _finish(self, held: Held, attempt: Attempt) -> None:
        self._secret_of(attempt.day)
        record = held.record
        before = [each.streak for each in record.attempts if each.day == attempt.day - ONE_DAY]
        attempt.streak, attempt.as_guest = sum(before) + 1, self.visit.guest
        record.game, record.totals.games = None, record.totals.games + 1
        if not self.visit.guest:
            self.house.folder.write(unranked_marker_name(held.account.handle), b"")

    def _secret_of(self, day: date) -> str:
        file = read_day(self.house.folder, day)
        if file is None or file.day().closed:
            raise self.visit.refuse(_CLOSED)
        return file.day().secret


class ReplaySeat(Seat):
    """A closed day's decks again, with the coach. Like a guest's game, it is only in memory."""

    def __init__(self, visit: Visit, day: date) -> None:
        account = visit.read()[1]
        visit.check_may_play(account, visit.house.snapshot().config)
        stand_in = Visit(visit.house, visit.caller)
        stand_in.at_end = visit.at_end
        options = replace(account.options, coach="live", drill=False)
        stand_in.become(Account(GUEST, GUEST, 0, account.created_at, options=options))
        super().__init__(stand_in, REPLAY)
        self.shuffle = DailyShuffle(closed_secret(visit.house, day))

    def check_may_play(self, held: Held) -> None:
        """It was checked for the real account."""

    def unopened_game(self, held: Held, shuffle: Shuffle = list.sort) -> Game:
        return new_game(REPLAY.rules, shuffle, STAKES)

    def make_move(self, held: Held, move: Move, bet: int, answers: Answers) -> Update:
        return super().make_move(held, move, BET, answers)

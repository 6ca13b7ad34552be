"""One try at the Daily Deal, worked out from its moves."""

from datetime import date, datetime

from app.game.daily import BET, LETTERS, DailyShuffle, moves_in, new_deal
from app.game.engine import play
from app.game.events import Event
from app.game.tables import Move
from app.house.coach.grading import decision_in
from app.house.tables.story import add_to_chart
from app.store.grades import Choice
from app.store.records import Journal


class DealInPlay:
    """A try's game, its story and its decisions. They are kept only in memory."""

    def __init__(self, day: date, secret: str, moves: str, now: datetime) -> None:
        self.day = day
        self.moves = ""
        self._shuffle = DailyShuffle(secret)
        self.game = new_deal(self._shuffle)
        self.journal = Journal(str(day), now, [self.game.balance], self.game.balance)
        self.choices: list[Choice] = []
        for move in moves_in(moves):
            self.play(move)

    def play(self, move: Move) -> tuple[Event, ...]:
        """Makes the move. A move that is refused changes nothing."""
        decision = decision_in(self.game)
        hands_before = self.game.hands_played
        events = play(self.game, move, self._shuffle, BET)
        self.moves += LETTERS[move]
        if decision:
            self.choices.append(Choice(self.journal.id, decision, move))
        if self.game.hands_played > hands_before:
            add_to_chart(self.journal, self.game.balance)
        return events

"""The course's first step: a few set hands, each of which teaches one thing about the game."""

from typing import NamedTuple

from app.errors import Refusal
from app.game.engine import new_game, play
from app.game.grades import EXAMPLE_BET
from app.game.replay import StackedDeck, parse_cards
from app.game.tables import Move, Table
from app.game.view import View, view_of
from app.house.accounts.visit import Visit
from app.house.learning.quiz import save_progress
from app.house.runtime.tasks import in_thread
from app.store.records import Progress


class Cue(NamedTuple):
    """One move that the player is asked to make, and the words that lead up to it."""

    move: Move
    words: str


class SetHand(NamedTuple):
    """A hand whose cards are laid out beforehand. A test checks that its moves are the chart's."""

    title: str
    cards: str
    """The cards in the order of dealing: player, dealer up, player, dealer down, and so on."""
    cues: tuple[Cue, ...]
    moral: str


SET_HANDS = (
    SetHand(
        "Stand",
        "KS 7D 9H TC",
        (
            Cue(
                Move.STAND,
                "The aim is to get nearer to 21 than the dealer, without going over. "
                "A card counts its number, and a jack, queen or king counts 10. "
                "You have 19, so stand, which is to take no more.",
            ),
        ),
        "The dealer then turns up the hidden card, and must draw until reaching 17. "
        "A win pays what you bet, and a tie returns your bet.",
    ),
    SetHand(
        "Hit",
        "8C TD 4H 9S 8D",
        (
            Cue(
                Move.HIT,
                "You have 12. A dealer who shows a 10 usually ends with 17 or more, "
                "so you need more. To hit is to take a card.",
            ),
            Cue(Move.STAND, "Now you have 20. Any card but an ace would take you over 21."),
        ),
        "You may hit as often as you like.",
    ),
    SetHand(
        "Bust",
        "TH 8S 5C JD 9D",
        (Cue(Move.HIT, "A dealer who shows an 8 usually beats 15, so a card is worth the risk."),),
        "Over 21 is a bust, and loses at once. The right move can lose. It just loses less often.",
    ),
    SetHand(
        "Let the dealer bust",
        "TC 6H 3D QS 9C",
        (
            Cue(
                Move.STAND,
                "Your 13 is poor, but so is the dealer's 6. The dealer will have to draw, "
                "and often busts. Take no risk of your own.",
            ),
        ),
        "When the dealer busts, any hand that has not bust wins.",
    ),
    SetHand(
        "An ace",
        "AH 9C 6S TD 7C 7H",
        (
            Cue(
                Move.HIT,
                "An ace counts 11 or 1, as suits you. While it counts 11 your hand is soft, "
                "and no card can bust it. Try to better this soft 17.",
            ),
            Cue(Move.HIT, "The 7 would have made 24, so the ace now counts 1. You have 14."),
        ),
        "At 21 a hand stands by itself. The dealer also hits a soft 17, as you did.",
    ),
    SetHand(
        "Double",
        "6D 5S 5H TH 9S 3C",
        (
            Cue(
                Move.DOUBLE,
                "Your 11 is a fine start, and the dealer's 5 is a poor one. "
                "You may double your bet, and take exactly one more card.",
            ),
        ),
        "Double when one more card is likely to win, as with 10 or 11. "
        "It is allowed only on your first two cards.",
    ),
    SetHand(
        "Split",
        "8S 7H 8H TS KD JC",
        (
            Cue(
                Move.SPLIT,
                "Two 8s make 16, which is too low to win and too high to hit safely. "
                "You may split a pair into two hands, with a bet on each.",
            ),
            Cue(Move.STAND, "Your first hand has got its second card, and makes 18."),
            Cue(Move.STAND, "Your second hand makes 18 too."),
        ),
        "The split turned one bad hand into two fair ones.",
    ),
    SetHand(
        "Surrender",
        "TD KH 6C QC",
        (
            Cue(
                Move.SURRENDER,
                "16 against a 10 loses three times in four, whatever you do. "
                "You may give the hand up, and keep half of your bet.",
            ),
        ),
        "Surrender only the very worst hands. At this table you may do it even after a hit.",
    ),
    SetHand(
        "Blackjack",
        "AS 9D KC 8C",
        (),
        "An ace and a ten-value card as your first two are a blackjack, which pays 3 to 2. "
        "That is the whole game.",
    ),
)


class FirstHands:
    """One sitting at the set hands, which are played through the real engine.

    A player who left part way goes on from the next hand. One who has finished starts again.
    """

    def __init__(self, visit: Visit, progress: Progress) -> None:
        self._visit = visit
        self.number = progress.first_hands_played % len(SET_HANDS) + 1
        """The number, from 1, of the hand that is on the table."""
        self._deal()

    @property
    def hand(self) -> SetHand:
        return SET_HANDS[self.number - 1]

    @property
    def view(self) -> View:
        return view_of(self._game)

    @property
    def cue(self) -> Cue | None:
        """Returns the move that is asked for now, or None once the hand is over."""
        return self.hand.cues[self._moves_made] if self._game.round else None

    def move(self, move: Move) -> None:
        if self.cue is None:
            raise Refusal("This hand is over.")
        if move is not self.cue.move:
            raise Refusal(f"You choose at a real table. Here, {self.cue.move}.")
        play(self._game, move, self._deck)
        self._moves_made += 1

    async def next_hand(self) -> bool:
        """Saves that this hand is done, and deals the next. Returns False after the last hand."""

        def note_hand(progress: Progress) -> None:
            progress.first_hands_played = max(progress.first_hands_played, self.number)

        await in_thread(save_progress, self._visit, note_hand)
        if self.number == len(SET_HANDS):
            return False
        self.number += 1
        self._deal()
        return True

    def _deal(self) -> None:
        self._deck = StackedDeck(parse_cards(self.hand.cards))
        self._game = new_game(Table.NASHVILLE, self._deck)
        self._moves_made = 0
        play(self._game, Move.BET, self._deck, EXAMPLE_BET)

"""The two hands of a split, played together and best.

A hand's ending is its last total and its stake in bets. The second hand is solved first: from every
stock, after every ending of the first hand. That says what each ending of the first hand is worth
to both hands, and the first hand is then played in the same way, towards the best of its endings.

Most stocks are left only after long draws. So a hand is valued only for the stocks that can be left
while it has that total, which are the first few rows.

Values are weighted by the chance that the dealer has no natural, as `draws` describes.
"""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from app.game.position import Position
from app.game.tables import Move
from app.odds.dealer import BUST, FINISHES, Floats, Holding, pile_and_dealer
from app.odds.draws import PAYOFFS, SURRENDER_VALUE
from app.odds.stocks import Stocks, stocks_from

MOST_NEW_STOCKS = 20_000
"""The most stocks to follow after a shuffle. This bounds a split's time and memory."""

_STIFF = 16
"""Every lower total fares like this total, as it wins only if the dealer busts."""
_STANDING_ENDINGS = [(total, stake) for total in range(_STIFF, BUST) for stake in (1, 2)]
_BUST_ENDINGS = [(BUST, 1), (BUST, 2)]
_PAYOFFS = np.vstack([PAYOFFS, np.full(len(FINISHES), -1)])  # The added row is for a bust.
_HIGHEST_HARD_TOTAL = 30  # That is a ten drawn to a hard 20.


class _Hand:
    """One of the two hands, played for the good of both.

    Each value is an array with a row for each stock. The second hand's values have a column for
    each ending of the first hand, and the first hand's have a single column.

    `ended` gives the value of both hands from this hand's ending. `may_double` says for each column
    whether the money covers a double. `offset` is what to add to this hand's hard total, to get the
    most points that the two hands can have drawn.
    """

    def __init__(
        self,
        stocks: Stocks,
        ended: Callable[[int, int], Floats],
        may_double: Sequence[bool],
        offset: int,
    ) -> None:
        self._stocks = stocks
        self._ended = cache(ended)
        self._may_double = may_double
        self._offset = offset
        # A surrender is like a bust that gets half of the bet back.
        rows = self._rows(21)
        half_a_bet = stocks.finishes[rows].sum(axis=1, keepdims=True) / 2
        self._surrender = self._ended(BUST, 1)[rows] + half_a_bet
        self._bests: dict[tuple[int, bool], Floats] = {}

    def moves(self, held: Holding) -> dict[Move, Floats]:
        return {
            Move.STAND: self._stand(held),
            Move.HIT: self._after_a_card(self._best, held),
            Move.DOUBLE: self._double(held),
            Move.SURRENDER: self._surrender,
        }

    def from_one_card(self, value: int) -> Floats:
        """Returns the value of a hand that has yet to get its second card."""
        return self._after_a_card(self._best_of_two_cards, Holding().plus(value))

    def _rows(self, hard: int) -> slice:
        """Returns the rows of the stocks that can be left while the hand has this hard total."""
        return slice(self._stocks.count_within(hard + self._offset))

    def _stand(self, held: Holding, stake: int = 1) -> Floats:
        return self._ended(min(max(held.total.points, _STIFF), BUST), stake)

    def _double(self, held: Holding) -> Floats:
        return self._after_a_card(lambda doubled: self._stand(doubled, 2), held)

    def _best(self, held: Holding) -> Floats:
        """Returns the value of the best move other than a double."""
        total = (min(held.total.points, BUST), held.total.soft)
        if total not in self._bests:
            best = self._stand(held)
            if held.total.points < 21:
                hit = self._after_a_card(self._best, held)
                rows = self._rows(held.hard)
                best = np.maximum(np.maximum(best[rows], self._surrender[rows]), hit)
            self._bests[total] = best
        return self._bests[total]

    def _best_of_two_cards(self, held: Holding) -> Floats:
        best = self._best(held)
        if held.total.points == 21:
            return best
        return np.where(self._may_double, np.maximum(best, self._double(held)), best)

    def _after_a_card(self, value_of: Callable[[Holding], Floats], held: Holding) -> Floats:
        """Returns the mean of `value_of` over the next card, in the stock that it leaves."""
        rows = self._rows(held.hard)
        chances = self._stocks.chances[rows]
        successors = self._stocks.successors[rows]
        mean: Floats = np.zeros_like(self._surrender[rows])
        for index in np.flatnonzero(chances.any(axis=0)).tolist():
            after = value_of(held.plus(index + 1)).take(successors[:, index], axis=0)
            after *= chances[:, index, None]
            mean += after
        return mean


def split_values(position: Position, most_new: float = MOST_NEW_STOCKS) -> dict[Move, float]:
    """Returns the value of splitting a pair, or of each move of a split hand that is under 21."""
    held = Holding().plus(*position.hand)
    pair_card = position.waiting_card or position.hand[0]
    if Move.SPLIT in position.moves:
        stocks = _stocks(position, [pair_card, pair_card], most_new)
        doubles = position.spare_bets - 1 if position.can_double_after_split else 0
        both = _first_hand(stocks, pair_card, pair_card, doubles).from_one_card(pair_card)
        return {Move.SPLIT: _value_now(both, stocks)}
    if position.first_hand:
        stocks = _stocks(position, [held.hard], most_new)
        hand = _second_hand(stocks, [position.first_hand], position.spare_bets, -held.hard)
    else:
        stocks = _stocks(position, [held.hard, pair_card], most_new)
        hand = _first_hand(stocks, held.hard, pair_card, position.spare_bets)
    values = {move: _value_now(value, stocks) for move, value in hand.moves(held).items()}
    # Leave out what the other hand is worth anyway, so that a surrender is -0.5 here as anywhere.
    other_hand = values[Move.SURRENDER] - SURRENDER_VALUE
    return {move: value - other_hand for move, value in values.items()}


def _value_now(value: Floats, stocks: Stocks) -> float:
    """Returns the value for the stock as it is now, given that the dealer has no natural."""
    return float(value[0, 0] / stocks.finishes[0].sum())


def _stocks(position: Position, hard_totals: list[int], most_new: float) -> Stocks:
    """Returns every stock that hands of these totals can leave."""
    room = sum(_HIGHEST_HARD_TOTAL - hard for hard in hard_totals)
    hidden = position.face_down is None
    pile, dealer = pile_and_dealer(position)
    return stocks_from(
        pile, dealer, room, hidden=hidden, discards=position.discards, most_new=most_new
    )


def _first_hand(stocks: Stocks, hard_now: int, waiting_card: int, doubles: int) -> _Hand:
    """Returns the first hand. `doubles` is how many doubles the two hands can afford together."""
    both: dict[tuple[int, int], Floats] = {}
    # A hand that stands has drawn less than one that busts, and so leaves far fewer stocks.
    for endings, highest in ((_STANDING_ENDINGS, 21), (_BUST_ENDINGS, _HIGHEST_HARD_TOTAL)):
        most_drawn = highest - hard_now
        second = _second_hand(stocks, endings, doubles, offset=most_drawn - waiting_card)
        values = second.from_one_card(waiting_card)
        both |= {ending: values[:, [column]] for column, ending in enumerate(endings)}
    return _Hand(stocks, lambda total, stake: both[total, stake], [doubles > 0], -hard_now)


def _second_hand(
    stocks: Stocks, first_endings: list[tuple[int, int]], doubles: int, offset: int
) -> _Hand:
    """Returns the second hand. `doubles` is how many doubles the two hands can afford together."""
    reachable = stocks.count_within(_HIGHEST_HARD_TOTAL + offset)
    gains_by_total = stocks.finishes[:reachable] @ _PAYOFFS.T
    first = np.column_stack([stake * gains_by_total[:, total] for total, stake in first_endings])

    def ended(total: int, stake: int) -> Floats:
        rows = reachable if total == BUST else stocks.count_within(total + offset)
        both: Floats = first[:rows] + stake * gains_by_total[:rows, [total]]
        return both

    # A first hand with a stake of 2 has used up one of the doubles.
    may_double = [doubles >= stake for _, stake in first_endings]
    return _Hand(stocks, ended, may_double, offset)

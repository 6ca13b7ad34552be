"""The two hands of a split, played together and best.

The second hand is solved first: from every stock, after every way that the first can end. That
says what each ending of the first hand is worth, and the same induction then plays the first.
"""

from collections.abc import Callable, Sequence

import numpy as np

from app.game.position import Position
from app.game.tables import Move
from app.odds.dealer import FINISHES, Floats, Holding, pile_and_dealer
from app.odds.draws import PAYOFFS
from app.odds.stocks import Stocks, stocks_from

MOST_NEW_STOCKS = 20_000
"""Followed after a shuffle. This bounds the time and the memory that a split can take."""

_STIFF, _BUST = 16, 22
"""Every lower total fares like the one, and every higher total like the other."""
_ENDINGS = [(total, stake) for total in range(_STIFF, _BUST + 1) for stake in (1, 2)]
_PAYOFFS = np.vstack([PAYOFFS, np.full(len(FINISHES), -1)])
_HIGHEST_HARD_TOTAL = 30


class _Hand:
    """A value has a row for each stock, and a column for each way the other hand may have ended."""

    def __init__(
        self, stocks: Stocks, ended: Callable[[int, int], Floats], may_double: Sequence[bool]
    ) -> None:
        """`ended` gives the worth of both hands, from this one's last total and its stake."""
        self._stocks, self._ended, self._may_double = stocks, ended, may_double
        self._surrender = ended(_BUST, 1) + stocks.finishes.sum(axis=1, keepdims=True) / 2
        self._bests: dict[tuple[int, bool], Floats] = {}

    def moves(self, held: Holding) -> dict[Move, Floats]:
        return {
            Move.STAND: self._stand(held),
            Move.HIT: self._after_a_card(self._best, held),
            Move.DOUBLE: self._double(held),
            Move.SURRENDER: self._surrender,
        }

    def from_one_card(self, value: int) -> Floats:
        return self._after_a_card(self._best_of_two_cards, Holding().plus(value))

    def _stand(self, held: Holding, stake: int = 1) -> Floats:
        return self._ended(min(max(held.total.points, _STIFF), _BUST), stake)

    def _double(self, held: Holding) -> Floats:
        return self._after_a_card(lambda doubled: self._stand(doubled, 2), held)

    def _best(self, held: Holding) -> Floats:
        total = (min(held.total.points, _BUST), held.total.soft)
        if total not in self._bests:
            best = self._stand(held)
            if held.total.points < 21:
                hit = self._after_a_card(self._best, held)
                best = np.maximum(np.maximum(best, self._surrender), hit)
            self._bests[total] = best
        return self._bests[total]

    def _best_of_two_cards(self, held: Holding) -> Floats:
        best = self._best(held)
        if held.total.points == 21:
            return best
        return np.where(self._may_double, np.maximum(best, self._double(held)), best)

    def _after_a_card(self, value_of: Callable[[Holding], Floats], held: Holding) -> Floats:
        chances, successors, _ = self._stocks
        mean: Floats = np.zeros_like(self._surrender)
        for index in np.flatnonzero(chances.any(axis=0)).tolist():
            after = value_of(held.plus(index + 1)).take(successors[:, index], axis=0)
            after *= chances[:, index, None]
            mean += after
        return mean


def split_values(position: Position, most_new: float = MOST_NEW_STOCKS) -> dict[Move, float]:
    """Of splitting a pair, or of each move of either split hand."""
    held, half = Holding().plus(*position.hand), position.waiting_card or position.hand[0]
    if Move.SPLIT in position.moves:
        stocks = _stocks(position, [half, half], most_new)
        doubles = position.spare_bets - 1 if position.can_double_after_split else 0
        both = _first_hand(stocks, half, doubles).from_one_card(half)
        return {Move.SPLIT: float(both[0, 0] / stocks.finishes[0].sum())}
    if position.first_hand:
        stocks = _stocks(position, [held.hard], most_new)
        hand = _second_hand(stocks, [position.first_hand], position.spare_bets)
    else:
        stocks = _stocks(position, [held.hard, half], most_new)
        hand = _first_hand(stocks, half, position.spare_bets)
    values = {m: float(v[0, 0] / stocks.finishes[0].sum()) for m, v in hand.moves(held).items()}
    # Leave out what the other hand is worth anyway, so that a surrender is -0.5 here as anywhere.
    other_hand = values[Move.SURRENDER] + 0.5
    return {move: value - other_hand for move, value in values.items()}


def _stocks(position: Position, hard_totals: list[int], most_new: float) -> Stocks:
    room = sum(_HIGHEST_HARD_TOTAL - hard for hard in hard_totals)
    hidden, discards = position.face_down is None, position.discards
    pile, dealer = pile_and_dealer(position)
    return stocks_from(pile, dealer, room, hidden=hidden, discards=discards, most_new=most_new)


def _first_hand(stocks: Stocks, waiting_card: int, doubles: int) -> _Hand:
    both = _second_hand(stocks, _ENDINGS, doubles).from_one_card(waiting_card)
    return _Hand(stocks, lambda *ending: both[:, [_ENDINGS.index(ending)]], [doubles > 0])


def _second_hand(stocks: Stocks, endings: list[tuple[int, int]], doubles: int) -> _Hand:
    """`endings` are the first hand's, and `doubles` is how many the two can afford together."""
    gains = stocks.finishes @ _PAYOFFS.T
    first = np.column_stack([stake * gains[:, total] for total, stake in endings])
    may_double = [doubles >= stake for _, stake in endings]
    return _Hand(stocks, lambda total, stake: first + stake * gains[:, [total]], may_double)

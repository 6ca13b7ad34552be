"""The facts about the cards that can be given as the cause of a move's lead.

Each fact tells one way only. That most cards would bust the hand tells against drawing, so it is
cited only when the best move draws no card and its rival does. Each fact also has a threshold,
below which it is too weak to be called a cause. The fact that is furthest past its own is cited.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from app.game.position import Position
from app.game.tables import Move
from app.odds.advice import Advice, Working
from app.odds.all_deals import may_run_out
from app.odds.dealer import Holding
from app.odds.working import chances_of_draws, possible_draws, span
from app.text import percent

_DRAWING = (Move.HIT, Move.DOUBLE)
_NOT_DRAWING = (Move.STAND, Move.SURRENDER)

_MOST = 0.501
_MANY = 0.4
_NEARLY_ALL = 0.66
_OFTEN_BUSTS = 0.4
"""Off a fresh deck, only a dealer who shows 4, 5 or 6 busts this often."""
_SELDOM_BUSTS = 0.3
"""Off a fresh deck, a dealer who shows 7 or more busts less often than this."""


class _Cause(NamedTuple):
    """A fact in words, and how far it is past its threshold. Below 0 it is too weak to cite."""

    margin: float
    words: str


def strongest_cause(position: Position, advice: Advice, working: Working, rival: Move) -> str:
    """Returns a sentence that tells for the best move against its rival, or "" if none does."""
    causes = [
        *_next_card_causes(position, advice.best, rival),
        *_dealer_causes(position, advice, working, rival),
        *_pair_causes(position, advice, rival),
    ]
    return max((cause for cause in causes if cause.margin >= 0), default=_Cause(0, "")).words


def _next_card_causes(position: Position, best: Move, rival: Move) -> Iterator[_Cause]:
    hand = Holding().plus(*position.hand)
    now = hand.total.points
    totals = [hand.plus(value).total.points for value in possible_draws(position)]
    # A card that cannot be face down is likelier to be drawn, so a count alone could mislead.
    chances = chances_of_draws(position)
    if not totals:  # The next card is not among the unseen: it comes from the discards.
        return

    def cause(fits: Callable[[int], bool], effect: str, threshold: float) -> _Cause:
        """In `effect`, "{}" stands for the totals that the fitting cards make."""
        made = list(filter(fits, totals))
        cards = _some_of(len(made), len(totals), sum(position.unseen))
        words = f"{effect.format(span(made or [0]))} with {cards}."
        chance = sum(each for each, total in zip(chances, totals, strict=True) if fits(total))
        return _Cause(min(chance, len(made) / len(totals)) - threshold, words)

    if best in _NOT_DRAWING and rival in _DRAWING:
        yield cause(lambda total: total > 21, "You would bust", _MOST)
        if now >= 17:
            yield cause(lambda total: total < now, "Your total would fall", _MOST)
    if best in _DRAWING and rival in _NOT_DRAWING:
        yield cause(lambda total: max(now, 16) < total <= 21, "You would make {}", _MOST)
        if hand.hard >= 12:
            yield cause(lambda total: total <= 21, "You would be safe", _NEARLY_ALL)
        elif now < 17:
            yield _Cause(0, "No card can bust you.")
    if best is Move.DOUBLE and rival is Move.HIT:
        yield cause(lambda total: 19 <= total <= 21, "You would make {}", _MANY)
    if best is Move.HIT and rival is Move.DOUBLE:
        yield cause(lambda total: total < 17, "A double would be stuck on {}", _MANY)


def _some_of(some: int, drawable: int, unseen: int) -> str:
    """Names some of the cards that can be drawn, as in "5 of the 9 unseen cards"."""
    if drawable == 1:
        return "the one card that you can draw"
    cards = "unseen cards" if drawable == unseen else "cards that you can draw"
    if some == drawable == 2:
        return f"both {cards}"
    return f"all {drawable} {cards}" if some == drawable else f"{some} of the {drawable} {cards}"


def _dealer_causes(
    position: Position, advice: Advice, working: Working, rival: Move
) -> Iterator[_Cause]:
    total = Holding().plus(*position.hand).total.points
    busts = working.dealer["bust"]
    # If a draw can empty the stock, the dealer's chance after it differs from the chance now.
    holds_for_best = advice.best is Move.STAND or not may_run_out(position.unseen)
    if holds_for_best and _gains_from_a_dealer_bust(advice, rival):
        yield _Cause(busts - _OFTEN_BUSTS, f"The dealer busts {percent(busts)} of the time.")
    if rival is not Move.STAND:
        return
    if total < 17:
        how_often = f"happens {percent(busts)} of the time" if busts else "cannot happen"
        words = f"Standing on {total} needs the dealer to bust, which {how_often}."
        yield _Cause(_SELDOM_BUSTS - busts, words)
        return
    beaten = working.chances[Move.STAND].lose
    ours = working.chances.get(advice.best)
    if ours is None or ours.lose + ours.surrender < beaten:
        yield _Cause(beaten - _MOST, f"The dealer beats {total} in {percent(beaten)} of hands.")


def _gains_from_a_dealer_bust(advice: Advice, rival: Move) -> bool:
    """Says whether the best move wins more than its rival does when the dealer busts."""
    best = advice.best
    can_bust = advice.bust_chance > 0
    if rival is Move.SURRENDER:
        return best is Move.STAND or not can_bust
    if best is Move.STAND:
        return rival is Move.HIT and can_bust
    has_two_bets_out = best is Move.SPLIT or (best is Move.DOUBLE and not can_bust)
    return has_two_bets_out and rival in (Move.HIT, Move.STAND)


def _pair_causes(position: Position, advice: Advice, rival: Move) -> Iterator[_Cause]:
    """Yields what there is to say of a split when the cards say nothing stronger."""
    if advice.best is Move.SPLIT:
        total = Holding().plus(*position.hand).total
        card = "an ace" if position.hand[0] == 1 else position.hand[0]
        yield _Cause(0, f"A split trades this {total} for two hands that each start from {card}.")
    elif rival is Move.SPLIT and advice.values[rival] < 0:
        yield _Cause(0, "A split would put a second bet on a losing start.")

"""A player's own edge: what their bets and moves gain on average, as a share of the money bet.

Each bet is worth its size times the edge before its deal. The moves then give some of that away.
Whether the hands were won plays no part, so the figure holds little luck.
"""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from app.game.grades import Decision, Grade
from app.game.position import HandKind, kind_of_hand
from app.odds.advice import Advice
from app.odds.chart import chart_move
from app.store.grades import EdgeHands, OpenHand
from app.store.player_file import PlayerFile

EDGE_HANDS = 200
"""The edge is taken over this many of the latest hands. With fewer, it is called rough."""
FEWEST_EDGE_HANDS = 50
_NO_KIND = "-"
_EDGE_PLACES = 5


class OwnEdge(NamedTuple):
    """A player's edge, and where it comes from. Each figure is a share of the money bet."""

    hands: int
    share: float
    from_bets: float
    """How much more the bets were worth than the same money in equal bets."""
    below_chart: float
    """What the moves gave away that the chart would have saved."""
    costliest_kind: HandKind | None
    """The kind of hand on which the moves gave most away, or None if they gave nothing away."""
    costliest_share: float

    @property
    def is_rough(self) -> bool:
        return self.hands < EDGE_HANDS


def own_edge(hands: EdgeHands) -> OwnEdge | None:
    """Returns the edge over the hands, or None while they are too few to tell."""
    if len(hands.bets) < FEWEST_EDGE_HANDS:
        return None
    money = sum(hands.bets)
    worth = fmean(hands.edges, weights=hands.bets)
    given_by_letter: Counter[str] = Counter()
    for letter, cents in zip(hands.kinds, hands.given_cents, strict=True):
        given_by_letter[letter] += cents
    costliest = max(HandKind, key=given_by_letter.__getitem__)
    return OwnEdge(
        hands=len(hands.bets),
        share=worth - sum(hands.given_cents) / money,
        from_bets=worth - fmean(hands.edges),
        below_chart=sum(hands.below_chart_cents) / money,
        costliest_kind=costliest if given_by_letter[costliest] else None,
        costliest_share=given_by_letter[costliest] / money,
    )


def add_cost_to_hand(hand: OpenHand, decision: Decision, grade: Grade, advice: Advice) -> None:
    """Notes what one of the hand's moves gave away, and how much of that the chart would save."""
    position = decision.position
    kind = kind_of_hand(position)
    hand.given_cents[kind] = hand.given_cents.get(kind, 0) + grade.cost_cents
    charted = chart_move(position)
    saved = advice.values[charted] - advice.values[grade.chosen]
    hand.below_chart_cents += max(0, round(saved * decision.bet))


def as_edge_hands(finished: list[OpenHand]) -> EdgeHands:
    """Returns finished hands in their stored form. A hand whose bet got no grade is left out."""
    hands = EdgeHands()
    for hand in finished:
        if hand.edge is not None:
            hands.bets.append(hand.bet)
            hands.edges.append(round(hand.edge, _EDGE_PLACES))
            hands.given_cents.append(sum(hand.given_cents.values()))
            hands.below_chart_cents.append(hand.below_chart_cents)
            hands.kinds += max(hand.given_cents, key=hand.given_cents.__getitem__, default=_NO_KIND)
    return hands


def joined(earlier: EdgeHands, later: EdgeHands) -> EdgeHands:
    """Returns the latest `EDGE_HANDS` of both."""
    return EdgeHands(
        bets=(earlier.bets + later.bets)[-EDGE_HANDS:],
        edges=(earlier.edges + later.edges)[-EDGE_HANDS:],
        given_cents=(earlier.given_cents + later.given_cents)[-EDGE_HANDS:],
        below_chart_cents=(earlier.below_chart_cents + later.below_chart_cents)[-EDGE_HANDS:],
        kinds=(earlier.kinds + later.kinds)[-EDGE_HANDS:],
    )


def add_to_edge(file: PlayerFile, hands: EdgeHands) -> None:
    if hands.bets:
        file.put_edge_hands(joined(file.edge_hands(), hands))

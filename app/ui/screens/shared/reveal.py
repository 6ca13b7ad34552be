"""Shows a change to a shared table one card at a time, whoever made it and however it was heard."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.game.cards import Card
from app.game.state import Hand
from app.game.table_view import Cards
from app.house.tables.shared.view import TableView

_DEAL, _DEALER_DRAW = 0.1, 0.45


@dataclass(frozen=True, slots=True)
class Still:
    view: TableView
    pause: float = 0
    """Seconds before it appears."""


def stills_between(before: TableView, after: TableView) -> list[Still]:
    """The first has no pause, so that it answers the key. The last is `after` itself."""
    new_round = after.rounds != before.rounds
    settled = after.turn is None and (new_round or before.turn is not None)
    stages = [(cards, _DEAL) for cards in _dealing(after.cards)] if new_round else []
    if settled:
        stages += [(cards, _DEALER_DRAW) for cards in _dealer_playing(after.cards)]
    stills = [
        Still(replace(before, cards=_counted(cards, before), turn=None, deadline=None), pause)
        for cards, pause in stages
    ]
    first, *rest = *stills, Still(after, _DEALER_DRAW if settled else _DEAL)
    return [replace(first, pause=0), *rest]


def _dealing(cards: Cards) -> Iterator[Cards]:
    hands: list[tuple[Hand, ...]] = [()] * len(cards.hands)
    dealer: tuple[Card | None, ...] = ()
    for count, card in enumerate((cards.dealer[0], None), 1):
        for place, own in enumerate(cards.hands):
            if own:
                hands[place] = (Hand(own[0].cards[:count], own[0].bet),)
                yield replace(cards, hands=tuple(hands), dealer=dealer)
        dealer += (card,)
        yield replace(cards, hands=tuple(hands), dealer=dealer)


def _dealer_playing(cards: Cards) -> Iterator[Cards]:
    unpaid = tuple(tuple(replace(h, outcome=None, net=0) for h in own) for own in cards.hands)
    yield replace(cards, hands=unpaid, dealer=(*cards.dealer[:1], None))
    for count in range(2, len(cards.dealer) + 1):
        yield replace(cards, hands=unpaid, dealer=cards.dealer[:count])


def _counted(cards: Cards, before: TableView) -> Cards:
    """So that the counter does not run ahead of the felt."""
    shown = {card for own in cards.hands for hand in own for card in hand.cards}
    return replace(cards, unseen=before.cards.unseen - shown - set(cards.dealer))

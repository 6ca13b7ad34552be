"""The table in words that read well aloud: no symbols, and no columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from app.game.cards import RANKS, SUITS, Card, count_by_rank, running_count, total, true_count
from app.game.events import Dealt, Settled, Shuffled, Split, Turned
from app.game.money import dollars
from app.game.view import LeavingTerms, Step, View
from app.game.words import result_sentence
from app.odds.advice import Advice
from app.odds.outlook import Outlook, suggested_bet
from app.text import plural
from app.ui.widgets.counter import FEWEST_FOR_A_TRUE_COUNT

_RANKS = dict(zip(RANKS, ("ace", *map(str, range(2, 11)), "jack", "queen", "king"), strict=True))
_SUITS = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
_RANKS_SPELLED = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905


def listed(parts: Iterable[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last


def cards(held: Iterable[Card | None]) -> str:
    return listed(
        f"{_RANKS[card[0]]} of {_SUITS[card[1]]}" if card else "a card face down" for card in held
    )


def happenings(steps: Sequence[Step]) -> Iterator[str]:
    """What a move brought about. The opening deal is told by whose cards they are."""
    dealt: dict[int | None, list[Card | None]] = {}
    for is_deal, run in groupby(steps, lambda step: isinstance(step.event, Dealt)):
        for step in run:
            event, view = step.event, step.view
            match event:
                case Dealt():
                    dealt.setdefault(event.hand, []).append(event.card)
                case Turned():
                    yield f"{_dealer(view)} turns up {cards([event.card])}{_making(view.dealer)}."
                case Split():
                    yield "You split them into two hands."
                case Shuffled():
                    yield f"The stock has run out. Shuffling {plural(event.cards, 'card')}."
                case Settled():
                    yield result_sentence(event.result, view.rules)
        if is_deal:
            yield from (_given(view, hand, new) for hand, new in dealt.items())
            dealt = {}


def situation(view: View) -> Iterator[str]:
    """All that lies on the table."""
    if view.in_round:
        for number, hand in enumerate(view.hands):
            held = cards(hand.cards) + _making(hand.cards)
            yield f"{_has(view, number)} {held}, for a bet of {dollars(hand.bet)}."
        if view.dealer:
            yield f"{_dealer(view)} has {cards(view.dealer)}."
    yield f"Your balance is {dollars(view.balance)}."


def decision(view: View) -> str:
    """For example "You have 16 against 9"."""
    assert view.active is not None
    which = _has(view, view.active)
    against = f" against {_RANKS[up[0]]}" if view.dealer and (up := view.dealer[0]) else ""
    return f"{which} {total(view.hands[view.active].cards)}{against}"


def counter(unseen: frozenset[Card]) -> Iterator[str]:
    counts = dict(zip(_RANKS_SPELLED, count_by_rank(unseen).values(), strict=True))
    left = [plural(n, rank).replace("sixs", "sixes") for rank, n in counts.items() if n]
    yield f"{plural(len(unseen), 'card')} unseen: {listed(left or ['none'])}."
    running = running_count(unseen)
    true = f", true count {signed(round(true_count(running, len(unseen)), 1))}"
    yield f"Running count {signed(running)}{true * (len(unseen) >= FEWEST_FOR_A_TRUE_COUNT)}."


def signed(number: float) -> str:
    """A screen reader may pass over a sign."""
    return f"{'plus' if number > 0 else 'minus'} {abs(number):g}" if number else "0"


def advice(given: Advice, bet: int) -> str:
    def worth(cents: int) -> str:
        return f"{'gains' if cents >= 0 else 'loses'} {dollars(abs(cents), always_cents=True)}"

    values = ", ".join(f"{move} {worth(round(given.values[move] * bet))}" for move in given.ranked)
    rough = "" if given.trusted else " The deck is thin, so this is rough."
    return f"Coach: {given.best}. On average, {values}.{rough}"


def outlook(next_round: Outlook, view: View) -> str:
    bet = suggested_bet(next_round.edge, view.balance, view.highest_bet)
    whose = "Your" if next_round.edge > 0 else "The house's"
    edge = f"{'about ' * (not next_round.exact)}{abs(next_round.edge):.1%}"
    return f"Coach: bet {dollars(bet)}. {whose} edge is {edge} with best play."


def facts(named: Mapping[str, str]) -> Iterator[str]:
    return (f"{term}: {text.replace('≈', 'about ')}." for term, text in named.items())


def cashing_out(terms: LeavingTerms) -> str:
    lost = f", which surrenders {dollars(terms.forfeited)}" if terms.forfeited else ""
    return f"Cash out with {'at least ' * bool(terms.at_stake)}{dollars(terms.assured)}{lost}"


def _dealer(view: View) -> str:
    return view.rules.dealer_name.capitalize()


def _has(view: View, hand: int) -> str:
    return "You have" if len(view.hands) == 1 else f"Hand {hand + 1} has"


def _making(held: Sequence[Card | None]) -> str:
    return "" if None in held or len(held) < 2 else f", making {total(filter(None, held))}"


def _given(view: View, hand: int | None, new: list[Card | None]) -> str:
    if hand is None:
        return f"{_dealer(view)} gets {cards(new)}{_making(view.dealer)}."
    who = "You get" if len(view.hands) == 1 else f"Hand {hand + 1} gets"
    return f"{who} {cards(new)}{_making(view.hands[hand].cards)}."

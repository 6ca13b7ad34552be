"""The table in words that read well aloud: no symbols, and no columns."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from app.game.cards import RANKS, SUITS, Card, running_count, total, true_count
from app.game.events import Dealt, Settled, Shuffled, Split, Turned
from app.game.money import dollars
from app.game.position import counts_of
from app.game.table_view import unfold
from app.game.tables import RULES, Move, Table
from app.game.words import money_result, result_sentence
from app.house import CoachView, RemarkView, TableView
from app.odds.advice import Advice
from app.text import listed, plural
from app.wording.daily import given
from app.wording.grades import FEWEST_FOR_A_TRUE_COUNT

RANK_NAMES = dict(
    zip(RANKS, ("ace", *map(str, range(2, 11)), "jack", "queen", "king"), strict=True)
)
MOVE_KEYS = dict(
    zip(("hit", "twist", "stand", "stick", "double", "split", "surrender"), "htssdpr", strict=True)
)
MOVES = {
    Table.NASHVILLE: "H hits, taking a card. S stands. D doubles the bet on two cards, for exactly "
    "one more. P splits a pair. R surrenders the hand for half its bet.",
    Table.TIMEX: "T twists, taking a card. S sticks.",
}
_SUITS = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
_VALUES = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten-value")


def cards(held: Iterable[Card | None]) -> str:
    return listed(
        f"{RANK_NAMES[card[0]]} of {_SUITS[card[1]]}" if card else "a card face down"
        for card in held
    )


def happenings(before: TableView, view: TableView) -> Iterator[str]:
    """What a move brought about. The opening deal is told by whose cards they are."""
    rules = RULES[view.kind.rules]
    steps = unfold(before.cards, view.events, view.cards)
    for is_deal, run in groupby(steps, lambda step: isinstance(step[0], Dealt)):
        dealt: dict[tuple[int, int | None], list[Card | None]] = defaultdict(list)
        for event, table in run:
            match event:
                case Dealt(card, hand, place):
                    dealt[place, hand].append(card)
                case Turned(card):
                    yield f"{_dealer(view)} turns up {cards([card])}{_making(table.dealer)}."
                case Split(place):
                    who = "You split" if place == view.own else f"{_name(view, place)} splits"
                    yield f"{who} them into two hands."
                case Shuffled(count):
                    yield f"The stock has run out. Shuffling {plural(count, 'card')}."
                case Settled(result, place) if place == view.own:
                    yield result_sentence(result, rules)
                case Settled(result, place):
                    yield f"{_name(view, place)} {money_result(result.net)}."
        for (place, hand), new in dealt.items() if is_deal else ():
            held = table.dealer if hand is None else table.hands[place][hand].cards
            who = _dealer(view) if hand is None else _owner(view, place, hand)
            yield f"{who} {'get' if who == 'You' else 'gets'} {cards(new)}{_making(held)}."


def situation(view: TableView) -> Iterator[str]:
    """All that lies on the table."""
    for place, hands in enumerate(view.cards.hands if view.cards.in_round else ()):
        for index, hand in enumerate(hands):
            held = cards(hand.cards) + _making(hand.cards)
            yield f"{_has(view, place, index)} {held}, for a bet of {dollars(hand.bet)}."
    if view.cards.in_round and view.cards.dealer:
        yield f"{_dealer(view)} has {cards(view.cards.dealer)}."
    if view.kind.is_set_deal and view.story and view.story.ungraded:
        yield "Your score so far is not worked out yet."
    elif view.kind.is_set_deal and view.story:
        moves = view.story.skill + view.story.advised
        yield f"So far you have given away {given(moves.given_cents)}."
    elif view.own is not None and not view.kind.is_set_deal:
        yield f"Your balance is {dollars(view.game.balance)}."


def standings(view: TableView) -> Iterator[str]:
    """How each seat of a shared table has done since it sat down."""
    for seat in filter(None, view.seats if view.chat else ()):
        way = (
            f"{'up' if seat.net > 0 else 'down'} {dollars(abs(seat.net))}" if seat.net else "level"
        )
        yield f"{seat.handle} is {way}."


def remarks(chat: Iterable[RemarkView]) -> list[str]:
    return [f"{each.handle}{' says:' if each.spoken else ''} {each.text}" for each in chat]


def new_remarks(told: Sequence[RemarkView], chat: Sequence[RemarkView]) -> list[str]:
    """Reads the remarks after the last one that was told.

    It goes by their order, since the clock may have been set back. So showing a hidden speaker
    again does not repeat all that they ever said, either.
    """
    known = [at for at, remark in enumerate(chat) if remark in told]
    return remarks(chat[known[-1] + 1 :] if known else chat)


def decision(view: TableView, hand: int) -> str:
    """For example "You have 16 against 9"."""
    dealer, held = view.cards.dealer, view.game.hands[hand].cards
    against = f" against {RANK_NAMES[up[0]]}" if dealer and (up := dealer[0]) else ""
    return f"{_has(view, view.own or 0, hand)} {total(held)}{against}"


def counter(unseen: Collection[Card]) -> Iterator[str]:
    counts = zip(_VALUES, counts_of(unseen), strict=True)
    left = [plural(n, value).replace("sixs", "sixes") for value, n in counts if n]
    yield f"{plural(len(unseen), 'card')} unseen: {listed(left or ['none'])}."
    running = running_count(unseen)
    is_thin = len(unseen) < FEWEST_FOR_A_TRUE_COUNT
    true = "" if is_thin else f", true count {signed(true_count(running, len(unseen)))}"
    yield f"Running count {signed(running)}{true}."


def signed(number: float) -> str:
    """A screen reader may pass over a sign."""
    return f"{'plus' if number > 0 else 'minus'} {abs(round(number, 1)):g}" if number else "0"


def worths(advice: Advice, bet: int) -> str:
    def worth(move: Move) -> str:
        cents, about = round(advice.values[move] * bet), "about " * (move in advice.estimates)
        amount = about + dollars(abs(cents), always_cents=True)
        return f"{move} {'gains' if cents >= 0 else 'loses'} {amount}"

    return f"On average, {', '.join(map(worth, advice.ranked))}."


def explanation(advice: Advice, bet: int) -> tuple[str, str]:
    return worths(advice, bet), str(advice.reason)


def counsel(coach: CoachView) -> str:
    if coach.advice and coach.decision:
        advice = coach.advice
        reason = f" {advice.reason}" if advice.reason.overrules_the_chart else ""
        return f"Coach: {advice.best}. {worths(advice, coach.decision.bet)}{reason}"
    if (outlook := coach.outlook) is None:
        return ""
    whose = "Your" if outlook.edge > 0 else "The house's"
    edge = f"about {abs(outlook.edge):.1%}"
    return f"Coach: bet {dollars(coach.bet)}. {whose} edge is {edge} with best play. K bets that."


def facts(named: Mapping[str, str]) -> Iterator[str]:
    return (f"{term}: {text.replace('≈', 'about ')}." for term, text in named.items())


def _dealer(view: TableView) -> str:
    return RULES[view.kind.rules].dealer_name.capitalize()


def _name(view: TableView, place: int) -> str:
    return seat.handle if (seat := view.seats[place]) else f"Seat {place + 1}"


def _owner(view: TableView, place: int, hand: int) -> str:
    is_split = len(view.cards.hands[place]) > 1
    if place == view.own:
        return f"Hand {hand + 1}" if is_split else "You"
    return f"{_name(view, place)}'s hand {hand + 1}" if is_split else _name(view, place)


def _has(view: TableView, place: int, hand: int) -> str:
    who = _owner(view, place, hand)
    return "You have" if who == "You" else f"{who} has"


def _making(held: Sequence[Card | None]) -> str:
    return "" if None in held or len(held) < 2 else f", making {total(filter(None, held))}"

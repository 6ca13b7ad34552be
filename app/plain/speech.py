"""The table in words that read well aloud: no symbols, and no columns."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from app.game.cards import RANKS, SUITS, Card, running_count, total, true_count
from app.game.events import Dealt, Event, Settled, Shuffled, Split, Turned
from app.game.money import dollars
from app.game.position import counts_of
from app.game.table_view import Cards, unfold
from app.game.tables import RULES, Move, Table
from app.game.view import View
from app.game.words import money_result, result_sentence
from app.house import CoachView, RemarkView, Story, TableView
from app.odds.advice import Advice, CardEffect, Chances
from app.text import listed, percent, plural
from app.wording.bets import rare_edge_words, why_that_bet
from app.wording.daily import score_words
from app.wording.grades import FEWEST_FOR_A_TRUE_COUNT
from app.wording.working import dealer_busts_in_all

RANK_NAMES = dict(
    zip(RANKS, ("ace", *map(str, range(2, 11)), "jack", "queen", "king"), strict=True)
)
MOVE_KEYS = {
    "hit": "h",
    "twist": "t",
    "stand": "s",
    "stick": "s",
    "double": "d",
    "split": "p",
    "surrender": "r",
}
"""The key for each move, by the move's name at either table."""
MOVES = {
    Table.NASHVILLE: "H hits, taking a card. S stands. D doubles the bet on two cards, for exactly "
    "one more. P splits a pair. R surrenders the hand for half its bet.",
    Table.TIMEX: "T twists, taking a card. S sticks.",
}
_SUITS = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
_SIGN = re.compile(r"≈|(?<!\w)[+-](?=[$\d])")
_SIGN_WORDS = {"≈": "about ", "+": "plus ", "-": "minus "}
_VALUES = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten-value")


def cards(held: Iterable[Card | None]) -> str:
    """Names the cards, as in "ace of spades and 9 of clubs". None is a card that is face down."""
    return listed(
        f"{RANK_NAMES[card[0]]} of {_SUITS[card[1]]}" if card else "a card face down"
        for card in held
    )


def happenings(before: TableView, view: TableView) -> Iterator[str]:
    """Yields sentences that tell what one move brought about.

    Cards that are dealt in a run, as in the opening deal, are told by hand and not one by one.
    """
    steps = unfold(before.cards, view.events, view.cards)
    for is_deal, run in groupby(steps, lambda step: isinstance(step[0], Dealt)):
        if is_deal:
            yield from _deal_sentences(view, list(run))
        else:
            for event, table in run:
                yield from _event_sentences(view, event, table)


def _deal_sentences(view: TableView, steps: Sequence[tuple[Event, Cards]]) -> Iterator[str]:
    """Yields a sentence for each hand that got cards in a run of `Dealt` events."""
    dealt: dict[tuple[int, int | None], list[Card | None]] = defaultdict(list)
    for event, _ in steps:
        match event:
            case Dealt(card, hand, place):
                dealt[place, hand].append(card)
    _, table = steps[-1]
    for (place, hand), new_cards in dealt.items():
        held = table.dealer if hand is None else table.hands[place][hand].cards
        who = _dealer(view) if hand is None else _owner(view, place, hand)
        verb = "get" if who == "You" else "gets"
        yield f"{who} {verb} {cards(new_cards)}{_making(held)}."


def _event_sentences(view: TableView, event: Event, table: Cards) -> Iterator[str]:
    """Yields the event's sentence, if it has one. `table` is the cards just after the event."""
    match event:
        case Turned(card):
            yield f"{_dealer(view)} turns up {cards([card])}{_making(table.dealer)}."
        case Split(place):
            who = "You split" if place == view.own else f"{_name(view, place)} splits"
            yield f"{who} them into two hands."
        case Shuffled(count):
            yield f"The stock has run out. Shuffling {plural(count, 'card')}."
        case Settled(result, place) if place == view.own:
            yield result_sentence(result, RULES[view.kind.rules])
        case Settled(result, place):
            yield f"{_name(view, place)} {money_result(result.net)}."


def situation(view: TableView) -> Iterator[str]:
    """Yields sentences for the cards of an open round, and for the player's score or balance."""
    if view.cards.in_round:
        yield from _cards_on_the_table(view)
    if view.kind.is_set_deal:
        if view.story:
            yield _score_so_far(view.story)
    elif view.own is not None:
        yield f"Your balance is {dollars(view.game.balance)}."


def _cards_on_the_table(view: TableView) -> Iterator[str]:
    for place, hands in enumerate(view.cards.hands):
        for index, hand in enumerate(hands):
            held = cards(hand.cards) + _making(hand.cards)
            yield f"{_has(view, place, index)} {held}, for a bet of {dollars(hand.bet)}."
    if view.cards.dealer:
        yield f"{_dealer(view)} has {cards(view.cards.dealer)}."


def own_round(game: View) -> Iterator[str]:
    """Yields sentences for the cards of a round that one player plays alone."""
    for number, hand in enumerate(game.hands, 1):
        who = f"Hand {number} has" if len(game.hands) > 1 else "You have"
        yield f"{who} {cards(hand.cards)}{_making(hand.cards)}."
    yield f"Dealer has {cards(game.dealer)}{_making(game.dealer)}."


def _score_so_far(story: Story) -> str:
    if story.ungraded:
        return "Your score so far is not worked out yet."
    moves = story.skill + story.advised
    return f"So far you have given away {score_words(moves.given_cents)}."


def standings(view: TableView) -> Iterator[str]:
    """Yields how each player at a shared table has done since sitting down."""
    if not view.chat:  # Only a shared table has a chat.
        return
    for seat in filter(None, view.seats):
        if seat.net:
            way = "up" if seat.net > 0 else "down"
            yield f"{seat.handle} is {way} {dollars(abs(seat.net))}."
        else:
            yield f"{seat.handle} is level."


def remarks(chat: Iterable[RemarkView]) -> list[str]:
    return [f"{each.handle}{' says:' if each.spoken else ''} {each.text}" for each in chat]


def new_remarks(told: Sequence[RemarkView], chat: Sequence[RemarkView]) -> list[str]:
    """Returns the lines of the chat that follow the last remark that was told.

    Order decides what is new, and not time, since the clock may have been set back. Going by order
    also means that showing a hidden speaker again does not repeat all that the speaker has said.
    """
    told_indexes = [index for index, remark in enumerate(chat) if remark in told]
    first_new = told_indexes[-1] + 1 if told_indexes else 0
    return remarks(chat[first_new:])


def decision(view: TableView, hand: int) -> str:
    """Returns the decision that one of the player's hands faces, as in "You have 16 against 9"."""
    up_card = view.cards.dealer[0] if view.cards.dealer else None
    against = f" against {RANK_NAMES[up_card[0]]}" if up_card else ""
    held = view.game.hands[hand].cards
    return f"{_has(view, view.own or 0, hand)} {total(held)}{against}"


def counter(unseen: Collection[Card]) -> Iterator[str]:
    """Yields what the deck counter shows: the unseen cards by value, and then the counts."""
    counts = zip(_VALUES, counts_of(unseen), strict=True)
    left = [plural(count, value).replace("sixs", "sixes") for value, count in counts if count]
    yield f"{plural(len(unseen), 'card')} unseen: {listed(left or ['none'])}."
    running = running_count(unseen)
    if len(unseen) < FEWEST_FOR_A_TRUE_COUNT:
        yield f"Running count {signed(running)}."
    else:
        true = true_count(running, len(unseen))
        yield f"Running count {signed(running)}, true count {signed(true)}."


def signed(number: float) -> str:
    """Returns the number with its sign as a word, since a screen reader may pass over a sign."""
    if not number:
        return "0"
    sign = "plus" if number > 0 else "minus"
    return f"{sign} {abs(round(number, 1)):g}"


def worths(advice: Advice, bet: int) -> str:
    """Returns a sentence that gives what each move gains or loses on this bet, best first."""

    def worth(move: Move) -> str:
        cents = round(advice.values[move] * bet)
        amount = dollars(abs(cents), always_cents=True)
        if move in advice.estimates:
            amount = f"about {amount}"
        return f"{move} {'gains' if cents >= 0 else 'loses'} {amount}"

    return f"On average, {', '.join(map(worth, advice.ranked))}."


def explanation(advice: Advice, bet: int) -> Iterator[str]:
    """Yields the reason for the best move, what each move is worth, and the working."""
    yield str(advice.reason)
    yield worths(advice, bet)
    working = advice.working
    assert working is not None
    for move in advice.ranked:
        if chances := working.chances.get(move):
            yield f"{move.capitalize()} {listed(_endings(chances))}."
    for effect in working.next_cards:
        yield f"A hit{f' of {_any_of(effect)}' if effect.values else ''} {effect.words}."
    for effect in working.face_down_cards:
        yield f"With {_any_of(effect)} face down, the dealer {effect.words}."
    yield dealer_busts_in_all(working)


def _endings(chances: Chances) -> Iterator[str]:
    yield f"wins {percent(chances.win)}"
    yield f"ties {percent(chances.tie)}"
    yield f"loses {percent(chances.lose)}"
    if chances.surrender:
        yield f"surrenders later {percent(chances.surrender)}"


def _any_of(effect: CardEffect) -> str:
    return listed(("ace" if value == 1 else str(value) for value in effect.values), "or")


def counsel(coach: CoachView, game: View) -> str:
    """Returns the coach's advice on the open decision or the next bet, or "" if there is none."""
    if coach.advice and coach.decision:
        advice = coach.advice
        return f"Coach: {advice.best}. {advice.reason} {worths(advice, coach.decision.bet)}"
    if coach.outlook is None:
        return ""
    edge = coach.outlook.edge
    whose = "Your" if edge > 0 else "The house's"
    news = aloud(rare_edge_words(coach)) or f"{whose} edge is about {abs(edge):.1%} with best play."
    why = why_that_bet(edge, coach.bet, game)
    return f"Coach: bet {dollars(coach.bet)}. {news} {why} K bets that."


def aloud(text: str) -> str:
    """Returns the text with "≈" and the signs of numbers as words, which a reader may pass over."""
    return _SIGN.sub(lambda sign: _SIGN_WORDS[sign[0]], text)


def facts(named: Mapping[str, str]) -> Iterator[str]:
    """Yields each named fact as a sentence."""
    return (f"{term}: {aloud(text)}." for term, text in named.items())


def _dealer(view: TableView) -> str:
    return RULES[view.kind.rules].dealer_name.capitalize()


def _name(view: TableView, place: int) -> str:
    seat = view.seats[place]
    return seat.handle if seat else f"Seat {place + 1}"


def _owner(view: TableView, place: int, hand: int) -> str:
    """Returns who holds a hand, as the subject of a sentence: "You", "Hand 2" or a handle."""
    is_split = len(view.cards.hands[place]) > 1
    if place == view.own:
        return f"Hand {hand + 1}" if is_split else "You"
    return f"{_name(view, place)}'s hand {hand + 1}" if is_split else _name(view, place)


def _has(view: TableView, place: int, hand: int) -> str:
    who = _owner(view, place, hand)
    return "You have" if who == "You" else f"{who} has"


def _making(held: Sequence[Card | None]) -> str:
    """Returns a clause such as ", making 17", or "" for a lone card or a partly hidden hand."""
    if None in held or len(held) < 2:
        return ""
    return f", making {total(filter(None, held))}"

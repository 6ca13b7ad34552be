"""The table top: the cards, their totals, and three lines of words."""

from dataclasses import dataclass
from typing import NamedTuple

from app.game.cards import Card, total
from app.game.engine import is_natural
from app.game.money import dollars, signed_dollars
from app.game.state import Hand, Outcome, Status
from app.game.tables import Table
from app.game.view import View
from app.ui.canvas import Canvas, Line, Span, first_that_fits, paragraph
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.cards import SIZES, CardSize, draw_hand, draw_inline
from app.ui.widgets.counter import SHUFFLED
from app.ui.widgets.panel import Panel

_MOTTOES = {
    Table.NASHVILLE: ("BLACKJACK PAYS 3 TO 2", "Dealer hits soft 17"),
    Table.TIMEX: ("B L A C K   J A C K", "Five hands · even money"),
}
_WORD_ROWS = 3
_LONGEST_HAND = 11
_INLINE_LABEL = 17


@dataclass(frozen=True, slots=True)
class Scene:
    view: View
    shuffled: bool
    words: tuple[Span, ...]
    """Sentences above the prompt."""
    prompt: tuple[Span, ...]


class _Spot(NamedTuple):
    x: int
    y: int
    width: int
    size: CardSize | None
    """None puts the cards on the label's own row."""


class Felt(Panel[Scene]):
    GROUND = Ink.FELT

    def draw(self, canvas: Canvas, content: Scene, look: Look) -> None:
        view = content.view
        framed = canvas.height >= 20 and canvas.width >= 44
        if framed:
            canvas.box(Ink.FELT_LINE, f"{view.rules.title} table", Ink.FELT_MUTED)
        x = 1 + framed + max(0, canvas.width - 50) // 4
        width = canvas.width - 2 * x
        pad = framed + (canvas.height >= 28)
        top, bottom = pad, canvas.height - pad
        dealer, *spots = _seating(
            _Spot(x, top, width, None), bottom - top - _WORD_ROWS, len(view.hands), look.boxed
        )

        _draw_row(canvas, dealer, view.dealer, _dealer_labels(view), look)
        for index, (hand, spot) in enumerate(zip(view.hands, spots, strict=False)):
            _draw_row(canvas, spot, hand.cards, _hand_labels(view, index, hand), look)
        if not view.hands:
            canvas.put(x, spots[0].y, "You", Ink.FELT_MUTED)
            _draw_empty_places(canvas, spots[0], look)
        if not (view.dealer or (view.in_round and view.rules.dealer_starts)):
            _draw_empty_places(canvas, dealer, look)
        _draw_motto(canvas, view.table, _below(dealer), spots[0].y)

        if content.shuffled and dealer.size:
            canvas.put(x + width - len(SHUFFLED), top, SHUFFLED, Ink.SELECTED)
        words = _fitted(content.words, width, bottom - 1 - _below(spots[-1]))
        canvas.put_lines(x, bottom - 1 - max(len(words), _WORD_ROWS - 1), words)
        canvas.put_line(x, bottom - 1, content.prompt)


def _fitted(sentences: tuple[Span, ...], width: int, rows: int) -> list[Line]:
    """Whole sentences give way, the quiet ones first and then the earlier ones."""
    kept = list(sentences)
    while True:
        lines = [line for text, ink in kept for line in paragraph(text, width, ink)]
        if len(lines) <= rows or len(kept) == 1:
            return lines[:rows]
        kept.remove(min(kept, key=lambda sentence: sentence[1] is not Ink.FELT_MUTED))


def _below(spot: _Spot) -> int:
    return spot.y + 1 + (spot.size.height if spot.size else 0)


def _seating(area: _Spot, rows: int, hands: int, boxed: bool) -> list[_Spot]:
    """The dealer's spot and the player's. Only a split ever moves one."""
    x, top, width, _ = area

    def holds_longest_hand(size: CardSize, room: int) -> bool:
        return 3 * (_LONGEST_HAND - 1) + size.width <= room

    sizes = [s for s in SIZES if holds_longest_hand(s, width) and s.height >= 2 + boxed]
    # Large cards must leave room for the motto; small ones take what there is.
    size = next((s for s in sizes if 2 * (s.height + 1) + 4 * (s.height > 5) <= rows), None)
    if size:
        dealer = _Spot(x, top, width, size)
        free = rows - 2 * (size.height + 1)
        y = _below(dealer) + (free - free // 3 if free > 2 else min(free, 1))
        half = width // 2 - 1
        if hands < 2:
            return [dealer, _Spot(x, y, width, size)]
        if holds_longest_hand(size, half):
            return [dealer, _Spot(x, y, half, size), _Spot(x + half + 2, y, half, size)]
        for smaller in sizes[sizes.index(size) :]:
            if (free := rows - (size.height + 1) - 2 * (smaller.height + 1)) >= 0:
                first = _Spot(x, _below(dealer) + (free + 1) // 2, width, smaller)
                return [dealer, first, first._replace(y=_below(first))]
    if small := next((s for s in sizes if 3 * (s.height + 1) <= rows), None):
        return [_Spot(x, top + row * (small.height + 1), width, small) for row in range(3)]
    gap = 2 if rows >= 2 * max(hands, 1) + 1 else 1
    return [_Spot(x, top + row * gap, width, None) for row in range(1 + max(hands, 1))]


def _draw_row(
    canvas: Canvas, spot: _Spot, cards: tuple[Card | None, ...], labels: list[Line], look: Look
) -> None:
    if spot.size:
        canvas.put_line(spot.x, spot.y, first_that_fits(spot.width, *labels))
        draw_hand(canvas, spot.x, spot.y + 1, cards, spot.size, spot.width, boxed=look.boxed)
        return
    indent = min(_INLINE_LABEL, spot.width - 2 * len(cards))
    canvas.put_line(spot.x, spot.y, first_that_fits(indent - 1, *labels))
    draw_inline(canvas, spot.x + indent, spot.y, cards, spot.width - indent, boxed=look.boxed)


def _draw_empty_places(canvas: Canvas, spot: _Spot, look: Look) -> None:
    if spot.size and spot.size.height >= 3:
        outline = Canvas(*spot.size, Ink.FELT)
        outline.box(Ink.FELT_LINE)
        for place in range(2):
            canvas.paste(spot.x + place * spot.size.step(boxed=look.boxed), spot.y + 1, outline)


def _draw_motto(canvas: Canvas, table: Table, top: int, bottom: int) -> None:
    lines = _MOTTOES[table][: max(0, bottom - top - 2)]
    for y, line in enumerate(lines, top + (bottom - top - len(lines)) // 2):
        canvas.centre(y, line, Ink.FELT_MUTED)


def _dealer_labels(view: View) -> list[Line]:
    """Longest first, like `_hand_labels`."""
    name = view.rules.dealer_name.capitalize()
    showing = [card for card in view.dealer if card]
    if not showing:
        return [[(name, Ink.FELT_MUTED)]]
    count = total(showing)
    said = "A" if len(showing) == 1 and count.soft else str(count)
    amount = (said, Ink.FELT_STRONG)
    tag: Line = []
    if count.points > 21:
        tag = [(" ", Ink.FELT), (" BUST ", Ink.LOST)]
    elif view.rules.dealer_starts and is_natural(showing):
        tag = [(" ", Ink.FELT), (" BLACKJACK ", Ink.LOST)]
    verb = "shows" if len(showing) == 1 else "has"
    brief = [(f"{name} ", Ink.FELT), amount]
    return [[(f"{name} {verb} ", Ink.FELT), amount, *tag], [*brief, *tag], brief]


def _hand_labels(view: View, index: int, hand: Hand) -> list[Line]:
    split = len(view.hands) > 1
    active = split and index == view.active
    ink = Ink.SELECTED if active else Ink.FELT
    marker = "▸" if active else " " if split else ""
    name = f"{marker}Hand {index + 1} has " if split else "You have "
    amount = (str(total(hand.cards)), Ink.SELECTED if active else Ink.FELT_STRONG)
    brief = (f"{marker}{index + 1}: " if split else "You ", ink)
    points = (str(total(hand.cards).points), amount[1])
    bet, tag = dollars(hand.bet), _tag(hand)
    return [
        [(name, ink), amount, (f" · bet {bet} ", ink), *tag],
        [brief, amount, (f" · {bet} ", ink), *tag],
        [brief, amount, *([(" ", ink), *tag] if tag else [(f" {bet}", ink)])],
        [brief, points, (f" {signed_dollars(hand.net) if hand.outcome else bet}", ink)],
        [brief, amount],
    ]


def _tag(hand: Hand) -> Line:
    if hand.status is Status.BUST:
        return [(" BUST ", Ink.LOST)]
    if hand.status is Status.SURRENDERED:
        return [(" SURRENDERED ", Ink.LOST)]
    if hand.outcome is Outcome.BLACKJACK:
        return [(" BLACKJACK ", Ink.WON)]
    if hand.outcome is Outcome.TIE:
        return [(" TIE ", Ink.SELECTED)]
    if hand.outcome:
        return [(f" {signed_dollars(hand.net)} ", Ink.WON if hand.net > 0 else Ink.LOST)]
    return []

"""The side panel that shows the game so far: its curve, its last hands, and who else is on."""

from typing import NamedTuple

from app.game.cards import total
from app.game.engine import is_natural
from app.game.money import net_dollars, signed_dollars
from app.game.state import Outcome, Result, Status
from app.game.tables import RULES, Rules, Table
from app.toolkit.drawing import Canvas, ContentPanel, Ink, Line, Look, Span, paragraphs
from app.ui.widgets.curve import curve_of, ink_for

_HOUSE_RULES = (
    "One deck, to the last card",
    "Blackjack pays 3 to 2",
    "The dealer hits soft 17",
    "Double on any two cards",
    "Surrender at any time",
    "Split a pair, once",
)
_MARGIN = 2
_TALLEST_CURVE = 8
_CURVE_ROWS_FOR_A_GAP = 4


class GameSoFar(NamedTuple):
    """What a `ThisGame` panel shows."""

    balances: tuple[int, ...]
    """The balances from the start of the game to its last finished hand."""
    hands: tuple[tuple[int, Result], ...]
    """The last few hands, each with its number, the latest first."""
    aside: Span = ("", Ink.MUTED)
    """A sentence for the foot of the panel, such as who else is on."""
    lesson: tuple[Line, ...] = ()
    """A newcomer's lesson, which is shown in place of the curve and the hands."""


class ThisGame(ContentPanel[GameSoFar]):
    """A box with the game's curve and last hands, or the house rules until a hand is finished."""

    def draw_content(self, canvas: Canvas, content: GameSoFar, look: Look) -> None:
        canvas.box(Ink.LINE, "Your first hand" if content.lesson else "This game", Ink.STRONG)
        width = canvas.width - 2 * _MARGIN
        aside = paragraphs([content.aside], width) if content.aside[0] else []
        bottom = canvas.height - 1 - len(aside)
        canvas.put_lines(_MARGIN, bottom, aside)
        if content.lesson or len(content.balances) < 2:
            canvas.put_lines(_MARGIN, 1, _lesson_and_rules(content.lesson, bottom - 1))
        else:
            _draw_history(canvas, content, width, bottom)


def _lesson_and_rules(lesson: tuple[Line, ...], rows: int) -> list[Line]:
    """Returns at most that many lines. After a lesson, the rules are shown only if they all fit."""
    rules: list[Line] = [[(rule, Ink.MUTED)] for rule in _HOUSE_RULES]
    if not lesson:
        return rules[:rows]
    lines = [*lesson, ()]
    if len(lines) + len(rules) <= rows:
        lines += rules
    return lines[:rows]


def _draw_history(canvas: Canvas, game: GameSoFar, width: int, bottom: int) -> None:
    """Draws the winnings on the box's top edge, then the curve, then hands down to `bottom`."""
    net = game.balances[-1] - game.balances[0]
    figure = f" {signed_dollars(net)} "
    canvas.put(canvas.width - _MARGIN - len(figure), 0, figure, ink_for(net))
    curve_rows = min(_TALLEST_CURVE, max(1, bottom // 2))
    top = canvas.put_lines(_MARGIN, 1, curve_of(game.balances, width, curve_rows))
    if curve_rows >= _CURVE_ROWS_FOR_A_GAP:
        top += 1
    lines = [_hand_line(number, result) for number, result in game.hands[: bottom - top]]
    canvas.put_lines(_MARGIN, top, lines)


def _hand_line(number: int, result: Result) -> Line:
    money = net_dollars(result.net)
    return [
        (f"{number:>2}", Ink.MUTED),
        (f"{money:>9}  ", ink_for(result.net)),
        (in_brief(result), Ink.TEXT),
    ]


def in_brief(result: Result, rules: Rules = RULES[Table.NASHVILLE]) -> str:
    """Returns how a round ended in a few words, such as "20 beat 18"."""
    hand, *others = result.hands
    points = total(hand.cards).points
    dealer = total(result.dealer).points
    if others:
        return f"split: {points} and {total(others[0].cards).points}"
    if hand.outcome is Outcome.BLACKJACK:
        return "blackjack"
    if hand.status is Status.SURRENDERED:
        return f"surrendered {points}"
    if hand.status is Status.BUST:
        return f"bust with {points}"
    if hand.outcome is Outcome.TIE:
        return f"tied at {points}"
    if rules.dealer_starts and is_natural(result.dealer):
        return "dealer blackjack"
    if dealer > 21:
        return f"{rules.dealer_name} bust"
    return f"{points} beat {dealer}" if points > dealer else f"{points} lost to {dealer}"

"""The game so far: its curve, its last hands, and who else is on."""

from typing import NamedTuple

from app.game.cards import total
from app.game.engine import is_natural
from app.game.money import signed_dollars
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


class GameSoFar(NamedTuple):
    balances: tuple[int, ...]
    """From the start of the game to its last finished hand."""
    hands: tuple[tuple[int, Result], ...]
    """Each with its number, the latest first."""
    aside: Span = ("", Ink.MUTED)
    lesson: tuple[Line, ...] = ()
    """In place of the hands."""


class ThisGame(ContentPanel[GameSoFar]):
    def draw_content(self, canvas: Canvas, content: GameSoFar, look: Look) -> None:
        canvas.box(Ink.LINE, "Your first hand" if content.lesson else "This game", Ink.STRONG)
        width = canvas.width - 4
        aside = paragraphs([content.aside], width) if content.aside[0] else []
        canvas.put_lines(2, bottom := canvas.height - 1 - len(aside), aside)
        if content.lesson or len(content.balances) < 2:
            lesson = [*content.lesson, ()] if content.lesson else []
            rules: list[Line] = [[(rule, Ink.MUTED)] for rule in _HOUSE_RULES]
            fits = not lesson or len(lesson + rules) < bottom
            canvas.put_lines(2, 1, (lesson + rules if fits else lesson)[: bottom - 1])
            return
        net = content.balances[-1] - content.balances[0]
        figure = f" {signed_dollars(net)} "
        canvas.put(canvas.width - 2 - len(figure), 0, figure, ink_for(net))
        rows = min(8, max(1, bottom // 2))
        canvas.put_lines(2, 1, curve_of(content.balances, width, rows))
        top = 1 + rows + (rows > 3)
        lines = [_hand_line(number, result) for number, result in content.hands[: bottom - top]]
        canvas.put_lines(2, top, lines)


def _hand_line(number: int, result: Result) -> Line:
    money = signed_dollars(result.net) if result.net else "even"
    return [
        (f"{number:>2}", Ink.MUTED),
        (f"{money:>9}  ", ink_for(result.net)),
        (in_brief(result), Ink.TEXT),
    ]


def in_brief(result: Result, rules: Rules = RULES[Table.NASHVILLE]) -> str:
    hand, *others = result.hands
    points, dealer = total(hand.cards).points, total(result.dealer).points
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

"""The two things typed at the table: a bet, and the drill's count."""

import re
import unicodedata

from textual import events

from app.errors import Refusal
from app.game.money import DOLLAR, dollars, parse_dollars
from app.game.view import View
from app.ui.canvas import Span
from app.ui.theme.inks import Ink

FIRST_BET = 10 * DOLLAR
_LONGEST = 12

_CHIPS = (DOLLAR, 5 * DOLLAR, *(n * 10**power * DOLLAR for power in range(6) for n in (10, 25, 50)))


class Typed:
    """A few characters. It takes "." and "-" too, so that 2.50 is refused and not bet as 250."""

    def __init__(self) -> None:
        self.text = ""
        self.replaceable = False

    def take(self, event: events.Key | events.Paste) -> bool:
        """Any paste is taken, so that the Enter after it cannot bet something else."""
        pasted = isinstance(event, events.Paste)
        typed = event.text if isinstance(event, events.Paste) else event.character or ""
        typed = unicodedata.normalize("NFKC", typed).strip()
        key = event.key if isinstance(event, events.Key) else ""
        if typed and (pasted or typed in "$0123456789.,+-"):
            text = ("" if self.replaceable or pasted else self.text) + typed
            self.text = text.removeprefix("$").strip()[:_LONGEST]
        elif key in ("backspace", "delete", "ctrl+u"):
            self.text = self.text[:-1] if key == "backspace" else ""
        else:
            return False
        self.replaceable = False
        return True


class BetEntry(Typed):
    def cents(self, view: View) -> int:
        self.replaceable = True  # if this bet is refused, the next digit starts a new one
        return parse_dollars(self.text) if self.text else _repeated(view)

    def so_far(self, view: View) -> int:
        """For the chips on the felt. Until something is typed, the last round's stay there."""
        if not self.text:
            return 0 if view.hands else _repeated(view)
        try:
            return min(parse_dollars(self.text), view.highest_bet)
        except Refusal:
            return 0

    def add(self, view: View, chip: int) -> None:
        cents = min(chip + (self.so_far(view) if self.text else 0), view.highest_bet)
        self.text, self.replaceable = str(cents // DOLLAR), True

    def step(self, view: View, by: int) -> None:
        now = int(self.text) * DOLLAR if self.text.isdigit() else _repeated(view)
        chips = [chip for chip in _CHIPS if chip < view.highest_bet] + [view.highest_bet]
        higher, lower = [c for c in chips if c > now], [c for c in chips if c < now]
        chosen = (higher or chips[-1:])[0] if by > 0 else (lower or chips[:1])[-1]
        self.text, self.replaceable = str(chosen // DOLLAR), True

    def prompt(self, view: View) -> tuple[Span, ...]:
        shown = f"${self.text}" if self.text else dollars(_repeated(view))
        return (
            ("Your bet ", Ink.TEXT),
            (f" {shown:<6} ", Ink.SELECTED),
            (f" $1 to {dollars(view.highest_bet)}", Ink.MUTED),
        )


class CountEntry(Typed):
    def number(self) -> int | None:
        return int(self.text) if re.fullmatch(r"[+-]?[0-9]+", self.text) else None

    def verdict(self, count: int) -> str:
        right, typed = f"{count:+}" if count else "0", self.text
        said = f"Right: the running count is {right}."
        if self.number() != count:
            said = f"The running count is {right}" + (f", not {typed}." if typed else ".")
        self.text = ""
        return said

    def prompt(self) -> tuple[Span, ...]:
        return (
            ("What is the running count? ", Ink.TEXT),
            (f" {self.text:<3} ", Ink.SELECTED),
        )


def _repeated(view: View) -> int:
    return min(view.last_bet or FIRST_BET, view.highest_bet)

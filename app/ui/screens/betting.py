"""The two things typed at the table: a bet, and the drill's count."""

from app.game.cards import running_count
from app.game.money import DOLLAR, dollars, parse_dollars
from app.game.view import View
from app.ui.canvas import Span
from app.ui.keys import Press
from app.ui.theme.inks import Ink

FIRST_BET = 10 * DOLLAR
DRILL_EVERY = 4

_CHIPS = (DOLLAR, 5 * DOLLAR, *(n * 10**power * DOLLAR for power in range(6) for n in (10, 25, 50)))


class Typed:
    """A few characters. It takes "." and "-" too, so that 2.50 is refused and not bet as 250."""

    def __init__(self) -> None:
        self.text = ""
        self.replaceable = False

    def press(self, key: Press) -> bool:
        typed = key.text.strip()
        if typed and set(typed) <= set("0123456789.,+-"):
            self.text = (("" if self.replaceable else self.text) + typed)[:9]
        elif key.name in ("backspace", "delete", "ctrl+u"):
            self.text = self.text[:-1] if key.name == "backspace" else ""
        else:
            return False
        self.replaceable = False
        return True


class BetEntry(Typed):
    def cents(self, view: View) -> int:
        self.replaceable = True  # if this bet is refused, the next digit starts a new one
        return parse_dollars(self.text) if self.text else _repeated(view)

    def step(self, view: View, by: int) -> None:
        now = int(self.text) * DOLLAR if self.text.isdigit() else _repeated(view)
        chips = [chip for chip in _CHIPS if chip < view.highest_bet] + [view.highest_bet]
        higher, lower = [c for c in chips if c > now], [c for c in chips if c < now]
        chosen = (higher or chips[-1:])[0] if by > 0 else (lower or chips[:1])[-1]
        self.text, self.replaceable = str(chosen // DOLLAR), True

    def prompt(self, view: View) -> tuple[Span, ...]:
        shown = f"${self.text}" if self.text else dollars(_repeated(view))
        return (
            ("Your bet ", Ink.FELT_STRONG),
            (f" {shown:<6} ", Ink.SELECTED),
            (f" $1 to {dollars(view.highest_bet)}", Ink.FELT_MUTED),
        )


class Drill(Typed):
    def __init__(self, view: View) -> None:
        super().__init__()
        self._asked_after = max(0, view.hands_played - 1) // DRILL_EVERY * DRILL_EVERY

    def is_due(self, view: View) -> bool:
        return not view.in_round and view.hands_played >= self._asked_after + DRILL_EVERY

    def answer(self, view: View) -> str:
        count, typed = running_count(view.unseen), self.text
        self._asked_after, self.text = view.hands_played, ""
        right = f"{count:+}" if count else "0"
        if typed in (right, str(count)):
            return f"Right: the running count is {right}."
        return f"The running count is {right}" + (f", not {typed}." if typed else ".")

    def prompt(self) -> tuple[Span, ...]:
        return (
            ("What is the running count? ", Ink.FELT_STRONG),
            (f" {self.text:<3} ", Ink.SELECTED),
        )


def _repeated(view: View) -> int:
    return min(view.last_bet or FIRST_BET, view.highest_bet)

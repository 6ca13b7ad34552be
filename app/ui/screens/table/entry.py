"""What is typed at a table: a bet, a count or a line of chat."""

import unicodedata

from textual import events

from app.errors import Refusal
from app.game.money import DOLLAR, parse_dollars
from app.house import LONGEST_REMARK, Bet
from app.ui.widgets.line import EditedLine

_LONGEST = 12

_CHIPS = (DOLLAR, 5 * DOLLAR, *(n * 10**power * DOLLAR for power in range(6) for n in (10, 25, 50)))
_SCROLL = {"up": 1, "pageup": 2, "down": -1, "pagedown": -2}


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
    def cents(self, bet: Bet) -> int:
        self.replaceable = True  # if this bet is refused, the next digit starts a new one
        return parse_dollars(self.text) if self.text else bet.usual

    def so_far(self, bet: Bet) -> int:
        """What has been typed, for the chips on the felt."""
        try:
            return min(parse_dollars(self.text), bet.highest)
        except Refusal:
            return 0

    def add(self, bet: Bet, chip: int) -> None:
        self.set(min(chip + self.so_far(bet), bet.highest))

    def step(self, bet: Bet, by: int) -> None:
        now = int(self.text) * DOLLAR if self.text.isdigit() else bet.usual
        chips = [chip for chip in _CHIPS if chip < bet.highest] + [bet.highest]
        higher, lower = [c for c in chips if c > now], [c for c in chips if c < now]
        self.set((higher or chips[-1:])[0] if by > 0 else (lower or chips[:1])[-1])

    def set(self, cents: int) -> None:
        self.text, self.replaceable = str(cents // DOLLAR), True


class ChatLine(EditedLine):
    def __init__(self) -> None:
        super().__init__(LONGEST_REMARK, f"A line of chat holds {LONGEST_REMARK} characters.")
        self.is_open = False
        self.lead = ""
        """The / that opened it, until a line has been sent."""
        self.back = 0
        """How many lines the reader has scrolled back."""

    def clear(self) -> None:
        super().clear()
        self.back, self.lead = 0, ""

    def scroll(self, key: str, *, has_earlier: bool) -> bool:
        """Whether the key was for scrolling. The arrows are, only while the line is open."""
        if key.startswith("page") or (key in _SCROLL and self.is_open):
            if _SCROLL[key] < 0 or has_earlier:
                self.back = max(0, self.back + _SCROLL[key])
            return True
        if not self.is_open:
            self.back = 0
        return False

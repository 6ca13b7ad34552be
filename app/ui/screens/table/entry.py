"""What is typed at a table: a bet, a count or a line of chat."""

import unicodedata

from textual import events

from app.errors import Refusal
from app.game.money import DOLLAR, parse_dollars
from app.house import LONGEST_REMARK, Bet
from app.terminal.cells import letters
from app.terminal.keyboard import typed_by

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
        self._set(min(chip + self.so_far(bet), bet.highest))

    def step(self, bet: Bet, by: int) -> None:
        now = int(self.text) * DOLLAR if self.text.isdigit() else bet.usual
        chips = [chip for chip in _CHIPS if chip < bet.highest] + [bet.highest]
        higher, lower = [c for c in chips if c > now], [c for c in chips if c < now]
        self._set((higher or chips[-1:])[0] if by > 0 else (lower or chips[:1])[-1])

    def _set(self, cents: int) -> None:
        self.text, self.replaceable = str(cents // DOLLAR), True


class ChatLine:
    """It is edited as a shell's line is."""

    def __init__(self) -> None:
        self.is_open = False
        self.before = self.after = ""
        """The text on each side of the caret."""
        self.back = 0
        """How many lines the reader has scrolled back."""

    @property
    def text(self) -> str:
        return self.before + self.after

    def clear(self) -> None:
        self.before, self.after, self.back = "", "", 0

    def scroll(self, key: str, *, has_earlier: bool) -> bool:
        """Whether the key was for scrolling. The arrows are, only while the line is open."""
        if key.startswith("page") or (key in _SCROLL and self.is_open):
            if _SCROLL[key] < 0 or has_earlier:
                self.back = max(0, self.back + _SCROLL[key])
            return True
        if not self.is_open:
            self.back = 0
        return False

    def edit(self, event: events.Key | events.Paste) -> None:
        before, after = self.before, self.after
        last, first = "".join(letters(before)[-1:]), "".join(letters(after)[:1])
        match event.key if isinstance(event, events.Key) else "":
            case "left" | "ctrl+b":
                self.before, self.after = before.removesuffix(last), last + after
            case "right" | "ctrl+f":
                self.before, self.after = before + first, after.removeprefix(first)
            case "home" | "ctrl+a":
                self.before, self.after = "", self.text
            case "end" | "ctrl+e":
                self.before, self.after = self.text, ""
            case "backspace":
                self.before = before[:-1]
            case "delete" | "ctrl+d":
                self.after = after.removeprefix(first)
            case "ctrl+w":
                self.before = before[: before.rstrip().rfind(" ") + 1]
            case "ctrl+u":
                self.before = ""
            case "ctrl+k":
                self.after = ""
            case _:
                self._insert(typed_by(event) if isinstance(event, events.Key) else event.text)

    def _insert(self, typed: str) -> None:
        room = LONGEST_REMARK - len(self.text)
        self.before += typed[:room]
        if len(typed) > room:
            raise Refusal(f"A line of chat holds {LONGEST_REMARK} characters.")

"""What is typed at a table: a bet, a count or a line of chat."""

from collections.abc import Container

from textual import events

from app.errors import Refusal
from app.game.money import DOLLAR, parse_dollars
from app.house import LONGEST_REMARK, Bet
from app.text import with_plain_digits
from app.toolkit.terminal.line_editor import LineEditor
from app.ui.widgets.prompt_row import CLEAR_KEY

_LONGEST = 14
_CUT = ".."
"""Ends a text that was too long, so that its beginning cannot pass for a number."""

_CHIPS = (DOLLAR, 5 * DOLLAR, *(n * 10**power * DOLLAR for power in range(6) for n in (10, 25, 50)))
_SCROLL = {"up": 1, "pageup": 2, "down": -1, "pagedown": -2}


class NumberEntry(LineEditor):
    """A number that is being typed. The caret stays at its end, since the arrows step a bet.

    It keeps every character, so that "5o" is refused as a whole and is not taken for 5.
    """

    def __init__(self) -> None:
        super().__init__(_LONGEST + 1)

    @property
    def is_begun(self) -> bool:
        return bool(self.text) and not self.is_selected

    def take(self, event: events.Key | events.Paste, commands: Container[str] = ()) -> bool:
        """Returns whether the key or paste was for the number.

        The keys in `commands` are left to the screen, but only until typing has begun.
        """
        if isinstance(event, events.Paste):
            # Any paste is taken, so that the Enter after it cannot bet something else.
            self.set_text(event.text.strip() or self.text)
        elif event.key == "backspace":
            self.set_text(self.text.removesuffix(_CUT))
            self.backspace()
        elif event.key in ("delete", "ctrl+u", CLEAR_KEY):
            self.clear()
        elif not (event.character and event.is_printable):
            return False
        elif self.is_begun or not (event.key in commands or event.character.isspace()):
            self.insert(event.character)
        else:
            return False
        self._tidy()
        return True

    def _tidy(self) -> None:
        text = with_plain_digits(self.text)
        self.set_text(text if len(text) <= _LONGEST else text[:_LONGEST] + _CUT)


class BetEntry(NumberEntry):
    """A bet that is being typed, stepped or put together from chips."""

    def cents(self, bet: Bet) -> int:
        self.is_selected = True  # if this bet is refused, the next digit starts a new one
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
        now = self.so_far(bet) or bet.usual
        chips = [chip for chip in _CHIPS if chip < bet.highest] + [bet.highest]
        higher, lower = [c for c in chips if c > now], [c for c in chips if c < now]
        self.set((higher or chips[-1:])[0] if by > 0 else (lower or chips[:1])[-1])

    def set(self, cents: int) -> None:
        self.set_text(str(cents // DOLLAR), selected=True)


class ChatLine(LineEditor):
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

"""What is typed at a table: a bet, a count or a line of chat."""

from collections.abc import Container

from textual import events

from app.errors import Refusal
from app.game.money import DOLLAR, parse_dollars
from app.house import LONGEST_REMARK, Bet
from app.text import with_plain_digits
from app.ui.widgets.line import EditedLine
from app.ui.widgets.prompt_row import CLEAR_KEY

_LONGEST = 14
_CUT = ".."
"""Ends a text that was too long, so that its beginning cannot pass for a number."""

_CHIPS = (DOLLAR, 5 * DOLLAR, *(n * 10**power * DOLLAR for power in range(6) for n in (10, 25, 50)))
_SCROLL = {"up": 1, "pageup": 2, "down": -1, "pagedown": -2}


class Typed:
    """A number that is being typed.

    It keeps every character, so that "5o" is refused as a whole and is not taken for 5.
    """

    def __init__(self) -> None:
        self.text = ""
        self.replaceable = False
        """The next character begins anew, as the text was filled in or has been refused."""

    @property
    def is_begun(self) -> bool:
        return bool(self.text) and not self.replaceable

    def take(self, event: events.Key | events.Paste, commands: Container[str] = ()) -> bool:
        """Returns whether the key or paste was for the number.

        The keys in `commands` are left to the screen, but only until typing has begun.
        """
        if isinstance(event, events.Paste):
            # Any paste is taken, so that the Enter after it cannot bet something else.
            self._put(event.text.strip() or self.text)
        elif event.key == "backspace":
            self._put(self.text.removesuffix(_CUT)[:-1])
        elif event.key in ("delete", "ctrl+u", CLEAR_KEY):
            self._put("")
        elif not (event.character and event.is_printable):
            return False
        elif self.is_begun:
            self._put(self.text + event.character)
        elif event.key in commands or event.character.isspace():
            return False
        else:
            self._put(event.character)
        return True

    def _put(self, text: str) -> None:
        text = with_plain_digits(text)
        self.text = text if len(text) <= _LONGEST else text[:_LONGEST] + _CUT
        self.replaceable = False


class BetEntry(Typed):
    """A bet that is being typed, stepped or put together from chips."""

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
        now = self.so_far(bet) or bet.usual
        chips = [chip for chip in _CHIPS if chip < bet.highest] + [bet.highest]
        higher, lower = [c for c in chips if c > now], [c for c in chips if c < now]
        self.set((higher or chips[-1:])[0] if by > 0 else (lower or chips[:1])[-1])

    def set(self, cents: int) -> None:
        self.text = str(cents // DOLLAR)
        self.replaceable = True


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

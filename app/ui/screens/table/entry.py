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
"""This ends a text that was too long, so that its beginning cannot pass for a number."""

_ROUND_DOLLARS = [base * 10**zeros for zeros in range(6) for base in (10, 25, 50)]
_STEPS = [amount * DOLLAR for amount in (1, 5, *_ROUND_DOLLARS)]
"""The bets that the arrows step through: $1, $5, $10, $25, $50, $100, $250 and so on."""
_LINES_BACK = {"up": 1, "pageup": 2, "down": -1, "pagedown": -2}
"""The number of lines by which each key scrolls the chat back."""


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
        elif event.character and self._is_text(event, commands):
            self.insert(event.character)
        else:
            return False
        self._tidy()
        return True

    def _is_text(self, event: events.Key, commands: Container[str]) -> bool:
        """Returns whether the key is text. Neither a command nor a space can begin a number."""
        if not event.is_printable:
            return False
        is_space = (event.character or "").isspace()
        return self.is_begun or (event.key not in commands and not is_space)

    def _tidy(self) -> None:
        text = with_plain_digits(self.text)
        self.set_text(text if len(text) <= _LONGEST else text[:_LONGEST] + _CUT)


class BetEntry(NumberEntry):
    """A bet that is being typed, stepped or put together from chips."""

    def cents(self, bet: Bet) -> int:
        """Returns the bet to place: the amount typed, or the usual bet if nothing is typed."""
        self.is_selected = True  # If this bet is refused, the next digit starts a new one.
        return parse_dollars(self.text) if self.text else bet.usual

    def so_far(self, bet: Bet) -> int:
        """Returns the amount typed, up to the highest bet. Text that is no amount gives 0."""
        try:
            return min(parse_dollars(self.text), bet.highest)
        except Refusal:
            return 0

    def add(self, bet: Bet, chip: int) -> None:
        self.set(min(chip + self.so_far(bet), bet.highest))

    def step(self, bet: Bet, by: int) -> None:
        """Steps to the next round bet, up if `by` is positive and otherwise down."""
        current = self.so_far(bet) or bet.usual
        steps = [step for step in _STEPS if step < bet.highest] + [bet.highest]
        if by > 0:
            self.set(min((step for step in steps if step > current), default=steps[-1]))
        else:
            self.set(max((step for step in steps if step < current), default=steps[0]))

    def set(self, cents: int) -> None:
        self.set_text(str(cents // DOLLAR), selected=True)


class ChatLine(LineEditor):
    """The remark that is being typed at a shared table, and how far the chat is scrolled."""

    def __init__(self) -> None:
        super().__init__(LONGEST_REMARK, f"A line of chat holds {LONGEST_REMARK} characters.")
        self.is_open = False
        self.lead = ""
        """The / that opened the line. It goes in front of the first remark that is sent."""
        self.back = 0
        """How many lines the reader has scrolled back."""

    def clear(self) -> None:
        super().clear()
        self.back = 0
        self.lead = ""

    def scroll(self, key: str, *, has_earlier: bool) -> bool:
        """Returns whether the key was for scrolling. Arrows scroll only while the line is open."""
        if key in ("pageup", "pagedown") or (key in _LINES_BACK and self.is_open):
            self.scroll_by(_LINES_BACK[key], has_earlier=has_earlier)
            return True
        if not self.is_open:
            self.back = 0
        return False

    def scroll_by(self, lines_back: int, *, has_earlier: bool) -> None:
        if lines_back < 0 or has_earlier:
            self.back = max(0, self.back + lines_back)

"""What the toolkit's screens share: two bars, a notice, and a life of load, enter and present."""

import asyncio
from collections.abc import Iterable, Iterator
from contextvars import Context
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.actions import parse as parse_action
from textual.binding import Binding
from textual.geometry import Offset, Region, Size
from textual.screen import Screen

from app.errors import Refusal
from app.toolkit.drawing import AnyInk, Ink, Look, Regions, Span, bars_and_body, pad_width
from app.toolkit.terminal.clicks import Target
from app.toolkit.terminal.keyboard import ALT_SECONDS
from app.toolkit.terminal.painter import Painter
from app.toolkit.widgets.bars import Hint, KeyBar, KeyHints, Title, TitleBar, buttons_for
from app.toolkit.widgets.buttons import ButtonRow, Pad, flowed, in_one_row

if TYPE_CHECKING:
    from app.toolkit.app import ToolkitApp

ARROW_KEYS = ("up", "down", "left", "right")
_ROWS_OF_BOTH_BARS = 3


class ToolkitScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    """A screen with a title bar and a key bar. Subclass `DrawnScreen` or `WidgetScreen`.

    The app calls three methods, in this order:

    1. `load` fetches what the screen shows. It runs before the screen opens, so that a refusal
       leaves the caller where they were. It runs again on each return to the screen.
    2. `entered` runs once the screen is on top.
    3. `present` sets the widgets' reactive values, at the end of every turn.
    """

    BINDINGS = [
        Binding("question_mark,f1", "app.help", show=False, priority=True),
        Binding("escape", "escape", show=False),
    ]
    HELP = ""
    """The screen's help, in the form that `prose` reads."""
    HINTS: ClassVar[tuple[Hint, ...]] = ()
    """Hints for the keys that a widget answers. The key bar shows them before the bindings."""
    MOVE_KEYS: ClassVar[tuple[str, ...]] = ()
    """The keys that cannot be taken back. A hasty second click presses none of them."""
    ADDING_KEYS: ClassVar[tuple[str, ...]] = ARROW_KEYS
    """The keys whose quick clicks are meant to count one by one."""
    WANTS_MOUSE = True
    """False lets the caller select text, which a terminal that reports the mouse does not."""
    ESCAPE_LABEL = "Back"
    ESCAPE_SECONDS = ALT_SECONDS
    """How long a lone ESC waits for the rest of a sequence before it counts as the Esc key."""
    OPENING_MS = 0
    """About how much CPU the host spends on opening the screen."""

    if TYPE_CHECKING:

        @property
        def app(self) -> ToolkitApp: ...  # type: ignore[override]

    def __init__(self) -> None:
        super().__init__()
        self.title_bar = TitleBar(name="title")
        self.key_bar = KeyBar(name="keys")
        self.is_ready = False
        """The screen has been loaded."""
        self.notice = ""
        self.notice_is_bad = False
        self._redraw_timer: asyncio.TimerHandle | None = None

    async def load(self) -> None:
        """Fetches what the screen shows."""

    async def entered(self) -> None:
        """Runs when the screen has come to the top, loaded and mounted."""

    def present(self) -> None:
        """Sets the widgets' reactive values. An override calls this one too."""
        self.present_title()
        notification = self.app.notification
        if self.app.by_touch:
            pad = self.buttons(pad_width(self.app.size))
            self.key_bar.content = KeyHints((), (), notification, pad)
        else:
            self.key_bar.content = KeyHints(tuple(self.hints()), self.usual_hints(), notification)

    def present_title(self) -> None:
        self.title_bar.content = self.heading()._replace(minutes=self.app.stream.minutes_left())

    def bars_and_body(self, window: Size) -> tuple[Regions, Region]:
        keys = self.key_bar.content
        if keys is None or not keys.pad:
            return bars_and_body(window)
        return bars_and_body(window, keys.pad_rows(pad_width(window)))

    @property
    def room(self) -> Size:
        """Returns the size of a window whose body is as large as this screen's.

        That is the window's own size, unless a pad of buttons takes more room than a key bar.
        """
        if not self.app.by_touch:
            return self.app.size
        _, body = self.bars_and_body(self.app.size)
        return Size(body.width, body.height + _ROWS_OF_BOTH_BARS)

    async def prepare(self) -> None:
        """Makes the screen ready to be opened."""
        await self.reload()

    async def reload(self) -> None:
        await self.load()
        self.is_ready = True

    def help_text(self) -> str:
        return self.HELP

    def heading(self) -> Title:
        return Title(self.title or "")

    def hints(self) -> Iterator[Hint]:
        """Yields a hint for each of the screen's own keys that would do something now."""
        yield from self.HINTS
        for binding in self.offered():
            if binding.show:
                key = binding.key.partition(",")[0]
                yield Hint(binding.key_display or key.capitalize(), binding.description, key)

    def usual_hints(self) -> tuple[Hint, ...]:
        """Returns the hints for the right-hand end of the key bar."""
        return Hint("?", "Help", "f1"), Hint("Esc", self.ESCAPE_LABEL, "escape")

    def buttons(self, width: int) -> Pad:
        """Returns the buttons for a caller who plays by touch. They are made from the hints."""
        return *flowed(buttons_for(self.hints()), width), self.usual_buttons(width)

    def usual_buttons(self, width: int) -> ButtonRow:
        """Returns the pad's last row, which has the help and the way out."""
        return in_one_row(buttons_for(self.usual_hints()), width)

    def offered(self) -> Iterable[Binding]:
        """Yields those of the screen's bindings that `check_action` allows now."""
        for binding in self.BINDINGS:
            if isinstance(binding, Binding):
                _, action, parameters = parse_action(binding.action)
                if self.check_action(action, parameters):
                    yield binding

    async def answer(self, event: events.Event) -> None:
        """Answers a key, a paste or a click."""
        raise NotImplementedError

    def paint(self, painter: Painter, look: Look) -> None:
        raise NotImplementedError

    def panel_target_at(self, place: Offset) -> Target:
        """Returns what the panel at that place has made clickable there."""
        raise NotImplementedError

    def target_at(self, place: Offset) -> Target:
        """Returns what a click on that place would do now."""
        target = self.panel_target_at(place)
        return target._replace(
            is_a_move=target.keys in self.MOVE_KEYS, adds_up=target.keys in self.ADDING_KEYS
        )

    def say(self, notice: str, *, bad: bool = False) -> None:
        """Shows a notice in the body of the screen, until the next key."""
        self.notice = notice
        self.notice_is_bad = bad

    def notices(self, ink: AnyInk = Ink.GOOD) -> tuple[Span, ...]:
        """Returns the notice, if there is one. It is in the given ink unless it is bad."""
        if not self.notice:
            return ()
        return ((self.notice, Ink.BAD if self.notice_is_bad else ink),)

    async def refused(self, refusal: Refusal) -> None:
        self.say(str(refusal), bad=True)

    def redraw_in(self, seconds: float | None) -> None:
        """Asks for a turn after some time, in place of any earlier request. None asks for none."""
        if self._redraw_timer:
            self._redraw_timer.cancel()
        self._redraw_timer = None
        if seconds:
            # A cancelled timer may keep its context, and so the app. This one gets an empty one.
            self._redraw_timer = asyncio.get_running_loop().call_later(
                seconds, self.app.request_redraw, context=Context()
            )

    def on_unmount(self) -> None:
        self.redraw_in(None)

    async def open(self, screen: "ToolkitScreen", *, replacing: int = 0) -> None:
        """Opens another screen, in place of the top `replacing` screens."""
        await self.app.navigation.open(screen, replacing=replacing)

    async def back(self, notice: str = "", *, steps: int = 1, bad: bool = False) -> None:
        """Goes back by some screens, and shows the notice there."""
        await self.app.navigation.close(steps, notice, bad=bad)

    @property
    def above_home(self) -> int:
        """Counts the screens that lie above the first one, which is home."""
        return len(self.app.screen_stack) - 1

    async def home(self, complaint: str = "") -> None:
        await self.back(complaint, steps=self.above_home, bad=True)

    async def action_escape(self) -> None:
        await self.back()

"""What every screen has: its bars, its help, a notice, and the ways to other screens."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import ExitStack
from contextvars import Context
from functools import partial
from typing import ClassVar, TypeAlias

from textual import events, getters
from textual.actions import parse as parse_action
from textual.binding import Binding
from textual.geometry import Offset
from textual.screen import Screen
from textual.widgets import Input

from app.errors import Refusal
from app.house import NotSysop, Session, Topic
from app.terminal.clicks import Target
from app.terminal.keyboard import ALT_SECONDS
from app.terminal.painter import Painter
from app.terminal.running import RunnableApp
from app.ui.drawing import Ink, Look, Span
from app.ui.widgets.bars import Footer, Hint, KeyBar, Title, TitleBar

Theme: TypeAlias = tuple[str, tuple[tuple[str, str], ...]]
"""Its name, and the colours that differ from it."""


_SLOW_SECONDS = 0.15
"""Between one screen's hearing such news and the next's. It is what idle callers cost."""


class GameApp(RunnableApp):
    """What the screens need of their app."""

    session: Session
    look: Look
    strained: Callable[[bool], bool]
    """Whether the host is too busy. It is told whether the asker wants a costly extra."""
    alert_text = ""

    def ignore_keys_until_a_pause(self) -> None:
        """For when the screen changes under someone who is typing."""
        raise NotImplementedError


class GameScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    BINDINGS = [
        Binding("question_mark,f1", "app.help", show=False, priority=True),
        Binding("escape", "escape", show=False),
    ]
    HELP = ""
    """In the form that `prose` reads."""
    HINTS: ClassVar[tuple[Hint, ...]] = ()
    """For the footer, before the bindings: keys that a widget answers."""
    FOLLOWS: ClassVar[tuple[Topic, ...]] = ()
    """While the screen is on top, news of these calls `follow`."""
    FOLLOWS_SLOWLY: ClassVar[tuple[Topic, ...]] = ()
    """The same, for news that never stops in a full house."""
    MOVE_KEYS: ClassVar[tuple[str, ...]] = ()
    """The keys that stake, draw or answer. A hasty second click presses none of them."""
    WANTS_MOUSE = True
    """A terminal that reports the mouse does not let it select text."""
    ESCAPE_LABEL = "Back"
    ESCAPE_SECONDS = ALT_SECONDS
    OPENING_MS = 0
    """About what it costs the host."""

    app = getters.app(GameApp)

    where = ""
    """What others are told that the caller is doing."""
    is_ready = False
    """It has been loaded."""

    def __init__(self) -> None:
        super().__init__()
        self.session = self.app.session
        self.title_bar, self.key_bar = TitleBar("title"), KeyBar("keys")
        self.notice, self.notice_is_bad = "", False
        self._subscriptions = ExitStack()
        self._countdown: asyncio.TimerHandle | None = None

    async def load(self) -> None:
        """Fetch what the screen shows: before it opens, and on each return to it."""

    async def follow(self) -> None:
        """Take in someone else's change. By itself it only brings a redraw."""

    def present(self) -> None:
        """Set the widgets' reactive values. Called after every turn."""
        self.title_bar.content = self.heading()._replace(minutes=self.app.stream.minutes_left())
        self.key_bar.content = Footer(tuple(self.hints()), self.usual_hints(), self.app.alert_text)

    @property
    def theme(self) -> Theme | None:
        """Colours in place of the usual ones, for this screen and those opened from it."""
        return None

    def help_text(self) -> str:
        return self.HELP

    def heading(self) -> Title:
        return Title(self.title or "", self.session.me.handle)

    def hints(self) -> Iterator[Hint]:
        """Only the keys that would do something now."""
        yield from self.HINTS
        for binding in self.offered():
            if binding.show:
                key = binding.key.partition(",")[0]
                yield Hint(binding.key_display or key.capitalize(), binding.description, key)

    def usual_hints(self) -> tuple[Hint, ...]:
        return Hint("?", "Help", "f1"), Hint("Esc", self.ESCAPE_LABEL, "escape")

    def offered(self) -> Iterable[Binding]:
        bindings = (each for each in self.BINDINGS if isinstance(each, Binding))
        return (each for each in bindings if self.check_action(*parse_action(each.action)[1:]))

    async def answer(self, event: events.Event) -> None:
        raise NotImplementedError

    def paint(self, painter: Painter, look: Look) -> None:
        raise NotImplementedError

    def target_at(self, offset: Offset) -> Target:
        raise NotImplementedError

    def say(self, notice: str, *, bad: bool = False) -> None:
        """Shown until the next key."""
        self.notice, self.notice_is_bad = notice, bad

    def notices(self, ink: Ink = Ink.GOOD) -> tuple[Span, ...]:
        """The notice, if there is one: in that ink, unless it is bad."""
        return ((self.notice, Ink.BAD if self.notice_is_bad else ink),) if self.notice else ()

    async def refused(self, refusal: Refusal) -> None:
        if isinstance(refusal, NotSysop) and self is not self.app.screen_stack[0]:
            if isinstance(self.focused, Input):
                self.app.ignore_keys_until_a_pause()
            await self.home(str(refusal))
        else:
            self.say(str(refusal), bad=True)

    def start_listening(self) -> None:
        def take_turn() -> Awaitable[None] | None:
            return self.follow() if self.is_ready and self.app.screen is self else None

        on_news = partial(self.app.later, take_turn)
        for topic in self.FOLLOWS:
            self._subscriptions.callback(self.session.subscribe(topic, on_news))
        for topic in self.FOLLOWS_SLOWLY:
            self._subscriptions.callback(self.session.subscribe(topic, on_news, _SLOW_SECONDS))

    def on_unmount(self) -> None:
        self._subscriptions.close()
        self.redraw_in(None)

    def redraw_in(self, seconds: float | None) -> None:
        """For a screen that shows a time."""
        if self._countdown:
            self._countdown.cancel()
        self._countdown = None
        if seconds:  # in a context of its own, since a cancelled timer may keep that, and the app
            loop = asyncio.get_running_loop()
            self._countdown = loop.call_later(seconds, self.app.request_redraw, context=Context())

    async def reload(self) -> None:
        await self.load()
        self.is_ready = True

    async def entered(self) -> None:
        """It has come to the top, loaded and mounted."""

    async def open(self, screen: "GameScreen", *, replacing: int = 0) -> None:
        """Put a screen on top, in place of so many. A refusal leaves the stack as it was."""
        app = self.app
        app.charge(screen.OPENING_MS)
        screen.start_listening()  # first, or a change while it loads would go unheard
        try:
            await screen.reload()
        except BaseException:
            screen._subscriptions.close()
            raise
        with app.holding_frames():
            for _ in range(replacing):
                await app.pop_screen()
            await app.push_screen(screen)
            await screen.entered()

    async def back(self, notice: str = "", *, steps: int = 1, bad: bool = False) -> None:
        app = self.app
        if steps >= len(app.screen_stack):
            app.hang_up()
            return
        below = app.screen_stack[-1 - steps]
        assert isinstance(below, GameScreen)
        with app.holding_frames():
            for _ in range(steps):
                await app.pop_screen()
            below.say(notice, bad=bad)
            try:
                await below.reload()
            finally:
                await below.entered()

    @property
    def above_home(self) -> int:
        return len(self.app.screen_stack) - 1

    async def home(self, complaint: str = "") -> None:
        await self.back(complaint, steps=self.above_home, bad=True)

    async def action_escape(self) -> None:
        await self.back()

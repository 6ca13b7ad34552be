"""What the game's screens add to the toolkit's: the caller's session, and news from the house.

A new screen subclasses one of these two:

- `WidgetGameScreen` is made of Textual's own widgets. It is the usual choice.
- `DrawnGameScreen` takes the fast path. It suits a screen that every call passes through.
"""

from collections.abc import Awaitable
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from textual.widgets import Input

from app.errors import Refusal
from app.house import NotSysop, Topic
from app.toolkit.screens.base import ToolkitScreen
from app.toolkit.screens.drawn_screen import DrawnScreen
from app.toolkit.screens.widget_screen import WidgetScreen
from app.toolkit.widgets.bars import Title

if TYPE_CHECKING:
    from app.ui.app import BlackjackApp

Theme: TypeAlias = tuple[str, tuple[tuple[str, str], ...]]
"""A theme's name, and the colours that differ from that theme."""

_SLOW_SECONDS = 0.15
"""Screens hear of a slow topic one at a time, this far apart, so idle callers cost little."""


class GameScreen(ToolkitScreen):
    """A screen that knows the caller's session, and hears what changes in the house."""

    FOLLOWS: ClassVar[tuple[Topic, ...]] = ()
    """While the screen is on top, news of any of these topics calls `follow`."""
    FOLLOWS_SLOWLY: ClassVar[tuple[Topic, ...]] = ()
    """These topics call `follow` too, but at a pace: in a full house their news never stops."""

    where = ""
    """What other callers are told that this caller is doing."""
    bookmark = ""
    """The place that a tab comes back to if it reconnects from here. See `ui/bookmarks.py`."""

    if TYPE_CHECKING:

        @property
        def app(self) -> BlackjackApp: ...  # type: ignore[override]

    def __init__(self) -> None:
        super().__init__()
        self.session = self.app.session
        self._subscriptions = ExitStack()

    async def follow(self) -> None:
        """Takes in someone else's change. If this is not overridden, the screen is only redrawn."""

    @property
    def theme(self) -> Theme | None:
        """Returns colours in place of the usual ones, for this screen and those opened from it."""
        return None

    def for_keys_or_touch(self, for_keys: str, for_touch: str) -> str:
        """Returns whichever wording suits the way that the caller is playing."""
        return for_touch if self.app.by_touch else for_keys

    def heading(self) -> Title:
        return Title(self.title or "", self.session.me.handle)

    async def prepare(self) -> None:
        self.start_listening()  # first, or a change while the screen loads would go unheard
        try:
            await super().prepare()
        except BaseException:
            self._subscriptions.close()
            raise

    def start_listening(self) -> None:
        on_news = partial(self.app.later, self._follow_if_on_top)
        for topic in self.FOLLOWS:
            self._subscriptions.callback(self.session.subscribe(topic, on_news))
        for topic in self.FOLLOWS_SLOWLY:
            self._subscriptions.callback(self.session.subscribe(topic, on_news, _SLOW_SECONDS))

    def on_unmount(self) -> None:
        self._subscriptions.close()

    async def refused(self, refusal: Refusal) -> None:
        """Shows the refusal. A caller who is no longer a sysop is sent back to the menu."""
        is_home = self is self.app.screen_stack[0]
        if isinstance(refusal, NotSysop) and not is_home:
            if isinstance(self.focused, Input):
                self.app.ignore_keys_until_a_pause()
            await self.home(str(refusal))
        else:
            await super().refused(refusal)

    def _follow_if_on_top(self) -> Awaitable[None] | None:
        if self.is_ready and self.app.screen is self:
            return self.follow()
        return None


class DrawnGameScreen(DrawnScreen, GameScreen):
    """A screen of the game that is made of panels, and takes the fast path."""


class WidgetGameScreen(WidgetScreen, GameScreen):
    """A screen of the game that is made of Textual's own widgets."""

    async def follow(self) -> None:
        await self.reload()
        self.fill()

    async def show_change(self, notice: str = "") -> None:
        """Shows the result of a change that the caller has just made."""
        await self.follow()
        self.say(notice)

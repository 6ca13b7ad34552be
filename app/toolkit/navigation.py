"""Opens and closes screens, so that the toolkit's screens and ordinary ones can share one stack."""

from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.screen import Screen

from app.errors import NotInACall
from app.toolkit.screens.base import ToolkitScreen

if TYPE_CHECKING:
    from app.toolkit.app import ToolkitApp


class Navigation:
    """Sees that a toolkit screen is loaded and entered each time that it comes to the top."""

    def __init__(self, app: "ToolkitApp") -> None:
        self._app = app
        self.entered_screen: Screen[Any] | None = None
        """The last screen that was entered. Textual's own methods may since have replaced it."""

    async def open(self, screen: ToolkitScreen, *, replacing: int = 0) -> None:
        """Loads a screen and puts it on top, in place of the top `replacing` screens.

        If loading is refused, the screens stay as they were.
        """
        self._app.turns.charge(screen.OPENING_MS)
        await screen.prepare()
        with self._app.frames.held():
            await self._pop(replacing)
            await App.push_screen(self._app, screen)
            self.entered_screen = screen
            await screen.entered()

    async def close(self, count: int, notice: str = "", *, bad: bool = False) -> None:
        """Closes the top screens, and shows the notice on the one below. With none, hangs up."""
        if count >= len(self._app.screen_stack):
            self._app.hang_up()
            return
        with self._app.frames.held():
            await self._pop(count)
            if self._app.top is not None:
                self._app.top.say(notice, bad=bad)
            elif notice:
                self._app.notify(notice)
            await self.enter_top_screen()

    async def enter_top_screen(self) -> None:
        self.entered_screen = self._app.screen
        screen = self._app.top
        if screen is not None:
            try:
                await screen.reload()
            finally:
                await screen.entered()

    async def _pop(self, count: int) -> None:
        for _ in range(count):
            if self._app.top is not None:
                await App.pop_screen(self._app)
            else:
                # The caller may be typing into this ordinary screen, and something may be waiting
                # for its result. That result is None, as it is when Textual dismisses a screen.
                self._app.ignore_keys_until_a_pause()
                await self._app.screen.dismiss()


def check_is_ordinary(screen: Screen[Any] | str) -> None:
    """Refuses to let Textual show one of the toolkit's screens, which it would not load."""
    if isinstance(screen, ToolkitScreen):
        raise NotInACall(
            f"{type(screen).__name__} must load before it is shown. Open it with "
            "`await self.open(screen)`, or with `await self.app.navigation.open(screen)`."
        )

"""A page of the course, which teaches a step or sums up a set, and then leads on."""

from collections.abc import Callable, Iterator

from textual.binding import Binding

from app.toolkit.drawing import Line, prose
from app.toolkit.widgets.bars import Hint, Title
from app.ui.screens.base import GameScreen
from app.ui.screens.reading import ReadingScreen
from app.ui.widgets.sheet import banner
from app.wording.course import Page


class PageScreen(ReadingScreen):
    """Shows a page. Enter puts the next screen in its place, so Esc always leaves the step."""

    BINDINGS = [*ReadingScreen.BINDINGS, Binding("enter", "go_on", show=False)]
    MOVE_KEYS = ("enter",)
    HELP = f"Enter :: Go on.\n{ReadingScreen.HELP}"

    def __init__(self, page: Page, following: Callable[[], GameScreen], progress: str = "") -> None:
        super().__init__()
        self.title = page.title
        self._page = page
        self._following = following
        self._progress = progress

    def heading(self) -> Title:
        return super().heading()._replace(progress=self._progress)

    def hints(self) -> Iterator[Hint]:
        yield Hint("Enter", self._page.going_on, "enter")
        yield from super().hints()

    def lines(self, width: int) -> list[Line]:
        page = self._page
        result = banner(page.result, width, ahead=page.is_a_pass) if page.result else []
        return [*result, *prose(page.text, width)]

    async def action_go_on(self) -> None:
        self.app.guard.check_not_repeated()
        await self.open(self._following(), replacing=1)

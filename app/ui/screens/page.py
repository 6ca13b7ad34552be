"""What every screen has, and the screens that only show text."""

from functools import partial
from typing import TYPE_CHECKING

from app.errors import Refusal
from app.game.tables import Table
from app.ui.canvas import Canvas, Line, paragraph, wrap
from app.ui.keys import Action, Key, Press, perform
from app.ui.layout import Arrangement
from app.ui.stage import Stage
from app.ui.theme.inks import Ink
from app.ui.widgets.bars import Title
from app.ui.widgets.sheet import Drawing

if TYPE_CHECKING:
    from app.ui.session import Session


class Page:
    title = ""
    help = ""
    """Paragraphs, with a blank line between."""
    escape_label = "Back"
    theme: tuple[str, tuple[tuple[str, str], ...]] | None = None
    """Colours in place of the house's, for this screen and those opened from it."""
    seated_at: Table | None = None

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.notice, self.notice_ink = "", Ink.GOOD

    async def load(self) -> None:
        """Fetch what the screen shows. Called on opening it and on coming back to it."""

    async def house_changed(self) -> None:
        await self.load()

    def close(self) -> None:
        """Stop whatever is running."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        """Only those that are legal now."""
        return []

    def standard_keys(self) -> list[Key]:
        return [
            Key("? f1", self.show_help, "?", "Help"),
            Key("escape", self.escape, "Esc", self.escape_label),
        ]

    @property
    def arrangement(self) -> Arrangement:
        return Arrangement.SHEET

    def heading(self) -> Title:
        return Title(self.title, self.session.handle)

    def present(self, stage: Stage) -> None:
        stage.sheet.content = Drawing(self.draw)

    async def press(self, key: Press) -> None:
        for offered in (*self.keys(), *self.standard_keys()):
            if offered.action and key.name in offered.names.split():
                await perform(offered.action)
                return

    async def escape(self) -> None:
        await self.session.back()

    async def show_help(self) -> None:
        await self.session.open(HelpPage(self))

    def opens(self, page: "Page") -> Action:
        return partial(self.session.open, page)

    def say(self, notice: str, ink: Ink = Ink.GOOD) -> None:
        self.notice, self.notice_ink = notice, ink

    def refused(self, refusal: Refusal) -> None:
        self.say(str(refusal), Ink.BAD)

    def notice_lines(self, width: int) -> list[Line]:
        return paragraph(self.notice, width, self.notice_ink) if self.notice else []


class ReadingPage(Page):
    """Lines of text, which scroll if they must."""

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._top = 0
        self._rows = self._last_top = 0

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        return [
            Key("up", partial(self._scroll, -1)),
            Key("down", partial(self._scroll, 1)),
            Key("pageup", partial(self._scroll, -self._rows)),
            Key("pagedown space", partial(self._scroll, self._rows)),
            Key("home", partial(self._scroll, -self._top)),
            Key("end", partial(self._scroll, self._last_top)),
        ]

    def draw(self, canvas: Canvas) -> None:
        lines = self.lines(canvas.width)
        if self.notice:
            lines = [*self.notice_lines(canvas.width), [], *lines]
        self._rows = canvas.height - (len(lines) > canvas.height)
        self._last_top = max(0, len(lines) - self._rows)
        self._top = min(self._top, self._last_top)
        canvas.put_lines(0, 0, lines[self._top : self._top + self._rows])
        if self._last_top:
            way = "↓ or Space for more" if self._top < self._last_top else "↑ to go back"
            canvas.put(0, self._rows, f" {way} ".center(canvas.width, "─"), Ink.MUTED)

    def _scroll(self, rows: int) -> None:
        self._top = max(0, self._top + rows)


class HelpPage(ReadingPage):
    title = "Help"

    def __init__(self, about: Page) -> None:
        super().__init__(about.session)
        self._about = about

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("? f1 enter q", self.escape)]

    def standard_keys(self) -> list[Key]:
        return super().standard_keys()[1:]

    def lines(self, width: int) -> list[Line]:
        return [
            *prose(f"# {self._about.title}\n{self._about.help}", width),
            [],
            *prose("Ctrl+C :: Hang up, from anywhere. An open game is kept.", width),
        ]


def prose(text: str, width: int) -> list[Line]:
    """Our own text only. A line is a paragraph, a "# heading" or a "key :: meaning"."""
    lines: list[Line] = []
    for part in text.strip().split("\n"):
        if part.startswith("# "):
            lines += paragraph(part[2:], width, Ink.ACCENT)
        elif " :: " in part:
            key, meaning = part.split(" :: ")
            lines += hanging(key, meaning, width, 11, Ink.STRONG)
        else:
            lines += paragraph(part, width)
    return lines


def hanging(term: str, text: str, width: int, indent: int, ink: Ink = Ink.MUTED) -> list[Line]:
    """A term, with its text wrapped beside it."""
    return [
        [((term if row == 0 else "").ljust(indent), ink), (line, Ink.TEXT)]
        for row, line in enumerate(wrap(text, width - indent))
    ]


class ConfirmPage(ReadingPage):
    title = "Are you sure?"
    help = "Y goes ahead. N or Esc changes nothing."

    def __init__(self, session: "Session", question: str, action: Action) -> None:
        super().__init__(session)
        self._question, self._action = question, action

    def keys(self) -> list[Key]:
        return [Key("y", self._agree, "Y", "Yes"), Key("n", self.escape, "N", "No")]

    def lines(self, width: int) -> list[Line]:
        return [[], *paragraph(self._question, width, Ink.ACCENT), [], *prose(self.help, width)]

    async def _agree(self) -> None:
        await self.session.back()
        await perform(self._action)

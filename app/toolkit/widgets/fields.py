"""Textual's own widgets, set up for a shared host and for any terminal."""

from collections.abc import Iterable, Sequence

from rich.color import Color
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text
from textual.actions import SkipAction
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.scrollbar import ScrollBar, ScrollBarRender
from textual.widget import Widget
from textual.widgets import Button, DataTable, Input, Label, Static, Switch

from app.text import printable


class Words(Static):
    """Never read as markup, so users' text stays text."""

    def __init__(self, text: str = "", *, id: str | None = None, classes: str = "") -> None:
        super().__init__(printable(text), markup=False, id=id, classes=classes)
        if not text:  # not `display = True`, which would override the stylesheet
            self.display = False

    def show(self, text: str) -> None:
        if printable(text) != self.content:
            self.update(printable(text))
            self.display = bool(text)


class Form(Widget):
    """Rows, each a widget or a label with its field. The arrows are left to move between them."""

    def __init__(self, *rows: tuple[str, Widget] | Widget, roomy: bool = False) -> None:
        width = 2 + max((len(row[0]) for row in rows if isinstance(row, tuple)), default=0)
        super().__init__(
            *(
                Horizontal(Label(row[0].ljust(width)), row[1]) if isinstance(row, tuple) else row
                for row in rows
            ),
            classes="roomy" * roomy,
        )

    def put_under_focus(self, note: Widget) -> None:
        focused = self.screen.focused
        for row in self.children:
            if focused and row in focused.ancestors_with_self:
                self.move_child(note, after=row)
                note.call_after_refresh(note.scroll_visible)
                return


class Field(Input):
    def __init__(
        self,
        name: str,
        value: str = "",
        hint: str = "",
        *,
        longest: int = 200,
        secret: bool = False,
    ) -> None:
        super().__init__(value, name=name, password=secret, max_length=longest, compact=True)
        self.tooltip = hint or None
        self.cursor_blink = False  # it would keep an idle host busy


class Toggle(Switch):
    """Says its state in a word, since a slider cannot be read without colour."""

    BINDINGS = [Binding("left,right", "toggle_switch")]

    def __init__(self, name: str, value: bool, hint: str = "") -> None:
        super().__init__(value, name=name, animate=False)
        self.tooltip = hint or None

    def render(self) -> Content:
        return Content("‹ on › " if self.value else "‹ off ›")

    def get_content_width(self, *_sizes: object) -> int:
        return len("‹ off ›")

    def show(self, value: bool) -> None:
        with self.prevent(Switch.Changed):
            self.value = value


class Choice(Button):
    """A line that runs an action of its screen."""

    def __init__(self, label: str, action: str, hint: str = "") -> None:
        super().__init__(Content(printable(label)), name=action, compact=True)
        self.tooltip = hint or None
        self.active_effect_duration = 0


class Rows(DataTable[Text]):
    """Its cells are never read as markup, and the arrows lead out of it at the top."""

    def __init__(self, *columns: str, hint: str = "") -> None:
        """A column whose name starts with ">" is set to the right."""
        super().__init__(cursor_type="row")
        self.tooltip = hint or None
        self._columns = columns

    def fill(self, rows: Iterable[Sequence[str]], marked: int | None = None) -> None:
        """The mark stays on its row, unless told."""
        cursor = self.cursor_row if marked is None else marked
        self.clear(columns=True).add_columns(*self._cells([c.lstrip(">") for c in self._columns]))
        self.add_rows(map(self._cells, rows))
        self.show_header = self.row_count > 0
        self.move_cursor(row=min(cursor, self.row_count - 1))

    def action_cursor_up(self) -> None:
        if self.cursor_row <= 0:
            raise SkipAction
        super().action_cursor_up()

    def _cells(self, row: Sequence[str]) -> list[Text]:
        return [
            Text(printable(cell), justify="right" if column.startswith(">") else None)
            for column, cell in zip(self._columns, row, strict=True)
        ]


class _WholeCells(ScrollBarRender):
    """Textual's bar is all colour and eighths of a cell, which not every terminal has."""

    @classmethod
    def render_bar(
        cls,
        size: int = 25,
        virtual_size: float = 50,
        window_size: float = 20,
        position: float = 0,
        thickness: int = 1,
        vertical: bool = True,
        back_color: Color | None = None,
        bar_color: Color | None = None,
    ) -> Segments:
        length = max(1, int(size * window_size / max(virtual_size, 1)))
        top = round((size - length) * position / max(virtual_size - window_size, 1))
        bar, track = Segment("█", Style(color=bar_color)), Segment("│", Style(color=back_color))
        return Segments(
            [bar if top <= y < top + length else track for y in range(size)], new_lines=True
        )


ScrollBar.renderer = _WholeCells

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
from app.toolkit.terminal.page import SECRET_PURPOSES, Purpose

_GAP_AFTER_LABEL = 2


class Words(Static):
    """Text that is never read as markup, so users' text stays text. It is hidden while empty."""

    def __init__(self, text: str = "", *, id: str | None = None, classes: str = "") -> None:
        super().__init__(printable(text), markup=False, id=id, classes=classes)
        if not text:  # `display` is not set to True here, as that would override the stylesheet.
            self.display = False

    def show(self, text: str) -> None:
        if printable(text) != self.content:
            self.update(printable(text))
            self.display = bool(text)


class Form(Widget):
    """A column of rows, each a widget or a label with its field.

    Unlike Textual's scrolling containers, a form leaves the arrows free to move between its rows.
    """

    def __init__(self, *rows: tuple[str, Widget] | Widget, roomy: bool = False) -> None:
        labels = [row[0] for row in rows if isinstance(row, tuple)]
        label_width = max(map(len, labels), default=0) + _GAP_AFTER_LABEL
        children: list[Widget] = []
        for row in rows:
            if isinstance(row, tuple):
                label, field = row
                children.append(Horizontal(Label(label.ljust(label_width)), field))
            else:
                children.append(row)
        super().__init__(*children, classes="roomy" if roomy else "")

    def put_under_focus(self, note: Widget) -> None:
        """Moves a note to just below the row that has the focus, and scrolls the note into view."""
        focused = self.screen.focused
        for row in self.children:
            if focused and row in focused.ancestors_with_self:
                self.move_child(note, after=row)
                note.call_after_refresh(note.scroll_visible)
                return


class Field(Input):
    """A box for one line of text, whose hint is kept as its tooltip."""

    def __init__(
        self,
        name: str,
        value: str = "",
        hint: str = "",
        *,
        longest: int = 200,
        purpose: Purpose = "text",
    ) -> None:
        is_secret = purpose in SECRET_PURPOSES
        super().__init__(value, name=name, password=is_secret, max_length=longest, compact=True)
        self.purpose = purpose
        self.tooltip = hint or None
        self.cursor_blink = False  # A blinking cursor would keep an idle host busy.


class Toggle(Switch):
    """A switch that says its state in a word, since a slider cannot be read without colour."""

    BINDINGS = [Binding("left,right", "toggle_switch")]

    def __init__(self, name: str, value: bool, hint: str = "") -> None:
        super().__init__(value, name=name, animate=False)
        self.tooltip = hint or None

    def render(self) -> Content:
        return Content("‹ on › " if self.value else "‹ off ›")

    def get_content_width(self, *_sizes: object) -> int:
        return len("‹ off ›")

    def show(self, value: bool) -> None:
        """Sets the value without posting `Switch.Changed`."""
        with self.prevent(Switch.Changed):
            self.value = value


class Choice(Button):
    """A button, one line high, that runs an action of its screen."""

    def __init__(self, label: str, action: str, hint: str = "") -> None:
        super().__init__(Content(printable(label)), name=action, compact=True)
        self.tooltip = hint or None
        self.active_effect_duration = 0


class Rows(DataTable[Text]):
    """A table whose cells are never read as markup. The up arrow leads out of it at the top."""

    def __init__(self, *columns: str, hint: str = "") -> None:
        """Makes an empty table. A column whose name starts with ">" is aligned to the right."""
        super().__init__(cursor_type="row")
        self.tooltip = hint or None
        self._columns = columns

    def fill(self, rows: Iterable[Sequence[str]], marked: int | None = None) -> None:
        """Replaces the rows. The cursor goes to the row `marked`, or else stays where it is."""
        cursor = self.cursor_row if marked is None else marked
        headings = [column.lstrip(">") for column in self._columns]
        self.clear(columns=True)
        self.add_columns(*self._cells(headings))
        self.add_rows(map(self._cells, rows))
        self.show_header = self.row_count > 0
        self.styles.max_height = self.row_count + 1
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
    """A scroll bar that is drawn in whole cells.

    Textual's own bar is all colour and eighths of a cell, which not every terminal has.
    """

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
        bar = Segment("█", Style(color=bar_color))
        track = Segment("│", Style(color=back_color))
        return Segments(
            [bar if top <= y < top + length else track for y in range(size)], new_lines=True
        )


ScrollBar.renderer = _WholeCells

"""Screens that are a list of rows: menus, forms and settings."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from app.errors import Refusal
from app.terminal.cells import cells
from app.ui.canvas import Canvas, Line, paragraph
from app.ui.editor import Editor
from app.ui.keys import Action, Key, Press, perform
from app.ui.screens.page import Page
from app.ui.theme.inks import Ink

if TYPE_CHECKING:
    from app.ui.session import Session

_WIDEST_FIELD = 46


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    value: str = ""
    hint: str = ""
    choose: Action | None = None
    """For Enter. Without one, Enter steps the value or moves down."""
    step: Callable[[int], Awaitable[None] | None] | None = None
    """For Left and Right."""
    editor: Editor | None = None
    hotkey: str = ""
    field: str = ""
    """The name by which a refusal points at this row."""


class RowsPage(Page):
    choose_label = "Choose"

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.cursor = 0
        self.editing: tuple[Editor, Callable[[str], Awaitable[None]]] | None = None

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def intro(self, width: int) -> list[Line]:
        return []

    async def typed(self) -> None:
        """The text in an editor has changed."""

    def edit(self, text: str, save: Callable[[str], Awaitable[None]]) -> None:
        """Turn the current row's value into a field, until Enter saves or Esc cancels."""
        self.editing = (Editor(text, longest=200), save)

    def keys(self) -> list[Key]:
        if self.editing:
            return [Key("enter", self._save, "Enter", "Save")]
        rows = self.rows()
        row = self._current(rows)
        keys = [
            Key("up shift+tab", partial(self._move, -1), "↑↓", "Move"),
            Key("down tab", partial(self._move, 1)),
            Key("pageup", partial(self._jump, -10)),
            Key("pagedown", partial(self._jump, 10)),
            *(Key(r.hotkey, partial(self._choose, at)) for at, r in enumerate(rows) if r.hotkey),
        ]
        if row.step:
            keys.append(Key("left", partial(row.step, -1), "←→", "Change"))
            keys.append(Key("right space", partial(row.step, 1)))
        label = self.choose_label if row.choose else "Next" if row.editor else ""
        return [*keys, Key("enter", partial(self._choose, self.cursor), label and "Enter", label)]

    def standard_keys(self) -> list[Key]:
        help_key, escape = super().standard_keys()
        if (editor := self._editor()) and "?" not in editor.refuses:
            help_key = help_key._replace(cap="F1")
        return [help_key, escape._replace(label="Cancel") if self.editing else escape]

    async def press(self, key: Press) -> None:
        if (editor := self._editor()) and editor.press(key):
            await self.typed()
        elif self.editing and key.name == "escape":
            self.editing = None
            await self.typed()
        else:
            await super().press(key)

    def refused(self, refusal: Refusal) -> None:
        super().refused(refusal)
        for index, row in enumerate(self.rows()):
            if row.field and row.field == refusal.field:
                self.cursor = index

    def draw(self, canvas: Canvas) -> None:
        top = canvas.put_lines(0, 0, self.intro(canvas.width))
        self.draw_rows(canvas, top, canvas.width)

    def draw_rows(self, canvas: Canvas, top: int, width: int) -> None:
        """A notice goes right under its row, and the row's hint at the foot."""
        rows = self.rows()
        current = self._current(rows)
        under = [[("  ", Ink.TEXT), *line] for line in self.notice_lines(width - 2)]
        hint = paragraph(current.hint, canvas.width, Ink.MUTED) if current.hint else []
        room = max(1, canvas.height - top - len(under) - len(hint))
        first = max(0, min(self.cursor - room // 2, len(rows) - room))
        column = 4 + max(
            (len(cells(row.label)) for row in rows if row.value or row.editor), default=0
        )
        lines: list[Line] = []
        for index, row in enumerate(rows[first : first + room], first):
            lines.append(self._line(row, index == self.cursor, min(column, width - 12), width))
            if index == self.cursor and under:
                lines += under
            elif row.editor and 2 * len(rows) <= room:  # fields that touch would look like one
                lines.append([])
        canvas.put_lines(0, top, lines)
        if first:
            canvas.put(0, top, "↑", Ink.MUTED)
        if first + room < len(rows):
            canvas.put(0, top + len(lines) - 1, "↓", Ink.MUTED)
        canvas.put_lines(0, max(top + len(lines), canvas.height - len(hint)), hint)

    def _line(self, row: Row, selected: bool, column: int, width: int) -> Line:
        editor = self._editor() if selected else row.editor
        label = ("▸ " if selected else "  ") + row.label
        label += " " * max(1, column - len(cells(label)))
        room = width - len(cells(label))
        if editor:
            field = editor.line(min(room, _WIDEST_FIELD), focused=selected)
            return [(label, Ink.ACCENT if selected else Ink.TEXT), *field]
        value = f"‹ {row.value} ›" if selected and row.step else row.value
        if len(cells(value)) > room:
            value = value[: max(0, room - 2)] + ".."
        if selected:
            return [(label + value + " " * (room - len(cells(value))), Ink.SELECTED)]
        before, bracket, after = label.partition(f"[{row.hotkey.upper()}]")
        return [(before, Ink.TEXT), (bracket, Ink.ACCENT), (after, Ink.TEXT), (value, Ink.MUTED)]

    def _current(self, rows: list[Row]) -> Row:
        self.cursor = min(self.cursor, len(rows) - 1)
        return rows[self.cursor]

    def _editor(self) -> Editor | None:
        return self.editing[0] if self.editing else self._current(self.rows()).editor

    def _move(self, rows: int) -> None:
        self.cursor = (self.cursor + rows) % len(self.rows())

    def _jump(self, rows: int) -> None:
        self.cursor = max(0, self.cursor + rows)

    async def _choose(self, index: int) -> None:
        self.cursor = index
        row = self.rows()[index]
        if row.choose:
            await perform(row.choose)
        elif row.step:
            await perform(partial(row.step, 1))
        elif row.editor:
            self._move(1)

    async def _save(self) -> None:
        assert self.editing is not None
        editor, save = self.editing
        editor.suggested = editor.cursor == len(editor.text) > 0  # if refused, typing starts over
        await save(editor.text)
        self.editing = None


def stepped(choices: list[str], current: str, by: int) -> str:
    return choices[(choices.index(current) + by) % len(choices)]

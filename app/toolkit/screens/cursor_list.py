"""A list with a cursor, for drawn screens. A screen of widgets uses Textual's `OptionList`."""

from collections.abc import Sequence

from textual import events

_CLICK = "mark-"
"""With a row's name after it, this names the key that a click on the row presses."""
_STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
_SIDEWAYS_STEPS = {"left": -1, "right": 1}


class CursorList:
    """Keeps a cursor on one row of a list whose rows may come and go. Rows are known by name.

    The screen draws the rows, and does something with `marked` when Enter is pressed.
    """

    def __init__(self, rows: Sequence[str] = (), *, sideways: bool = False) -> None:
        """With `sideways`, Left and Right move the cursor too."""
        self.rows = rows
        """The names of the rows. The screen sets this whenever they may have changed."""
        self._steps = _STEPS | _SIDEWAYS_STEPS if sideways else _STEPS
        self.picked: str | None = None
        """The row that the caller last moved to, if they have moved."""
        self.suggested: str | None = None
        """Where the cursor rests until the caller moves it. Otherwise it is on the first row."""

    @property
    def marked(self) -> str:
        """Returns the name of the row that the cursor is on."""
        for name in (self.picked, self.suggested):
            if name is not None and name in self.rows:
                return name
        return self.rows[0]

    def answer(self, event: events.Event) -> bool:
        """Moves the cursor for an arrow, a Tab, a click or the wheel. Returns whether it did."""
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            step = 1 if isinstance(event, events.MouseScrollDown) else -1
            place = self.rows.index(self.marked) + step
            self.picked = self.rows[max(0, min(place, len(self.rows) - 1))]
            return True
        if not isinstance(event, events.Key):
            return False
        if event.key.startswith(_CLICK):
            self.picked = event.key.removeprefix(_CLICK)
            return True
        if event.key in self._steps:
            place = self.rows.index(self.marked) + self._steps[event.key]
            self.picked = self.rows[place % len(self.rows)]
            return True
        return False


def keys_to_mark(name: str) -> str:
    """Returns the keys for a click that only moves the cursor to a row."""
    return f"{_CLICK}{name}"


def keys_to_choose(name: str) -> str:
    """Returns the keys for a click that moves the cursor to a row, and then presses Enter."""
    return f"{keys_to_mark(name)} enter"


def with_cursor(label: str, *, marked: bool) -> str:
    """Returns a row's label, after the cursor or after a space as wide."""
    return f"▸ {label}" if marked else f"  {label}"

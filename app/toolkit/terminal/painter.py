"""Remembers what a caller's screen shows, and sends only the cells that change.

The painter keeps two pictures of the window: the *wanted* rows, which `put` draws on, and the
*shown* rows, which the terminal has. A row is two strings of one length: its characters, and an ink
for each. A *frame* is the bytes that turn the shown picture into the wanted picture.
`Painter.frame` takes five steps.

1. It finds the rows that differ. After most keys, only a few do.
2. It sends a row whole if the row has a wide or rare character, since terminals disagree about how
   far such a character moves the cursor.
3. In the other rows it finds the *runs*: stretches of changed cells in one ink. `changes.py` does
   that for all the cells at once.
4. It groups the runs by colour, since a jump of the cursor takes fewer bytes than most changes of
   colour. For each run it writes a jump, a change of pen (see `pens.py`) and the text. It tracks
   the terminal's cursor and pen, and so leaves out any jump or change that is not needed.
5. It places the caret, and encodes the frame in characters that the terminal has.

This runs after every key of every caller, so time any change to it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Protocol, TypeAlias

from rich.style import Style

from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.cells import RUN, Patch, spelled_out
from app.toolkit.terminal.changes import Cells, changed_runs, is_irregular
from app.toolkit.terminal.pens import (
    PLAIN,
    UNKNOWN_INK,
    Pen,
    Pens,
    change_pen,
    change_pen_for_spaces,
)

ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1007l"
"""Asks for the alternate screen, no cursor, no wrapping, bracketed paste and no wheel as arrows."""
LEAVE = b"\x1b[0m\x1b[2J\x1b[H\x1b[?1007h\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
"""Undoes `ENTER`. It clears the screen first, for terminals that have no alternate screen."""
MOUSE_ON = b"\x1b[?1000h\x1b[?1006h"
MOUSE_OFF = b"\x1b[?1006l\x1b[?1000l"

_CLEAR = "\x1b[0m\x1b[2J"
_SHOW_CURSOR = "\x1b[?25h"
_HIDE_CURSOR = "\x1b[?25l"
_NOWHERE = (-1, -1)
"""Stands for the cursor's place while that is unknown, so that the next run starts with a jump."""
_LONGEST_CHEAP_COLOUR = len("31;91")
"""The longest code of any of the sixteen colours. The codes of all other colours are longer."""
_CP437_SUITS = str.maketrans("♥♦♣♠", "\x03\x04\x05\x06")
"""CP437's codes for these symbols, which Python's codec lacks as it takes them for controls."""

_Run: TypeAlias = tuple[Pen, int, int, str]
"""Neighbouring cells in one pen: the pen, the row, the first column and the text."""
_ByColour: TypeAlias = dict[str, list[_Run]]
"""The runs on one ground, by their colours."""


class Appearance(Protocol):
    """How inks and glyphs appear on one kind of terminal."""

    @property
    def terminal(self) -> Terminal: ...

    @property
    def styles(self) -> Mapping[str, Style]: ...

    def spell(self, text: str) -> str: ...

    def __hash__(self) -> int: ...


class Painter:
    """One caller's screen, both as it should look and as their terminal shows it."""

    def __init__(self, width: int, height: int) -> None:
        self.caret: tuple[int, int] | None = None
        """The column and row at which to show the cursor, which is where an input method draws."""
        self._shown_caret: tuple[int, int] | None = None
        self._look: Appearance | None = None
        self.resize(width, height)

    def resize(self, width: int, height: int) -> None:
        """Starts afresh with a blank window of this size."""
        self.size = (width, height)
        self.cover(UNKNOWN_INK)
        self.is_covered = False
        """Whether a screen has been drawn since the last resize."""
        self.forget()

    def cover(self, ink: str) -> None:
        """Fills the wanted picture with spaces in one ink."""
        self._wanted = self._blank_rows(ink)
        self.is_covered = True

    def forget(self) -> None:
        """Forgets what the screen shows, so that the next frame clears it and sends every cell."""
        self._shown = self._blank_rows(UNKNOWN_INK)
        self._pen = PLAIN
        self._cursor = _NOWHERE
        self._out = [_CLEAR]
        """The pieces of the next frame."""

    def put(self, patches: Iterable[Patch]) -> None:
        """Draws on the wanted picture. Nothing is sent until the next `frame`."""
        width, height = self.size
        for x, y, text, inks in patches:
            end = x + len(text)
            if end <= width and y < height:  # A patch that does not fit was drawn before a resize.
                old_text, old_inks = self._wanted[y]
                self._wanted[y] = (
                    old_text[:x] + text + old_text[end:],
                    old_inks[:x] + inks + old_inks[end:],
                )

    def frame(self, look: Appearance) -> bytes:
        """Returns the bytes that bring the screen up to date with all that has been put."""
        if look is not self._look:
            self._look = look
            self.forget()
        if self._wanted == self._shown and self.caret == self._shown_caret and not self._out:
            return b""
        pens = _pens_of(look)
        regular_rows, irregular_rows = self._changed_rows()
        for y in irregular_rows:
            self._write_whole_row(y, pens)
        self._write_by_colour(self._runs_in(regular_rows, pens))
        self._place_caret()
        self._shown = self._wanted.copy()
        frame = "".join(self._out)
        self._out = []
        return _encoded(frame, look, has_irregular_rows=bool(irregular_rows))

    def _blank_rows(self, ink: str) -> list[Cells]:
        width, height = self.size
        return [(" " * width, ink * width)] * height

    def _changed_rows(self) -> tuple[list[int], list[int]]:
        """Returns the numbers of the rows that differ: the regular rows, and the irregular rows."""
        regular = []
        irregular = []
        for y, wanted in enumerate(self._wanted):
            shown = self._shown[y]
            if wanted == shown:
                continue
            if is_irregular(wanted[0] + shown[0]):
                irregular.append(y)
            else:
                regular.append(y)
        return regular, irregular

    def _write_whole_row(self, y: int, pens: Pens) -> None:
        """Writes an irregular row. Terminals disagree on widths, so each run is placed anew."""
        text, inks = self._wanted[y]
        for run in RUN.finditer(inks):
            start, end = run.span()
            self._write([(pens[inks[start]], y, start, text[start:end])])
            self._cursor = _NOWHERE

    def _runs_in(self, rows: list[int], pens: Pens) -> list[_Run]:
        """Returns the runs of changed cells in these rows, which are all compared in one go."""
        wanted = _joined([self._wanted[y] for y in rows])
        shown = _joined([self._shown[y] for y in rows])
        text, inks = wanted
        row_length = self.size[0] + 1  # A newline follows each row.
        return [
            (pens[inks[start]], rows[start // row_length], start % row_length, text[start:end])
            for start, end in changed_runs(wanted, shown)
        ]

    def _write_by_colour(self, runs: list[_Run]) -> None:
        """Writes the runs grouped by ground and then by colour, in an order that needs few codes.

        A jump costs less than a change of colour, unless the colour is one of the sixteen. So runs
        in those sixteen share one group, and keep their order.
        """
        groups: defaultdict[str, _ByColour] = defaultdict(dict)
        latest_group: dict[str, list[_Run]] = {}
        for run in runs:
            pen, _, _, text = run
            ground = pen.ground
            # Spaces show no colour, so they join the group of the last run on the same ground.
            if ground not in latest_group or not text.isspace():
                colour = pen.colour
                if len(colour) <= _LONGEST_CHEAP_COLOUR:
                    colour = ""
                latest_group[ground] = groups[ground].setdefault(colour, [])
            latest_group[ground].append(run)
        while groups:
            by_colour = groups.pop(_nearest_ground(self._pen, groups))
            for colour in _in_order(by_colour, first=self._pen.colour, later=groups.values()):
                self._write(by_colour[colour])

    def _write(self, runs: Iterable[_Run]) -> None:
        """Adds the runs to the frame, each after the jump and the change of pen that it needs."""
        write = self._out.append
        pen = self._pen
        column, row = self._cursor
        for wanted_pen, y, x, text in runs:
            if row != y or column > x:
                write(f"\x1b[{y + 1};{x + 1}H")  # This jumps to a row and a column.
            elif column < x:
                write(f"\x1b[{x - column}C" if x - column > 1 else "\x1b[C")  # This moves right.
            if wanted_pen is not pen:
                if text.isspace():
                    code, pen = change_pen_for_spaces(pen, wanted_pen)
                else:
                    code = change_pen(pen, wanted_pen)
                    pen = wanted_pen
                write(code)
            write(text)
            column = x + len(text)
            row = y
        self._pen = pen
        self._cursor = (column, row)

    def _place_caret(self) -> None:
        if self.caret:
            x, y = self.caret
            self._out.append(f"\x1b[{y + 1};{x + 1}H")
            self._cursor = self.caret
        if bool(self.caret) != bool(self._shown_caret):
            self._out.append(_SHOW_CURSOR if self.caret else _HIDE_CURSOR)
        self._shown_caret = self.caret


@lru_cache(maxsize=128)
def _pens_of(look: Appearance) -> Pens:
    return Pens(look.styles)


def _joined(rows: list[Cells]) -> Cells:
    """Joins rows with newlines. No ink is a newline, so no run goes on from one row to the next."""
    return "\n".join([text for text, _ in rows]), "\n".join([inks for _, inks in rows])


def _nearest_ground(pen: Pen, groups: Mapping[str, _ByColour]) -> str:
    """Returns the pen's own ground, or else a ground that needs the pen's colour, or else any."""
    if pen.ground in groups:
        return pen.ground
    for ground, by_colour in groups.items():
        if pen.colour in by_colour:
            return ground
    return next(iter(groups))


def _in_order(colours: _ByColour, first: str, later: Iterable[_ByColour]) -> Iterable[str]:
    """Orders one ground's colours. Any that a later ground needs go last, to be carried over."""
    if len(colours) == 1:
        return colours
    needed_later: set[str] = set().union(*later)
    return sorted(colours, key=lambda colour: (colour != first, colour in needed_later))


def _encoded(frame: str, look: Appearance, *, has_irregular_rows: bool) -> bytes:
    """Returns a frame as bytes, in characters that the terminal has."""
    frame = look.spell(frame)
    if has_irregular_rows:
        frame = spelled_out(frame)
    if look.terminal.charset == "cp437":
        frame = frame.translate(_CP437_SUITS)
    return frame.encode(look.terminal.encoding, "replace")

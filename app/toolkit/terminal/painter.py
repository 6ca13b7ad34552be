"""Remembers what a caller's screen shows, and sends only the cells that change."""

import re
from codecs import utf_16_le_encode
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from rich.style import Style

from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.cells import RUN, SECOND_HALF, Patch, spelled_out

# Alternate screen, no cursor, no wrapping, bracketed paste, and a wheel that sends no arrow keys.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1007l"
# Cleared first, for terminals that have no alternate screen.
LEAVE = b"\x1b[0m\x1b[2J\x1b[H\x1b[?1007h\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
MOUSE_ON, MOUSE_OFF = b"\x1b[?1000h\x1b[?1006h", b"\x1b[?1006l\x1b[?1000l"

_CLEAR = "\x1b[0m\x1b[2J"
_UNKNOWN = "\1"  # an ink that nothing is drawn in
_CP437_SUITS = str.maketrans("♥♦♣♠", "\x03\x04\x05\x06")  # Python's codec takes these as controls
# In `_marks`: changed cells in one ink, with gaps so short that writing is cheaper than a jump.
_CHANGED_RUN = re.compile(rb"[\x80\xc0]\x80*+(?:\0{1,4}+\x80++)*+")


class Appearance(Protocol):
    """How inks and glyphs appear on one kind of terminal."""

    @property
    def terminal(self) -> Terminal: ...

    @property
    def styles(self) -> Mapping[str, Style]: ...

    def spell(self, text: str) -> str: ...

    def __hash__(self) -> int: ...


class Pen(NamedTuple):
    colour: str = "39"
    ground: str = "49"
    bold: bool = False
    marks: str = ""
    """Underline and reverse, which show even on a space."""


_PLAIN = Pen()
_Group = TypeVar("_Group")
_Run: TypeAlias = tuple[Pen, int, int, str]
"""Cells in one pen, with their row and column."""


class Painter:
    def __init__(self, width: int, height: int) -> None:
        self.caret: tuple[int, int] | None = None
        """Where the terminal's cursor is shown, which is where an input method draws."""
        self._shown_caret: tuple[int, int] | None = None
        self._look: Appearance | None = None
        self.resize(width, height)

    def resize(self, width: int, height: int) -> None:
        self.size = (width, height)
        self.cover(_UNKNOWN)
        self.is_covered = False
        """Whether a screen has been drawn since."""
        self.forget()

    def cover(self, ink: str) -> None:
        width, height = self.size
        self._wanted, self.is_covered = [(" " * width, ink * width)] * height, True

    def forget(self) -> None:
        """Forgets what the screen shows, so that the next frame sends all of it."""
        width, height = self.size
        self._shown = [(" " * width, _UNKNOWN * width)] * height
        self._pen, self._cursor = _PLAIN, (-1, -1)
        self._out = [_CLEAR]

    def put(self, patches: Iterable[Patch]) -> None:
        width, height = self.size
        for x, y, text, inks in patches:
            end = x + len(text)
            if end <= width and y < height:  # or else it was drawn before a resize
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
        pens, wanted, shown = _pens_of(look), self._wanted, self._shown
        rows = [y for y, row in enumerate(wanted) if row != shown[y]]
        if whole := [y for y in rows if _is_irregular(wanted[y][0] + shown[y][0])]:
            rows = [y for y in rows if y not in whole]
            # Terminals differ on such characters' widths, so each run is placed anew.
            for y in whole:
                for run in RUN.finditer(wanted[y][1]):
                    self._write([(pens[run[1]], y, run.start(), wanted[y][0][slice(*run.span())])])
                    self._cursor = (-1, -1)
        text, inks = now = _joined([wanted[y] for y in rows])
        stride = self.size[0] + 1
        changes = _CHANGED_RUN.finditer(_marks(now, _joined([shown[y] for y in rows])))
        runs = [
            (pens[inks[start]], rows[start // stride], start % stride, text[start:end])
            for start, end in map(re.Match.span, changes)
        ]
        self._write_by_colour(runs)
        self._place_caret()
        self._shown = self._wanted.copy()
        frame, self._out = look.spell("".join(self._out)), []
        frame = spelled_out(frame) if whole else frame
        if look.terminal.charset == "cp437":
            frame = frame.translate(_CP437_SUITS)
        return frame.encode(look.terminal.encoding, "replace")

    def _place_caret(self) -> None:
        if self.caret:
            self._out.append(f"\x1b[{self.caret[1] + 1};{self.caret[0] + 1}H")
            self._cursor = self.caret
        if bool(self.caret) != bool(self._shown_caret):
            self._out.append("\x1b[?25h" if self.caret else "\x1b[?25l")
        self._shown_caret = self.caret

    def _write_by_colour(self, runs: list[_Run]) -> None:
        """A jump costs less than a change of colour, unless that is one of the sixteen."""
        grounds: defaultdict[str, dict[str, list[_Run]]] = defaultdict(dict)
        latest: dict[str, list[_Run]] = {}
        for run in runs:
            colour, ground, _, _ = run[0]
            if ground not in latest or not run[3].isspace():  # spaces go with their neighbours
                latest[ground] = grounds[ground].setdefault(colour if len(colour) > 5 else "", [])
            latest[ground].append(run)
        for colours in _starting_with(self._pen.ground, grounds):
            for alike in _starting_with(self._pen.colour, colours):
                self._write(alike)

    def _write(self, runs: Iterable[_Run]) -> None:
        write, pen, (column, row) = self._out.append, self._pen, self._cursor
        for wanted, y, x, text in runs:
            if row != y or column > x:
                write(f"\x1b[{y + 1};{x + 1}H")
            elif column < x:
                write(f"\x1b[{x - column}C" if x - column > 1 else "\x1b[C")
            if wanted is not pen:
                codes, pen = (
                    _change_for_spaces(pen, wanted)
                    if text.isspace()
                    else (_change(pen, wanted), wanted)
                )
                write(codes)
            write(text)
            column, row = x + len(text), y
        self._pen, self._cursor = pen, (column, row)


def _starting_with(key: str, groups: dict[str, _Group]) -> list[_Group]:
    return [groups.pop(key), *groups.values()] if key in groups else list(groups.values())


@lru_cache(maxsize=4096)
def _change_for_spaces(old: Pen, new: Pen) -> tuple[str, Pen]:
    if old.marks == new.marks == "":
        new = old._replace(ground=new.ground)
    return _change(old, new), new


def _is_irregular(text: str) -> bool:
    """Whether a row has wide or rare characters, and so must be sent whole."""
    return SECOND_HALF in text or len(utf_16_le_encode(text)[0]) > 2 * len(text)


def _joined(rows: list[tuple[str, str]]) -> tuple[str, str]:
    return "\n".join([text for text, _ in rows]), "\n".join([inks for _, inks in rows])


def _marks(now: tuple[str, str], before: tuple[str, str]) -> bytes:
    """Returns a byte for each cell: 0x80 if it has changed, plus 0x40 if an ink starts there.

    Each string becomes one integer with 16 bits to a cell, so that all are compared in C.
    """
    text, inks, old_text, old_inks = [
        int.from_bytes(utf_16_le_encode(each)[0], "little") for each in (*now, *before)
    ]
    cells = len(now[0])
    low, top = _bits_of_each_cell(cells)
    changed, starts = [
        ((bits & low) + low | bits) & top
        for bits in (text ^ old_text | inks ^ old_inks, inks ^ inks << 16)
    ]
    return (changed | starts >> 1).to_bytes(2 * cells, "little")[1::2]


@lru_cache(maxsize=64)
def _bits_of_each_cell(cells: int) -> tuple[int, int]:
    """Returns masks of each cell's low 15 bits and top bit. Adding the first carries to the top."""
    ones = int.from_bytes(b"\1\0" * cells, "little")
    return ones * 0x7FFF, ones * 0x8000


class _Pens(dict[str, Pen]):
    def __init__(self, look: Appearance) -> None:
        super().__init__({_UNKNOWN: _PLAIN})
        self._styles = look.styles

    def __missing__(self, ink: str) -> Pen:
        pen = self[ink] = _pen_for(self._styles[ink])
        return pen


_pens_of = lru_cache(maxsize=128)(_Pens)


@lru_cache(maxsize=1024)
def _pen_for(style: Style) -> Pen:
    """Makes a pen from a style's own colours: the codes that Rich caches on a style are shared."""
    colour = ";".join(style.color.get_ansi_codes()) if style.color else "39"
    if len(colour) == 2 and colour.startswith("9"):  # old terminals brighten 3x with bold instead
        colour = f"3{colour[1]};{colour}"
    ground = ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else "49"
    marks = ";".join(
        code for code, is_on in (("4", style.underline), ("7", style.reverse)) if is_on
    )
    return Pen(colour, ground, bool(style.bold), marks)


@lru_cache(maxsize=4096)
def _change(old: Pen, new: Pen) -> str:
    codes = []
    # Old terminals can turn an attribute off, or return to a default colour, only by resetting.
    dropped = old.bold > new.bold or old.marks not in ("", new.marks)
    if dropped or new.colour == "39" != old.colour or new.ground == "49" != old.ground:
        codes, old = ["0"], _PLAIN
    if new.bold > old.bold:  # first, and the colour again: SyncTERM's bold discards the colour
        codes, old = [*codes, "1"], old._replace(bold=True, colour="39")
    codes += [str(now) for was, now in zip(old, new, strict=True) if now != was]
    return f"\x1b[{';'.join(codes)}m" if codes else ""

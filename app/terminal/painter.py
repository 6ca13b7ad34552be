"""Remembers what a caller's screen shows, and sends only the cells that change.

A row is two strings of equal length: its characters, and a one-character name for each cell's pen.
Comparing and splitting them then happens in C.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from operator import ne
from typing import NamedTuple

from rich.style import Style
from textual.strip import Strip

from app.terminal.cells import RUN, SECOND_HALF, Patch, cells
from app.ui.theme.look import Look

# Alternate screen, no cursor, no wrapping, bracketed paste. Never the mouse: a dropped line would
# leave it reporting into the caller's shell.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
# Cleared first, for terminals that have no alternate screen.
LEAVE = b"\x1b[0m\x1b[2J\x1b[H\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"

_CLEAR = "\x1b[0m\x1b[2J"
_CP437_SUITS = str.maketrans("♥♦♣♠", "\x03\x04\x05\x06")  # Python's codec takes these as controls
# Changed cells, with gaps so short that writing them again is cheaper than a jump.
_STRETCH = re.compile(rb"\x01(?:\x00{0,4}\x01)*")


class Pen(NamedTuple):
    colour: str = "39"
    ground: str = "49"
    bold: bool = False
    marks: str = ""
    """Underline and reverse, which show even on a space."""


_PLAIN = Pen()


class Painter:
    def __init__(self, width: int, height: int) -> None:
        self._charset = "utf-8"
        self._names: dict[Pen, str] = {}
        self._pens: dict[str, Pen] = {}
        self._look: Look | None = None
        self._pen_of_ink: dict[int, str] = {}
        self.forget(width, height)

    def forget(self, width: int, height: int) -> None:
        """After a resize nothing is known of the screen."""
        self._width, self._height = width, height
        self._rows = [(" " * width, self._name(_PLAIN) * width)] * height
        self._pen, self._cursor = _PLAIN, (-1, -1)
        self._out = [_CLEAR]

    def paint_strips(self, strips: Iterable[tuple[int, int, Strip]], charset: str) -> bytes:
        """A frame from Textual's compositor."""
        if charset != self._charset:
            self._charset = charset
            self.forget(self._width, self._height)
        for x, y, strip in strips:
            parts = [(cells(text), self._name(_pen_for(style))) for text, style, _ in strip]
            pens = "".join([name * len(text) for text, name in parts])
            self._put(x, y, "".join([text for text, _ in parts]), pens)
        return self._frame()

    def paint_patches(self, patches: Iterable[Patch], look: Look) -> bytes:
        """Rows straight from our own widgets."""
        if look is not self._look:
            self._look = look
            self._pen_of_ink = {ord(i): self._name(_pen_for(s)) for i, s in look.styles.items()}
        for x, y, text, inks in patches:
            self._put(x, y, look.spell(text), inks.translate(self._pen_of_ink))
        return self._frame()

    def _name(self, pen: Pen) -> str:
        if pen not in self._names:
            name = self._names[pen] = chr(ord("0") + len(self._names))
            self._pens[name] = pen
        return self._names[pen]

    def _frame(self) -> bytes:
        frame, self._out = "".join(self._out).replace(SECOND_HALF, ""), []
        if self._charset == "cp437":
            frame = frame.translate(_CP437_SUITS)
        return frame.encode(self._charset, "replace")

    def _put(self, x: int, y: int, text: str, pens: str) -> None:
        end = x + len(text)
        if end > self._width or y >= self._height:
            return  # drawn for the window before a resize; the next frame will fit
        row_text, row_pens = self._rows[y]
        old_text, old_pens = row_text[x:end], row_pens[x:end]
        if text == old_text and pens == old_pens:
            return
        self._rows[y] = (row_text[:x] + text + row_text[end:], row_pens[:x] + pens + row_pens[end:])
        if SECOND_HALF in text or SECOND_HALF in old_text:  # wide ones cannot be patched by halves
            self._write(x, y, text, pens)
            self._cursor = (-1, -1)
            return
        changed = int.from_bytes(map(ne, text, old_text)) | int.from_bytes(map(ne, pens, old_pens))
        for stretch in _STRETCH.finditer(changed.to_bytes(len(text))):
            start, stop = stretch.span()
            self._write(x + start, y, text[start:stop], pens[start:stop])

    def _write(self, x: int, y: int, text: str, pens: str) -> None:
        out, pen = self._out, self._pen
        column, row = self._cursor
        if row != y or column > x:
            out.append(f"\x1b[{y + 1};{x + 1}H")
        elif column < x:
            out.append(f"\x1b[{x - column}C")
        for run in RUN.finditer(pens):
            wanted, part = self._pens[run[1]], text[run.start() : run.end()]
            same_when_blank = wanted.ground == pen.ground and wanted.marks == pen.marks == ""
            if wanted is not pen and not (same_when_blank and part.isspace()):
                out.append(_change(pen, wanted))
                pen = wanted
            out.append(part)
        self._pen, self._cursor = pen, (x + len(text), y)


@lru_cache(maxsize=1024)
def _pen_for(style: Style | None) -> Pen:
    """Built from the colours themselves: the codes that Rich caches on a style are shared."""
    if style is None:
        return _PLAIN
    colour = ";".join(style.color.get_ansi_codes()) if style.color else "39"
    if len(colour) == 2 and colour.startswith("9"):  # old terminals brighten 3x with bold instead
        colour = f"3{colour[1]};{colour}"
    ground = ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else "49"
    marks = ";".join(["4"] * bool(style.underline) + ["7"] * bool(style.reverse))
    return Pen(colour, ground, bool(style.bold), marks)


@lru_cache(maxsize=4096)
def _change(old: Pen, new: Pen) -> str:
    codes = []
    # Old terminals can turn an attribute off, or return to a default colour, only by resetting.
    dropped = old.bold > new.bold or old.marks not in ("", new.marks)
    if dropped or new.colour == "39" != old.colour or new.ground == "49" != old.ground:
        codes, old = ["0"], _PLAIN
    for was, now in zip(old, new, strict=True):
        if now != was:
            codes.append("1" if now is True else str(now))
    return f"\x1b[{';'.join(codes)}m" if codes else ""

"""Remembers what a caller's screen shows, and sends only the cells that change."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual.strip import Strip

# Alternate screen, no cursor, no wrapping, bracketed paste. Never the mouse: a dropped line would
# leave it reporting into the caller's shell.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
# Cleared first, for terminals that have no alternate screen.
LEAVE = b"\x1b[0m\x1b[2J\x1b[H\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"

_CLEAR = "\x1b[0m\x1b[2J"
_CP437_SUITS = str.maketrans("♥♦♣♠", "\x03\x04\x05\x06")  # Python's codec takes these as controls
_WORTH_A_JUMP = 5  # unchanged cells; fewer are cheaper to write again


class Pen(NamedTuple):
    colour: str = "39"
    ground: str = "49"
    bold: bool = False
    marks: str = ""
    """Underline and reverse, which show even on a space."""


_PLAIN = Pen()


class Painter:
    def __init__(self, width: int, height: int) -> None:
        self._charset = ""
        self.forget(width, height)

    def forget(self, width: int, height: int) -> None:
        """After a resize nothing is known of the screen."""
        self._width, self._height = width, height
        self._text = [" " * width] * height
        self._pens = [(_PLAIN,) * width] * height
        self._strips: list[dict[int, Strip]] = [{} for _ in range(height)]
        self._pen, self._cursor = _PLAIN, (-1, -1)
        self._out = [_CLEAR]

    def paint(self, strips: Iterable[tuple[int, int, Strip]], charset: str) -> bytes:
        if charset != self._charset:
            self._charset = charset
            self.forget(self._width, self._height)
        for x, y, strip in strips:
            if y < self._height and self._strips[y].get(x) is not strip:
                self._paint_strip(x, y, strip)
        frame, self._out = "".join(self._out), []
        if charset == "cp437":
            frame = frame.translate(_CP437_SUITS)
        return frame.encode(charset, "replace")

    def _paint_strip(self, x: int, y: int, strip: Strip) -> None:
        text, pens = _cells(strip)
        end = x + len(text)
        if end > self._width:
            return  # drawn for the window before a resize; the next frame will fit
        row = self._strips[y]
        if x not in row or row[x].cell_length != len(text):
            row.clear()  # the layout has changed, so its neighbours may be overdrawn
        row[x] = strip
        old_text, old_pens = self._text[y], self._pens[y]
        self._text[y] = old_text[:x] + text + old_text[end:]
        self._pens[y] = old_pens[:x] + pens + old_pens[end:]
        if "\0" in text or "\0" in old_text:  # wide characters cannot be patched by the half
            self._write(x, y, text, pens)
            self._cursor = (-1, -1)
            return
        pairs = zip(text, old_text[x:end], pens, old_pens[x:end], strict=True)
        changed = [at for at, (a, b, p, q) in enumerate(pairs) if a != b or p is not q]
        first = 0
        for index, at in enumerate(changed, 1):
            if index == len(changed) or changed[index] - at > _WORTH_A_JUMP:
                start = changed[first]
                self._write(x + start, y, text[start : at + 1], pens[start : at + 1])
                first = index

    def _write(self, x: int, y: int, text: str, pens: tuple[Pen, ...]) -> None:
        out, pen = self._out, self._pen
        column, row = self._cursor
        if row != y or column > x:
            out.append(f"\x1b[{y + 1};{x + 1}H")
        elif column < x:
            out.append(f"\x1b[{x - column}C")
        for character, wanted in zip(text, pens, strict=True):
            if wanted is not pen and not (
                character == " " and wanted.ground == pen.ground and wanted.marks == pen.marks == ""
            ):
                out.append(_change(pen, wanted))
                pen = wanted
            if character != "\0":
                out.append(character)
        self._pen, self._cursor = pen, (x + len(text), y)


def _cells(strip: Strip) -> tuple[str, tuple[Pen, ...]]:
    return _cells_of(tuple(strip))


@lru_cache(maxsize=2048)
def _cells_of(
    segments: tuple[tuple[str, Style | None, object], ...],
) -> tuple[str, tuple[Pen, ...]]:
    texts, pens = [], list[Pen]()
    for text, style, _ in segments:
        if cell_len(text) != len(text):
            text = "".join((character + "\0")[: cell_len(character)] for character in text)
        texts.append(text)
        pen = _pen_for(style)
        # A space looks the same in any ink, so it should not count as changed.
        blank = pen if pen.marks else _interned(Pen(ground=pen.ground))
        pens += [blank if character == " " else pen for character in text]
    return "".join(texts), tuple(pens)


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
    return _interned(Pen(colour, ground, bool(style.bold), marks))


@lru_cache(maxsize=4096)
def _interned(pen: Pen) -> Pen:
    """Equal pens are one object, so that cells compare by identity."""
    return _PLAIN if pen == _PLAIN else pen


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

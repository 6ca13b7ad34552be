"""How inks and characters appear on one kind of terminal."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from rich.style import Style

from app.toolkit.drawing.inks import Ink
from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.cells import SECOND_HALF, spelled_out

# Each table gives stand-ins for the characters that a kind of terminal lacks.
_EIGHTHS = "▁▂▃▄▅▆▇█▉▊▋▌▍▎▏"
_TEXTUALS_OWN = "▔▕━┃┏┓┗┛▼▲●⭘"
# The Linux console's font has little beyond code page 437, even when it speaks UTF-8.
_PC_GLYPHS = {
    **str.maketrans("╭╮╰╯▸←→↑↓‹›╳•✦▛▜▙▟□×", "┌┐└┘»<>^v<>▒∙*████ox"),
    **str.maketrans(_EIGHTHS, "__▄▄▄█████▌▌▌││"),
    **str.maketrans(_TEXTUALS_OWN, "─│─│┌┐└┘v^*o"),
}
_SUIT_LETTERS = str.maketrans("♠♥♦♣", "SHDC")
_ASCII_GLYPHS = {
    **str.maketrans("─│╭╮╰╯┌┐└┘╳▀▐▛▜▙▟·▸≈←→↑↓‹›•✦═╘╛", "-|..''++++X'|####->~<>^v<>**=||"),
    **str.maketrans(_EIGHTHS, "__..==#####||||"),
    **str.maketrans(_TEXTUALS_OWN, "-|-|++++v^*o"),
    **_SUIT_LETTERS,
}
_BEYOND_ASCII = re.compile(r"[^\x01-\x7f]")


@dataclass(frozen=True, eq=False, slots=True)
class Look:
    """The style of each ink, and the stand-in for each character, on one kind of terminal.

    A look never changes, so callers with like terminals share one, and what is drawn can be cached.
    """

    terminal: Terminal
    styles: Mapping[str, Style]
    glyphs: Mapping[int, int]
    boxed: bool = False
    """Light shapes need outlines, because they would not stand out from what is behind them."""
    has_extra_colours: bool = False
    """The caller has asked for things that usually share a colour to have one each."""

    @property
    def pictures(self) -> bool:
        """Says whether coloured half blocks can be shown. If not, art is drawn in lines."""
        return self.terminal.colours != "none" and self.terminal.charset != "ascii"

    def spell(self, text: str) -> str:
        """Returns the same cells, in characters that the terminal has."""
        if self.glyphs:
            text = text.translate(self.glyphs)
        if self.terminal.charset != "utf-8":
            text = _BEYOND_ASCII.sub(lambda found: _within(self.terminal.encoding, found[0]), text)
        return text

    def encode(self, text: str) -> bytes:
        return self.spell(text).encode(self.terminal.encoding, "replace")


def glyphs_for(terminal: Terminal) -> dict[int, int]:
    """Returns the stand-ins that the terminal needs, as `str.translate` takes them."""
    if terminal.charset == "ascii":
        return _ASCII_GLYPHS
    if terminal.charset == "cp437-letters":
        return _PC_GLYPHS | _SUIT_LETTERS
    if terminal.charset == "cp437" or terminal.colours == "16":
        return _PC_GLYPHS
    return {}


@lru_cache(maxsize=32)
def bare_look(terminal: Terminal) -> Look:
    """Returns a look without colours, for an app that has not chosen one."""
    styles = {str(ink): Style(reverse=ink is Ink.SELECTED) for ink in Ink}
    return Look(terminal, styles, glyphs_for(terminal))


@lru_cache(maxsize=512)
def _within(encoding: str, character: str) -> str:
    """Returns the character if the encoding has it, or else its letter without the accent."""
    if character == SECOND_HALF:
        return " "
    if character in "♠♥♦♣" or character.encode(encoding, "ignore"):
        return character
    unaccented = unicodedata.normalize("NFKD", spelled_out(character))[0]
    return unaccented if unaccented.isascii() else "?"

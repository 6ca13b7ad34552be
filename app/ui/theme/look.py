"""Inks and glyphs as one kind of terminal gets them. Looks are immutable, and shared by callers."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from rich.color import Color
from rich.style import Style

from app.house.settings.colours import Colour
from app.terminal.capabilities import Terminal
from app.terminal.cells import SECOND_HALF
from app.ui.theme.inks import BLENDS, PIGMENTS, RECIPES, Recipe
from app.ui.theme.palette import readable_ansi, shades

_EIGHTHS = "▁▂▃▄▅▆▇█▉▊▋▌▍▎▏"
# The Linux console's font has little beyond code page 437, even when it speaks UTF-8.
_PC_GLYPHS = str.maketrans(
    "╭╮╰╯▸←→↑↓‹›╳•✦▛▜▙▟" + _EIGHTHS, "┌┐└┘»<>^v<>▒∙*████" + "__▄▄▄█████▌▌▌││"
)
_SUIT_LETTERS = str.maketrans("♠♥♦♣", "SHDC")
_ASCII_GLYPHS = _SUIT_LETTERS | str.maketrans(
    "─│╭╮╰╯┌┐└┘╳▀▐▛▜▙▟·▸≈←→↑↓‹›•✦═╘╛" + _EIGHTHS,
    "-|..''++++X'|####->~<>^v<>**=||" + "__..==#####||||",
)
_SQUARE_CORNERS = str.maketrans("╭╮╰╯", "┌┐└┘")
_BEYOND_ASCII = re.compile(r"[^\x01-\x7f]")


@dataclass(frozen=True, eq=False, slots=True)
class Look:
    terminal: Terminal
    boxed: bool
    """Cards are outlined, because their faces would not stand out."""
    four_colours: bool
    styles: dict[str, Style]
    glyphs: dict[int, int]

    @property
    def pictures(self) -> bool:
        """Whether coloured half blocks can be shown. If not, art is drawn in lines."""
        return self.terminal.colours != "none" and self.terminal.charset != "ascii"

    def spell(self, text: str) -> str:
        """The same cells, in characters that the terminal has."""
        if self.glyphs:
            text = text.translate(self.glyphs)
        if self.terminal.charset != "utf-8":
            text = _BEYOND_ASCII.sub(lambda found: _within(self.terminal.encoding, found[0]), text)
        return text


@lru_cache(maxsize=128)
def look_for(
    terminal: Terminal,
    theme: str = "felt",
    edited: tuple[tuple[str, str], ...] = (),
    four_colours: bool = False,
) -> Look:
    boxed = terminal.colours == "none" or theme == "paper"
    colours = shades(theme, edited, four_colours=four_colours, boxed=boxed)
    styles = {
        str(ink): _style(recipe, colours, terminal.colours) for ink, recipe in RECIPES.items()
    }
    for (back, front), ink in BLENDS.items():
        styles[ink] = _blend(colours[PIGMENTS[front]], colours[PIGMENTS[back]], terminal.colours)
    if terminal.charset == "ascii":
        glyphs = _ASCII_GLYPHS
    elif terminal.charset == "cp437-letters":
        glyphs = _PC_GLYPHS | _SUIT_LETTERS
    elif terminal.charset == "cp437" or terminal.colours == "16":
        glyphs = _PC_GLYPHS
    else:
        glyphs = _SQUARE_CORNERS if theme == "paper" else {}
    return Look(terminal, boxed, four_colours, styles, glyphs)


@lru_cache(maxsize=512)
def _within(encoding: str, character: str) -> str:
    if character == SECOND_HALF:
        return " "
    if character in "♠♥♦♣" or character.encode(encoding, "ignore"):
        return character
    unaccented = unicodedata.normalize("NFKD", character)[0]
    return unaccented if unaccented.isascii() else "?"


def _style(recipe: Recipe, colours: dict[str, Colour], depth: str) -> Style:
    if depth == "none":
        return Style.parse(recipe.colourless or "none")
    colour, ground = colours[recipe.colour], colours[recipe.ground]
    if depth == "truecolor":
        return Style(color=colour.rgb, bgcolor=ground.rgb, bold=recipe.bold)
    if depth == "256":
        front, back, bold = colour.xterm, ground.xterm, recipe.bold
    else:  # on the older of these terminals, bold is what makes a colour bright
        front, back = readable_ansi(colour, ground)
        bold = front >= 8
    return Style(color=Color.from_ansi(front), bgcolor=Color.from_ansi(back), bold=bold)


def _blend(colour: Colour, ground: Colour, depth: str) -> Style:
    """Half of a cell each. Unlike text, these may be as close as they like."""
    if depth != "16":
        return _style(Recipe("colour", "ground"), {"colour": colour, "ground": ground}, depth)
    front, back = Color.from_ansi(colour.ansi), Color.from_ansi(ground.ansi % 8)
    return Style(color=front, bgcolor=back, bold=colour.ansi >= 8)

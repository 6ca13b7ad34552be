"""Makes a caller's look from their terminal and a theme.

A theme names a dozen or so colours, which the sysop may edit. This module adds the colours of the
furniture and those that follow from the theme's, to make a *palette*. Each ink's recipe then picks
two colours from the palette, in the form that the terminal takes: RGB, one of 256, or one of 16.
"""

from functools import lru_cache
from itertools import product

from rich.color import Color
from rich.style import Style

# ruff: noqa: E501
from app.house import THEMES, Colour, by_theme, contrast
from app.toolkit.drawing import Look, glyphs_for
from app.toolkit.terminal.capabilities import Terminal
from app.ui.inks import BLENDS, PIGMENTS, RECIPES, Recipe

_SQUARE_CORNERS = str.maketrans("╭╮╰╯", "┌┐└┘")
VGA = (
    *("#000000", "#aa0000", "#00aa00", "#aa5500", "#0000aa", "#aa00aa", "#00aaaa", "#aaaaaa"),
    *("#555555", "#ff5555", "#55ff55", "#ffff55", "#5555ff", "#ff55ff", "#55ffff", "#ffffff"),
)
"""The sixteen ANSI colours, as a PC shows them."""
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_GREY_LEVELS = range(8, 248, 10)
_XTERM = (
    *("#" + bytes(levels).hex() for levels in product(_CUBE_LEVELS, repeat=3)),
    *("#" + bytes([level] * 3).hex() for level in _GREY_LEVELS),
)
"""The colours that follow the first sixteen on a terminal of 256: a cube, and then the greys."""

# These are numbers of ANSI colours. Only those below the first bright colour can be a background.
_BLACK = 0
_GREEN = 2
_BLUE = 4
_CYAN = 6
_GREY = 7
_FIRST_BRIGHT = 8
_WHITE = 15

_DARK_CONTRAST = 5
"""A background is dark if its contrast with black is below this."""
_GOLD_ON_WOOD_CONTRAST = 3
_LEAST_ANSI_CONTRAST = 2

# Green cannot be read on a 16-colour card face, so there clubs are magenta.
_DIAMOND = Colour("#1558c9", 26, 4)
_CLUB = Colour("#0a7531", 28, 5)
_DIAMOND_ON_DARK = Colour("#7fb4ff", 111, 14)
_CLUB_ON_DARK = Colour("#6fdc8c", 78, 13)
_OCHRE = Colour("#a86a00", 130, 3)

# fmt: off
_FURNITURE = by_theme({
    #           felt               ansi               amber              contrast           paper
    "wood":   ("#4e2a17 52 3",    "#00aaaa 37 6",    "#4a2f00 58 0",    "#585858 240 7",   "#00c4cc 44 6"),
    "trim":   ("#96602e 94 3",    "#55ffff 87 6",    "#b87c00 136 3",   "#ffffff 231 7",   "#111111 16 0"),
    "gold":   ("#f2b632 214 11",  "#ffff55 220 11",  "#b87c00 172 11",  "#ffd000 220 11",  "#e8b400 220 11"),
    "royal":  ("#f2b632 214 4",   "#ffff55 220 7",   "#ffdd8a 222 3",   "#ffd000 220 4",   "#f2d24b 220 4"),
    "skin":   ("#f6cfa8 223 15",  "#ffd7af 223 15",  "#ffdd8a 222 11",  "#ffd7af 223 15",  "#f6cfa8 223 15"),
    "ivory":  ("#fbfaf4 231 15",  "#ffffff 231 15",  "#ffdd8a 222 11",  "#ffffff 231 15",  "#fff0b8 229 15"),
    "grey":   ("#a9adb0 248 7",   "#aaaaaa 248 7",   "#b87c00 136 3",   "#a8a8a8 248 7",   "#a9adb0 248 7"),
    "blue":   ("#2563c9 26 4",    "#5555ff 63 6",    "#6b4500 94 0",    "#005fff 27 4",    "#0000d7 20 4"),
    "green":  ("#1f9d55 35 6",    "#00aa00 34 2",    "#7d5a00 100 0",   "#008700 28 2",    "#009a00 28 2"),
    "purple": ("#7d3fb5 91 5",    "#aa00aa 127 5",   "#a34a00 130 1",   "#af00d7 128 5",   "#c000c0 127 5"),
    "slate":  ("#1b1d22 16 0",   "#000000 16 0",    "#4a2f00 58 0",    "#4e4e4e 239 6",   "#111111 16 0"),
})
# fmt: on


@lru_cache(maxsize=128)
def look_for(
    terminal: Terminal,
    theme: str = "felt",
    edited: tuple[tuple[str, str], ...] = (),
    four_colours: bool = False,
) -> Look:
    """Returns the look. `edited` holds the role and the RGB of each colour that the sysop set."""
    boxed = terminal.colours == "none" or theme == "paper"
    palette = _palette(theme, edited, four_colours=four_colours, boxed=boxed)
    styles = {
        str(ink): _style(recipe, palette, terminal.colours) for ink, recipe in RECIPES.items()
    }
    for (back, front), ink in BLENDS.items():
        styles[ink] = _blend(palette[PIGMENTS[front]], palette[PIGMENTS[back]], terminal.colours)
    glyphs = glyphs_for(terminal)
    if theme == "paper" and not glyphs:
        glyphs = _SQUARE_CORNERS
    return Look(terminal, styles, glyphs, boxed=boxed, has_extra_colours=four_colours)


def _style(recipe: Recipe, palette: dict[str, Colour], depth: str) -> Style:
    """Returns the style of an ink for text, on a terminal with that depth of colour."""
    if depth == "none":
        return Style.parse(recipe.colourless or "none")
    colour = palette[recipe.colour]
    ground = palette[recipe.ground]
    if depth == "truecolor":
        return Style(color=colour.rgb, bgcolor=ground.rgb, bold=recipe.bold)
    if depth == "256":
        return _numbered_style(colour.xterm, ground.xterm, bold=recipe.bold)
    return _ansi_style(_readable_ansi(colour, ground), ground)


def _blend(colour: Colour, ground: Colour, depth: str) -> Style:
    """Returns the style of a cell of two pixels. Unlike text, its colours may be very close."""
    if depth == "16":
        return _ansi_style(colour.ansi, ground)
    return _style(Recipe("colour", "ground"), {"colour": colour, "ground": ground}, depth)


def _ansi_style(front: int, ground: Colour) -> Style:
    # On the older terminals of sixteen colours, bold is what makes a colour bright.
    return _numbered_style(front, _ansi_background(ground), bold=front >= _FIRST_BRIGHT)


def _numbered_style(front: int, back: int, *, bold: bool) -> Style:
    return Style(color=Color.from_ansi(front), bgcolor=Color.from_ansi(back), bold=bold)


def _ansi_background(ground: Colour) -> int:
    """Returns the ground's ANSI number, or that of its dim twin if the ground is bright."""
    return ground.ansi % _FIRST_BRIGHT


def _readable_ansi(colour: Colour, ground: Colour) -> int:
    """Returns the colour's ANSI number, or black or white if it could not be read on the ground.

    Sixteen colours can merge two colours that a sysop kept apart.
    """
    back = VGA[_ansi_background(ground)]
    if contrast(VGA[colour.ansi], back) >= _LEAST_ANSI_CONTRAST:
        return colour.ansi
    return max((_BLACK, _WHITE), key=lambda number: contrast(VGA[number], back))


def _palette(
    theme: str, edited: tuple[tuple[str, str], ...], *, four_colours: bool, boxed: bool
) -> dict[str, Colour]:
    """Returns every colour that a recipe or a pigment names."""
    base = THEMES[theme] | _FURNITURE[theme] | {role: _nearest(rgb) for role, rgb in edited}
    is_dark = contrast(base["background"].rgb, "#000000") < _DARK_CONTRAST
    return (
        base
        | _highlights(base, is_dark=is_dark)
        | _quiet_colours(base, is_dark=is_dark, boxed=boxed)
        | _colours_on_furniture(base)
        | _suit_colours(base, is_dark=is_dark, four_colours=four_colours)
    )


def _highlights(base: dict[str, Colour], *, is_dark: bool) -> dict[str, Colour]:
    if is_dark:
        return {
            "selection": base["accent"]._replace(ansi=_CYAN),
            "best_mark": base["good"],
            "slip_mark": base["accent"],
            "felt_accent": base["accent"],
        }
    # On paper, gains are as black as the text and the accent is as red as a loss.
    return {
        "selection": base["text"],
        "best_mark": _CLUB._replace(ansi=_GREEN),
        "slip_mark": _OCHRE,
        "felt_accent": base["felt_text"],
    }


def _quiet_colours(base: dict[str, Colour], *, is_dark: bool, boxed: bool) -> dict[str, Colour]:
    """Returns the colours that are mixed with their grounds. Boxed looks keep outlines strong."""
    felt_ansi = base["felt"].ansi
    muted_ansi = base["muted"].ansi
    line_ansi = _GREEN if felt_ansi == _GREEN else muted_ansi
    on_felt_ansi = _BLACK if felt_ansi in (_GREEN, _GREY) else muted_ansi
    return {
        "field": _mix(base["text"], base["background"], 0.14, _BLUE if is_dark else _BLACK),
        "button": _mix(base["text"], base["background"], 0.18, _BLUE if is_dark else _BLACK),
        "button_note": _mix(base["text"], base["background"], 0.72, muted_ansi),
        "line": _mix(base["muted"], base["background"], 0.55, line_ansi),
        "felt_muted": _mix(base["felt_text"], base["felt"], 0.68, on_felt_ansi),
        "felt_line": _mix(base["felt_text"], base["felt"], 1 if boxed else 0.35, on_felt_ansi),
        "card_edge": _mix(base["black_suit"], base["card"], 1 if boxed else 0.45, _BLACK),
    }


def _colours_on_furniture(base: dict[str, Colour]) -> dict[str, Colour]:
    does_gold_show = contrast(base["gold"].rgb, base["wood"].rgb) > _GOLD_ON_WOOD_CONTRAST
    return {
        "on_wood": base["gold"] if does_gold_show else base["black_suit"],
        "on_red": base["card"]._replace(ansi=_WHITE),
        "back_pattern": base["card"],
    }


def _suit_colours(
    base: dict[str, Colour], *, is_dark: bool, four_colours: bool
) -> dict[str, Colour]:
    """Returns the colours of diamonds and clubs, on a card's face and in the deck counter."""
    if four_colours:
        return {
            "diamond": _DIAMOND,
            "club": _CLUB,
            "unseen_diamond": _DIAMOND_ON_DARK if is_dark else _DIAMOND,
            "unseen_club": _CLUB_ON_DARK if is_dark else _CLUB,
        }
    return {
        "diamond": base["red_suit"],
        "club": base["black_suit"],
        "unseen_diamond": base["bad"],
        "unseen_club": base["text"],
    }


def _mix(colour: Colour, ground: Colour, share: float, ansi: int) -> Colour:
    """Returns that share of the colour over the ground. Sixteen colours get `ansi` instead."""
    levels = zip(_levels(colour.rgb), _levels(ground.rgb), strict=True)
    mixed = bytes(round(over * share + under * (1 - share)) for over, under in levels)
    return _nearest("#" + mixed.hex())._replace(ansi=ansi)


def _nearest(rgb: str) -> Colour:
    """Returns the colour with its nearest matches among 256 colours and among sixteen."""
    wanted = _levels(rgb)

    def distance(candidate: str) -> int:
        return sum((a - b) ** 2 for a, b in zip(wanted, _levels(candidate), strict=True))

    xterm = len(VGA) + _XTERM.index(min(_XTERM, key=distance))
    ansi = VGA.index(min(VGA, key=distance))
    return Colour(rgb, xterm, ansi)


def _levels(rgb: str) -> bytes:
    """Returns the red, green and blue of a colour such as "#0a7531"."""
    return bytes.fromhex(rgb[1:])


DEFAULT_LOOK = look_for(Terminal())
"""How the game's widgets look in an app that has no look of its own."""

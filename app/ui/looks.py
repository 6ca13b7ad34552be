"""Makes a caller's look from their terminal and a theme."""

from functools import lru_cache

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
_STEPS = (0, 95, 135, 175, 215, 255)
_XTERM = (
    *(f"#{red:02x}{green:02x}{blue:02x}" for red in _STEPS for green in _STEPS for blue in _STEPS),
    *("#" + 3 * f"{8 + 10 * step:02x}" for step in range(24)),
)
_BLACK, _GREEN, _BLUE, _CYAN, _GREY, _WHITE = 0, 2, 4, 6, 7, 15

# Green cannot be read on a 16-colour card face, so there clubs are magenta.
_DIAMOND, _CLUB = Colour("#1558c9", 26, 4), Colour("#0a7531", 28, 5)
_DIAMOND_ON_DARK, _CLUB_ON_DARK = Colour("#7fb4ff", 111, 14), Colour("#6fdc8c", 78, 13)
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
    boxed = terminal.colours == "none" or theme == "paper"
    colours = shades(theme, edited, four_colours=four_colours, boxed=boxed)
    styles = {
        str(ink): _style(recipe, colours, terminal.colours) for ink, recipe in RECIPES.items()
    }
    for (back, front), ink in BLENDS.items():
        styles[ink] = _blend(colours[PIGMENTS[front]], colours[PIGMENTS[back]], terminal.colours)
    glyphs = glyphs_for(terminal)
    if theme == "paper" and not glyphs:
        glyphs = _SQUARE_CORNERS
    return Look(terminal, styles, glyphs, boxed=boxed, has_extra_colours=four_colours)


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


def shades(
    theme: str, edited: tuple[tuple[str, str], ...], *, four_colours: bool, boxed: bool
) -> dict[str, Colour]:
    c = THEMES[theme] | _FURNITURE[theme] | {role: _nearest(rgb) for role, rgb in edited}
    dark = contrast(c["background"].rgb, "#000000") < 5
    felt_quiet = _BLACK if c["felt"].ansi in (_GREEN, _GREY) else c["muted"].ansi
    on_ground = (_DIAMOND_ON_DARK, _CLUB_ON_DARK) if dark else (_DIAMOND, _CLUB)
    return c | {
        "selection": c["accent"]._replace(ansi=_CYAN)
        if dark
        else c["text"],  # red on paper is a loss
        # On paper, gains are as black as the text and the highlight is as red as a loss.
        "best_mark": c["good"] if dark else _CLUB._replace(ansi=_GREEN),
        "slip_mark": c["accent"] if dark else _OCHRE,
        "felt_accent": c["accent"] if dark else c["felt_text"],
        "field": _mix(c["text"], c["background"], 0.14, _BLUE if dark else _BLACK),
        "line": _mix(
            c["muted"],
            c["background"],
            0.55,
            _GREEN if c["felt"].ansi == _GREEN else c["muted"].ansi,
        ),
        "felt_muted": _mix(c["felt_text"], c["felt"], 0.68, felt_quiet),
        "felt_line": _mix(c["felt_text"], c["felt"], 1 if boxed else 0.35, felt_quiet),
        "on_wood": c["gold"] if contrast(c["gold"].rgb, c["wood"].rgb) > 3 else c["black_suit"],
        "on_red": c["card"]._replace(ansi=_WHITE),
        "card_edge": _mix(c["black_suit"], c["card"], 1 if boxed else 0.45, _BLACK),
        "back_pattern": c["card"],
        "diamond": _DIAMOND if four_colours else c["red_suit"],
        "club": _CLUB if four_colours else c["black_suit"],
        "unseen_diamond": on_ground[0] if four_colours else c["bad"],
        "unseen_club": on_ground[1] if four_colours else c["text"],
    }


def readable_ansi(colour: Colour, ground: Colour) -> tuple[int, int]:
    """Sixteen colours can merge two that a sysop kept apart. Then black or white stands in."""
    back = ground.ansi % 8
    if contrast(VGA[colour.ansi], VGA[back]) >= 2:
        return colour.ansi, back
    return max((_BLACK, _WHITE), key=lambda index: contrast(VGA[index], VGA[back])), back


def _mix(one: Colour, other: Colour, share: float, ansi: int) -> Colour:
    levels = zip(bytes.fromhex(one.rgb[1:]), bytes.fromhex(other.rgb[1:]), strict=True)
    mixed = bytes(round(a * share + b * (1 - share)) for a, b in levels)
    return _nearest("#" + mixed.hex())._replace(ansi=ansi)


def _nearest(rgb: str) -> Colour:
    wanted = bytes.fromhex(rgb[1:])

    def distance(candidate: str) -> int:
        return sum((a - b) ** 2 for a, b in zip(wanted, bytes.fromhex(candidate[1:]), strict=True))

    return Colour(
        rgb, 16 + _XTERM.index(min(_XTERM, key=distance)), VGA.index(min(VGA, key=distance))
    )


DEFAULT_LOOK = look_for(Terminal())
"""How the game's widgets look in an app that has no look of its own."""

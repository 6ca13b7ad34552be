"""The game's own inks, and the recipe that gives every ink its colours."""

from itertools import product
from typing import NamedTuple

from app.toolkit.drawing import AnyInk, Ink


class TableInk(AnyInk):
    """The inks of the felt, the cards and the marks for moves."""

    FELT = "f"
    FELT_STRONG = "F"
    FELT_MUTED = "e"
    FELT_ACCENT = "A"
    FELT_LINE = "L"
    WON = "w"
    LOST = "x"
    SPADE = "1"
    HEART = "2"
    DIAMOND = "3"
    CLUB = "4"
    CARD_EDGE = "c"
    CARD_BACK = "B"
    UNSEEN_SPADE = "5"
    UNSEEN_HEART = "6"
    UNSEEN_DIAMOND = "7"
    UNSEEN_CLUB = "8"
    ROYAL = "Q"
    RAIL = "W"
    BAIZE = "z"
    BEST_MARK = "G"
    SLIP_MARK = "Y"


CARD_INKS = {"S": TableInk.SPADE, "H": TableInk.HEART, "D": TableInk.DIAMOND, "C": TableInk.CLUB}
UNSEEN_INKS = {
    "S": TableInk.UNSEEN_SPADE,
    "H": TableInk.UNSEEN_HEART,
    "D": TableInk.UNSEEN_DIAMOND,
    "C": TableInk.UNSEEN_CLUB,
}


class Recipe(NamedTuple):
    """How one ink is shown: the names of its two colours, which `looks.py` finds in a theme."""

    colour: str
    ground: str
    bold: bool = False
    """Bold is rare at the table, because turning bold off means sending both colours again."""
    colourless: str = ""
    """The style on a terminal with no colour."""


RECIPES = {
    Ink.TEXT: Recipe("text", "background"),
    Ink.STRONG: Recipe("text", "background", bold=True, colourless="bold"),
    Ink.MUTED: Recipe("muted", "background"),
    Ink.ACCENT: Recipe("accent", "background", colourless="bold"),
    Ink.GOOD: Recipe("good", "background"),
    Ink.BAD: Recipe("bad", "background", colourless="bold"),
    Ink.LINE: Recipe("line", "background"),
    Ink.SELECTED: Recipe("background", "selection", colourless="reverse"),
    Ink.FIELD: Recipe("text", "field", colourless="underline"),
    Ink.BAR: Recipe("text", "bar"),
    Ink.BAR_STRONG: Recipe("text", "bar", colourless="bold"),
    Ink.BAR_MUTED: Recipe("muted", "bar"),
    Ink.BAR_KEY: Recipe("accent", "bar", colourless="reverse"),
    Ink.BUTTON: Recipe("text", "button", bold=True),
    Ink.BUTTON_NOTE: Recipe("button_note", "button"),
    Ink.BUTTON_EDGE: Recipe("button", "background"),
    Ink.SELECTED_EDGE: Recipe("selection", "background"),
    TableInk.FELT: Recipe("felt_text", "felt"),
    TableInk.FELT_STRONG: Recipe("felt_text", "felt", bold=True, colourless="bold"),
    TableInk.FELT_MUTED: Recipe("felt_muted", "felt"),
    TableInk.FELT_ACCENT: Recipe("felt_accent", "felt", colourless="bold"),
    TableInk.FELT_LINE: Recipe("felt_line", "felt"),
    TableInk.WON: Recipe("background", "good", colourless="reverse"),
    TableInk.LOST: Recipe("on_red", "red_suit", colourless="bold reverse"),
    TableInk.SPADE: Recipe("black_suit", "card", colourless="bold"),
    TableInk.HEART: Recipe("red_suit", "card", colourless="bold"),
    TableInk.DIAMOND: Recipe("diamond", "card", colourless="bold"),
    TableInk.CLUB: Recipe("club", "card", colourless="bold"),
    TableInk.CARD_EDGE: Recipe("card_edge", "card"),
    TableInk.CARD_BACK: Recipe("back_pattern", "card_back"),
    TableInk.ROYAL: Recipe("black_suit", "royal", colourless="bold reverse"),
    TableInk.BAIZE: Recipe("black_suit", "felt"),
    TableInk.RAIL: Recipe("on_wood", "wood"),
    TableInk.BEST_MARK: Recipe("best_mark", "background"),
    TableInk.SLIP_MARK: Recipe("slip_mark", "background", colourless="bold"),
    TableInk.UNSEEN_SPADE: Recipe("text", "background"),
    TableInk.UNSEEN_HEART: Recipe("bad", "background"),
    TableInk.UNSEEN_DIAMOND: Recipe("unseen_diamond", "background"),
    TableInk.UNSEEN_CLUB: Recipe("unseen_club", "background"),
}

PIGMENTS = {
    " ": "background",
    "f": "felt",
    "w": "wood",
    "t": "trim",
    "k": "black_suit",
    "n": "slate",
    "B": "card_back",
    "r": "red_suit",
    "b": "blue",
    "g": "green",
    "p": "purple",
    "e": "grey",
    "c": "card",
    "y": "gold",
    "s": "skin",
    "v": "ivory",
}
"""The letters that pictures are drawn in, and the colour that each letter stands for.

The order matters. The pigments that are bright in sixteen colours come last, and there the earlier
of a cell's two pigments becomes its background.
"""

_FIRST_BLEND = 0x100
"""An ink is one character. The blends take characters from here up, clear of the named inks."""

BLENDS = {
    pair: chr(number) for number, pair in enumerate(product(PIGMENTS, repeat=2), _FIRST_BLEND)
}
"""An ink for each pair of pigments, looked up by the background and then the foreground."""

"""An ink says what a cell is for. A `Look` decides how each appears on one kind of terminal."""

from enum import StrEnum
from itertools import product
from typing import NamedTuple


class Ink(StrEnum):
    """One character each, so that a row's inks are a string as long as its text."""

    TEXT = "t"
    STRONG = "T"
    MUTED = "m"
    ACCENT = "a"
    GOOD = "g"
    BAD = "b"
    LINE = "l"
    SELECTED = "s"
    FIELD = "i"
    BAR = "r"
    BAR_STRONG = "R"
    BAR_MUTED = "u"
    BAR_KEY = "k"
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


CARD_INKS = {"S": Ink.SPADE, "H": Ink.HEART, "D": Ink.DIAMOND, "C": Ink.CLUB}
UNSEEN_INKS = {
    "S": Ink.UNSEEN_SPADE,
    "H": Ink.UNSEEN_HEART,
    "D": Ink.UNSEEN_DIAMOND,
    "C": Ink.UNSEEN_CLUB,
}


class Recipe(NamedTuple):
    colour: str
    ground: str
    bold: bool = False
    """Rare at the table, because turning it off means sending both colours again."""
    colourless: str = ""
    """The style on a terminal with no colour."""


RECIPES = {
    Ink.TEXT: Recipe("text", "background"),
    Ink.STRONG: Recipe("text", "background", True, "bold"),
    Ink.MUTED: Recipe("muted", "background"),
    Ink.ACCENT: Recipe("accent", "background", False, "bold"),
    Ink.GOOD: Recipe("good", "background"),
    Ink.BAD: Recipe("bad", "background", False, "bold"),
    Ink.LINE: Recipe("line", "background"),
    Ink.SELECTED: Recipe("background", "selection", False, "reverse"),
    Ink.FIELD: Recipe("text", "field", False, "underline"),
    Ink.BAR: Recipe("text", "bar"),
    Ink.BAR_STRONG: Recipe("text", "bar", False, "bold"),
    Ink.BAR_MUTED: Recipe("muted", "bar"),
    Ink.BAR_KEY: Recipe("accent", "bar", False, "reverse"),
    Ink.FELT: Recipe("felt_text", "felt"),
    Ink.FELT_STRONG: Recipe("felt_text", "felt", True, "bold"),
    Ink.FELT_MUTED: Recipe("felt_muted", "felt"),
    Ink.FELT_ACCENT: Recipe("felt_accent", "felt", False, "bold"),
    Ink.FELT_LINE: Recipe("felt_line", "felt"),
    Ink.WON: Recipe("background", "good", False, "reverse"),
    Ink.LOST: Recipe("on_red", "red_suit", False, "bold reverse"),
    Ink.SPADE: Recipe("black_suit", "card", False, "bold"),
    Ink.HEART: Recipe("red_suit", "card", False, "bold"),
    Ink.DIAMOND: Recipe("diamond", "card", False, "bold"),
    Ink.CLUB: Recipe("club", "card", False, "bold"),
    Ink.CARD_EDGE: Recipe("card_edge", "card"),
    Ink.CARD_BACK: Recipe("back_pattern", "card_back"),
    Ink.ROYAL: Recipe("black_suit", "royal", False, "bold reverse"),
    Ink.BAIZE: Recipe("black_suit", "felt"),
    Ink.RAIL: Recipe("on_wood", "wood"),
    Ink.BEST_MARK: Recipe("best_mark", "background"),
    Ink.SLIP_MARK: Recipe("slip_mark", "background", False, "bold"),
    Ink.UNSEEN_SPADE: Recipe("text", "background"),
    Ink.UNSEEN_HEART: Recipe("bad", "background"),
    Ink.UNSEEN_DIAMOND: Recipe("unseen_diamond", "background"),
    Ink.UNSEEN_CLUB: Recipe("unseen_club", "background"),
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
"""The letters that pictures are drawn in. Those that are bright in sixteen colours come last."""

BLENDS = {pair: chr(0x100 + number) for number, pair in enumerate(product(PIGMENTS, repeat=2))}
"""An ink for each background and foreground pigment."""

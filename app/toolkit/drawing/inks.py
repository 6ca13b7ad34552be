"""An ink says what a cell is for. A `Look` decides how each ink appears on one kind of terminal."""

from enum import StrEnum


class AnyInk(StrEnum):
    """The base of every set of inks, so that an app can add a set of its own.

    Each ink is one character, which no other ink has. So a row's inks are a string that is as long
    as the row's text.
    """


class Ink(AnyInk):
    """The inks of text, fields, bars and buttons."""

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
    BUTTON = "n"
    BUTTON_NOTE = "N"
    BUTTON_EDGE = "d"
    SELECTED_EDGE = "S"

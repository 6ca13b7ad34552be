"""The escape sequences that a terminal sends: their shapes, and which keys and clicks they mean.

After ESC, a sequence takes one of these shapes.

- `[`, any parameters (the characters from space to `?`) and one final character (from `@` to `~`).
  Most keys, a click and the ends of a paste have this shape. The up arrow is `ESC [ A`.
- `O`, perhaps a digit, and one final character. The keypad and some arrows have this shape.
- `[[` and a letter from A to E, which is a function key on the Linux console.
- `[M` and any three characters, which is a click in the old X10 encoding.
- A *reply* to a query: one of `]P_^X`, any text, and then BEL or ESC and a backslash.

Some terminals put a second ESC in front while Alt is held. Every sequence must be recognised, even
if it means nothing here, or its letters would be taken for keys.
"""

import re

from textual import events

ESC = "\x1b"
CTRL_C = "\x03"
PASTE_START = "\x1b[200~"
PASTE_END = "\x1b[201~"

_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}

KEYS = {
    **{lead + letter: name for letter, name in _ARROWS.items() for lead in "[O"},
    **{
        "O" + letter: typed
        for letter, typed in zip("klmnpqrstuvwxy", "+,-.0123456789", strict=True)
    },
    **dict.fromkeys(("[1~", "[7~"), "home"),
    **dict.fromkeys(("[4~", "[8~", "[K"), "end"),
    **dict.fromkeys(("[5~", "[V"), "pageup"),
    **dict.fromkeys(("[6~", "[U"), "pagedown"),
    **dict.fromkeys(("[Z", "\t"), "shift+tab"),
    **dict.fromkeys(("OP", "[11~", "[[A"), "f1"),
    "[3~": "delete",
    "OM": "enter",
}
"""The key that is meant by what follows ESC, on xterm, PuTTY, the Linux console and SyncTERM.

A key of the keypad is given as the character that it types, and any other key by its name.
"""

_REPLY = r"[\]P_^X][^\x03\x07\x1b]*"
"""Matches a reply (OSC, DCS, APC, PM or SOS) up to its terminator. Ctrl+C breaks a reply off."""

WHOLE = re.compile(
    rf"""
    \x1b\x1b?
    (?: \[M[\s\S]{{3}}             # an X10 click
      | \[\[[A-E]                  # a function key on the Linux console
      | \[(?![M\[])[ -?]*[@-~]     # the usual shape, unless it begins like either of those two
      | \[[ -?]+[@-~]              # the usual shape, with parameters
      | O[0-9]?[@-~]               # the keypad
      | {_REPLY}(?:\x07|\x1b\\)    # a reply, with its terminator
    )
    """,
    re.VERBOSE,
)
"""Matches one complete sequence of any shape."""

UNFINISHED = re.compile(
    rf"""
    \x1b\x1b?
    (?: \[M[\s\S]{{0,2}}    # an X10 click that lacks some of its three characters
      | \[\[                # a console's function key that lacks its letter
      | \[[ -?]*            # the usual shape, without its final character
      | O[0-9]?             # the keypad, without its final character
      | {_REPLY}\x1b?       # a reply that lacks some or all of its terminator
    )?
    \Z
    """,
    re.VERBOSE,
)
"""Matches the beginning of a sequence, or a bare ESC, if nothing follows it in the text."""

MALFORMED_OR_CHORD = re.compile(rf"\x1b\x1b?(?:\[[ -?]*|{_REPLY}|[^\x03\x1b])?")
"""Matches what to drop at any other ESC: a sequence that broke off, or a key typed with Alt.

It never takes in a Ctrl+C, which must always reach the app.
"""

GOES_ON = re.compile(r"[\[\]OP_^X]")
"""Matches a character that makes the ESC before it the beginning of a sequence."""

LATE_TAIL = re.compile(r"\[|O[A-DFHMP-Sp-y]|\][0-9]|P[>!0-9]|_G")
"""Matches how the rest of a real key or reply begins, after its ESC has been given up.

This is stricter than `GOES_ON`, since a person may well type O or P soon after the Esc key.
"""

_MOUSE = re.compile(r"\x1b\[<(0|64|65);([0-9]{1,4});([0-9]{1,4})([Mm])")
"""Matches a report of the left button (0) or the wheel (64 and 65), with a column and a row.

The report ends with M for a press, or with m for a release.
"""
_MOUSE_EVENTS: dict[tuple[str, str], type[events.MouseEvent]] = {
    ("0", "M"): events.MouseDown,
    ("0", "m"): events.MouseUp,
    ("64", "M"): events.MouseScrollUp,
    ("65", "M"): events.MouseScrollDown,
}

_LONGEST_SEQUENCE = 64


def mouse_event(sequence: str) -> events.MouseEvent | None:
    """Returns the click or the turn of the wheel that a sequence reports, if it reports either."""
    report = _MOUSE.fullmatch(sequence)
    if report is None:
        return None
    button, column, row, action = report.groups()
    kind = _MOUSE_EVENTS.get((button, action))
    if kind is None:
        return None
    x = int(column) - 1  # A terminal counts from 1.
    y = int(row) - 1
    return kind(None, x, y, delta_x=0, delta_y=0, button=1, shift=False, meta=False, ctrl=False)


def shortened(unfinished: str) -> str:
    """Drops the middle of a sequence that is longer than any key's, so that little is held.

    The last character is kept, since it may be the first half of a reply's terminator.
    """
    return unfinished[:-1][:_LONGEST_SEQUENCE] + unfinished[-1]

"""What each key is called, whichever terminal or keyboard layout it comes from."""

from textual import events

_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}

SEQUENCES = {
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
"""What follows ESC on xterm and its keypad, PuTTY, the Linux console and SyncTERM."""

CONTROLS = {
    **dict.fromkeys("\r\n", "enter"),
    **dict.fromkeys("\x7f\b", "backspace"),
    **{chr(ord(letter) - 96): f"ctrl+{letter}" for letter in "acekluw"},
    "\t": "tab",
}

_NAMES = {" ": "space", "?": "question_mark", "/": "slash"}
_LAYOUTS = {
    "йцукенгшщзфывапролдячсмить": "qwertyuiopasdfghjklzxcvbnm",  # Russian
    "іў": "so",  # where Ukrainian and Belarusian differ from it
    "ςερτυθιοπασδφγηξκλζχψωβνμ": "wertyuiopasdfghjklzxcvbnm",  # Greek
}
_POSITIONS = {
    letter: latin
    for row, qwerty in _LAYOUTS.items()
    for letter, latin in zip(row, qwerty, strict=True)
}


def key_for(character: str) -> events.Key:
    """Makes the key that types a character. It is named for its place on the keyboard."""
    letter = character.lower()
    return events.Key(_NAMES.get(letter) or _POSITIONS.get(letter, letter), character)

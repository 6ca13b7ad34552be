"""From a caller's bytes to keys, pastes and clicks, and nothing else.

Textual's own parser also accepts in-band resizes, takes the letters of a terminal's reply for
keys, raises on some sequences and keeps dead apps alive in a cache, so callers never reach it.
"""

import codecs
import re
import string
import unicodedata

from textual import events

from app.text import JOINERS, printable
from app.toolkit.internals import textual_key_name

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
    **{chr(ord(letter) - 96): f"ctrl+{letter}" for letter in "abdefkluwc"},
    "\t": "tab",
}

_NAMES = {character: textual_key_name(character) for character in " " + string.punctuation}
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
PAUSE_SECONDS = 1.5
"""Someone who has pressed no key for this long has stopped typing."""
READING_SECONDS = 0.3
"""A key that comes sooner after a new question cannot be an answer to it."""
ALT_SECONDS = 0.05
"""A character that follows ESC within this time was typed with Alt."""
SEQUENCE_SECONDS = 0.5
"""How long a paste or a sequence that has begun waits for the rest."""
LATE_TAIL_SECONDS = 2.0

_ESC, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_LONGEST_SEQUENCE = 64
_REPLY = r"[\]P_^X][^\x03\x07\x1b]*"  # OSC, DCS, APC, PM and SOS, up to their terminators
_SEQUENCE = re.compile(
    r"\x1b\x1b?(?:\[M[\s\S]{3}|\[\[[A-E]|\[(?![M\[])[ -?]*[@-~]|\[[ -?]+[@-~]|O[0-9]?[@-~]"
    rf"|{_REPLY}(?:\x07|\x1b\\))"
)
_UNFINISHED = re.compile(rf"\x1b\x1b?(?:\[M[\s\S]{{0,2}}|\[\[|\[[ -?]*|O[0-9]?|{_REPLY}\x1b?)?\Z")
_MALFORMED_OR_CHORD = re.compile(rf"\x1b\x1b?(?:\[[ -?]*|{_REPLY}|[^\x03\x1b])?")
_GOES_ON = re.compile(r"[\[\]OP_^X]")
_LATE_TAIL = re.compile(r"\[|O[A-DFHMP-Sp-y]|\][0-9]|P[>!0-9]|_G")
_CLICK = re.compile(r"\x1b\[<(0|64|65);([0-9]{1,4});([0-9]{1,4})([Mm])")
_MOUSE_EVENTS: dict[str, type[events.MouseEvent]] = {
    "0M": events.MouseDown,
    "0m": events.MouseUp,
    "64M": events.MouseScrollUp,
    "65M": events.MouseScrollDown,
}


def key_for(character: str) -> events.Key:
    """Makes the key that types a character. It is named for its place on the keyboard."""
    letter = unicodedata.normalize("NFKC", character).lower()  # so full-width ones are Latin
    return events.Key(_NAMES.get(letter) or _POSITIONS.get(letter, letter), character)


def clicked_key(name: str) -> events.Key:
    """Makes the key that a click stands for. It is a command, so it types no character."""
    key = key_for(name) if len(name) == 1 else events.Key(name, None)
    key.character = None
    return key


def typed_by(key: events.Key) -> str:
    """Returns the text that a key adds to a line. A joiner waits there for its next letter."""
    character = key.character or ""
    return character if character in JOINERS else printable(character)


class LongPaste(events.Event):
    """Stands for a paste that was dropped."""


class Keyboard:
    def __init__(self, longest_paste: int, *, bbs: bool = False) -> None:
        """With `bbs`, sends the byte that is Backspace everywhere else."""
        self.escape_seconds = ALT_SECONDS
        """How long a lone ESC waits before it is taken for the key."""
        self._longest_paste = longest_paste
        self._controls = CONTROLS | {"\x7f": "delete"} if bbs else CONTROLS
        self._encoding = "utf-8"
        self._decoder = codecs.getincrementaldecoder(self._encoding)("replace")
        self._held, self._held_since = "", 0.0
        self._paste: str | None = None
        self._after_return = False
        self._cut_off, self._cut_off_until = "", 0.0

    @property
    def timeout(self) -> float | None:
        """Seconds after which `flush` must be called, unless more arrives."""
        if self._paste is None and not self._held.strip(_ESC):
            return self.escape_seconds if self._held else None
        return SEQUENCE_SECONDS

    def feed(self, data: bytes, now: float, encoding: str = "utf-8") -> list[events.Event]:
        if encoding != self._encoding:
            self._encoding = encoding
            self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        fresh, found = self._decoder.decode(data), list[events.Event]()
        paused = now - self._held_since > ALT_SECONDS and self._paste is None
        if fresh and paused and self._held in (_ESC, 2 * _ESC) and not _GOES_ON.match(fresh):
            found += self.flush(now)
        text, self._held, self._held_since = self._held + fresh, "", now
        text = self._without_late_tail(text, now)
        at = 0
        while at < len(text):
            if self._paste is not None:
                at = self._read_paste(text, at, found)
            elif text[at] == _ESC:
                at = self._read_escape(text, at, found)
            else:
                self._read_character(text[at], found)
                at += 1
        return found

    def flush(self, now: float) -> list[events.Event]:
        """Stops waiting for the rest: a lone ESC is the key, and an open paste is dropped."""
        held, pasting = self._held, self._paste is not None
        self._held, self._paste = "", None
        if pasting or not held:
            return []
        self._cut_off, self._cut_off_until = held, now + LATE_TAIL_SECONDS
        escape = events.Key("escape", None)
        escape.time -= now - self._held_since
        return [escape] if held == _ESC else []

    def _without_late_tail(self, text: str, now: float) -> str:
        """Drops the late end of a sequence: the "[D" of a slow left arrow must not double."""
        cut_off, self._cut_off = self._cut_off, ""
        if not cut_off or now > self._cut_off_until:
            return text
        if not cut_off.strip(_ESC) and not _LATE_TAIL.match(text):
            return text
        if whole := _SEQUENCE.match(cut_off + text):
            return whole.string if whole[0] == _PASTE_START else whole.string[whole.end() :]
        if _UNFINISHED.match(cut_off + text):
            self._cut_off = _shortened(cut_off + text)
            return ""
        return text

    def _read_character(self, character: str, found: list[events.Event]) -> None:
        after_return, self._after_return = self._after_return, character == "\r"
        if character in self._controls:
            if not (character == "\n" and after_return):
                found.append(events.Key(self._controls[character], None))
        elif character in JOINERS or (printable(character) and character != "\ufffd"):
            found.append(key_for(character))

    def _read_escape(self, text: str, at: int, found: list[events.Event]) -> int:
        self._after_return = False
        sequence = _SEQUENCE.match(text, at)
        if not sequence and _UNFINISHED.match(text, at):
            self._held = _shortened(text[at:])
            return len(text)
        sequence = sequence or _MALFORMED_OR_CHORD.match(text, at)
        assert sequence is not None
        self._after_return = sequence[0].endswith("\r")
        if sequence[0].endswith(_PASTE_START):
            self._paste = ""
        elif name := SEQUENCES.get(sequence[0][1:]):
            found.append(key_for(name) if len(name) == 1 else events.Key(name, None))
        elif (click := _CLICK.fullmatch(sequence[0])) and click[1] + click[4] in _MOUSE_EVENTS:
            x, y = int(click[2]) - 1, int(click[3]) - 1
            found.append(
                _MOUSE_EVENTS[click[1] + click[4]](None, x, y, 0, 0, 1, False, False, False)
            )
        return sequence.end()

    def _read_paste(self, text: str, at: int, found: list[events.Event]) -> int:
        assert self._paste is not None
        end = text.find(_PASTE_END, at)
        if (interrupt := text.find("\x03", at, len(text) if end < 0 else end)) >= 0:
            self._paste = None
            return interrupt
        if end < 0:  # the end marker may have been cut in two
            self._held = text[max(at, len(text) - len(_PASTE_END) + 1) :]
            pasted = self._paste + text[at : len(text) - len(self._held)]
            self._paste = pasted[: self._longest_paste + 1]
            return len(text)
        pasted, self._paste = self._paste + text[at:end], None
        fits = len(pasted.encode()) <= self._longest_paste
        found.append(events.Paste(pasted) if fits else LongPaste())
        return end + len(_PASTE_END)


def _shortened(unfinished: str) -> str:
    """Drops the middle of a sequence that is longer than any key's."""
    return unfinished[:-1][:_LONGEST_SEQUENCE] + unfinished[-1]

"""From a caller's bytes to keys, pastes and clicks, and nothing else.

Most keys arrive as one character. Arrows, clicks, the two ends of a paste and a terminal's replies
to queries arrive as *sequences*, which begin with ESC. That makes two difficulties: the Esc key is
a lone ESC, and a network may cut a sequence anywhere. So `Keyboard.feed` holds back whatever may be
unfinished. If no more comes within `Keyboard.timeout`, the session calls `Keyboard.flush`, which
takes a lone ESC for the key. Should the rest of a sequence come after all, that *late tail* is
dropped, so that its letters are not taken for keys. `sequences.py` has the patterns.

Textual's own parser also accepts in-band resizes, takes the letters of a terminal's reply for
keys, raises on some sequences and keeps dead apps alive in a cache, so callers never reach it.
"""

import codecs
import string
import unicodedata

from textual import events
from textual.binding import Binding

from app.text import JOINERS, printable
from app.toolkit.terminal import sequences
from app.toolkit.terminal.sequences import CTRL_C, ESC, PASTE_END, PASTE_START

PAUSE_SECONDS = 1.5
"""Someone who has pressed no key for this long has stopped typing.

The gaps between the keys of a word are shorter, even for a slow typist.
"""
READING_SECONDS = 0.3
"""A key that comes sooner after a new question cannot be an answer, as nobody reads so fast."""
ALT_SECONDS = 0.05
"""A character that follows ESC within this time was typed with Alt.

A terminal sends Alt's ESC and the character together, while a person takes longer over two keys.
"""
SEQUENCE_SECONDS = 0.5
"""How long a paste or a sequence that has begun waits for the rest.

The wait can be long, since it holds up no Esc key. It must end, or an end that was lost would
swallow every later key.
"""
LATE_TAIL_SECONDS = 2.0
"""How long after a sequence was given up its late tail is still recognised and dropped.

A lost packet may take this long to be sent again. After that, a "[" is more likely to be typed.
"""

CONTROLS = {
    **dict.fromkeys("\r\n", "enter"),
    **dict.fromkeys("\x7f\b", "backspace"),
    # Ctrl+A is character 1, Ctrl+B is character 2, and so on.
    **{chr(ord(letter) - ord("a") + 1): f"ctrl+{letter}" for letter in "abdefkluwc"},
    "\t": "tab",
}
"""The name of the key for each control character that is understood. The others are dropped."""

_PUNCTUATION_NAMES = {
    " ": "space",
    ",": "comma",  # A binding takes a comma to separate two keys.
    **{
        mark: binding.key
        for mark in string.punctuation.replace(",", "")
        for binding in Binding.make_bindings([Binding(mark, "")])
    },
}
"""The names by which Textual's bindings know these characters, such as "plus" for "+"."""
_LAYOUTS = {
    "йцукенгшщзфывапролдячсмить": "qwertyuiopasdfghjklzxcvbnm",  # Russian
    "іў": "so",  # where Ukrainian and Belarusian differ from it
    "ςερτυθιοπασδφγηξκλζχψωβνμ": "wertyuiopasdfghjklzxcvbnm",  # Greek
}
_QWERTY_LETTERS = {
    letter: latin
    for row, qwerty in _LAYOUTS.items()
    for letter, latin in zip(row, qwerty, strict=True)
}
"""For each letter of another layout, the Latin letter that is on the same key."""
_TYPING = "type-"
_UNDECODABLE = "\ufffd"
"""What the decoder gives for bytes that are not valid in the encoding."""


def key_for(character: str) -> events.Key:
    """Makes the key that types a character. The key is named for its place on the keyboard."""
    letter = unicodedata.normalize("NFKC", character).lower()  # A full-width letter becomes Latin.
    name = _PUNCTUATION_NAMES.get(letter) or _QWERTY_LETTERS.get(letter, letter)
    return events.Key(name, character)


def clicked_key(name: str) -> events.Key:
    """Makes the key that a click stands for.

    A click is a command, so it types no character, unless its name is from `key_that_types`.
    """
    if name.startswith(_TYPING):
        return key_for(name.removeprefix(_TYPING))
    key = _key_named(name)
    key.character = None
    return key


def key_that_types(character: str) -> str:
    """Names the key for a button that types a character, as on a keypad."""
    return f"{_TYPING}{character}"


def _key_named(name: str) -> events.Key:
    """Makes a key from its name, or from the one character that it types."""
    return key_for(name) if len(name) == 1 else events.Key(name, None)


def typed_by(key: events.Key) -> str:
    """Returns the text that a key adds to a line. A joiner waits there for its next letter."""
    character = key.character or ""
    return character if character in JOINERS else printable(character)


class LongPaste(events.Event):
    """An event that stands for a paste which was too long, and was dropped."""


class Keyboard:
    """The parser of one caller's input. It does no I/O, and is told the time by its session."""

    def __init__(self, longest_paste: int, *, bbs: bool = False) -> None:
        """Starts a parser that drops any paste of more than `longest_paste` bytes.

        A `bbs` terminal's Delete key sends the byte that means Backspace everywhere else.
        """
        self.escape_seconds = ALT_SECONDS
        """How long a lone ESC waits before it is taken for the key."""
        self._longest_paste = longest_paste
        self._controls = (CONTROLS | {"\x7f": "delete"}) if bbs else CONTROLS
        self._encoding = "utf-8"
        self._decoder = codecs.getincrementaldecoder(self._encoding)("replace")
        self._held = ""
        """The end of the input, which waits because it may be the beginning of a sequence."""
        self._held_since = 0.0
        self._paste: str | None = None
        """The text so far of the paste that is open, or None outside a paste."""
        self._after_return = False
        """Whether the last character was a CR, so that an LF now is part of the same Enter."""
        self._cut_off = ""
        """The beginning of a sequence that was given up, and whose late tail may still come."""
        self._cut_off_until = 0.0

    @property
    def timeout(self) -> float | None:
        """Returns the seconds after which to call `flush`, or None if nothing waits for more."""
        if self._paste is not None or self._held.strip(ESC):
            return SEQUENCE_SECONDS
        if self._held:
            return self.escape_seconds
        return None

    def feed(self, data: bytes, now: float, encoding: str = "utf-8") -> list[events.Event]:
        """Returns the events that these bytes complete, and holds back whatever is unfinished."""
        fresh = self._decode(data, encoding)
        found: list[events.Event] = []
        if self._held_escape_stands_alone(fresh, now):
            found += self.flush(now)
        text = self._without_late_tail(self._held + fresh, now)
        self._held = ""
        self._held_since = now
        at = 0
        while at < len(text):
            if self._paste is not None:
                at = self._read_paste(text, at, found)
            elif text[at] == ESC:
                at = self._read_escape(text, at, found)
            else:
                self._read_character(text[at], found)
                at += 1
        return found

    def flush(self, now: float) -> list[events.Event]:
        """Stops waiting for the rest: a lone ESC is the key, and an open paste is dropped."""
        held = self._held
        self._held = ""
        if self._paste is not None:
            self._paste = None
            return []
        if held:
            self._cut_off = held
            self._cut_off_until = now + LATE_TAIL_SECONDS
        if held != ESC:
            return []
        escape = events.Key("escape", None)
        escape.time -= now - self._held_since  # The key is dated from when it arrived.
        return [escape]

    def _decode(self, data: bytes, encoding: str) -> str:
        if encoding != self._encoding:
            self._encoding = encoding
            self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        return self._decoder.decode(data)

    def _held_escape_stands_alone(self, fresh: str, now: float) -> bool:
        """Says whether a held ESC has nothing to do with the fresh text that has followed it."""
        if not fresh or self._paste is not None or self._held not in (ESC, ESC + ESC):
            return False
        is_too_late_for_alt = now - self._held_since > ALT_SECONDS
        return is_too_late_for_alt and not sequences.GOES_ON.match(fresh)

    def _without_late_tail(self, text: str, now: float) -> str:
        """Drops the late end of a sequence, so the "[D" of a slow left arrow is not the key D."""
        cut_off = self._cut_off
        self._cut_off = ""
        if not cut_off or now > self._cut_off_until:
            return text
        was_only_escape = not cut_off.strip(ESC)
        if was_only_escape and not sequences.LATE_TAIL.match(text):
            return text
        rejoined = cut_off + text
        if whole := sequences.WHOLE.match(rejoined):
            if whole[0] == PASTE_START:  # The marker is kept, or the paste would be taken for keys.
                return rejoined
            return rejoined[whole.end() :]
        if sequences.UNFINISHED.match(rejoined):
            self._cut_off = sequences.shortened(rejoined)
            return ""
        return text

    def _read_character(self, character: str, found: list[events.Event]) -> None:
        is_end_of_crlf = self._after_return and character == "\n"
        self._after_return = character == "\r"
        if is_end_of_crlf or character == _UNDECODABLE:
            return
        if character in self._controls:
            found.append(events.Key(self._controls[character], None))
        elif character in JOINERS or printable(character):
            found.append(key_for(character))

    def _read_escape(self, text: str, at: int, found: list[events.Event]) -> int:
        """Reads whatever begins with the ESC at `at`, and returns where to read next."""
        self._after_return = False
        match = sequences.WHOLE.match(text, at)
        if match is None:
            if sequences.UNFINISHED.match(text, at):
                self._held = sequences.shortened(text[at:])
                return len(text)
            match = sequences.MALFORMED_OR_CHORD.match(text, at)
            assert match is not None
        sequence = match[0]
        self._after_return = sequence.endswith("\r")  # Alt+Enter may send an LF too.
        if sequence.endswith(PASTE_START):
            self._paste = ""
        elif name := sequences.KEYS.get(sequence[1:]):
            found.append(_key_named(name))
        elif mouse := sequences.mouse_event(sequence):
            found.append(mouse)
        return match.end()

    def _read_paste(self, text: str, at: int, found: list[events.Event]) -> int:
        """Reads more of the open paste, and returns where to read next."""
        assert self._paste is not None
        end = text.find(PASTE_END, at)
        has_ended = end >= 0
        interrupt = text.find(CTRL_C, at, end if has_ended else len(text))
        if interrupt >= 0:  # Ctrl+C drops the paste, and is then read as a key.
            self._paste = None
            return interrupt
        if not has_ended:
            # The end marker may have been cut in two, so the last few characters are held back.
            held_from = max(at, len(text) - len(PASTE_END) + 1)
            self._held = text[held_from:]
            pasted = self._paste + text[at:held_from]
            # One character over the limit is enough to show that the paste is too long.
            self._paste = pasted[: self._longest_paste + 1]
            return len(text)
        pasted = self._paste + text[at:end]
        self._paste = None
        fits = len(pasted.encode()) <= self._longest_paste
        found.append(events.Paste(pasted) if fits else LongPaste())
        return end + len(PASTE_END)

"""From a caller's bytes to keys and pastes, and nothing else.

Textual's own parser also accepts mouse reports and in-band resizes, raises on some sequences and
keeps dead apps alive in a cache, so callers never reach it.
"""

import codecs
import re
from typing import NamedTuple

ESCAPE_SECONDS = 0.05
"""How long a lone ESC waits for the rest of a sequence."""
PASTE_SECONDS = 0.5
LATE_TAIL_SECONDS = 2.0

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_LONGEST_SEQUENCE = 64
_SEQUENCE = re.compile(
    r"\x1b(?:\[M[\s\S]{3}|\[\[[A-E]|\[(?![M\[])[ -?]*[@-~]|\[[ -?]+[@-~]|O[0-9]?[@-~]"
    r"|\][^\x07\x1b]*(?:\x07|\x1b\\))"
)
_UNFINISHED = re.compile(r"\x1b(?:\[M[\s\S]{0,2}|\[\[|\[[ -?]*|O[0-9]?|\][^\x07\x1b]*\x1b?)?\Z")
_MALFORMED = re.compile(r"\x1b(?:\[[ -?]*|\][^\x07\x1b]*)")
_LATE_TAIL = re.compile(r"\[|O[A-DFHP-S]")

_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_SEQUENCES = {
    **{lead + letter: name for letter, name in _ARROWS.items() for lead in "[O"},
    "[1~": "home",
    "[7~": "home",
    "[4~": "end",
    "[8~": "end",
    "[3~": "delete",
    "[5~": "pageup",
    "[6~": "pagedown",
    "[Z": "shift+tab",
    "OM": "enter",
    "OP": "f1",
    "[11~": "f1",
    "[[A": "f1",
    "[K": "end",
    "[V": "pageup",
    "[U": "pagedown",  # SyncTERM
}
_CONTROLS = {
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x01": "ctrl+a",
    "\x03": "ctrl+c",
    "\x05": "ctrl+e",
    "\x15": "ctrl+u",
    "\x1b": "escape",
}


class Stroke(NamedTuple):
    name: str
    """Textual's name for the key, or the character itself, or "paste" or "long paste"."""
    text: str | None = None


class Keyboard:
    def __init__(self, longest_paste: int) -> None:
        self._longest_paste = longest_paste
        self._charset = "utf-8"
        self._decoder = codecs.getincrementaldecoder(self._charset)("replace")
        self._held = ""
        self._paste: str | None = None
        self._after_return = False
        self._cut_off, self._cut_off_until = "", 0.0

    @property
    def patience(self) -> float | None:
        """Seconds after which `give_up` must be called, unless more arrives."""
        if self._paste is not None:
            return PASTE_SECONDS
        return ESCAPE_SECONDS if self._held else None

    def feed(self, data: bytes, now: float, charset: str = "utf-8") -> list[Stroke]:
        if charset != self._charset:
            self._charset = charset
            self._decoder = codecs.getincrementaldecoder(charset)("replace")
        text, self._held = self._held + self._decoder.decode(data), ""
        text = self._without_late_tail(text, now)
        strokes: list[Stroke] = []
        at = 0
        while at < len(text):
            if self._paste is not None:
                at = self._read_paste(text, at, strokes)
            elif text[at] == "\x1b":
                at = self._read_escape(text, at, strokes)
            else:
                self._read_character(text[at], strokes)
                at += 1
        return strokes

    def give_up(self, now: float) -> list[Stroke]:
        """The rest is not coming: a lone ESC is the key, and an open paste is dropped."""
        held, pasting = self._held, self._paste is not None
        self._held, self._paste = "", None
        if held and not pasting:
            self._cut_off, self._cut_off_until = held, now + LATE_TAIL_SECONDS
        return [Stroke("escape")] if held == "\x1b" and not pasting else []

    def _without_late_tail(self, text: str, now: float) -> str:
        """The "[D" of a slow left arrow must not become D for Double."""
        cut_off, self._cut_off = self._cut_off, ""
        if not cut_off or now > self._cut_off_until or cut_off.startswith("\x1b]"):
            return text
        if cut_off == "\x1b" and not _LATE_TAIL.match(text):
            return text
        if whole := _SEQUENCE.match(cut_off + text):
            return whole.string if whole[0] == _PASTE_START else whole.string[whole.end() :]
        if _UNFINISHED.match(cut_off + text):
            self._cut_off = _shortened(cut_off + text)
            return ""
        return text

    def _read_character(self, character: str, strokes: list[Stroke]) -> None:
        after_return, self._after_return = self._after_return, character == "\r"
        if character in _CONTROLS:
            if not (character == "\n" and after_return):
                strokes.append(Stroke(_CONTROLS[character]))
        elif character.isprintable() and character != "\ufffd":
            strokes.append(Stroke(character, character))

    def _read_escape(self, text: str, at: int, strokes: list[Stroke]) -> int:
        self._after_return = False
        if sequence := _SEQUENCE.match(text, at):
            if sequence[0] == _PASTE_START:
                self._paste = ""
            elif name := _SEQUENCES.get(sequence[0][1:]):
                strokes.append(Stroke(name))
            return sequence.end()
        if _UNFINISHED.match(text, at):
            self._held = _shortened(text[at:])
            return len(text)
        if malformed := _MALFORMED.match(text, at):
            return malformed.end()
        strokes.append(Stroke("escape"))  # and whatever follows is a key of its own
        return at + 1

    def _read_paste(self, text: str, at: int, strokes: list[Stroke]) -> int:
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
        strokes.append(Stroke("paste", pasted) if fits else Stroke("long paste"))
        return end + len(_PASTE_END)


def _shortened(unfinished: str) -> str:
    """No key's sequence is this long, so the middle need not be kept."""
    return unfinished[:-1][:_LONGEST_SEQUENCE] + unfinished[-1]

"""The lines of a drop file, whatever their endings and encoding."""

import re

from app.errors import Refusal
from app.text import printable

_LINE_END = rb"\r{0,2}\n|\r"
_DOS_END_OF_FILE = b"\x1a"


class Lines:
    """A drop file's lines, counted from 1. A line beyond the end of the file is empty.

    The `demand_` methods refuse with the rest of a sentence that begins with the file's name.
    """

    def __init__(self, content: bytes) -> None:
        rows = re.split(_LINE_END, content.rstrip(b"\r\n" + _DOS_END_OF_FILE))
        self._rows = dict(enumerate(rows, 1))

    def __getitem__(self, at: int) -> str:
        """Returns a line as UTF-8 if it is valid UTF-8, and otherwise as CP437."""
        try:
            return self.decoded(at, "utf-8-sig")
        except UnicodeDecodeError:
            return self.decoded(at, "cp437")

    def decoded(self, at: int, encoding: str) -> str:
        """Returns a line in the given encoding, made safe to show and with its spaces tidied."""
        text = self._rows.get(at, b"").decode(encoding)
        return " ".join(printable(text).split())

    def number(self, at: int) -> int | None:
        return int(self[at]) if re.fullmatch(r"[0-9]{1,10}", self[at]) else None

    def demand_length(self, count: int) -> None:
        if len(self._rows) < count:
            raise Refusal(f"is too short: it ends at line {len(self._rows)}")

    def demand_number(self, at: int, name: str) -> int:
        if (number := self.number(at)) is None:
            raise Refusal(f"has no {name} on line {at}")
        return number

    def demand_text(self, at: int, name: str, longest: int) -> str:
        if not 0 < len(self[at]) <= longest:
            raise Refusal(f"has no {name} of 1 to {longest} characters on line {at}")
        return self[at]

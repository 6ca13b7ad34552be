"""The lines of a drop file, whatever their endings and encoding."""

import re

from app.errors import Refusal
from app.text import plain


class Lines:
    """A file's lines, counted from 1. One past the end is empty."""

    def __init__(self, content: bytes) -> None:
        self._rows = dict(enumerate(re.split(rb"\r{0,2}\n|\r", content.rstrip(b"\r\n\x1a")), 1))

    def __getitem__(self, at: int) -> str:
        try:
            return self.decoded(at, "utf-8-sig")
        except UnicodeDecodeError:
            return self.decoded(at, "cp437")

    def decoded(self, at: int, encoding: str) -> str:
        return " ".join(plain(self._rows.get(at, b"").decode(encoding)).split())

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

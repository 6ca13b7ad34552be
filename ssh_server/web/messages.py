"""What a page and the host say to each other. `static/line.js` is the other end.

The page greets the host in the query of the socket's address. After that, a binary message is the
terminal's own bytes, in either direction. A text message is a JSON array that begins with its name:

| From | Message | Means |
|---|---|---|
| Page | `["resize", columns, rows]` | The terminal has a new size |
| Page | `["typed", name, text, is_done]` | A text box holds this text now |
| Page | `["ping"]` | Is the line alive? |
| Host | `["pong"]` | It is |
| Host | `["call", id]` | The page names this id as `replaces` when it next connects |
| Host | `["boxes", [...]]` | The text boxes to lay over the terminal |
| Host | `["bookmark", text]` | The page names this as `bookmark` when it next connects |
| Host | `["share", text]` | Offer this text to be shared |
| Host | `["ended", text]` | The call was ended on purpose. Show this, and do not reconnect |
| Host | `["logged out"]` | Post to `new-cookie`, and load the page again |
| Host | `["outdated"]` | The host has been upgraded, so load the page again |
"""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

import msgspec

from app.errors import Refusal
from app.toolkit.terminal.page import LONGEST_TEXT

LONGEST_MESSAGE = 20_000
"""The most bytes in one message. That holds the longest paste that any setting allows."""

_Cells: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=100_000)]
_Name: TypeAlias = Annotated[str, msgspec.Meta(max_length=100)]
_Hex: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{0,32}\Z")]


class Greeting(msgspec.Struct):
    """What a page says of itself as it connects."""

    columns: _Cells = 0
    rows: _Cells = 0
    touch: bool = False
    version: _Hex = ""
    bookmark: _Name = ""
    replaces: _Hex = ""
    """The id of this tab's last call, whose end the host may not yet have noticed."""


class Resize(msgspec.Struct, tag="resize", array_like=True):
    """The terminal's new size."""

    columns: _Cells
    rows: _Cells


class TypedText(msgspec.Struct, tag="typed", array_like=True):
    """The whole text of a text box."""

    name: _Name
    text: Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)]
    is_done: bool


class Ping(msgspec.Struct, tag="ping", array_like=True):
    """The page's question whether the line is alive. A script cannot send the socket's own ping."""


Message: TypeAlias = Resize | TypedText | Ping

_DECODER = msgspec.json.Decoder(Message)


def parse_greeting(query: Mapping[str, str]) -> Greeting:
    try:
        return msgspec.convert(dict(query), Greeting, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        raise Refusal("The socket's address is malformed.") from None


def parse_message(text: str) -> Message:
    try:
        message: Message = _DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("The page sent a malformed message.") from None
    return message

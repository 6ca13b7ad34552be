"""Keys, and what they do. One list feeds the dispatch, the footer and the help."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

Action: TypeAlias = Callable[[], Awaitable[None] | None]


class Press(NamedTuple):
    name: str
    """A printable character in lower case, or Textual's name for the key, or "paste"."""
    text: str = ""
    """What it would type."""


class Key(NamedTuple):
    names: str
    """The presses that trigger it, with spaces between."""
    action: Action | None = None
    """None when the screen handles the key in its own way."""
    cap: str = ""
    """How the footer shows it. Empty keeps it out of the footer."""
    label: str = ""


async def perform(action: Action) -> None:
    if (waiting := action()) is not None:
        await waiting

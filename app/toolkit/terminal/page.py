"""What a web page does for a call that a terminal cannot.

A browser's tab shows the game in a terminal emulator, so nearly everything travels as a terminal's
bytes. A stream that leads to a tab also has a `Page`, for the few things that need the browser
itself: a phone's keyboard, its share sheet, and a memory that outlasts the connection.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol, TypeAlias

from textual import events
from textual.geometry import Region

Purpose: TypeAlias = Literal["text", "handle", "password", "new password", "chat"]
"""What a text box is for. A phone goes by this to correct, to hide or to fill in the text."""
SECRET_PURPOSES = ("password", "new password")
LONGEST_TEXT = 1000
"""The most characters in any text box."""


class TextBox(NamedTuple):
    """A place for typing. On a touch screen, the page lays a real input over it.

    A phone's keyboard cannot be trusted to type into an emulator one key at a time.
    """

    name: str
    purpose: Purpose
    region: Region
    text: str
    longest: int

    def moved_by(self, x: int, y: int) -> "TextBox":
        return self._replace(region=self.region.translate((x, y)))


class Typed(events.Event):
    """An event that brings the whole text of a text box, each time that the text changes."""

    def __init__(self, name: str, text: str, *, is_done: bool) -> None:
        super().__init__()
        self.name = name
        self.text = text
        self.is_done = is_done
        """The caller has pressed Enter."""


class Page(Protocol):
    """The web page around a caller's terminal."""

    has_touch_screen: bool

    def show_text_boxes(self, boxes: Sequence[TextBox]) -> None:
        """Shows these boxes and no others. It costs little if nothing has changed."""

    def note_typed(self, typed: Typed) -> None:
        """Notes that the app has been given this text, so that it need not be sent back."""

    def share(self, text: str) -> None:
        """Offers the text to the share sheet or the clipboard, and shows it to be selected."""

    def keep_bookmark(self, bookmark: str) -> None:
        """Has the page keep a few words on where the caller is, for its next connection."""

    def take_bookmark(self) -> str:
        """Returns the bookmark that the page came with. After the first time, returns ""."""

    def start_afresh(self) -> None:
        """Has the page get a new cookie and load again, so that a copy of the old is useless."""

    def keep_last_words(self, words: str) -> None:
        """Keeps the reason why the call is ending, to be shown once the stream has closed."""

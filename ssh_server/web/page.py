"""The host's side of the page around a tab's terminal. `Page` in the toolkit explains each part."""

from collections.abc import Sequence

from app.toolkit.terminal.page import SECRET_PURPOSES, TextBox, Typed
from ssh_server.web.line import Line
from ssh_server.web.messages import Greeting


class TabPage:
    """Remembers what the page has been told, and tells it only what has changed."""

    def __init__(self, line: Line, greeting: Greeting) -> None:
        self.has_touch_screen = greeting.touch
        self.last_words = ""
        self._line = line
        self._bookmark_to_follow = greeting.bookmark
        self._kept_bookmark = greeting.bookmark
        self._boxes: list[TextBox] = []
        """The text boxes as the page has them, with the text that it last sent or was sent."""

    def show_text_boxes(self, boxes: Sequence[TextBox]) -> None:
        if list(boxes) != self._boxes:
            texts_on_the_page = {box.name: box.text for box in self._boxes}
            self._line.send("boxes", [_record(box, texts_on_the_page) for box in boxes])
            self._boxes = list(boxes)

    def note_typed(self, typed: Typed) -> None:
        self._boxes = [
            box._replace(text=typed.text) if box.name == typed.name else box for box in self._boxes
        ]

    def share(self, text: str) -> None:
        self._line.send("share", text)

    def keep_bookmark(self, bookmark: str) -> None:
        if bookmark != self._kept_bookmark:
            self._kept_bookmark = bookmark
            self._line.send("bookmark", bookmark)

    def take_bookmark(self) -> str:
        bookmark = self._bookmark_to_follow
        self._bookmark_to_follow = ""
        return bookmark

    def start_afresh(self) -> None:
        self._line.send("logged out")

    def keep_last_words(self, words: str) -> None:
        self.last_words = words


def _record(box: TextBox, texts_on_the_page: dict[str, str]) -> dict[str, object]:
    """Describes a box. Its text is sent only if the app has changed it, as by sending a remark.

    The caller may have typed more meanwhile. So the page is told which text to replace.
    """
    record: dict[str, object] = {
        "name": box.name,
        "purpose": box.purpose,
        "region": tuple(box.region),
        "longest": box.longest,
    }
    old_text = texts_on_the_page.get(box.name, "")
    if box.text != old_text:
        is_secret = box.purpose in SECRET_PURPOSES
        record["change"] = {"was": None if is_secret else old_text, "text": box.text}
    return record

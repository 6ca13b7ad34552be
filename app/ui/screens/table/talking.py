"""The keys of a shared table that are words, and so must never be moves."""

import math

from textual import events

from app.errors import Refusal
from app.game.money import is_an_amount
from app.house import LONGEST_REMARK, Bet, LiveTable
from app.toolkit.terminal.page import Typed
from app.ui.screens.base import GameScreen
from app.ui.screens.table.entry import BetEntry, ChatLine
from app.ui.widgets.chat import OPEN_CHAT_KEY, ChatPanel
from app.ui.widgets.prompt_row import CHIP_KEY, CLEAR_KEY

_SECONDS_BETWEEN_LETTERS = 0.6
"""The letters of a typed word come closer together than this. So a character that follows a stray
letter this quickly is taken for more of the same remark, and not for a move."""
_NOT_A_REMARK = "Not sent. To bet that, press Esc and then Enter."
_CHAT_IS_CLOSED = "The chat is closed, so those keys did nothing. Press / to talk."


class Talking:
    """The part of a table's screen that answers the keys for the chat."""

    def __init__(self, screen: GameScreen, table: LiveTable, panel: ChatPanel | None) -> None:
        self.line = ChatLine()
        self._screen = screen
        self._table = table
        self._panel = panel
        self._last_stray_letter = -math.inf

    @property
    def has_text_box(self) -> bool:
        """Says whether the player talks in a text box of the page, which needs no opening."""
        if not self._screen.app.stream.has_touch_screen:
            return False
        chat = self._table.view.chat
        return chat is not None and not chat.why_silenced

    async def take_typed(self, typed: Typed) -> None:
        """Takes the text box's text. It can hold no key, so it is never mistaken for a move."""
        self._table.keep_seat()
        self.line.set_text(typed.text[:LONGEST_REMARK])
        if typed.is_done and self.line.text:
            await self._send()

    def scroll(self, *, back: bool) -> None:
        if self._panel:
            self.line.scroll_by(1 if back else -1, has_earlier=self._panel.has_earlier)

    async def answer(self, event: events.Key | events.Paste, entry: BetEntry) -> bool:
        """Returns whether the key was for the chat."""
        if self._panel is None:
            return False
        key = event.key if isinstance(event, events.Key) else ""
        if key == OPEN_CHAT_KEY:
            if self._screen.app.stream.has_touch_screen:  # There a tap must go to the text box.
                self._say_why_silenced()
            else:
                self.open()
            return True
        if key == CLEAR_KEY or key.startswith(CHIP_KEY):
            self.line.is_open = False  # A click on the chips closes the line, but keeps its words.
        if self.line.scroll(key, has_earlier=self._panel.has_earlier):
            return True
        if not self.line.is_open:
            return self._continues_a_stray_word(event)
        await self._answer_open_line(event, key, entry)
        return True

    async def _answer_open_line(
        self, event: events.Key | events.Paste, key: str, entry: BetEntry
    ) -> None:
        self._table.keep_seat()
        if key == "enter":
            self._screen.app.guard.check_not_repeated()
        if key == "escape" or (key == "enter" and not self.line.text):
            self._close(entry)
        elif key == "enter" and self._holds_a_bet:
            raise Refusal(_NOT_A_REMARK)
        elif key == "enter":
            await self._send()
        else:
            self.line.edit(event)

    def open(self, lead: str = "") -> None:
        """Opens the line, even for a caller who may not talk, so that their words are no moves."""
        if not self.line.is_open:
            self.line.is_open = True
            self.line.lead = lead
        self._say_why_silenced()

    def _say_why_silenced(self) -> None:
        chat = self._table.view.chat
        self._screen.say(chat.why_silenced if chat else "", bad=True)

    def note_stray_key(self, event: events.Key | events.Paste) -> None:
        """Notes a key that did nothing. If it is a letter, it may begin a remark."""
        if isinstance(event, events.Key) and (event.character or "").isalpha():
            self._last_stray_letter = self._screen.app.guard.key_time

    def _continues_a_stray_word(self, event: events.Key | events.Paste) -> bool:
        """Swallows the key if it is more of a remark typed with the chat closed, and says so.

        The D of "good luck" must not double, for someone who forgot to open the chat.
        """
        key_time = self._screen.app.guard.key_time
        is_text = isinstance(event, events.Key) and event.is_printable and event.key != "slash"
        if not is_text or key_time - self._last_stray_letter > _SECONDS_BETWEEN_LETTERS:
            return False
        if isinstance(self._table.view.prompt, Bet):  # The bet takes the rest, and refuses it.
            return False
        self._last_stray_letter = key_time
        self._screen.say(_CHAT_IS_CLOSED, bad=True)
        return True

    @property
    def _holds_a_bet(self) -> bool:
        """Returns whether the line holds an amount, typed while the table awaits a bet."""
        text = self.line.text
        return self._table.view.awaits_bet and is_an_amount(text) and not text.startswith(" ")

    def _close(self, entry: BetEntry) -> None:
        if self._holds_a_bet:
            # The amount moves to the bet, or the next Enter would place the usual bet instead.
            entry.take(events.Paste(self.line.text))
            entry.is_selected = True
        self.line.is_open = False
        self.line.clear()

    async def _send(self) -> None:
        """Sends the remark. A remark that is refused stays in the line."""
        self._screen.say(await self._table.say(self.line.lead + self.line.text))
        self.line.clear()
        self._screen.app.later(self._screen.follow)

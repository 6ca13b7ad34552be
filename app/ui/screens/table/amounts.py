"""The keys of a table that make up a bet or a count, and so must never be commands.

Most keys are plainly text or plainly commands. The hard case is a word whose first letter has
already been treated as something else: the A of "all" turns the coach on, the M of "max" offers a
match, and a letter at a pause is kept out of the entry. Such a letter is remembered. If more text
follows before the typist has paused (`PAUSE_SECONDS`), the letter is put back in front, so that the
word is judged as a whole.
"""

from collections.abc import Container
from typing import NamedTuple

from textual import events

from app.house import LiveTable
from app.toolkit.terminal.keyboard import PAUSE_SECONDS
from app.ui.screens.base import GameScreen
from app.ui.screens.table.entry import BetEntry


class _Beginning(NamedTuple):
    """Keys that were left out of the entry, but may yet turn out to begin what is typed."""

    text: str
    time: float
    """The time at which the last of those keys arrived."""
    coach_before: str | None = None
    """The coach option as it was, if the first key changed it."""
    was_a_command: bool = False
    """Whether the first key has done something. It is then put back only before a letter."""


class AmountKeys:
    """The sorter of the keys at a table's bet or count into text and commands."""

    def __init__(self, screen: GameScreen, table: LiveTable) -> None:
        self._app = screen.app
        self._table = table
        self._beginning: _Beginning | None = None

    async def answer(
        self,
        event: events.Key | events.Paste,
        entry: BetEntry,
        commands: Container[str],
        *,
        is_pausing: bool,
    ) -> bool:
        """Puts a key or a paste into the entry. Returns False if it is not for the entry."""
        character = ""
        if isinstance(event, events.Key):
            character = event.character or ""
        beginning = self._take_beginning()
        # Any letter twists in the Timex game, and one twist too many must not hide the result.
        is_held_back = is_pausing and character.isalpha()
        if is_held_back or not entry.take(event, commands):
            self._note_left_out(character, beginning, commands, is_held_back=is_held_back)
            return False
        if beginning and character and character.isprintable():
            await self._put_back(beginning, character, entry)
        return True

    def _take_beginning(self) -> _Beginning | None:
        """Forgets the keys that were left out. Returns them, unless the typist has since paused."""
        beginning = self._beginning
        self._beginning = None
        if beginning and self._app.guard.key_time - beginning.time < PAUSE_SECONDS:
            return beginning
        return None

    def _note_left_out(
        self,
        character: str,
        beginning: _Beginning | None,
        commands: Container[str],
        *,
        is_held_back: bool,
    ) -> None:
        """Remembers a character that the entry did not get, if it may be the start of a word."""
        key_time = self._app.guard.key_time
        changes_the_coach = self._app.guard.key == "a" and "a" in commands
        if character and changes_the_coach:
            coach = self._app.session.me.options.coach
            self._beginning = _Beginning(character, key_time, coach, was_a_command=True)
        elif self._app.guard.key == "m" and "m" in commands:
            self._beginning = _Beginning(character, key_time, was_a_command=True)
        elif is_held_back:
            self._beginning = _Beginning(character, key_time)
        elif beginning and character == " ":
            self._beginning = beginning._replace(text=f"{beginning.text} ", time=key_time)

    async def _put_back(self, beginning: _Beginning, character: str, entry: BetEntry) -> None:
        """Puts the left-out keys in front of the character that the entry has just taken."""
        if beginning.was_a_command and not character.isalpha():
            return
        entry.set_text(beginning.text + entry.text)
        if beginning.coach_before is not None:
            # The A of "all" is no wish for live advice, which would mark the game as coached.
            await self._table.set_coach(beginning.coach_before)

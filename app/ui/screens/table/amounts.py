"""The keys of a table that make up a bet or a count, and so must never be commands."""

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
    coach_before: str | None = None
    """The coach option as it was, if the first key changed it."""


class AmountKeys:
    """Sorts the keys at a table's bet or count into text and commands."""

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
        app = self._app
        character = (event.character or "") if isinstance(event, events.Key) else ""
        beginning = self._beginning
        self._beginning = None
        if beginning and app.guard.key_time - beginning.time >= PAUSE_SECONDS:
            beginning = None
        # At a pause, one twist too many must not hide the result.
        is_held_back = is_pausing and character.isalpha()
        if is_held_back or not entry.take(event, commands):
            if character and app.guard.key == "a" and "a" in commands:
                self._beginning = _Beginning(
                    character, app.guard.key_time, app.session.me.options.coach
                )
            elif is_held_back:
                self._beginning = _Beginning(character, app.guard.key_time)
            elif beginning and character == " ":
                self._beginning = beginning._replace(
                    text=f"{beginning.text} ", time=app.guard.key_time
                )
            return False
        if beginning is None or not (character and character.isprintable()):
            return True
        if beginning.coach_before is None:
            entry.set_text(beginning.text + entry.text)
        elif character.isalpha():
            # The A of "all" is no wish for live advice, which would mark the game as coached.
            entry.set_text(beginning.text + entry.text)
            await self._table.set_coach(beginning.coach_before)
        return True

"""The keys of a table that make up a bet or a count, and so must never be commands."""

from collections.abc import Container
from typing import NamedTuple

from textual import events

from app.house import LiveTable
from app.terminal.keyboard import PAUSE_SECONDS
from app.ui.screens.base import GameApp
from app.ui.screens.table.entry import BetEntry


class _CoachKey(NamedTuple):
    """A press of the key that changes the coach. It may yet turn out to begin a word."""

    letter: str
    time: float
    option_before: str


class AmountKeys:
    """Sorts the keys at a table's bet or count into text and commands."""

    def __init__(self, app: GameApp, table: LiveTable) -> None:
        self._app = app
        self._table = table
        self._coach_key: _CoachKey | None = None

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
        if is_pausing and character and not (character.isdecimal() or character == "$"):
            return False  # one twist too many must not hide the result
        coach_key = self._coach_key
        self._coach_key = None
        if not entry.take(event, commands):
            if character and app.key == "a":
                self._coach_key = _CoachKey(character, app.key_time, app.session.me.options.coach)
            return False
        if coach_key and character.isalpha() and app.key_time - coach_key.time < PAUSE_SECONDS:
            # The A of "all" is no wish for live advice, which would mark the game as coached.
            entry.text = coach_key.letter + entry.text
            await self._table.set_coach(coach_key.option_before)
        return True

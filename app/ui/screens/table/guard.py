"""Only a key that the player meant can stake, draw or surrender."""

import math

from app.errors import Refusal
from app.terminal.app import TerminalApp

REACTION_SECONDS = 0.2


def check_not_repeated(app: TerminalApp) -> None:
    if app.key_repeats:
        raise Refusal("That key came twice at once, and counts once.")


class SkipGuard:
    """An Enter that was pressed to skip an animation may arrive after it has ended."""

    def __init__(self, app: TerminalApp) -> None:
        self._app = app
        self._last_frame = -math.inf

    def note_last_frame(self) -> None:
        self._last_frame = self._app.clock()

    def key_was_a_skip(self, *, staking: bool) -> bool:
        """The frame had yet to reach the player or, where money is at stake, to be taken in."""
        seen = self._last_frame + self._app.stream.round_trip + REACTION_SECONDS * staking
        return self._app.key_time < seen

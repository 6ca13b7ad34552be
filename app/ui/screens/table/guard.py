"""Only a key that the player meant can stake, draw or surrender."""

import math

from app.toolkit.app import ToolkitApp

REACTION_SECONDS = 0.2


class Guard:
    """Tells a key that answers what is on the screen from one that crossed it on the way."""

    def __init__(self, app: ToolkitApp) -> None:
        self._app = app
        self._last_frame = self._called_at = -math.inf

    def note_frame(self) -> None:
        self._last_frame = self._app.clock()

    def key_was_a_skip(self, *, staking: bool) -> bool:
        """The frame had yet to reach the player or, where money is at stake, to be taken in."""
        seen = self._last_frame + self._app.stream.round_trip
        return self._app.guard.key_time < seen + (REACTION_SECONDS if staking else 0)

    def expect_decision(self, *, may_type_ahead: bool) -> None:
        """A player may type ahead where nobody else has a say. Otherwise they must be called."""
        self._called_at = -math.inf if may_type_ahead else math.inf

    def call(self) -> bool:
        """The player's turn is now on the screen. Returns whether that is news to them."""
        if is_news := self._called_at == math.inf:
            self._called_at = self._app.clock() + self._app.stream.round_trip
        return is_news

    def key_was_out_of_turn(self) -> bool:
        return self._app.guard.key_time < self._called_at

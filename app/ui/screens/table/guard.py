"""Only a key that the player meant can stake, draw or surrender.

A frame takes time to reach the player, and a key takes time to come back. So a key that arrives
within one round trip of a frame was pressed before the player saw that frame, and cannot be an
answer to it. The guard notes when things were shown, and compares each key's time with that.
"""

import math

from app.toolkit.app import ToolkitApp

REACTION_SECONDS = 0.2
"""A person needs about this long to notice that an animation has ended. An Enter that comes sooner
was still meant to skip the animation, so it must not place a bet."""

_LONG_AGO = -math.inf
_NOT_YET = math.inf


class Guard:
    """The judge of whether a key answers what is on the screen, or crossed it on the way."""

    def __init__(self, app: ToolkitApp) -> None:
        self._app = app
        self._last_frame_at = _LONG_AGO
        self._moves_count_from = _LONG_AGO
        """The time before which a key cannot be a move."""

    def note_frame(self) -> None:
        self._last_frame_at = self._app.clock()

    def key_was_a_skip(self, *, staking: bool) -> bool:
        """Returns whether the key was pressed before the last frame reached the player.

        Where the key would stake money, the player is also given time to react to that frame.
        """
        seen_at = self._last_frame_at + self._app.stream.round_trip
        if staking:
            seen_at += REACTION_SECONDS
        return self._app.guard.key_time < seen_at

    def expect_decision(self, *, may_type_ahead: bool) -> None:
        """Sets when the player's next move may come.

        A player may type ahead where nobody else has a say. Otherwise no key is a move until the
        player has been shown that it is their turn.
        """
        self._moves_count_from = _LONG_AGO if may_type_ahead else _NOT_YET

    def note_turn_shown(self) -> bool:
        """Notes that the screen shows the player's turn. Returns whether that is news to them."""
        if self._moves_count_from != _NOT_YET:
            return False
        self._moves_count_from = self._app.clock() + self._app.stream.round_trip
        return True

    def key_was_out_of_turn(self) -> bool:
        return self._app.guard.key_time < self._moves_count_from

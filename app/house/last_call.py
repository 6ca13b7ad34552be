"""Lets a caller go when their host's worker retires.

The caller may finish the hand in play and see its result, but may place no new bet. A guest who has
something to lose is first given a few minutes to sign up.
"""

import math
import time
from collections.abc import Callable

from app.house.accounts.guests import unsaved_play
from app.house.tables.seating import Seating

_SECONDS_TO_SEE_A_RESULT = 5.0
_SECONDS_TO_SIGN_UP = 300.0
"""A guest's time to sign up. It is well within the time that a retired worker waits for hands."""
_SECONDS_BETWEEN_WARNINGS = 30.0


class LastCall:
    """Decides when one caller is let go. The host repeats its request until they have gone."""

    def __init__(self, tables: Seating) -> None:
        self._tables = tables
        self._let_go_at: float | None = None
        self._first_warned_at: float | None = None
        self._last_warned_at = -math.inf

    def is_due(self, reason: str) -> bool:
        """Takes no more bets, and returns whether the caller has seen their last hand out."""
        self._tables.why_no_bets = reason
        if self._let_go_at is None and not self._tables.is_in_round:
            pause = _SECONDS_TO_SEE_A_RESULT if self._tables.has_sat else 0
            self._let_go_at = time.monotonic() + pause
        return self._let_go_at is not None and time.monotonic() >= self._let_go_at

    def holds_for_sign_up(self, warn: Callable[[str], None]) -> bool:
        """Warns a guest who has something to lose. Returns whether they may stay for now."""
        if not self._is_guest_with_play_to_lose():
            return False
        now = time.monotonic()
        if self._first_warned_at is None:
            self._first_warned_at = now
        seconds_left = _SECONDS_TO_SIGN_UP - (now - self._first_warned_at)
        if seconds_left <= 0:
            return False
        minutes = math.ceil(seconds_left / 60)
        warning = f"This call ends in {minutes} min. To keep your play, press N at the menu."
        if not self._tables.visit.caller.way_in.has_terminal:
            warning = f"The host restarts in {minutes} min. To keep your play, make an account."
        self._tables.why_no_bets = warning
        if now - self._last_warned_at >= _SECONDS_BETWEEN_WARNINGS:
            self._last_warned_at = now
            warn(warning)
        return True

    def _is_guest_with_play_to_lose(self) -> bool:
        visit = self._tables.visit
        if not visit.guest:
            return False
        return unsaved_play(visit) is not None or self._tables.has_a_shared_game

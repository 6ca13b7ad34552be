"""A token bucket."""

import time


class Bucket:
    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._filled_at = burst, time.monotonic()

    def spend(self, tokens: float) -> float:
        """Spends tokens, in debt if need be. Returns the seconds until the debt is paid."""
        now = time.monotonic()
        earned = (now - self._filled_at) * self._per_second
        self._tokens, self._filled_at = min(self._burst, self._tokens + earned) - tokens, now
        return max(0.0, -self._tokens / self._per_second)

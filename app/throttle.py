"""Two ways to limit how often something is done: a sliding window, and a token bucket."""

import ipaddress
import threading
import time
from collections import OrderedDict, deque

_MOST_KEYS = 20_000


def address_group(address: str) -> str:
    """An IPv6 /64 is one address, because one household holds all of it."""
    if ":" not in address:
        return address
    return str(ipaddress.ip_network((address.partition("%")[0], 64), strict=False))


class Throttle:
    """A sliding window for each key, in bounded memory. Safe across threads."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._times: OrderedDict[str, deque[float]] = OrderedDict()
        self._lock = threading.Lock()

    def take(self, key: str, most: int, now: float) -> bool:
        """Count one attempt, unless there have been `most` already."""
        with self._lock:
            times = self._times.setdefault(key, deque())
            self._times.move_to_end(key)
            while times and abs(now - times[0]) >= self._seconds:  # a clock can go back, too
                times.popleft()
            if len(self._times) > _MOST_KEYS:
                self._times.popitem(last=False)
            if len(times) >= most:
                return False
            times.append(now)
            return True

    def give_back(self, key: str) -> None:
        with self._lock:
            if times := self._times.get(key):
                times.pop()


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

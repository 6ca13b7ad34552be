"""Two ways to limit how often something is done: a sliding window, and a token bucket."""

import ipaddress
import threading
import time
from collections import OrderedDict, deque

_MOST_KEYS = 20_000


def address_group(address: str) -> str:
    """Returns the key for an address's limits. A whole IPv6 /64 is one household's, so one key."""
    if ":" not in address:
        return address
    without_zone = address.partition("%")[0]
    return str(ipaddress.ip_network((without_zone, 64), strict=False))


class Throttle:
    """A limit on each key's attempts within a sliding window. It is safe across threads.

    To bound its memory, it forgets the key that has gone unused for longest.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._times: OrderedDict[str, deque[float]] = OrderedDict()
        self._lock = threading.Lock()

    def take(self, key: str, most: int, now: float) -> bool:
        """Counts an attempt and returns True, unless the window holds `most` attempts already."""
        with self._lock:
            times = self._times.setdefault(key, deque())
            self._times.move_to_end(key)
            while times and abs(now - times[0]) >= self._seconds:  # A clock can go back, too.
                times.popleft()
            if len(self._times) > _MOST_KEYS:
                self._times.popitem(last=False)
            if len(times) >= most:
                return False
            times.append(now)
            return True

    def give_back(self, key: str) -> None:
        """Forgets the key's latest attempt."""
        with self._lock:
            if times := self._times.get(key):
                times.pop()


class Bucket:
    """A token bucket, which fills at a steady rate and holds at most `burst` tokens."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = burst
        self._tokens = burst
        self._filled_at = time.monotonic()

    def spend(self, tokens: float) -> float:
        """Spends tokens, in debt if need be. Returns the seconds until the debt is paid."""
        now = time.monotonic()
        earned = (now - self._filled_at) * self._per_second
        self._tokens = min(self._burst, self._tokens + earned) - tokens
        self._filled_at = now
        return max(0.0, -self._tokens / self._per_second)

"""Counting what one address or handle has done lately."""

import ipaddress
import threading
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
            while times and times[0] <= now - self._seconds:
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

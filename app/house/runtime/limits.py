"""Limits on callers that are counted across every process on the data folder."""

import secrets
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime

import msgspec

from app.errors import Refusal, logging_errors
from app.house.runtime.bus import Topic
from app.house.runtime.feed import RUN, Feed
from app.house.runtime.process import Process
from app.house.runtime.tasks import OneAtATime, in_thread
from app.store.errors import NotSaved
from app.throttle import Throttle

_PLACES = f"{RUN}/places"
"""The file that says, for each process, how many callers it has from each address."""


class NoPlace(Refusal):
    """A caller is not let in."""


@dataclass(eq=False, slots=True)
class _Place:
    """One caller's request for a place. It is counted only once it is granted."""

    address: str
    is_granted: bool = False


class Places:
    """The limit on how many callers are on at once, in all and from one address.

    A place is taken under a lock, so two processes never both give out the last place.
    """

    def __init__(self, feed: Feed, process: Process) -> None:
        self._feed = feed
        self._process = process
        self._places: set[_Place] = set()
        self.record = OneAtATime(lambda: in_thread(self._update))
        """Writes this process's counts. As a chore, it mends a failed write or a deleted file."""

    @asynccontextmanager
    async def taken(self, address: str, most: int, most_an_address: int) -> AsyncIterator[None]:
        """Holds a place, or raises `NoPlace`. A limit of 0 means no limit."""
        place = _Place(address)

        def grant(everyone: Counter[str]) -> None:
            if 0 < most <= everyone.total():
                raise NoPlace("Sorry, the house is full. Please call again in a little while.")
            if 0 < most_an_address <= everyone[address]:
                raise NoPlace("Sorry, there are too many connections from your address.")
            place.is_granted = True

        self._places.add(place)
        try:
            await in_thread(self._update, grant)
            yield
        finally:
            self._places.remove(place)
            if self._process.is_running:
                self._process.tasks.spawn(self.record())

    def _update(self, grant: Callable[[Counter[str]], None] | None = None) -> None:
        """Writes this process's counts, and drops the counts of dead processes.

        `grant` is first called with everyone's counts by address, and may raise `NoPlace`.
        """
        folder = self._feed.folder
        name = self._process.name
        if not grant and self._read().get(name, {}) == self._own():
            return
        with ExitStack() as held:
            # A disk that takes no writes shuts nobody out: what can be read is still counted.
            is_locked = False
            with suppress(NotSaved):
                held.enter_context(folder.lock("_places"))
                is_locked = True
            living = set(self._feed.living()) - {name}
            others = {each: counts for each, counts in self._read().items() if each in living}
            if grant:
                everyone = sum(map(Counter, others.values()), start=self._own())
                grant(everyone)
            if is_locked:
                with suppress(NotSaved):
                    content = msgspec.json.encode(others | {name: self._own()})
                    folder.write(_PLACES, content, durable=False)

    def _own(self) -> Counter[str]:
        """Counts this process's callers by address."""
        return Counter(place.address for place in self._places.copy() if place.is_granted)

    def _read(self) -> dict[str, dict[str, int]]:
        with logging_errors(f"reading {_PLACES}"):
            content = self._feed.folder.read(_PLACES) or b"{}"
            return msgspec.json.decode(content, type=dict[str, dict[str, int]])
        return {}


class MinuteLimit:
    """A limit on how often in a minute an address may do something.

    Each process keeps its own count, and tells the other processes on the feed of what it counts.
    """

    def __init__(
        self, topic: Topic, feed: Feed, process: Process, clock: Callable[[], datetime]
    ) -> None:
        self._topic = topic
        self._feed = feed
        self._process = process
        self._clock = clock
        self._recent = Throttle(seconds=60)
        process.bus.subscribe(topic, self._on_news)

    def take(self, address: str, most: int) -> bool:
        """Counts one use by the address, or returns False if it has had `most` in this minute."""
        if not self._recent.take(address, most, self._clock().timestamp()):
            return False
        # The random word keeps the bus from merging two uses as repeated news.
        news = f"{self._process.name} {address} {most} {secrets.token_hex(4)}"
        self._process.tasks.spawn(in_thread(self._feed.publish, self._topic, news))
        return True

    def _on_news(self, text: str) -> None:
        sender, address, most, *_ = text.split()
        if sender != self._process.name:
            self._recent.take(address, int(most), self._clock().timestamp())

"""News within one process, and what it can be about."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from enum import StrEnum
from functools import partial
from itertools import islice
from typing import TypeAlias

from app.errors import logging_errors

Listener: TypeAlias = Callable[[str], object]
"""It is given the text that came with the topic."""


class Topic(StrEnum):
    # These travel on the feed, where another version of the game may be reading.
    HOUSE = "house"  # the house file, the allowlist or the ladder
    CALLERS = "callers"
    ANNOUNCEMENT = "announcement"
    SEATING = "tables"
    RANKING = "daily"
    HEALTH = "health"  # its text is the process to reply to
    RELOAD = "reload"  # for a worker to pass to its supervisor
    CALL = "call"
    COMMAND = "command"

    # These stay within a process, once it has read what changed.
    SETTINGS = "settings"  # or the day
    ALLOWLIST = "allowlist"
    AUDIT = "audit"
    WINNERS = "winners"
    LADDER = "ladder"
    ROSTER = "roster"
    COMPANY = "company"
    INVITATION = "invitation"
    SOLVER = "solver"
    LAST_HAND = "last hand"  # whoever is between hands is let go, with its text


def player_topic(handle: str) -> str:
    """An account was changed, or one of its seats was taken. The text is the call that did it."""
    return f"player/{handle.lower()}"


def table_topic(number: int) -> str:
    """A shared table was changed. The text is the process that did it."""
    return f"table/{number}"


def hang_up_topic(caller_id: str) -> str:
    return f"hang-up/{caller_id}"


class Bus:
    """Calls listeners from the event loop, never from inside `publish`.

    Listeners with the same `min_interval` are called at least that far apart, so that a crowd's
    redraws never hold up a move. One that is waiting hears repeated news once.
    """

    def __init__(self) -> None:
        self._listeners: dict[str, dict[Listener, float]] = {}
        self._queues: dict[float, dict[tuple[str, Listener, str], None]] = {}
        """By interval, in order. An interval has a queue for as long as it has a timer."""

    def subscribe(
        self, topic: str, listener: Listener, min_interval: float = 0
    ) -> Callable[[], None]:
        """Returns the way to stop listening."""
        self._listeners.setdefault(topic, {})[listener] = min_interval
        return partial(self._unsubscribe, topic, listener)

    def publish(self, topic: str, text: str = "") -> None:
        for listener, interval in self._listeners.get(topic, {}).items():
            if interval not in self._queues:
                asyncio.get_running_loop().call_soon(self._call_next, interval, context=Context())
            self._queues.setdefault(interval, {})[topic, listener, text] = None

    def _call_next(self, interval: float) -> None:
        if not (queue := self._queues[interval]):
            del self._queues[interval]
            return
        loop = asyncio.get_running_loop()
        loop.call_later(interval, self._call_next, interval, context=Context())
        for topic, listener, text in list(islice(queue, 1 if interval else None)):
            if (topic, listener, text) in queue:  # an earlier listener may have ended this one
                del queue[topic, listener, text]
                with logging_errors(f"a listener to {topic}"):
                    listener(text)

    def _unsubscribe(self, topic: str, listener: Listener) -> None:
        """Its place in the queue goes too, or those who have left would hold up the rest."""
        listeners = self._listeners.get(topic, {})
        queue = self._queues.get(listeners.pop(listener, 0), {})
        for news in [news for news in queue if news[:2] == (topic, listener)]:
            del queue[news]
        if not listeners:
            self._listeners.pop(topic, None)

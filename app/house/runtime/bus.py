"""News within one process, and what it can be about."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from enum import StrEnum
from functools import partial
from typing import TypeAlias

from app.errors import logging_errors

Listener: TypeAlias = Callable[[str], object]
"""A function that is called with the text that came with its topic."""

_News: TypeAlias = tuple[str, Listener, str]
"""A topic, a listener who is yet to hear of it, and the text."""


class Topic(StrEnum):
    """What a piece of news is about. The functions below make the topics that name one thing."""

    # These travel on the feed, where another version of the game may be reading.
    HOUSE = "house"  # The house file, the allowlist or the ladder has changed.
    CALLERS = "callers"
    ANNOUNCEMENT = "announcement"
    SEATING = "tables"
    RANKING = "daily"
    HEALTH = "health"  # The text names the process to reply to.
    RELOAD = "reload"  # A worker passes this on to its supervisor.
    CALL = "call"
    COMMAND = "command"

    # These stay within a process, once it has read what changed.
    SETTINGS = "settings"  # The settings have changed, or a new day has begun.
    ALLOWLIST = "allowlist"
    AUDIT = "audit"
    WINNERS = "winners"
    LADDER = "ladder"
    ROSTER = "roster"
    COMPANY = "company"
    INVITATION = "invitation"
    SOLVER = "solver"
    LAST_HAND = "last hand"  # Whoever is between hands is let go, and is shown the text.


def player_topic(handle: str) -> str:
    """Returns the topic for a change to an account, or the taking of one of its seats.

    The text of that news is the id of the call that did it.
    """
    return f"player/{handle.lower()}"


def table_topic(number: int) -> str:
    """Returns the topic for a change to a shared table. Its text names the changing process."""
    return f"table/{number}"


def hang_up_topic(caller_id: str) -> str:
    """Returns the topic that ends one call. Its text tells the caller why."""
    return f"hang-up/{caller_id}"


class Bus:
    """The carrier of news within one process.

    The bus calls listeners from the event loop, never from inside `publish`.

    Listeners with the same `min_interval` are called at least that far apart, so that a crowd's
    redraws never hold up a move. A listener that is waiting hears repeated news once.
    """

    def __init__(self) -> None:
        self._listeners: dict[str, dict[Listener, float]] = {}
        """Each topic's listeners, with the `min_interval` of each."""
        self._queues: dict[float, dict[_News, None]] = {}
        """The waiting news for each interval, in a dict that serves as an ordered set.

        An interval has a queue for as long as it has a timer.
        """

    def subscribe(
        self, topic: str, listener: Listener, min_interval: float = 0
    ) -> Callable[[], None]:
        """Adds a listener to a topic, and returns a function that removes the listener."""
        self._listeners.setdefault(topic, {})[listener] = min_interval
        return partial(self._unsubscribe, topic, listener)

    def publish(self, topic: str, text: str = "") -> None:
        for listener, interval in self._listeners.get(topic, {}).items():
            if interval not in self._queues:
                asyncio.get_running_loop().call_soon(self._call_next, interval, context=Context())
            self._queues.setdefault(interval, {})[topic, listener, text] = None

    def _call_next(self, interval: float) -> None:
        """Delivers the interval's oldest news, or all of its news if the interval is 0."""
        queue = self._queues[interval]
        if not queue:
            del self._queues[interval]
            return
        loop = asyncio.get_running_loop()
        loop.call_later(interval, self._call_next, interval, context=Context())
        due = [next(iter(queue))] if interval else list(queue)
        for topic, listener, text in due:
            if (topic, listener, text) in queue:  # an earlier listener may have removed this one
                del queue[topic, listener, text]
                with logging_errors(f"a listener to {topic}"):
                    listener(text)

    def _unsubscribe(self, topic: str, listener: Listener) -> None:
        """Removes a listener and its waiting news, which would otherwise hold up the rest."""
        listeners = self._listeners.get(topic, {})
        interval = listeners.pop(listener, 0)
        queue = self._queues.get(interval, {})
        unwanted = [news for news in queue if news[:2] == (topic, listener)]
        for news in unwanted:
            del queue[news]
        if not listeners:
            self._listeners.pop(topic, None)

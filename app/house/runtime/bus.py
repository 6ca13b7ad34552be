"""News within one process, and what it can be about."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from enum import StrEnum
from functools import partial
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
        self._pending: set[tuple[str, Listener, str]] = set()
        self._next_call: dict[float, float] = {}

    def subscribe(
        self, topic: str, listener: Listener, min_interval: float = 0
    ) -> Callable[[], None]:
        """Returns the way to stop listening."""
        self._listeners.setdefault(topic, {})[listener] = min_interval
        return partial(self._unsubscribe, topic, listener)

    def publish(self, topic: str, text: str = "") -> None:
        loop = asyncio.get_running_loop()
        for listener, min_interval in self._listeners.get(topic, {}).items():
            if (topic, listener, text) not in self._pending:
                self._pending.add((topic, listener, text))
                due = max(loop.time(), self._next_call.get(min_interval, 0))
                self._next_call[min_interval] = due + min_interval
                loop.call_at(due, self._call, topic, listener, text, context=Context())

    def _call(self, topic: str, listener: Listener, text: str) -> None:
        self._pending.remove((topic, listener, text))
        if listener in self._listeners.get(topic, ()):
            with logging_errors(f"a listener to {topic}"):
                listener(text)

    def _unsubscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, {})
        listeners.pop(listener, None)
        if not listeners:
            self._listeners.pop(topic, None)

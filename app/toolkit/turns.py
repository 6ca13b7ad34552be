"""The one queue in which all of a caller's keys, clicks, timers and news wait."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from textual.app import App
from textual.dom import DOMNode

from app.throttle import Bucket

Action: TypeAlias = Callable[[], object]
"""What is done in one turn. It may be a plain function or a coroutine function."""

_CPU_MS_A_SECOND = 80
_CPU_MS_AT_ONCE = 2500


class Turns:
    """Runs actions one at a time, in order, and holds one caller to a fair share of the CPU."""

    def __init__(self) -> None:
        self._waiting: deque[Action] = deque()
        self._has_work = asyncio.Event()
        self._task: asyncio.Task[object] | None = None
        self._cpu_budget = Bucket(_CPU_MS_A_SECOND, _CPU_MS_AT_ONCE)

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @property
    def is_in_a_turn(self) -> bool:
        """Says whether the code that asks is itself part of a turn."""
        return self._task is not None and asyncio.current_task() is self._task

    def add(self, action: Action, *, first: bool = False) -> None:
        if first:
            self._waiting.appendleft(action)
        else:
            self._waiting.append(action)
        self._has_work.set()

    def clear(self) -> None:
        self._waiting.clear()

    def charge(self, cpu_ms: float) -> None:
        """Counts work against this caller. A caller who asks for too much waits; others do not."""
        self._cpu_budget.spend(cpu_ms)

    async def wait_for_budget(self) -> None:
        if seconds := self._cpu_budget.spend(0):
            await asyncio.sleep(seconds)

    async def run(self, take_turn: Callable[[Action], Awaitable[None]]) -> None:
        """Passes each action to `take_turn`, until the task that runs this is cancelled."""
        self._task = asyncio.current_task()
        while True:
            while self._waiting:
                await take_turn(self._waiting.popleft())
                if self._waiting:  # even a wait of 0 lets other callers in during a burst
                    await asyncio.sleep(0)
            self._has_work.clear()
            await self._has_work.wait()


async def settle(app: App[Any]) -> None:
    """Waits until Textual's own queues have dealt with a key, so that its turn can end.

    The first pass lets the key bubble up from the focused widget. The second does the same for the
    messages that the key caused. If the focus moves meanwhile, both passes start again.
    """
    path: list[DOMNode] = []
    passes = 0
    while passes < 2 and app.is_running:
        last_path = path
        path = (app.focused or app.screen).ancestors_with_self
        passes = passes + 1 if path == last_path else 1
        for node in path:
            reached = asyncio.Event()
            if node.call_later(reached.set):
                await reached.wait()

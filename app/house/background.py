"""Work that the event loop must not wait for."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from functools import partial
from typing import Any, ParamSpec, TypeVar

from app.errors import log_error
from app.house.threads import Threads

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Background:
    def __init__(self) -> None:
        self._threads = Threads()
        self._tasks: set[asyncio.Task[None]] = set()

    async def in_thread(
        self, action: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """Run one whole use case. Cancelling the wait does not undo it."""
        return await self._threads.run(partial(action, *args, **kwargs))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        # A fresh context, or the task would keep alive the app of whoever happened to start it.
        return self.adopt(asyncio.create_task(work, context=Context()))

    def adopt(self, task: asyncio.Task[None]) -> asyncio.Task[None]:
        """Keeps it alive, logs its error, and cancels it when the house closes."""
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._threads.close()

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log_error(error, "a background task")


class OneAtATime:
    """Runs a refresh so that none overtakes another, and those who wait together share one."""

    def __init__(self, refresh: Callable[[], Awaitable[None]]) -> None:
        self._refresh = refresh
        self._lock = asyncio.Lock()
        self._started = 0

    async def __call__(self) -> None:
        """Returns after a refresh that began no earlier than this call."""
        asked_after = self._started
        async with self._lock:
            if self._started == asked_after:
                self._started += 1
                await self._refresh()

"""Work that the event loop must not wait for."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from functools import partial
from typing import Any, ParamSpec, TypeVar

from app.errors import Refusal, log_error

MOST_THREADS = 512
"""Threads are made on demand. With a thread for each caller, a stuck file holds up only one."""

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


async def in_thread(
    action: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """Runs, in a thread, one whole action that may block on the disk."""
    job = asyncio.get_running_loop().run_in_executor(None, partial(action, *args, **kwargs))
    return await to_the_end(job)


async def to_the_end(work: asyncio.Future[Answer]) -> Answer:
    """Waits for work that goes on if the wait is cancelled. A crash in the work is then logged."""
    try:
        return await asyncio.shield(work)
    except asyncio.CancelledError:
        work.add_done_callback(_log_crash)
        raise


def _log_crash(work: asyncio.Future[Any]) -> None:
    if work.cancelled():
        return
    error = work.exception()
    if error and not isinstance(error, Refusal):
        log_error(error, "work whose caller had left")


class Tasks:
    """Background tasks: kept alive, logged if they fail, and cancelled when the house closes."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        # Without a fresh context, the task would keep alive the app of whoever started it.
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._on_done)
        return task

    async def cancel_all(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _on_done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if task.cancelled():
            return
        if error := task.exception():
            log_error(error, "a background task")


class OneAtATime:
    """A refresh whose runs never overlap. Calls that are waiting together share a single run."""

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

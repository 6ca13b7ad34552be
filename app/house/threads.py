"""The threads that do the house's work."""

import asyncio
import atexit
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeAlias, TypeVar

from app.errors import Refusal, log_error

Answer = TypeVar("Answer")

MOST_THREADS = 512  # made on demand: with one each, a stuck file holds up only its own caller

_Job: TypeAlias = tuple[Callable[[], Any], asyncio.Future[Any]]
_Inbox: TypeAlias = SimpleQueue[_Job | None]


class Threads:
    """The one that worked last works next, since its memory is still in the processor's cache.

    An executor takes its threads in turn, and keeps two futures and their locks for each job.
    """

    def __init__(self) -> None:
        self._all: dict[_Inbox, threading.Thread] = {}
        self._idle: list[_Inbox] = []
        self._waiting: deque[_Job] = deque()

    def run(self, action: Callable[[], Answer]) -> asyncio.Future[Answer]:
        if not self._idle and len(self._all) < MOST_THREADS:
            self._hire()
        answer = asyncio.get_running_loop().create_future()
        (self._idle.pop().put if self._idle else self._waiting.append)((action, answer))
        return answer

    def close(self) -> None:
        """Work that has begun goes on, and the program's exit waits for it."""
        for inbox, thread in self._all.items():
            inbox.put(None)
            if inbox not in self._idle:
                atexit.register(thread.join)
        self._all, self._idle = {}, []

    def _hire(self) -> None:
        inbox: _Inbox = SimpleQueue()
        thread = threading.Thread(target=self._work, args=(inbox,), name="house", daemon=True)
        thread.start()
        self._all[inbox] = thread
        self._idle.append(inbox)

    def _work(self, inbox: _Inbox) -> None:
        while self._do(inbox, inbox.get()):  # in a call of its own, so that no job is kept alive
            pass

    def _do(self, inbox: _Inbox, job: _Job | None) -> bool:
        if job is None:
            return False
        action, answer = job
        settle: Callable[[Any], None]
        try:
            settle, outcome = answer.set_result, action()
        except BaseException as error:
            settle, outcome = answer.set_exception, error
        with suppress(RuntimeError):  # the loop has closed
            answer.get_loop().call_soon_threadsafe(self._done, inbox, answer, settle, outcome)
        return True

    def _done(
        self,
        inbox: _Inbox,
        answer: asyncio.Future[Any],
        settle: Callable[[Any], None],
        outcome: Any,
    ) -> None:
        if inbox in self._all:
            inbox.put(self._waiting.popleft()) if self._waiting else self._idle.append(inbox)
        if not answer.cancelled():
            settle(outcome)
        elif isinstance(outcome, Exception) and not isinstance(outcome, Refusal):
            log_error(outcome, "work whose caller had left")

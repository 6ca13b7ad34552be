"""Puts questions to the solver, which has a process of its own so that it never delays a move."""

import asyncio
import os
import subprocess
import sys
from collections import deque
from contextvars import Context
from itertools import count
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from app.errors import Refusal
from app.game.position import Position
from app.game.tables import Move
from app.house.cores import on_any_core
from app.odds.advice import Advice
from app.odds.lessons import Chart, Puzzle
from app.odds.outlook import Outlook

# Waking another process costs as much as drawing a table, so grading goes in batches.
_BATCH_SECONDS, _MOST_SENT = 0.25, 100
_RETRY_SECONDS = 1.0

Asked: TypeAlias = tuple[int, bool, str, tuple[object, ...]]
"""A question's number, whether it is urgent, the function and its arguments."""


class _Question(NamedTuple):
    function: str
    arguments: tuple[object, ...]
    answer: asyncio.Future[Any]


class Solver:
    """Urgent questions go first. None is dropped, even if the solver's process is killed."""

    def __init__(self) -> None:
        self._urgent: deque[_Question] = deque()
        self._patient: deque[_Question] = deque()
        self._sent: dict[int, _Question] = {}
        self._numbers = count()
        self._next_batch: asyncio.TimerHandle | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._pipe: Connection[Any, Any] | None = None
        self._loop: asyncio.AbstractEventLoop | None = None

    def advice(self, position: Position, *, urgent: bool = False) -> asyncio.Future[Advice]:
        return self._ask("advise", urgent, position)

    def outlook(self, unseen_ranks: str, *, urgent: bool = False) -> asyncio.Future[Outlook]:
        return self._ask("outlook", urgent, unseen_ranks)

    def basic_move(self, position: Position) -> asyncio.Future[Move]:
        return self._ask("basic_move", True, position)

    def basic_chart(self) -> asyncio.Future[Chart]:
        return self._ask("basic_chart", True)

    def thin_puzzle(self, seed: int) -> asyncio.Future[Puzzle]:
        return self._ask("thin_puzzle", True, seed)

    def start(self) -> None:
        """Done by the first question, if not before."""
        if self._pipe is None:
            ours, theirs = Pipe()
            with theirs, on_any_core():
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "app.house.solver_process"],
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
                    # Out of Ctrl-C's reach, but in our session, where Linux heeds its niceness.
                    process_group=0,
                )
            self._pipe = ours
        if self._loop is not asyncio.get_running_loop():
            self._loop = asyncio.get_running_loop()
            Context().run(self._loop.add_reader, self._pipe.fileno(), self._receive)

    def close(self) -> None:
        self.cancel_all()
        self._stop()

    def cancel_all(self) -> None:
        for question in (*self._sent.values(), *self._urgent, *self._patient):
            question.answer.cancel()
        self._next_batch = None

    def _ask(self, function: str, urgent: bool, *arguments: object) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        (self._urgent if urgent else self._patient).append(_Question(function, arguments, answer))
        self._send()
        return answer

    def _send(self) -> None:
        asked = self._take(self._urgent, 2 * _MOST_SENT)
        if self._next_batch is None and (batch := self._take(self._patient, _MOST_SENT)):
            asked += batch
            loop = asyncio.get_running_loop()
            self._next_batch = loop.call_later(_BATCH_SECONDS, self._batch_due, context=Context())
        try:
            if asked:
                self.start()
                assert self._pipe is not None
                self._pipe.send(asked)
        except OSError:
            self._restart()

    def _take(self, queue: deque[_Question], most_sent: int) -> list[Asked]:
        """So few are out at once that the pipe never fills."""
        asked = []
        while queue and len(self._sent) < most_sent:
            if not (question := queue.popleft()).answer.cancelled():
                self._sent[number := next(self._numbers)] = question
                asked.append((number, queue is self._urgent, question.function, question.arguments))
        return asked

    def _batch_due(self) -> None:
        self._next_batch = None
        self._send()

    def _receive(self) -> None:
        assert self._pipe is not None
        try:
            answers = self._pipe.recv()
        except (EOFError, OSError):
            self._restart()
            return
        for number, answer in answers:
            if (waiting := self._sent.pop(number).answer).cancelled():
                continue
            if answer is None:
                waiting.set_exception(Refusal("The coach cannot work that one out."))
            else:
                waiting.set_result(answer)
        if not self._sent and len(self._patient) >= _MOST_SENT:  # a backlog waits for no timer
            self._next_batch = None
        self._send()

    def _restart(self) -> None:
        self._stop()
        asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._send, context=Context())

    def _stop(self) -> None:
        if self._pipe and self._process and self._loop:
            self._loop.remove_reader(self._pipe.fileno())
            self._pipe.close()
            self._process.kill()
            self._process.wait()
        self._pipe = self._process = self._loop = None
        self._urgent.extendleft(reversed(self._sent.values()))
        self._sent.clear()

"""Puts questions to the solver, which has a process of its own so that it never delays a move."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextvars import Context
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from app.errors import Refusal, log
from app.game.position import Position
from app.game.tables import Move
from app.house.coach.solver_child import START_SECONDS, SolverChild
from app.odds.advice import Advice
from app.odds.lessons import Puzzle
from app.odds.outlook import Outlook

# Waking another process costs as much as drawing a table, so grading goes in batches.
_BATCH_SECONDS, _MOST_SENT = 0.25, 100
_MOST_WITH_URGENT = 140
_STUCK_SECONDS = 3.0
_FIRST_RETRY_SECONDS, _LONGEST_WAIT = 1.0, 60.0

Request: TypeAlias = tuple[int, bool, str, tuple[object, ...]]
"""A question's number, whether it is urgent, the function and its arguments."""


class SolverDown(Refusal):
    def __init__(self, message: str = "The coach is away just now. Try this again later.") -> None:
        super().__init__(message)


class _Question(NamedTuple):
    function: str
    arguments: tuple[object, ...]
    answer: asyncio.Future[Any]


class Solver:
    """Queues questions for the solver's process, urgent ones first, and hands back futures.

    A process that dies or sticks is replaced at once, and asked the same questions. If that one
    fails too, or one cannot start, the solver is down: every question is refused, so that nobody
    waits, until one of the ever rarer retries has started.
    """

    def __init__(self) -> None:
        self.is_down = False
        self.on_change: Callable[[], None] = lambda: None
        """Called when it goes down, and when it is back."""
        self.last_failure = ""
        self._urgent: deque[_Question] = deque()
        self._routine: deque[_Question] = deque()
        self._sent: dict[int, _Question] = {}
        self._numbers = count()
        self._next_batch: asyncio.TimerHandle | None = None
        self._timer: asyncio.TimerHandle | None = None
        """For the process's next word or, if there is no process, for the next retry."""
        self._child: SolverChild | None = None
        self._has_started = False
        self._failures = 0
        self._loop: asyncio.AbstractEventLoop | None = None

    def advice(self, position: Position, *, urgent: bool = False) -> asyncio.Future[Advice]:
        return self._ask("advise", urgent, position)

    def explained(self, position: Position) -> asyncio.Future[Advice]:
        """Advice with its reason, for someone who is waiting to read it."""
        return self._ask("explain", True, position)

    def outlook(self, unseen_ranks: str, *, urgent: bool = False) -> asyncio.Future[Outlook]:
        return self._ask("outlook", urgent, unseen_ranks)

    def basic_move(self, position: Position) -> asyncio.Future[Move]:
        return self._ask("basic_move", True, position)

    def rated_puzzle(self, seed: int, level: int) -> asyncio.Future[Puzzle]:
        return self._ask("rated_puzzle", True, seed, level)

    def start(self) -> None:
        """Starts the process, unless it runs. The first question would do so."""
        if self._child is None:
            try:
                self._child = SolverChild()
            except OSError as error:
                self._fail(f"could not start ({error.strerror})")
                return
            self._set_watchdog()
        if self._loop is not asyncio.get_running_loop():
            self._loop = asyncio.get_running_loop()
            Context().run(self._loop.add_reader, self._child.pipe.fileno(), self._receive)

    def close(self) -> None:
        self.cancel_all()
        self._stop()

    def cancel_all(self) -> None:
        for question in (*self._sent.values(), *self._urgent, *self._routine):
            question.answer.cancel()
        self._next_batch = None
        self._cancel_timer()

    def _ask(self, function: str, urgent: bool, *arguments: object) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        question = _Question(function, arguments, answer)
        if self.is_down:
            _refuse(question, SolverDown())
        else:
            (self._urgent if urgent else self._routine).append(question)
            self._send()
        return answer

    def _send(self) -> None:
        asked = self._take(self._urgent, _MOST_WITH_URGENT)
        if self._next_batch is None and (batch := self._take(self._routine, _MOST_SENT)):
            asked += batch
            loop = asyncio.get_running_loop()
            self._next_batch = loop.call_later(
                _BATCH_SECONDS, self._on_batch_due, context=Context()
            )
        if asked:
            self.start()
        if asked and self._child:
            self._child.pipe.put(asked)
            self._set_watchdog()
            self._flush()

    def _flush(self) -> None:
        """Sends what the pipe takes, and runs again when it has room for the rest."""
        assert self._child is not None and self._loop is not None
        pipe = self._child.pipe
        try:
            pipe.flush()
        except OSError:
            self._fail()
            return
        if pipe.has_unsent:
            Context().run(self._loop.add_writer, pipe.fileno(), self._flush)
        else:
            self._loop.remove_writer(pipe.fileno())

    def _take(self, queue: deque[_Question], most_sent: int) -> list[Request]:
        """Takes questions to send. The rest wait here, where a cancelled one costs nothing."""
        asked = []
        while queue and len(self._sent) < most_sent:
            if not (question := queue.popleft()).answer.cancelled():
                self._sent[number := next(self._numbers)] = question
                asked.append((number, queue is self._urgent, question.function, question.arguments))
        return asked

    def _on_batch_due(self) -> None:
        self._next_batch = None
        self._send()

    def _receive(self) -> None:
        assert self._child is not None
        try:
            answers = self._child.pipe.receive()
        except BlockingIOError:  # the loop woke us for nothing
            return
        except (EOFError, OSError):
            self._fail()
            return
        self._has_started = True
        for number, answer, crash in answers:
            question = self._sent.pop(number)
            if crash:
                log.error("crash in the solver: %s", crash)
                _refuse(question, Refusal("The coach cannot work that one out."))
            elif not question.answer.cancelled():
                question.answer.set_result(answer)
        if answers and not self._sent:  # not sooner: one of the rest may be what kills it
            self._failures = 0
        if not self._sent and len(self._routine) >= _MOST_SENT:  # a backlog waits for no timer
            self._next_batch = None
        self._cancel_timer()
        self._set_watchdog()
        if self.is_down:
            log.info("the solver is back")
            self.is_down = False
            self.on_change()
        self._send()

    def _set_watchdog(self) -> None:
        if self._timer is None and (self._sent or not self._has_started):
            seconds = _STUCK_SECONDS if self._has_started else START_SECONDS
            self._set_timer(seconds, lambda: self._on_silence(seconds))

    def _on_silence(self, seconds: float) -> None:
        self._timer = None
        # If an answer is waiting, it is this process that was held up.
        if self._child and not self._child.pipe.poll():
            self._fail(f"was silent for {seconds:g} s")

    def _fail(self, cause: str = "") -> None:
        had_started, last_output = self._has_started, self._stop()
        what = "stopped" if had_started else "could not start"
        self.last_failure = cause or f"{what} ({last_output})"
        self._failures += 1
        if had_started and self._failures == 1:
            log.error("the solver %s, and is being replaced", self.last_failure)
            self.start()
            self._send()
            return
        seconds = min(_FIRST_RETRY_SECONDS * 2 ** min(self._failures - 1, 20), _LONGEST_WAIT)
        log.error("the solver %s: trying again in %g s", self.last_failure, seconds)
        self._set_timer(seconds, self._retry)
        for queue in (self._urgent, self._routine):
            while queue:
                _refuse(queue.popleft(), SolverDown())
        if not self.is_down:
            self.is_down = True
            self.on_change()

    def _retry(self) -> None:
        self._timer = None
        self.start()

    def _stop(self) -> str:
        """Stops the process and queues its questions again. Returns what it last printed."""
        self._cancel_timer()
        self._urgent.extendleft(reversed(self._sent.values()))
        self._sent.clear()
        child, loop = self._child, self._loop
        self._child, self._loop, self._has_started = None, None, False
        if child and loop:
            loop.remove_reader(child.pipe.fileno())
            loop.remove_writer(child.pipe.fileno())
        return child.stop() if child else ""

    def _set_timer(self, seconds: float, action: Callable[[], None]) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, action, context=Context())

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None


def _refuse(question: _Question, refusal: Refusal) -> None:
    if not question.answer.cancelled():
        question.answer.set_exception(refusal)
        question.answer.exception()  # its cause is in the log, so asyncio need not report it

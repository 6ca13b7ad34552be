"""Puts questions to the solver, which has a process of its own so that it never delays a move.

A question is urgent if someone is waiting to see its answer, and is then sent at once. Routine
questions, which grade moves, go in batches, because waking another process costs as much as drawing
a table. `solver_child.py` starts and stops the process, and `solver_process.py` runs inside it.

One solver serves many callers. So each callback that it gives the event loop runs in an empty
`Context`, and does not hold on to the context variables of whichever caller happened to ask.
"""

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
from app.odds.outlook import Outlook
from app.odds.puzzle import Puzzle

_BATCH_SECONDS = 0.25
_MOST_SENT = 100
"""Routine questions are held back while the process has this many questions to answer."""
_MOST_SENT_WITH_URGENT = 140
"""Urgent questions are held back too while the process has this many."""
_STUCK_SECONDS = 3.0
"""A process that owes an answer and is silent for this long is taken to be stuck."""
_FIRST_RETRY_SECONDS = 1.0
_LONGEST_RETRY_SECONDS = 60.0
_MOST_DOUBLINGS = 20  # Without a limit, the doubled wait would in the end overflow a float.

Request: TypeAlias = tuple[int, bool, str, tuple[object, ...]]
"""A question's number, whether it is urgent, and the name and arguments of a function."""


class SolverDown(Refusal):
    """The refusal that every question gets while the solver has no working process."""

    def __init__(self, message: str = "The coach is away just now. Try this again later.") -> None:
        super().__init__(message)


class _Question(NamedTuple):
    function: str
    arguments: tuple[object, ...]
    answer: asyncio.Future[Any]


class Solver:
    """The queue of questions for the solver's process. Each question returns a future.

    A process that dies or sticks is replaced at once, and the replacement is asked the same
    questions. If the replacement fails too, or a process cannot start, the solver is down. Every
    question is then refused, so that nobody waits, until one of the ever rarer retries succeeds.
    """

    def __init__(self) -> None:
        self.is_down = False
        self.on_change: Callable[[], None] = lambda: None
        """The function to call when the solver goes down, and when it is back."""
        self.last_failure = ""
        self._urgent: deque[_Question] = deque()
        self._routine: deque[_Question] = deque()
        self._sent: dict[int, _Question] = {}
        """The questions that the process has yet to answer, by number."""
        self._numbers = count()
        self._next_batch: asyncio.TimerHandle | None = None
        """The timer that routine questions wait for. Without a timer, they may go at once."""
        self._timer: asyncio.TimerHandle | None = None
        """The deadline for the process's next message or, with no process, the next retry."""
        self._child: SolverChild | None = None
        self._has_started = False
        """Whether the present process has sent its first message."""
        self._failures = 0
        """The number of failures since a process last answered all of its questions."""
        self._loop: asyncio.AbstractEventLoop | None = None

    def advice(self, position: Position, *, urgent: bool = False) -> asyncio.Future[Advice]:
        return self._ask("advise", position, urgent=urgent)

    def explained(self, position: Position, played: Move | None = None) -> asyncio.Future[Advice]:
        """Asks for advice with its working, and a reason that answers the move that was played.

        This is urgent, since someone is waiting to read it.
        """
        return self._ask("explain", position, played, urgent=True)

    def outlook(self, unseen_ranks: str, *, urgent: bool = False) -> asyncio.Future[Outlook]:
        return self._ask("outlook", unseen_ranks, urgent=urgent)

    def rated_puzzle(self, seed: int, level: int) -> asyncio.Future[Puzzle]:
        return self._ask("rated_puzzle", seed, level, urgent=True)

    def start(self) -> None:
        """Starts the process, unless it is running. The first question also starts the process."""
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

    def _ask(self, function: str, *arguments: object, urgent: bool) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        question = _Question(function, arguments, answer)
        if self.is_down:
            _refuse(question, SolverDown())
        else:
            queue = self._urgent if urgent else self._routine
            queue.append(question)
            self._send()
        return answer

    def _send(self) -> None:
        """Sends the urgent questions, and a batch of routine questions if a batch is due."""
        requests = self._take(self._urgent, _MOST_SENT_WITH_URGENT) + self._take_batch()
        if not requests:
            return
        self.start()
        if self._child:  # If no process could start, the questions have been refused.
            self._child.pipe.put(requests)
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
        """Numbers the queue's questions for sending, until `most_sent` are unanswered.

        The rest stay in the queue, where a question that is cancelled costs nothing.
        """
        is_urgent = queue is self._urgent
        requests = []
        while queue and len(self._sent) < most_sent:
            question = queue.popleft()
            if not question.answer.cancelled():
                number = next(self._numbers)
                self._sent[number] = question
                requests.append((number, is_urgent, question.function, question.arguments))
        return requests

    def _take_batch(self) -> list[Request]:
        """Takes routine questions for sending, unless the last batch went only a moment ago."""
        if self._next_batch is not None:
            return []
        batch = self._take(self._routine, _MOST_SENT)
        if batch:
            self._next_batch = _call_later(_BATCH_SECONDS, self._on_batch_due)
        return batch

    def _on_batch_due(self) -> None:
        self._next_batch = None
        self._send()

    def _receive(self) -> None:
        """Reads what the process has sent. A message with no answers is a sign of life."""
        assert self._child is not None
        try:
            answers = self._child.pipe.receive()
        except BlockingIOError:  # The loop woke this reader for nothing.
            return
        except (EOFError, OSError):
            self._fail()
            return
        self._has_started = True
        for number, answer, crash in answers:
            _settle(self._sent.pop(number), answer, crash)
        # Failures are forgiven only when all is answered, as any question may kill the process.
        if answers and not self._sent:
            self._failures = 0
        # A full batch does not wait for the timer while the process is idle.
        if not self._sent and len(self._routine) >= _MOST_SENT:
            self._next_batch = None
        self._cancel_timer()
        self._set_watchdog()
        if self.is_down:
            log.info("the solver is back")
            self.is_down = False
            self.on_change()
        self._send()

    def _set_watchdog(self) -> None:
        """Sets a deadline if the process owes a message, unless a timer is already running."""
        owes_a_message = bool(self._sent) or not self._has_started
        if self._timer is None and owes_a_message:
            seconds = _STUCK_SECONDS if self._has_started else START_SECONDS
            self._timer = _call_later(seconds, lambda: self._on_silence(seconds))

    def _on_silence(self, seconds: float) -> None:
        self._timer = None
        # If a message is waiting, it was the house's process that was held up, not the solver's.
        if self._child and not self._child.pipe.poll():
            self._fail(f"was silent for {seconds:g} s")

    def _fail(self, cause: str = "") -> None:
        """Stops a process that has failed, and either replaces it or takes the solver down."""
        had_started = self._has_started
        last_output = self._stop()
        what_happened = "stopped" if had_started else "could not start"
        self.last_failure = cause or f"{what_happened} ({last_output})"
        self._failures += 1
        if had_started and self._failures == 1:
            log.error("the solver %s, and is being replaced", self.last_failure)
            self.start()
            self._send()
        else:
            self._go_down()

    def _go_down(self) -> None:
        """Refuses every question, and plans a retry. Each failure in a row doubles the wait."""
        doublings = min(self._failures - 1, _MOST_DOUBLINGS)
        seconds = min(_FIRST_RETRY_SECONDS * 2**doublings, _LONGEST_RETRY_SECONDS)
        log.error("the solver %s: trying again in %g s", self.last_failure, seconds)
        self._timer = _call_later(seconds, self._retry)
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
        """Stops the process and queues its questions again. Returns the process's last words."""
        self._cancel_timer()
        self._urgent.extendleft(reversed(self._sent.values()))
        self._sent.clear()
        child = self._child
        loop = self._loop
        self._child = None
        self._loop = None
        self._has_started = False
        if child and loop:
            loop.remove_reader(child.pipe.fileno())
            loop.remove_writer(child.pipe.fileno())
        return child.stop() if child else ""

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None


def _call_later(seconds: float, action: Callable[[], None]) -> asyncio.TimerHandle:
    return asyncio.get_running_loop().call_later(seconds, action, context=Context())


def _settle(question: _Question, answer: object, crash: str) -> None:
    """Gives a question its answer, or refuses the question if working on it crashed."""
    if crash:
        log.error("crash in the solver: %s", crash)
        _refuse(question, Refusal("The coach cannot work that one out."))
    elif not question.answer.cancelled():
        question.answer.set_result(answer)


def _refuse(question: _Question, refusal: Refusal) -> None:
    if not question.answer.cancelled():
        question.answer.set_exception(refusal)
        # Reading the exception keeps asyncio from reporting it. The cause is in the log already.
        question.answer.exception()

"""The solver's process, which answers the questions on its standard input until that closes.

The standard input is a socket, and the answers go back over it. The house takes a silent process
for a stuck one, so a message with no answers in it serves as a sign of life.

Urgent questions are answered first, and each of their answers is sent at once. Routine answers go
in batches. The few slow questions run in threads, so that they hold up no others.
"""

import os
import signal
import socket
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Pipe, wait
from typing import NamedTuple, TypeAlias

from app.errors import describe_crash
from app.game.position import Position
from app.messages import MessageLine
from app.odds.advice import is_slow
from app.odds.edge import outlook
from app.odds.reasons import explain
from app.odds.solver import advise
from app.odds.thin import rated_puzzle

_FUNCTIONS: dict[str, Callable[..., object]] = {
    each.__name__: each for each in (advise, explain, outlook, rated_puzzle)
}
_SECONDS_BETWEEN_BATCHES = 0.1
_SECONDS_BETWEEN_SIGNS_OF_LIFE = 0.5
_CPU_SECONDS_BETWEEN_HEARTBEATS = 0.05
_LONGEST_QUESTION_SECONDS = 30.0
"""After this long with no answer the signs of life stop, so that the house replaces the process."""
_NICENESS = 5
_THREAD_SWITCH_SECONDS = 0.001

_Answer: TypeAlias = tuple[int, object, str]
"""A question's number, its result, and a description of the crash if there was one."""


class _Question(NamedTuple):
    """A `Request` from `solver.py`, with names for its parts."""

    number: int
    is_urgent: bool
    function: str
    arguments: tuple[object, ...]


def _answer(question: _Question) -> _Answer:
    try:
        return question.number, _FUNCTIONS[question.function](*question.arguments), ""
    except Exception as error:
        return question.number, None, describe_crash(error)


@contextmanager
def _heartbeat(pipe: MessageLine) -> Iterator[None]:
    """Sends signs of life, up to a limit, so that a long question is not taken for a stuck one."""
    deadline = time.monotonic() + _LONGEST_QUESTION_SECONDS

    def beat(_signal: int, _frame: object) -> None:
        if time.monotonic() < deadline:
            pipe.send([])

    signal.signal(signal.SIGVTALRM, beat)
    interval = _CPU_SECONDS_BETWEEN_HEARTBEATS
    signal.setitimer(signal.ITIMER_VIRTUAL, interval, interval)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        deadline = 0  # A late beat must not land in the middle of an answer.


class _WaitingQuestions:
    """The questions that have arrived and have not been begun."""

    def __init__(self) -> None:
        self.urgent: deque[_Question] = deque()
        self.routine: deque[_Question] = deque()

    @property
    def is_empty(self) -> bool:
        return not self.urgent and not self.routine

    def take_next(self, pipe: MessageLine) -> _Question:
        """Reads all that has arrived and returns a question, urgent ones first. It may block."""
        while self.is_empty or pipe.poll():
            for question in map(_Question._make, pipe.receive()):
                queue = self.urgent if question.is_urgent else self.routine
                queue.append(question)
        return self.urgent.popleft() if self.urgent else self.routine.popleft()


class _SlowQuestions:
    """A thread for thin-deck splits and a thread for puzzles, so that nothing else waits for them.

    The threads hand their answers to the main thread, which alone writes to the house.
    """

    def __init__(self) -> None:
        self._receiver, self._sender = Pipe(duplex=False)
        self._splits = ThreadPoolExecutor(1)
        self._puzzles = ThreadPoolExecutor(1)
        self._unanswered = 0
        self._give_up_at = 0.0

    def take(self, question: _Question) -> bool:
        """Gives a slow question to its thread. Returns False if the question is not slow."""
        thread = self._thread_for(question)
        if thread is None:
            return False
        thread.submit(lambda: self._sender.send(_answer(question)))
        if not self._unanswered:
            self._give_up_at = time.monotonic() + _LONGEST_QUESTION_SECONDS
        self._unanswered += 1
        return True

    def pass_on(self, pipe: MessageLine, *, idle: bool) -> None:
        """Sends the house the answers that are ready.

        If the main thread is idle, this waits for the other answers too, and sends signs of life
        meanwhile. The wait ends early when a new question arrives.
        """
        timeout = _SECONDS_BETWEEN_SIGNS_OF_LIFE if idle else 0
        while self._unanswered:
            ready = wait([self._receiver, pipe.fileno()], timeout)
            if self._receiver in ready:
                pipe.send([self._receiver.recv()])
                self._unanswered -= 1
                self._give_up_at = time.monotonic() + _LONGEST_QUESTION_SECONDS
                continue
            has_other_work = not idle or pipe.fileno() in ready
            if has_other_work or time.monotonic() > self._give_up_at:
                return
            pipe.send([])

    def _thread_for(self, question: _Question) -> ThreadPoolExecutor | None:
        if question.function == "rated_puzzle":
            return self._puzzles
        if question.function in ("advise", "explain"):
            position = question.arguments[0]
            if isinstance(position, Position) and is_slow(position):
                return self._splits
        return None


def _serve(pipe: MessageLine) -> None:
    """Answers questions until the pipe closes, which raises an error."""
    waiting = _WaitingQuestions()
    slow = _SlowQuestions()
    batch: list[_Answer] = []
    batch_due_at = 0.0
    pipe.send([])  # The first message tells the house that the process has started.
    while True:
        slow.pass_on(pipe, idle=waiting.is_empty)
        question = waiting.take_next(pipe)
        if not batch:
            batch_due_at = time.monotonic() + _SECONDS_BETWEEN_BATCHES
        if not slow.take(question):
            with _heartbeat(pipe):
                batch.append(_answer(question))
        is_due = question.is_urgent or not waiting.routine or time.monotonic() >= batch_due_at
        if batch and is_due:
            pipe.send(batch)
            batch.clear()


def main() -> None:
    os.nice(_NICENESS)  # Where cores are short, the players' moves come first.
    # A quick question must win the GIL back from a slow question after each NumPy call.
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    # These trials make a lost table of edges, or a NumPy that does not work, a failure to start.
    outlook("ATTT")
    outlook("ATTTJJJQQ")
    pipe = MessageLine(socket.socket(fileno=0))
    with suppress(EOFError, ConnectionError):  # Either error means that the house has closed.
        _serve(pipe)
    os._exit(0)  # An ordinary exit would wait for the threads to empty their queues.


if __name__ == "__main__":
    main()

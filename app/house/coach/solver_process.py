"""The solver's process: answers each question on its standard input, until that closes."""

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
from typing import Any

from app.errors import describe_crash
from app.game.position import Position
from app.messages import MessageLine
from app.odds.advice import is_slow
from app.odds.basic import basic_move
from app.odds.edge import outlook
from app.odds.reasons import explain
from app.odds.solver import advise
from app.odds.thin import rated_puzzle

_FUNCTIONS: dict[str, Callable[..., object]] = {
    each.__name__: each for each in (advise, explain, outlook, basic_move, rated_puzzle)
}
_SECONDS_BETWEEN_BATCHES, _SECONDS_BETWEEN_SIGNS = 0.1, 0.5
_CPU_SECONDS_A_HEARTBEAT, _LONGEST_QUESTION = 0.05, 30.0


def _answer(function: str, arguments: tuple[object, ...]) -> tuple[object, str]:
    """Returns the answer, or else the crash that prevented one."""
    try:
        return _FUNCTIONS[function](*arguments), ""
    except Exception as error:
        return None, describe_crash(error)


@contextmanager
def _heartbeat(pipe: MessageLine) -> Iterator[None]:
    """Sends signs of life, up to a limit, so that a long question is not taken for a stuck one."""
    deadline = time.monotonic() + _LONGEST_QUESTION

    def beat(_signal: int, _frame: object) -> None:
        if time.monotonic() < deadline:
            pipe.send([])

    signal.signal(signal.SIGVTALRM, beat)
    signal.setitimer(signal.ITIMER_VIRTUAL, _CPU_SECONDS_A_HEARTBEAT, _CPU_SECONDS_A_HEARTBEAT)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        deadline = 0  # a late beat must not land in the middle of an answer


class _SlowQuestions:
    """Thin-deck splits and puzzles each take turns in a thread, so that nothing else waits."""

    def __init__(self) -> None:
        self.answers, self._sender = Pipe(duplex=False)
        self._splits, self._puzzles = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._open, self._give_up_at = 0, 0.0

    def take(self, number: int, function: str, arguments: tuple[object, ...]) -> bool:
        """Returns whether the question is one of these."""
        position = arguments[0] if function in ("advise", "explain") else None
        is_split = isinstance(position, Position) and is_slow(position)
        if not (is_split or function == "rated_puzzle"):
            return False
        thread = self._splits if is_split else self._puzzles
        thread.submit(lambda: self._sender.send((number, *_answer(function, arguments))))
        if not self._open:
            self._give_up_at = time.monotonic() + _LONGEST_QUESTION
        self._open += 1
        return True

    def pass_on(self, pipe: MessageLine, *, idle: bool) -> None:
        """Sends what is ready. If idle, it does so, with signs of life, until a question comes."""
        while self._open:
            ready = wait([self.answers, pipe.fileno()], _SECONDS_BETWEEN_SIGNS if idle else 0)
            if self.answers in ready:
                pipe.send([self.answers.recv()])
                self._open, self._give_up_at = self._open - 1, time.monotonic() + _LONGEST_QUESTION
            elif ready or not idle or time.monotonic() > self._give_up_at:
                return
            else:
                pipe.send([])


def main() -> None:
    os.nice(5)  # where cores are short, moves come first
    sys.setswitchinterval(0.001)  # a quick question takes the GIL back after each NumPy call
    outlook("ATTT")  # a NumPy that imports but does not work is a failure to start
    pipe = MessageLine(socket.socket(fileno=0))
    waiting: dict[bool, deque[Any]] = {True: deque(), False: deque()}
    answers: list[tuple[int, object, str]] = []
    slow = _SlowQuestions()
    with suppress(EOFError, ConnectionError):  # the house has closed
        pipe.send([])  # which says that it has started
        due = 0.0
        while True:
            slow.pass_on(pipe, idle=not any(waiting.values()))
            while not any(waiting.values()) or pipe.poll():
                for question in pipe.receive():
                    waiting[question[1]].append(question)
            if not answers:
                due = time.monotonic() + _SECONDS_BETWEEN_BATCHES
            number, urgent, function, arguments = (waiting[True] or waiting[False]).popleft()
            if not slow.take(number, function, arguments):
                with _heartbeat(pipe):
                    answers.append((number, *_answer(function, arguments)))
            if answers and (urgent or not waiting[False] or time.monotonic() >= due):
                pipe.send(answers)
                answers.clear()
    os._exit(0)  # without waiting for the threads' queues


if __name__ == "__main__":
    main()

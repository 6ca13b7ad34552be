"""The solver's process: answers each question on its standard input, until that closes."""

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

from app.errors import describe_crash
from app.odds.basic import basic_chart, basic_move
from app.odds.edge import outlook
from app.odds.solver import advise
from app.odds.thin import thin_puzzle

_FUNCTIONS: dict[str, Callable[..., object]] = {
    each.__name__: each for each in (advise, outlook, basic_move, basic_chart, thin_puzzle)
}
_SECONDS_BETWEEN_BATCHES = 0.1
_CPU_SECONDS_A_HEARTBEAT, _LONGEST_QUESTION = 0.05, 30.0


def _answer(function: str, arguments: tuple[object, ...]) -> tuple[object, str]:
    """Returns the answer, or else the crash that prevented one."""
    try:
        return _FUNCTIONS[function](*arguments), ""
    except Exception as error:
        return None, describe_crash(error)


@contextmanager
def _heartbeat(pipe: "Connection[Any, Any]") -> Iterator[None]:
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


def main() -> None:
    os.nice(5)  # where cores are short, moves come first
    outlook("ATTT")  # a NumPy that imports but does not work is a failure to start
    pipe: Connection[Any, Any] = Connection(0)
    waiting: dict[bool, deque[Any]] = {True: deque(), False: deque()}
    answers: list[tuple[int, object, str]] = []
    with suppress(EOFError, ConnectionError):  # the house has closed
        pipe.send([])  # which says that it has started
        due = 0.0
        while True:
            while not any(waiting.values()) or pipe.poll():
                for question in pipe.recv():
                    waiting[question[1]].append(question)
            if not answers:
                due = time.monotonic() + _SECONDS_BETWEEN_BATCHES
            number, urgent, function, arguments = (waiting[True] or waiting[False]).popleft()
            with _heartbeat(pipe):
                answers.append((number, *_answer(function, arguments)))
            if urgent or not waiting[False] or time.monotonic() >= due:
                pipe.send(answers)
                answers.clear()


if __name__ == "__main__":
    main()

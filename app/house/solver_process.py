"""The solver's process: answers each question on its standard input, until that closes."""

import os
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from app.errors import describe_crash
from app.odds.basic import basic_chart, basic_move
from app.odds.edge import outlook
from app.odds.solver import advise
from app.odds.thin import thin_puzzle

_FUNCTIONS: tuple[Callable[..., object], ...] = (
    advise,
    outlook,
    basic_move,
    basic_chart,
    thin_puzzle,
)
_SECONDS_BETWEEN_BATCHES = 0.1
_BY_NAME = {function.__name__: function for function in _FUNCTIONS}


def _answer(function: str, arguments: tuple[object, ...]) -> tuple[object, str]:
    """The answer, or else the crash that prevented one."""
    try:
        return _BY_NAME[function](*arguments), ""
    except Exception as error:
        return None, describe_crash(error)


def main() -> None:
    os.nice(5)  # where cores are short, moves come first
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
            answers.append((number, *_answer(function, arguments)))
            if urgent or not waiting[False] or time.monotonic() >= due:
                pipe.send(answers)
                answers.clear()


if __name__ == "__main__":
    main()

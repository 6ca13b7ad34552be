"""The solver's process: answers each question on its standard input, until that closes."""

import os
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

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
_ANSWERS_AT_ONCE = 25
_BY_NAME = {function.__name__: function for function in _FUNCTIONS}


def _answer(function: str, arguments: tuple[object, ...]) -> object:
    try:
        return _BY_NAME[function](*arguments)
    except Exception:  # only a damaged file could hold such a question
        return None


def main() -> None:
    os.nice(5)  # where cores are short, moves come first
    pipe: Connection[Any, Any] = Connection(0)
    waiting: dict[bool, deque[Any]] = {True: deque(), False: deque()}
    answers = []
    with suppress(EOFError, OSError):
        while True:
            while not any(waiting.values()) or pipe.poll():
                for question in pipe.recv():
                    waiting[question[1]].append(question)
            number, urgent, function, arguments = (waiting[True] or waiting[False]).popleft()
            answers.append((number, _answer(function, arguments)))
            if urgent or not waiting[False] or len(answers) >= _ANSWERS_AT_ONCE:
                pipe.send(answers)
                answers.clear()


if __name__ == "__main__":
    main()

"""The solver's process: answers each question on its standard input, until that closes."""

import os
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
_BY_NAME = {function.__name__: function for function in _FUNCTIONS}


def main() -> None:
    os.nice(5)  # where cores are short, moves come first
    pipe: Connection[Any, Any] = Connection(0)
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            try:
                answer = _BY_NAME[function](*arguments)
            except Exception:  # only a damaged file could hold such a question
                answer = None
            pipe.send(answer)


if __name__ == "__main__":
    main()

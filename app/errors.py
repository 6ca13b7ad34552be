"""The one kind of error that is shown to people, and what is logged of any other."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

CRASHED = "Sorry, something went wrong and this call has ended. Your game is saved."

log = logging.getLogger("blackjack")
log.addHandler(logging.NullHandler())


class Refusal(Exception):
    """An error that says that something was not done. Its message is one sentence that says why.

    `field` names the field of a form that is to blame, if any is.
    """

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class NotInACall(RuntimeError):
    """A programmer has used a part of Textual that cannot work in a call.

    The message says what to use instead. It holds nothing that a caller typed, so it is logged.
    """


def describe_crash(error: BaseException) -> str:
    """Returns an error's kind and the places in its traceback, innermost first.

    The error's message is left out, because it could hold what a caller typed.
    """
    kind = type(error).__name__
    if isinstance(error, OSError) and error.strerror:
        kind += f" ({error.strerror})"
    elif isinstance(error, ImportError | NotInACall):
        kind += f" ({error})"
    places = [
        f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return f"{kind} at {', from '.join(reversed(places))}"


def log_error(error: BaseException, during: str) -> None:
    if isinstance(error, Refusal):
        log.error("%s", error)
    else:
        log.error("crash in %s: %s", during, describe_crash(error))


@contextmanager
def logging_errors(during: str) -> Iterator[None]:
    """Logs and swallows any error, for work whose failure must not stop what follows it."""
    try:
        yield
    except Exception as error:
        log_error(error, during)

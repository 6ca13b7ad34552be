"""The one kind of error that is shown to people, and what is said of any other."""

import logging
import traceback

CRASHED = "Sorry, something went wrong and this call has ended. Your game is saved."


class Refusal(Exception):
    """Something was not done. The message is one sentence that says why."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


def log_crash(error: BaseException) -> None:
    """Where it happened, but not the message or the locals: those can hold what a caller typed."""
    log = logging.getLogger("blackjack")
    log.error("crash: %s ended one call", type(error).__name__)
    for frame in traceback.extract_tb(error.__traceback__):
        log.error("crash:   %s:%s in %s", frame.filename, frame.lineno, frame.name)

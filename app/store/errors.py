"""The two ways that storage fails: a write is not saved, or a file cannot be used.

Each error is logged as it is made, so that code which carries on without the file cannot hide it.
"""

from app.errors import Refusal, log


class NotSaved(Refusal):
    """A write that failed. Nothing was written, and trying again later may work."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"Not saved: {cause}.")
        self.cause = cause
        log.error("cannot write %s: %s", name, cause)


class Damaged(Refusal):
    """A file that cannot be used. The file is reported by name and never reset."""

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name} {problem}.")
        self.name = name
        self.problem = problem
        log.error("%s", self)


class Forbidden(Damaged):
    """A file that this user may not read. Nothing is wrong with what the file holds."""


def unreadable(name: str, error: OSError) -> Damaged:
    """Makes the error to raise for a file that the system would not read."""
    kind = Forbidden if isinstance(error, PermissionError) else Damaged
    return kind(name, f"cannot be read: {cause_of(error)}")


def cause_of(error: OSError) -> str:
    """Returns the system's words for an error, without the path that the error names."""
    return (error.strerror or type(error).__name__).lower()

"""The two ways that storage fails.

Each is logged as it is made, so that code which carries on without the file cannot hide it.
"""

from app.errors import Refusal, log


class NotSaved(Refusal):
    """Nothing was written, and trying again later may work."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"Not saved: {cause}.")
        self.cause = cause
        log.error("cannot write %s: %s", name, cause)


class Damaged(Refusal):
    """A file cannot be used. It is reported by name and never reset."""

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name} {problem}.")
        self.name = name
        self.problem = problem
        log.error("%s", self)


class Forbidden(Damaged):
    """A file cannot be used by this user. Nothing is wrong with what it holds."""


def unreadable(name: str, error: OSError) -> Damaged:
    kind = Forbidden if isinstance(error, PermissionError) else Damaged
    return kind(name, f"cannot be read: {cause_of(error)}")


def cause_of(error: OSError) -> str:
    return (error.strerror or type(error).__name__).lower()

"""The two ways that storage fails."""

from app.errors import Refusal


class NotSaved(Refusal):
    """Nothing was written, and trying again later may work."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"Not saved: {cause}.")
        self.cause = cause


class Damaged(Refusal):
    """A file cannot be used. It is reported by name and never reset."""

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name} {problem}.")
        self.name = name
        self.problem = problem


def cause_of(error: OSError) -> str:
    return (error.strerror or type(error).__name__).lower()

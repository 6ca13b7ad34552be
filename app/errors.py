"""The one kind of error that is shown to people."""


class Refusal(Exception):
    """Something was not done. The message is one sentence that says why."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field

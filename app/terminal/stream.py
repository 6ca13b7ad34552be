"""What an app needs of the connection to its caller."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from textual.app import App
from textual.driver import Driver


@dataclass(frozen=True, slots=True)
class Limits:
    """The defaults suit a terminal on this machine."""

    paste_bytes: int = 16_384
    keys_a_second: int = 100_000
    idle_seconds: int | None = None
    largest_window: tuple[int, int] = (1000, 500)


class Stream:
    """By itself it leads nowhere. A kind of connection overrides what it can do."""

    deadline: float | None = None
    """When the call must end, by the monotonic clock."""

    def minutes_left(self) -> int | None:
        if self.deadline is None:
            return None
        return max(0, math.ceil((self.deadline - time.monotonic()) / 60))

    @property
    def round_trip(self) -> float:
        """Seconds from sending to the caller's answer, as last measured."""
        return 0.0

    def send(self, data: bytes) -> None:
        pass

    def close(self, status: int) -> None:
        pass

    def measure_round_trip(self) -> None:
        """Behind all that has been sent so far, so a slow line counts as a long one."""

    def limits(self) -> Limits:
        return Limits()

    def log_refusal(self, reason: str) -> None:
        pass


class StreamDriver(Driver):
    """Textual's view of a stream: no pty, thread or signal handler for each caller."""

    def __init__(
        self,
        app: App[Any],
        size: tuple[int, int],
        start: Callable[[], None] = lambda: None,
        stop: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(app, mouse=False, size=size)
        self._start, self._stop = start, stop

    def write(self, data: str) -> None:
        """Frames go through the painter, and nothing else that Textual writes is wanted."""

    def start_application_mode(self) -> None:
        self._start()

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        self._stop()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """It would open a browser on the host."""

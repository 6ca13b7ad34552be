"""Shows a move that is already saved, one card at a time."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from app.game.events import Dealt, Shuffled, Split, Turned
from app.game.money import DOLLAR
from app.game.view import Step, View

PACE = {"fast": 0.5, "normal": 1.0, "slow": 1.8}
"""What each speed multiplies the pauses by."""

_DEAL, _DEALER_DRAW, _AFTER_SHUFFLE, _COUNT = 0.18, 0.55, 0.8, 0.12
_FRAMES_UP, _FRAMES_DOWN = 5, 3


@dataclass(frozen=True, slots=True)
class Frame:
    view: View
    balance: int
    shuffled: bool = False
    pause: float = 0
    """Seconds before it appears."""
    bell: bool = False


def frames_of(steps: Sequence[Step], final: View, balance: int, *, shuffled: bool) -> list[Frame]:
    """The first has no pause, so that it answers the key. The last shows the final view."""
    frames: list[Frame] = []
    after_shuffle = False
    for step in steps:
        event, view = step.event, step.view
        opening = isinstance(event, Dealt) and (event.hand is not None or None in view.dealer)
        up_card = view.rules.dealer_starts and len(view.dealer) == 1
        pause = _DEAL if opening or up_card or isinstance(event, Split) else _DEALER_DRAW
        pause = 0 if not frames else _AFTER_SHUFFLE if after_shuffle else pause
        after_shuffle = isinstance(event, Shuffled)
        shuffled |= after_shuffle
        frame = Frame(view, view.balance, shuffled, pause, isinstance(event, Dealt | Turned))
        frames += _counting(frame, balance) if view.balance != balance else [frame]
        balance = view.balance
    last = frames.pop() if frames else Frame(final, final.balance)
    return [*frames, replace(last, view=final)]


def _counting(frame: Frame, start: int) -> Iterator[Frame]:
    """Up when a hand is paid. Down, more briskly, when a stake goes onto the table."""
    change = frame.balance - start
    count = max(1, min(_FRAMES_UP if change > 0 else _FRAMES_DOWN, abs(change) // DOLLAR))
    for number in range(1, count + 1):
        balance = start + change * number // count // DOLLAR * DOLLAR
        yield replace(
            frame,
            balance=frame.balance if number == count else balance,
            pause=frame.pause if number == 1 else _COUNT,
            bell=True,
        )


class Projector:
    """Holds one timer while frames remain, and none otherwise."""

    def __init__(
        self,
        first: Frame,
        on_frame: Callable[[], None],
        in_turn: Callable[[Callable[[], None]], None],
    ) -> None:
        """`in_turn` runs each tick where the app handles crashes, and repaints after it."""
        self.frame = first
        self._on_frame, self._in_turn = on_frame, in_turn
        self._waiting: deque[Frame] = deque()
        self._pace = 1.0
        self._timer: asyncio.TimerHandle | None = None

    @property
    def running(self) -> bool:
        return bool(self._waiting)

    def play(self, frames: list[Frame], pace: float) -> None:
        self.finish()
        self._waiting, self._pace = deque(frames), pace
        self._advance()

    def finish(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._waiting:
            self.frame = self._waiting[-1]
        self._waiting.clear()

    def _advance(self) -> None:
        self.frame = self._waiting.popleft()
        if self._waiting:
            delay = self._waiting[0].pause * self._pace
            tick = partial(self._tick, self._waiting[0])
            self._timer = asyncio.get_running_loop().call_later(delay, self._in_turn, tick)

    def _tick(self, due: Frame) -> None:
        if self._waiting and self._waiting[0] is due:  # a key may have come first
            self._advance()
            self._on_frame()

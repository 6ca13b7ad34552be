"""Shows a move that is already saved, one thing at a time."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from app.game.events import Dealt, Event, Settled, Shuffled, Turned
from app.game.money import DOLLAR
from app.game.state import Outcome
from app.game.view import Step, View

PACE = {"fast": 0.5, "normal": 1.0, "slow": 1.8}
"""What each speed multiplies the pauses by."""

_TICK, _DEAL, _DEALER_DRAW, _AFTER_SHUFFLE, _COUNT = 0.05, 0.07, 0.4, 0.6, 0.09
_FRAMES_UP, _FRAMES_DOWN = 5, 3


class Moving(Enum):
    CARD = auto()
    """From the stock to the place where the frame's view has its newest card."""
    TURN = auto()
    SWEEP = auto()
    """The last round's cards, to the discards."""
    SHUFFLE = auto()
    CHIPS = auto()
    SPARKLE = auto()


class Motion(NamedTuple):
    what: Moving
    progress: float
    """Between 0 and 1."""
    hand: int | None = None
    """Whose card it is. None for the dealer."""


@dataclass(frozen=True, slots=True)
class Frame:
    view: View
    balance: int
    shuffled: bool = False
    pause: float = 0
    """Seconds before it appears."""
    bell: bool = False
    motion: Motion | None = None
    known: View | None = None
    """What the player has been shown so far, where the view holds a card that is still moving."""


def frames_of(steps: Sequence[Step], before: Frame, final: View, *, motion: bool) -> list[Frame]:
    """The first has no pause, so that it answers the key. The last shows the final view.

    Without motion, cards and results still come one at a time.
    """
    frames: list[Frame] = []
    last, after_shuffle = before, False
    if motion and steps and before.view.hands and not before.view.in_round:
        frames += _moving(replace(before, bell=False, pause=0), Moving.SWEEP, 2)
    for step in steps:
        event, view = step.event, step.view
        pause = _AFTER_SHUFFLE if after_shuffle else _pause_before(step)
        after_shuffle = isinstance(event, Shuffled)
        bell = isinstance(event, Dealt | Turned)
        frame = Frame(view, last.balance, last.shuffled or after_shuffle, pause, bell)
        if motion and (leading := _leading_to(frame, event, last.view)):
            frames += leading
            frame = replace(frame, pause=_TICK)
        frames += _counting(frame, paying=motion and isinstance(event, Settled))
        last = frames[-1]
        if motion and isinstance(event, Settled) and view.hands[0].outcome is Outcome.BLACKJACK:
            sparkles = _moving(replace(last, bell=False), Moving.SPARKLE, 6, _COUNT)
            frames += [*sparkles, replace(last, bell=False)]
    frames = frames or [replace(before, balance=final.balance, bell=False)]
    frames[0] = replace(frames[0], pause=0)
    return [*frames[:-1], replace(frames[-1], view=final)]


def at_once(steps: Sequence[Step], before: Frame, final: View) -> Frame:
    """The whole move in one frame."""
    events = [step.event for step in steps]
    shuffled = before.shuffled or any(isinstance(event, Shuffled) for event in events)
    cards = any(isinstance(event, Dealt | Turned) for event in events)
    return Frame(final, final.balance, shuffled, bell=cards)


def _pause_before(step: Step) -> float:
    event, view = step.event, step.view
    if isinstance(event, Dealt) and event.hand is None:
        opening = view.rules.dealer_starts and len(view.dealer) <= 2
        return _DEAL if opening else _DEALER_DRAW
    return _DEALER_DRAW if isinstance(event, Turned | Settled | Shuffled) else _DEAL


def _leading_to(frame: Frame, event: Event, known: View) -> list[Frame]:
    frame = replace(frame, bell=False, known=known)
    if isinstance(event, Dealt):
        return _moving(frame, Moving.CARD, 2, hand=event.hand)
    if isinstance(event, Turned):
        return _moving(frame, Moving.TURN, 2)
    return _moving(frame, Moving.SHUFFLE, 9, _DEAL) if isinstance(event, Shuffled) else []


def _moving(
    frame: Frame, what: Moving, count: int, tick: float = _TICK, hand: int | None = None
) -> list[Frame]:
    return [
        replace(
            frame,
            pause=tick if number else frame.pause,
            motion=Motion(what, (number + 1) / (count + 1), hand),
        )
        for number in range(count)
    ]


def _counting(frame: Frame, *, paying: bool) -> Iterator[Frame]:
    """The balance: up when a hand is paid, and down, more briskly, when a stake is put out."""
    start, change = frame.balance, frame.view.balance - frame.balance
    count = max(1, min(_FRAMES_UP if change > 0 else _FRAMES_DOWN, abs(change) // DOLLAR))
    if paying:
        count = _FRAMES_UP
    elif change < 0 and frame.view.rules.dealer_starts:  # the cards do not wait for a stake
        count = 1
    for number in range(1, count + 1):
        ended = number == count
        yield replace(
            frame,
            balance=start + (change if ended else change * number // count // DOLLAR * DOLLAR),
            pause=frame.pause if number == 1 else _COUNT,
            bell=frame.bell or bool(change),
            motion=Motion(Moving.CHIPS, number / count) if paying and not ended else None,
        )


class Timed(Protocol):
    @property
    def pause(self) -> float: ...


Shown = TypeVar("Shown", bound=Timed)


class Projector(Generic[Shown]):
    """Holds one timer while frames remain, and none otherwise."""

    def __init__(
        self,
        first: Shown,
        on_frame: Callable[[], None],
        in_turn: Callable[[Callable[[], None]], None],
    ) -> None:
        """`in_turn` runs each tick where the app handles crashes, and repaints after it."""
        self.frame = first
        self._on_frame, self._in_turn = on_frame, in_turn
        self._waiting: deque[Shown] = deque()
        self._pace = 1.0
        self._timer: asyncio.TimerHandle | None = None

    @property
    def running(self) -> bool:
        return bool(self._waiting)

    def play(self, frames: list[Shown], pace: float) -> None:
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

    def _tick(self, due: Shown) -> None:
        if self._waiting and self._waiting[0] is due:  # a key may have come first
            self._advance()
            self._on_frame()

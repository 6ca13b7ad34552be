"""Shows a change that is already saved, one thing at a time, whoever made it."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from operator import add, sub
from typing import NamedTuple

from app.game.events import Dealt, Event, Settled, Shuffled, Turned
from app.game.money import DOLLAR
from app.game.state import Outcome
from app.game.table_view import Cards, unfold
from app.game.tables import RULES, Rules
from app.house import TableView
from app.toolkit.app import ToolkitApp

_PACE = {"fast": 0.5, "normal": 1.0, "slow": 1.8}
"""What each speed multiplies the pauses by."""
_TICK, _DEAL, _DEALER_DRAW, _AFTER_SHUFFLE, _COUNT = 0.05, 0.07, 0.4, 0.6, 0.09
_FRAMES_UP, _FRAMES_DOWN = 5, 3
# Seconds that the line lags. Past the first, cards just appear; past the second, together.
_SLOW_LINE, _CRAWLING = 0.35, 1.0
_LAG_MEMORY = 0.8


class Moving(Enum):
    CARD = auto()
    """From the stock to its place, where the next frames will have it."""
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
    card: Dealt | None = None


@dataclass(frozen=True, slots=True)
class Frame:
    cards: Cards
    balances: tuple[int, ...] = (0,)
    shuffled: bool = False
    pause: float = 0
    """Seconds before it appears."""
    bell: bool = False
    motion: Motion | None = None

    @classmethod
    def of(cls, view: TableView) -> "Frame":
        balances = tuple(seat.game.balance if seat else 0 for seat in view.seats)
        return cls(view.cards, balances, view.shuffled)


def frames_between(before: TableView, after: TableView, *, motion: bool) -> list[Frame]:
    """Without motion, cards and results still come one at a time."""
    rules, new_round, final = RULES[after.kind.rules], not before.cards.in_round, Frame.of(after)
    frames, last = [], Frame.of(before)
    if new_round:
        last = replace(last, shuffled=False)
        frames += _moving(last, Moving.SWEEP, 2) if motion and before.cards.on_table else []
    # Until they are paid, the seats have their stakes out.
    paid = (sum(hand.bet + hand.net for hand in own if hand.outcome) for own in after.cards.hands)
    balances, previous = tuple(map(sub, final.balances, paid)), None
    for event, cards in unfold(before.cards, after.events, after.cards):
        if paying := isinstance(event, Settled):
            if cards.in_round:  # all seats are paid together
                continue
            balances = final.balances
        pause = _AFTER_SHUFFLE if isinstance(previous, Shuffled) else _pause(event, cards, after)
        shuffled, previous = last.shuffled or isinstance(event, Shuffled), event
        frame = Frame(cards, last.balances, shuffled, pause, isinstance(event, Dealt | Turned))
        if motion and (leading := _leading_to(frame, event, last)):
            if pause == _DEAL and frames and not frames[-1].motion:  # it leaves as the last lands
                frames[-1] = replace(frames[-1], motion=leading.pop(0).motion)
            frames += leading
            frame = replace(frame, pause=_TICK)
        frames += _counting(frame, balances, rules, paying=motion and paying)
        last = replace(frames[-1], bell=False)
        own = () if after.own is None else cards.hands[after.own]
        if motion and paying and own and own[0].outcome is Outcome.BLACKJACK:
            frames += [*_moving(last, Moving.SPARKLE, 6, _COUNT), last]
    return frames


def _pause(event: Event, cards: Cards, view: TableView) -> float:
    rules = RULES[view.kind.rules]
    if isinstance(event, Dealt) and event.hand is not None and len(cards.dealer) == 2:
        return _DEALER_DRAW if (seat := view.seats[event.place]) and seat.is_bot else _DEAL
    if isinstance(event, Dealt) and event.hand is None:
        return _DEAL if rules.dealer_starts and len(cards.dealer) <= 2 else _DEALER_DRAW
    return _DEALER_DRAW if isinstance(event, Turned | Settled | Shuffled) else _DEAL


def _leading_to(frame: Frame, event: Event, last: Frame) -> list[Frame]:
    cards = last.cards
    if not cards.in_round and frame.cards.in_round:  # the last round has been swept away
        cards = Cards(((),) * len(cards.hands), (), cards.unseen)
    unmoved = replace(frame, cards=cards, bell=False)
    match event:
        case Dealt():
            return _moving(unmoved, Moving.CARD, 2, card=event)
        case Turned():
            return _moving(unmoved, Moving.TURN, 2)
        case Shuffled():
            return _moving(frame, Moving.SHUFFLE, 9, _DEAL)
    return []


def _moving(
    frame: Frame, what: Moving, count: int, tick: float = _TICK, card: Dealt | None = None
) -> list[Frame]:
    return [
        replace(
            frame,
            pause=tick if number else frame.pause,
            motion=Motion(what, (number + 1) / (count + 1), card),
        )
        for number in range(count)
    ]


def _counting(
    frame: Frame, balances: tuple[int, ...], rules: Rules, *, paying: bool
) -> Iterator[Frame]:
    """The balances: up when hands are paid, and down, more briskly, when stakes are put out."""
    changes = list(map(sub, balances, frame.balances))
    change = max(changes, key=abs)
    count = max(1, min(_FRAMES_UP if change > 0 else _FRAMES_DOWN, abs(change) // DOLLAR))
    if paying:
        count = _FRAMES_UP
    elif change < 0 and rules.dealer_starts:  # the cards do not wait for a stake
        count = 1
    for number in range(1, count + 1):
        ended = number == count
        counted = (each * number // count // DOLLAR * DOLLAR for each in changes)
        yield replace(
            frame,
            balances=balances if ended else tuple(map(add, frame.balances, counted)),
            pause=frame.pause if number == 1 else _COUNT,
            bell=frame.bell or bool(change),
            motion=Motion(Moving.CHIPS, number / count) if paying and not ended else None,
        )


class Animator:
    """Plays as much as the caller's line can afford. It holds a timer only while frames remain."""

    def __init__(
        self, app: ToolkitApp, on_frame: Callable[[bool], None], on_motion: Callable[[Frame], None]
    ) -> None:
        """`on_frame` is called in a turn, and told whether the frame has a bell.

        Where only something in flight has moved, `on_motion` is called, which needs no turn.
        """
        self.frame: Frame | None = None
        """None once the table is shown as it is."""
        self.was_animated = False
        """Of the last change."""
        self._app, self._on_frame, self._on_motion = app, on_frame, on_motion
        self._waiting: deque[Frame] = deque()
        self._pace, self._lag = 1.0, 0.0
        self._timer: asyncio.TimerHandle | None = None

    def play(self, before: TableView, after: TableView, speed: str, last_look: float = 0) -> None:
        """The first frame has no pause, so that it answers the key."""
        self.finish()
        # A slow line catches up once it is spared, so one quick answer proves little.
        self._lag = max(self._app.stream.round_trip, self._lag * _LAG_MEMORY)
        frames = []
        if speed in _PACE and self._lag < _CRAWLING and after.version == before.version + 1:
            motion = RULES[after.kind.rules].dealer_starts and self._lag < _SLOW_LINE
            frames = frames_between(before, after, motion=motion)
        self.was_animated = len(frames) > 1
        if not frames:
            dealt = any(isinstance(event, Dealt | Turned) for event in after.events)
            frames = [replace(Frame.of(after), bell=dealt)]
        if last_look and speed in _PACE:
            frames.append(replace(Frame.of(after), pause=last_look))
        self._waiting, self._pace = deque(frames), _PACE.get(speed, 1)
        self._advance(self._waiting[0])

    def finish(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.frame = None
        self._waiting.clear()

    def _advance(self, due: Frame) -> None:
        if self._waiting and self._waiting[0] is due:  # or else a key has come first
            self._take_next()
            self._on_frame(due.bell)

    def _on_timer(self) -> None:
        due, last = self._waiting[0], self.frame
        is_same = last and (due.cards, due.balances, due.shuffled) == (
            last.cards,
            last.balances,
            last.shuffled,
        )
        if is_same and due.motion and not due.bell and len(self._waiting) > 1:
            self._on_motion(self._take_next())
        else:
            self._app.later(partial(self._advance, due))

    def _take_next(self) -> Frame:
        due = self._waiting.popleft()
        self.frame = due if self._waiting else None
        if self._waiting:
            delay = self._waiting[0].pause * self._pace
            self._timer = asyncio.get_running_loop().call_later(delay, self._on_timer)
        return due

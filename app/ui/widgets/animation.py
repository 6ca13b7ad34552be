"""Shows a change that is already saved, one thing at a time, whoever made the change.

`frames_between` turns the change into frames. Each event gets a frame of the table just after that
event, and more follow while the balances count up or down. With motion, other frames lead up to
it, in which a card is in flight. The `Animator` then shows each frame after its pause.
"""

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

# The pauses are in seconds, at the normal speed. Each is a whole number of beats.
_MOTION_PAUSE = 0.05
_DEAL_PAUSE = 0.075
_COUNTING_PAUSE = 0.1
_SUSPENSE_PAUSE = 0.4
_PAUSE_AFTER_SHUFFLE = 0.6

_FRAMES_COUNTING_UP = 5
_FRAMES_COUNTING_DOWN = 3

_PACE = {"fast": 0.5, "normal": 1.0, "slow": 1.8}
"""What each speed multiplies the pauses by."""
BEAT_SECONDS = 0.025
"""Every frame falls on a multiple of this, which is the shortest pause at the fastest speed."""
_SLOW_LINE = 0.35
"""With this many seconds of lag, cards appear without flying."""
_CRAWLING_LINE = 1.0
"""With this many seconds of lag, the whole change appears at once."""
_LAG_MEMORY = 0.8
"""The share of the lag that is still assumed at the next change."""


class Moving(Enum):
    """The kinds of thing that can be in motion on the felt."""

    CARD = auto()
    """A card flies from the stock to the place where the next frames will have it."""
    TURN = auto()
    """The dealer's face-down card turns over."""
    SWEEP = auto()
    """The last round's cards fly to the discards."""
    SHUFFLE = auto()
    """The discards fly to the stock."""
    CHIPS = auto()
    """Chips that are won or lost slide between the dealer and the seats."""
    SPARKLE = auto()
    """The stars on a blackjack's ribbon twinkle."""


class Motion(NamedTuple):
    """What is moving in one frame, and how far it has got."""

    what: Moving
    progress: float
    """The share of the motion that is done, from 0 to below 1."""
    card: Dealt | None = None
    """The event whose card is in flight, for `Moving.CARD`."""


@dataclass(frozen=True, slots=True)
class Frame:
    """One still picture of a table's cards and balances."""

    cards: Cards
    balances: tuple[int, ...] = (0,)
    shuffled: bool = False
    pause: float = 0
    """The seconds to wait before this frame appears."""
    bell: bool = False
    motion: Motion | None = None

    @classmethod
    def of(cls, view: TableView) -> "Frame":
        """Returns the frame that shows the table as it is."""
        balances = tuple(seat.game.balance if seat else 0 for seat in view.seats)
        return cls(view.cards, balances, view.shuffled)


def frames_between(before: TableView, after: TableView, *, motion: bool) -> list[Frame]:
    """Returns the frames of one change. Without motion, cards still come one at a time."""
    rules = RULES[after.kind.rules]
    frames: list[Frame] = []
    last = Frame.of(before)
    if not before.cards.in_round:
        last = replace(last, shuffled=False)
        if motion and before.cards.on_table:
            frames += _in_motion(last, Moving.SWEEP, count=2)
    paid_balances = Frame.of(after).balances
    balances = _before_payment(paid_balances, after.cards)
    previous = None
    for event, cards in unfold(before.cards, after.events, after.cards):
        is_payment = isinstance(event, Settled)
        if is_payment and cards.in_round:  # All seats are paid together, when the last is settled.
            continue
        if is_payment:
            balances = paid_balances
        frame = Frame(
            cards,
            last.balances,
            shuffled=last.shuffled or isinstance(event, Shuffled),
            pause=_pause_before(event, previous, cards, after),
            bell=isinstance(event, Dealt | Turned),
        )
        if motion and (leading := _leading_to(frame, event, last)):
            _append_motion(frames, leading)
            frame = replace(frame, pause=_MOTION_PAUSE)
        moves_chips = motion and is_payment
        frames += _counting(frame, balances, rules, moves_chips=moves_chips)
        last = replace(frames[-1], bell=False)
        if moves_chips and _has_blackjack(cards, after.own):
            frames += [*_in_motion(last, Moving.SPARKLE, count=6, pause=_COUNTING_PAUSE), last]
        previous = event
    return frames


def _before_payment(balances: tuple[int, ...], cards: Cards) -> tuple[int, ...]:
    """Returns what the balances were while the settled hands still had their stakes out."""
    payments = (sum(hand.bet + hand.net for hand in own if hand.outcome) for own in cards.hands)
    return tuple(map(sub, balances, payments))


def _has_blackjack(cards: Cards, place: int | None) -> bool:
    if place is None or not cards.hands[place]:
        return False
    return cards.hands[place][0].outcome is Outcome.BLACKJACK


def _pause_before(event: Event, previous: Event | None, cards: Cards, view: TableView) -> float:
    if isinstance(previous, Shuffled):
        return _PAUSE_AFTER_SHUFFLE
    if isinstance(event, Turned | Settled | Shuffled):
        return _SUSPENSE_PAUSE
    if isinstance(event, Dealt) and _is_drawn_by_computer(event, cards, view):
        return _SUSPENSE_PAUSE
    return _DEAL_PAUSE


def _is_drawn_by_computer(event: Dealt, cards: Cards, view: TableView) -> bool:
    """Says whether the card goes to the dealer or to a bot, after the opening deal."""
    if event.hand is None:
        is_opening_deal = RULES[view.kind.rules].dealer_starts and len(cards.dealer) <= 2
        return not is_opening_deal
    if len(cards.dealer) != 2:
        return False
    seat = view.seats[event.place]
    return seat is not None and seat.is_bot


def _leading_to(frame: Frame, event: Event, last: Frame) -> list[Frame]:
    """Returns the frames of motion that come between the last frame and an event's own."""
    cards = last.cards
    if not cards.in_round and frame.cards.in_round:  # The last round has been swept away.
        cards = Cards(((),) * len(cards.hands), (), cards.unseen)
    unmoved = replace(frame, cards=cards, bell=False)
    match event:
        case Dealt():
            return _in_motion(unmoved, Moving.CARD, count=2, card=event)
        case Turned():
            return _in_motion(unmoved, Moving.TURN, count=2)
        case Shuffled():
            return _in_motion(frame, Moving.SHUFFLE, count=9, pause=_DEAL_PAUSE)
    return []


def _append_motion(frames: list[Frame], leading: list[Frame]) -> None:
    """Adds the leading frames. In a brisk deal, a card leaves as the card before it lands."""
    first, *rest = leading
    if first.pause == _DEAL_PAUSE and frames and not frames[-1].motion:
        frames[-1] = replace(frames[-1], motion=first.motion)
    else:
        frames.append(first)
    frames += rest


def _in_motion(
    frame: Frame,
    what: Moving,
    *,
    count: int,
    pause: float = _MOTION_PAUSE,
    card: Dealt | None = None,
) -> list[Frame]:
    """Returns copies of a frame, each further into a motion. The first keeps the frame's pause."""
    return [
        replace(
            frame,
            pause=frame.pause if number == 1 else pause,
            motion=Motion(what, number / (count + 1), card),
        )
        for number in range(1, count + 1)
    ]


def _counting(
    frame: Frame, balances: tuple[int, ...], rules: Rules, *, moves_chips: bool
) -> Iterator[Frame]:
    """Yields copies of a frame whose balances go, in whole dollars, from its own to these."""
    changes = list(map(sub, balances, frame.balances))
    largest = max(changes, key=abs)
    count = _frames_to_count(largest, rules, moves_chips=moves_chips)
    bell = frame.bell or largest != 0
    pause = frame.pause
    for number in range(1, count):
        counted = (change * number // count // DOLLAR * DOLLAR for change in changes)
        so_far = tuple(map(add, frame.balances, counted))
        motion = Motion(Moving.CHIPS, number / count) if moves_chips else None
        yield replace(frame, balances=so_far, pause=pause, bell=bell, motion=motion)
        pause = _COUNTING_PAUSE
    yield replace(frame, balances=balances, pause=pause, bell=bell)


def _frames_to_count(change: int, rules: Rules, *, moves_chips: bool) -> int:
    """Returns how many frames a change of balance takes. Stakes go out more briskly than pay."""
    if change < 0 and rules.dealer_starts:  # The cards do not wait for a stake.
        return 1
    most = _FRAMES_COUNTING_UP if change > 0 else _FRAMES_COUNTING_DOWN
    if moves_chips:  # Lost chips slide too, though the balance paid for them at the bet.
        return most
    return max(1, min(most, abs(change) // DOLLAR))


class Animator:
    """The player of a table's frames, which shows as many as the caller's line can afford.

    It holds a timer only while frames remain.
    """

    def __init__(
        self,
        app: ToolkitApp,
        on_frame: Callable[[bool], None],
        on_motion: Callable[[Frame], None],
    ) -> None:
        """Takes the two functions that are told of each new frame.

        `on_frame` is told whether the frame has a bell. Where only something in flight has moved,
        `on_motion` is called instead. The first frame and the last come in a turn. The others
        ask nothing of the player or the house, and so are spared the cost of a turn.
        """
        self.frame: Frame | None = None
        """The frame on show, or None once the table is shown as it is."""
        self.was_animated = False
        """Whether the last change took more than one frame."""
        self._app = app
        self._on_frame = on_frame
        self._on_motion = on_motion
        self._waiting: deque[Frame] = deque()
        self._pace = 1.0
        self._lag = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def play(self, before: TableView, after: TableView, speed: str, last_look: float = 0) -> None:
        """Starts to show a change. The first frame has no pause, so that it answers the key.

        `last_look` is how many seconds the animation lingers on its end.
        """
        self.finish()
        # A slow line catches up once it is spared, so one quick answer proves little.
        self._lag = max(self._app.stream.round_trip, self._lag * _LAG_MEMORY)
        is_wanted = speed in _PACE
        is_next_version = after.version == before.version + 1
        frames = []
        if is_wanted and is_next_version and self._lag < _CRAWLING_LINE:
            motion = RULES[after.kind.rules].dealer_starts and self._lag < _SLOW_LINE
            frames = frames_between(before, after, motion=motion)
        self.was_animated = len(frames) > 1
        if not frames:
            has_new_card = any(isinstance(event, Dealt | Turned) for event in after.events)
            frames = [replace(Frame.of(after), bell=has_new_card)]
        if last_look and is_wanted:
            frames.append(replace(Frame.of(after), pause=last_look))
        self._waiting = deque(frames)
        self._pace = _PACE.get(speed, 1)
        self._on_frame(self._take_next().bell)

    def finish(self) -> None:
        """Drops the frames that remain."""
        if self._timer:
            self._timer.cancel()
        self.frame = None
        self._waiting.clear()

    def _on_timer(self) -> None:
        try:
            self._show_due_frame()
        except Exception as error:  # Outside a turn, nothing else would end the call.
            self._app.crash(error)

    def _show_due_frame(self) -> None:
        due = self._waiting[0]
        if len(self._waiting) == 1:
            self._app.later(partial(self._end_with, due))
        elif _is_only_motion(self.frame, due):
            self._on_motion(self._take_next())
        else:
            self._on_frame(self._take_next().bell)

    def _end_with(self, last: Frame) -> None:
        """Shows the last frame, unless a key or another change has come first and dropped it."""
        if self._waiting and self._waiting[0] is last:
            self._on_frame(self._take_next().bell)

    def _take_next(self) -> Frame:
        """Returns the frame that is due, and sets the timer for the frame after it."""
        due = self._waiting.popleft()
        if self._waiting:
            self.frame = due
            loop = asyncio.get_running_loop()
            moment = _nearest_beat(loop.time() + self._waiting[0].pause * self._pace)
            self._timer = loop.call_at(moment, self._on_timer)
        else:
            self.frame = None
        return due


def _nearest_beat(moment: float) -> float:
    """Returns a moment that other callers' frames share.

    Frames that are drawn one after another cost far less than frames that each wake the process,
    because the code is still in the processor's caches.
    """
    return round(moment / BEAT_SECONDS) * BEAT_SECONDS


def _is_only_motion(shown: Frame | None, due: Frame) -> bool:
    """Says whether the due frame does nothing but move something in flight."""
    if shown is None or due.motion is None or due.bell:
        return False
    return (due.cards, due.balances, due.shuffled) == (shown.cards, shown.balances, shown.shuffled)

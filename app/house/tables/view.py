"""All that a front end is shown of any table. It holds no deck order and no face-down card."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple, TypeAlias

from app.game.daily import BET as DEAL_BET
from app.game.events import Event
from app.game.money import DOLLAR
from app.game.table_view import Cards
from app.game.tables import Move
from app.game.view import View
from app.house.coach.coaching import CoachView
from app.house.kinds import GameKind
from app.house.lists.closing import Closing
from app.house.tables.story import Story

FIRST_BET = 100 * DOLLAR
"""Or a tenth of the money, if that is less."""


@dataclass(frozen=True, slots=True)
class Bet:
    usual: int
    """The one that Enter would place."""
    highest: int


@dataclass(frozen=True, slots=True)
class Decide:
    moves: tuple[Move, ...]
    hand: int


@dataclass(frozen=True, slots=True)
class Count:
    """The drill wants the running count before the next bet."""


@dataclass(frozen=True, slots=True)
class Wait:
    """It is up to somebody else."""


@dataclass(frozen=True, slots=True)
class Over:
    closing: Closing | None = None
    """None if there was nothing to offer a winners list."""
    idle: bool = False
    """The house cashed the seat out."""


@dataclass(frozen=True, slots=True)
class Gone:
    """The table can no longer be played or watched from this call."""

    reason: str


Prompt: TypeAlias = Bet | Decide | Count | Wait | Over | Gone
"""What the house is waiting for."""


@dataclass(frozen=True, slots=True)
class SeatView:
    handle: str
    game: View
    bet: int = 0
    """One that waits for the next deal."""
    away: bool = False
    leaving: bool = False
    expires_at: datetime | None = None
    net: int = 0
    """Over the finished rounds since it sat down."""
    sits_out: bool = False
    is_bot: bool = False
    wants_bots: bool = True


class RemarkView(NamedTuple):
    """One line of a table's chat."""

    at: datetime
    """When the line was said, which tells it from the same words said again."""
    handle: str
    text: str
    spoken: bool
    """Whether the player said the text. Otherwise the text tells what the player did."""


class ChatView(NamedTuple):
    """A table's latest lines of chat, oldest first, and whether this caller may join in."""

    remarks: tuple[RemarkView, ...]
    state: Literal["", "off", "hidden"] = ""
    why_silenced: str = ""
    """Why this caller may not talk."""
    speaker_ids: tuple[str, ...] = ()
    """The account id behind each remark, for hiding speakers. A front end is given none."""


@dataclass(frozen=True, slots=True)
class TableView:
    """A solo game is a table of one seat."""

    kind: GameKind
    version: int
    """It grows by one with each deal and each move."""
    events: tuple[Event, ...]
    """What led from the version before to this one."""
    cards: Cards
    shuffled: bool
    """Since the last deal began."""
    seats: tuple[SeatView | None, ...]
    own: int | None = None
    """None for a watcher."""
    prompt: Prompt = Wait()
    story: Story | None = None
    """None until the game has begun."""
    coach: CoachView | None = None
    is_overdue: bool = False
    """The game is from an earlier day, so its open round is its last."""
    is_newcomer: bool = False
    """The player had made no decision in this kind of game when they sat down."""
    number: int = 0
    deadline: datetime | None = None
    chat: ChatView | None = None
    watchers: int = 0

    @property
    def seat(self) -> SeatView:
        """The player's own."""
        seat = None if self.own is None else self.seats[self.own]
        assert seat is not None
        return seat

    @property
    def game(self) -> View:
        return self.seat.game

    @property
    def awaits_bet(self) -> bool:
        """Whether the player may bet, and has yet to."""
        return isinstance(self.prompt, Bet) and not self.seat.bet

    @property
    def seated(self) -> list[SeatView]:
        """The people."""
        return [seat for seat in self.seats if seat and not seat.is_bot]

    @property
    def has_room(self) -> bool:
        return len(self.seated) < len(self.seats)

    @property
    def turn(self) -> int | None:
        """Whose decision it is. None between rounds."""
        deciding = (at for at, s in enumerate(self.seats) if s and s.game.active is not None)
        return next(deciding, None)


def prompt_for(kind: GameKind, game: View) -> Prompt:
    if game.ending:
        return Over()
    if Move.BET in game.legal:
        first = min(FIRST_BET, max(1, game.balance // (10 * DOLLAR)) * DOLLAR)
        usual = DEAL_BET if kind.is_set_deal else min(game.last_bet or first, game.highest_bet)
        return Bet(usual, game.highest_bet)
    return Decide(game.legal, game.active) if game.legal and game.active is not None else Wait()

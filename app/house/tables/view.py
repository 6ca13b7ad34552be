"""All that a front end is shown of any table. It holds no deck order and no face-down card."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple, TypeAlias

from app.game.daily import BET as DEAL_BET
from app.game.events import Event
from app.game.grades import Decision
from app.game.money import DOLLAR
from app.game.table_view import Cards
from app.game.tables import Move
from app.game.view import View
from app.house.coach.coaching import CoachView
from app.house.kinds import GameKind
from app.house.lists.closing import Closing
from app.house.tables.match_view import MatchView, OfferView
from app.house.tables.story import Story
from app.store.table_file import Companion

FIRST_BET = 100 * DOLLAR
"""The bet that a game offers first, unless a tenth of the player's money is less."""


@dataclass(frozen=True, slots=True)
class Bet:
    """The house waits for the player's bet. The amounts are in cents."""

    usual: int
    """The bet that Enter would place."""
    highest: int


@dataclass(frozen=True, slots=True)
class Decide:
    """The house waits for the player to choose among the legal moves."""

    moves: tuple[Move, ...]
    hand: int
    """The index of the hand to be played, since a split leaves a player with several."""


@dataclass(frozen=True, slots=True)
class Count:
    """The drill wants the running count before the next bet."""


@dataclass(frozen=True, slots=True)
class Wait:
    """The house waits for somebody else, so this caller has nothing to answer."""


@dataclass(frozen=True, slots=True)
class Over:
    """The player's game has ended."""

    closing: Closing | None = None
    """What became of the score, or None if there was nothing to offer a winners list."""
    idle: bool = False
    """Whether the house cashed the seat out, because the player was idle or away for too long."""
    companions: tuple[Companion, ...] = ()
    """Those who played beside the player at a shared table, with what each had won."""


@dataclass(frozen=True, slots=True)
class Gone:
    """The table cannot be played or watched from this call any more."""

    reason: str


Prompt: TypeAlias = Bet | Decide | Count | Wait | Over | Gone
"""What the house is waiting for."""


@dataclass(frozen=True, slots=True)
class SeatView:
    """A person or a bot at a table. Every field after `game` is for shared tables only."""

    handle: str
    game: View
    bet: int = 0
    """The bet that waits for the next deal, or 0."""
    away: bool = False
    """Whether the player's line has dropped."""
    leaving: bool = False
    """Whether the player has asked to cash out, and stays only until the round is settled."""
    expires_at: datetime | None = None
    """When the house will give up the seat, unless the player acts or comes back first."""
    net: int = 0
    """The cents won, less those lost, in the finished rounds since the player sat down."""
    sits_out: bool = False
    """Whether the player let the time for bets pass, and is not waited for until they bet."""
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
    """Why no talk is shown: the sysop has turned chat "off", or the caller has it "hidden"."""
    why_silenced: str = ""
    """Why this caller may not talk."""
    speaker_ids: tuple[str, ...] = ()
    """The account id behind each remark, for hiding speakers. A front end is given none."""


@dataclass(frozen=True, slots=True)
class TableView:
    """A table at one moment, as one caller sees it. A solo game is a table of one seat."""

    kind: GameKind
    version: int
    """A number that grows with each deal and each move."""
    events: tuple[Event, ...]
    """The events that led from the version before to this version."""
    cards: Cards
    shuffled: bool
    """Whether the deck has been shuffled since the last deal began."""
    seats: tuple[SeatView | None, ...]
    """Every place at the table, with None for a free place."""
    own: int | None = None
    """The index of the caller's seat, or None for a watcher."""
    prompt: Prompt = Wait()
    story: Story | None = None
    """The player's game so far, or None until the game has begun."""
    coach: CoachView | None = None
    is_overdue: bool = False
    """The game is from an earlier day, so its open round is its last."""
    is_newcomer: bool = False
    """The player had made no decision in this kind of game when they sat down."""
    number: int = 0
    """The number of a shared table. This field and those below are for shared tables only."""
    deadline: datetime | None = None
    """When the time for the bets or for the open decision runs out, if the clock is running."""
    chat: ChatView | None = None
    watchers: int = 0
    offer: OfferView | None = None
    match: MatchView | None = None

    @property
    def seat(self) -> SeatView:
        """Returns the player's own seat. A watcher must not ask for this."""
        seat = None if self.own is None else self.seats[self.own]
        assert seat is not None
        return seat

    @property
    def game(self) -> View:
        return self.seat.game

    @property
    def awaits_bet(self) -> bool:
        """Says whether the player may bet, and has not yet placed a bet."""
        return isinstance(self.prompt, Bet) and not self.seat.bet

    @property
    def to_explain(self) -> tuple[Decision, Move | None] | None:
        """Returns the decision that the coach can explain, and the move if one was made.

        That is the open decision under live advice, or else the last round's costliest move.
        """
        coach = self.coach
        if coach is None or self.kind.coach not in ("optional", "live"):
            return None
        if coach.decision and coach.advice:
            return coach.decision, None
        if coach.review and coach.review.grade.cost_cents:
            return coach.review.decision, coach.review.grade.chosen
        return None

    @property
    def has_a_running_match(self) -> bool:
        """Says whether a match is being played at the table, with or without this caller."""
        return self.match is not None and not self.match.is_over

    @property
    def place_earned(self) -> int | None:
        """Returns the place on the winners list that a finished game may be praised for."""
        if not isinstance(self.prompt, Over) or self.prompt.closing is None:
            return None
        start = self.game.stakes.starting_cents
        beside = [start + each.net_cents for each in self.prompt.companions if not each.is_bot]
        return self.prompt.closing.place_earned(start, beside)

    @property
    def seated(self) -> list[SeatView]:
        """Returns the seats that people hold, without the bots."""
        return [seat for seat in self.seats if seat and not seat.is_bot]

    @property
    def has_room(self) -> bool:
        """Says whether another person could sit down. A bot gives up its seat to a person."""
        return len(self.seated) < len(self.seats)

    @property
    def turn(self) -> int | None:
        """Returns the index of the seat that has a decision to make, or None between rounds."""
        for place, seat in enumerate(self.seats):
            if seat and seat.game.active is not None:
                return place
        return None


def prompt_for(kind: GameKind, game: View) -> Prompt:
    """Returns what the house waits for from the player who sees this game."""
    if game.ending:
        return Over()
    if Move.BET in game.legal:
        return Bet(_usual_bet(kind, game), game.highest_bet)
    if game.legal and game.active is not None:
        return Decide(game.legal, game.active)
    return Wait()


def _usual_bet(kind: GameKind, game: View) -> int:
    if kind.is_set_deal:
        return DEAL_BET
    return min(game.last_bet or _first_bet(game.balance), game.highest_bet)


def _first_bet(balance: int) -> int:
    """Returns a tenth of the balance in whole dollars, between one dollar and `FIRST_BET`."""
    tenth = balance // (10 * DOLLAR) * DOLLAR
    return min(FIRST_BET, max(DOLLAR, tenth))

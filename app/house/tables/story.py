"""What each finished round adds to a player's story and totals, and how those are shown."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple, Self

from app.game.daily import grid_of
from app.game.grades import Bets, Skill
from app.game.state import Outcome, Result
from app.house.coach.practice import Practised
from app.house.kinds import DAILY, KINDS, GameKind
from app.store.player_file import PlayerFile
from app.store.records import Journal, Rating, TableRecord, Totals

CHART_POINTS = 128


def add_to_totals(totals: Totals, result: Result) -> None:
    for hand in result.hands:
        totals.wins += hand.outcome in (Outcome.WIN, Outcome.BLACKJACK)
        totals.ties += hand.outcome is Outcome.TIE
        totals.losses += hand.outcome is Outcome.LOSS


def merge_totals(totals: Totals, more: Totals) -> None:
    for name in ("wins", "ties", "losses", "skill", "advised", "bets"):
        setattr(totals, name, getattr(totals, name) + getattr(more, name))


def add_to_chart(journal: Journal, balance: int) -> None:
    journal.hands, journal.latest_cents = journal.hands + 1, balance
    if journal.hands % journal.stride == 0:
        journal.balances.append(balance)
    if len(journal.balances) > CHART_POINTS:  # thinned, so that a long game costs no more a move
        journal.balances, journal.stride = journal.balances[::2], journal.stride * 2
        pairs = zip_longest(journal.costs[::2], journal.costs[1::2])
        journal.costs = [sum(filter(None, pair)) for pair in pairs]


class Luck(NamedTuple):
    """The part of a game's result that neither its bets nor its moves account for."""

    abandoned_cents: int
    luck_cents: int


@dataclass(frozen=True, slots=True)
class Story:
    """One player's game so far."""

    balances: tuple[int, ...]
    """From the start of the game to its last finished hand, thinned if it is long."""
    hands: int
    rounds: tuple[Result, ...]
    """The last few, oldest first."""
    season: int
    skill: Skill
    advised: Skill
    bets: Bets
    misbets: int
    luck: Luck | None
    costs: tuple[int | None, ...]
    """What was given away on the way to each balance but the first."""
    ungraded: frozenset[int]
    """The hands with a move or a bet that still waits for the solver."""

    @property
    def is_behind(self) -> bool:
        """Whether an earlier hand waits for its grades, so that the score so far is too low.

        The hand that has just been played does not count, since its grade is a moment away.
        """
        return any(number < self.hands for number in self.ungraded)

    @property
    def grid(self) -> str:
        """For a game that is too short to be thinned."""
        marks = enumerate(grid_of(self.costs, self.hands), 1)
        return "".join("?" if number in self.ungraded else mark for number, mark in marks)


def story_of(record: TableRecord, rounds: Iterable[Result] = ()) -> Story | None:
    if (journal := record.journal) is None:
        return None
    waiting = [(each.game_id, each.decision.hand_number) for each in record.choices]
    waiting += [(each.game_id, each.hand_number) for each in record.wagers]
    latest = [journal.latest_cents] if journal.hands % journal.stride else []
    return Story(
        balances=(*journal.balances, *latest),
        hands=journal.hands,
        rounds=tuple(rounds),
        season=journal.season,
        skill=journal.skill,
        advised=journal.advised,
        luck=_luck_in(journal),
        bets=journal.bets,
        misbets=bool(journal.missed) + bool(journal.overbet),
        costs=tuple(journal.costs),
        ungraded=frozenset(number for game_id, number in waiting if game_id == journal.id),
    )


def _luck_in(journal: Journal) -> Luck | None:
    any_graded = journal.skill.decisions or journal.advised.decisions or journal.expected_cents
    if not (journal.complete and journal.hands and any_graded):
        return None
    expected = round(journal.expected_cents)
    given = journal.skill.given_cents + journal.advised.given_cents + journal.abandoned_cents
    luck = journal.latest_cents - journal.balances[0] - expected + given
    return Luck(journal.abandoned_cents, luck)


@dataclass(frozen=True, slots=True)
class TotalsView:
    """All of a player's games of one kind, added up. `players --json` prints these fields."""

    games: int
    wins: int
    ties: int
    losses: int
    best_cents: int | None
    """The best balance that a game closed with, or None until a game has closed."""
    skill: Skill
    advised: Skill
    """The decisions made with live advice, which `skill` leaves out."""
    bets: Bets

    @classmethod
    def of(cls, totals: Totals) -> Self:
        return cls(
            games=totals.games,
            wins=totals.wins,
            ties=totals.ties,
            losses=totals.losses,
            best_cents=totals.best_cents,
            skill=totals.skill,
            advised=totals.advised,
            bets=totals.bets,
        )


@dataclass(frozen=True, slots=True)
class HandView:
    """A finished hand in a player's recent history."""

    number: int
    """The hand's number within its game, counted from 1."""
    result: Result


class GameStats(NamedTuple):
    """What the Stats screen shows of one kind of game."""

    totals: TotalsView
    story: Story | None
    """Of the open game, or else the last."""
    is_open: bool
    hands: tuple[HandView, ...]
    """The last few, newest first."""


class Stats(NamedTuple):
    games: Mapping[GameKind, GameStats]
    deals_finished: int
    deal_scores: tuple[int, ...]
    """Of the last month of tries, oldest first."""
    practice: Practised
    puzzles: Rating


def stats_in(file: PlayerFile) -> Stats:
    games, played = {}, file.recent_hands()[::-1]
    for name, kind in KINDS.items():
        record = file.at_table(name)
        hands = tuple(HandView(hand.number, hand.result) for hand in played if hand.table == name)
        totals = TotalsView.of(record.totals)
        games[kind] = GameStats(totals, story_of(record), record.game is not None, hands)
    deals = file.at_table(DAILY.name)
    scores = tuple(each.given_cents for each in deals.attempts if each.given_cents is not None)
    return Stats(games, deals.totals.games, scores, Practised.of(file.progress()), file.rating())

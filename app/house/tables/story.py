"""What each finished round adds to a player's journal and totals, and how both are shown.

A journal is the stored account of one game, and a `Story` is what a front end sees of a journal.
The journal's chart holds the balance after every `stride` hands. When the chart is full, every
other point is dropped and the stride doubles, so that a move costs no more in a long game.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple, Self

from app.game.daily import grid_of
from app.game.grades import Bets, Marks, Skill
from app.game.state import Outcome, Result
from app.house.kinds import DAILY, KINDS, GameKind
from app.house.learning.course import Report
from app.store.player_file import PlayerFile
from app.store.records import Journal, Rating, TableRecord, Totals

CHART_POINTS = 128


def add_to_totals(totals: Totals, result: Result) -> None:
    for hand in result.hands:
        if hand.outcome in (Outcome.WIN, Outcome.BLACKJACK):
            totals.wins += 1
        elif hand.outcome is Outcome.TIE:
            totals.ties += 1
        elif hand.outcome is Outcome.LOSS:
            totals.losses += 1


def merge_totals(totals: Totals, more: Totals) -> None:
    """Adds the hands and grades of `more` to `totals`. Closing a game counts the game itself."""
    totals.wins += more.wins
    totals.ties += more.ties
    totals.losses += more.losses
    totals.skill += more.skill
    totals.advised += more.advised
    totals.bets += more.bets


def add_to_chart(journal: Journal, balance: int) -> None:
    """Counts a finished hand in the journal, with the balance that the hand left."""
    journal.hands += 1
    journal.latest_cents = balance
    if journal.hands % journal.stride == 0:
        journal.balances.append(balance)
    if len(journal.balances) > CHART_POINTS:
        _thin_chart(journal)


def _thin_chart(journal: Journal) -> None:
    """Drops every other balance, and adds the costs together in pairs to match."""
    journal.balances = journal.balances[::2]
    journal.stride *= 2
    pairs = zip_longest(journal.costs[::2], journal.costs[1::2])
    journal.costs = [(first or 0) + (second or 0) for first, second in pairs]


class Luck(NamedTuple):
    """The part of a game's result that neither its bets nor its moves account for."""

    abandoned_cents: int
    """What cashing out in the middle of a hand gave away, which is not counted as luck."""
    luck_cents: int


@dataclass(frozen=True, slots=True)
class Story:
    """One player's game so far."""

    balances: tuple[int, ...]
    """The balances from the game's start to its last finished hand, thinned in a long game."""
    hands: int
    rounds: tuple[Result, ...]
    """The results of the last few rounds, oldest first."""
    season: int
    skill: Skill
    advised: Skill
    """The decisions made with live advice, which `skill` leaves out."""
    bets: Bets
    misbets: int
    """The number of bets kept for the review: at most the worst too small and the worst too big."""
    luck: Luck | None
    """The game's luck, or None if too little of the game has been graded to tell."""
    costs: tuple[int | None, ...]
    """What the mistakes cost on the way to each balance but the first."""
    ungraded: frozenset[int]
    """The hands with a move or a bet that still waits for the solver."""

    @property
    def is_behind(self) -> bool:
        """Says whether an earlier hand waits for its grades, so that the score so far is too low.

        The hand that has just been played does not count, since its grade is a moment away.
        """
        return any(number < self.hands for number in self.ungraded)

    @property
    def grid(self) -> str:
        """Returns a mark for each hand, or "?" until it is graded.

        The chart must not have been thinned.
        """
        marks = enumerate(grid_of(self.costs, self.hands), 1)
        return "".join("?" if number in self.ungraded else mark for number, mark in marks)


def story_of(record: TableRecord, rounds: Iterable[Result] = ()) -> Story | None:
    """Returns the story of the record's latest game, or None if the record has had no game."""
    journal = record.journal
    if journal is None:
        return None
    waiting = [(each.game_id, each.decision.hand_number) for each in record.choices]
    waiting += [(each.game_id, each.hand_number) for each in record.wagers]
    balances = tuple(journal.balances)
    if journal.hands % journal.stride != 0:  # The last hand fell between the chart's points.
        balances += (journal.latest_cents,)
    worst_bets = [bet for bet in (journal.missed, journal.overbet) if bet]
    return Story(
        balances=balances,
        hands=journal.hands,
        rounds=tuple(rounds),
        season=journal.season,
        skill=journal.skill,
        advised=journal.advised,
        luck=_luck_in(journal),
        bets=journal.bets,
        misbets=len(worst_bets),
        costs=tuple(journal.costs),
        ungraded=frozenset(number for game_id, number in waiting if game_id == journal.id),
    )


def _luck_in(journal: Journal) -> Luck | None:
    any_graded = journal.skill.decisions or journal.advised.decisions or journal.expected_cents
    can_tell = journal.complete and journal.hands > 0 and any_graded
    if not can_tell:
        return None
    expected = round(journal.expected_cents)
    given = journal.skill.given_cents + journal.advised.given_cents + journal.abandoned_cents
    won = journal.latest_cents - journal.balances[0]
    return Luck(journal.abandoned_cents, won - expected + given)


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
    """The story of the open game, or else of the last game."""
    is_open: bool
    hands: tuple[HandView, ...]
    """The last few hands, newest first."""


@dataclass(frozen=True, slots=True)
class RatingView:
    """How a player is getting on at Puzzles. It holds nothing of the puzzle that is open."""

    points: int
    curve: tuple[int, ...]
    """The latest ratings, oldest first. The last is `points`."""
    answered: int
    marks: Marks
    streak: int
    best_streak: int

    @classmethod
    def of(cls, rating: Rating) -> Self:
        return cls(
            points=rating.points,
            curve=tuple(rating.curve),
            answered=rating.answered,
            marks=rating.marks,
            streak=rating.streak,
            best_streak=rating.best_streak,
        )


class Stats(NamedTuple):
    """All that a player is shown of their own play: games, Daily Deals, the course and Puzzles."""

    games: Mapping[GameKind, GameStats]
    deals_finished: int
    deal_scores: tuple[int, ...]
    """The cents given away in each of the last month's tries at the Daily Deal, oldest first."""
    course: Report
    puzzles: RatingView


def stats_in(file: PlayerFile) -> Stats:
    games = {}
    played = file.recent_hands()[::-1]
    for name, kind in KINDS.items():
        record = file.at_table(name)
        hands = tuple(HandView(hand.number, hand.result) for hand in played if hand.table == name)
        totals = TotalsView.of(record.totals)
        games[kind] = GameStats(totals, story_of(record), record.game is not None, hands)
    deals = file.at_table(DAILY.name)
    scores = tuple(each.given_cents for each in deals.attempts if each.given_cents is not None)
    return Stats(
        games=games,
        deals_finished=deals.totals.games,
        deal_scores=scores,
        course=Report.of(file),
        puzzles=RatingView.of(file.rating()),
    )

"""What each finished round adds to a player's story and totals, and how those are shown."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.game.state import Outcome, Result
from app.house.coach.practice import Practised
from app.house.kinds import DAILY, KINDS, GameKind
from app.store.player_file import PlayerFile
from app.store.records import Journal, PlayedHand, Rating, Skill, Totals

CHART_POINTS = 128


def add_to_totals(totals: Totals, result: Result) -> None:
    for hand in result.hands:
        totals.wins += hand.outcome in (Outcome.WIN, Outcome.BLACKJACK)
        totals.ties += hand.outcome is Outcome.TIE
        totals.losses += hand.outcome is Outcome.LOSS


def add_to_chart(journal: Journal, balance: int) -> None:
    journal.hands, journal.latest_cents = journal.hands + 1, balance
    if journal.hands % journal.stride == 0:
        journal.balances.append(balance)
    if len(journal.balances) > CHART_POINTS:  # thinned, so that a long game costs no more a move
        journal.balances, journal.stride = journal.balances[::2], journal.stride * 2


class Luck(NamedTuple):
    """Splits the result of a game's finished rounds into its bets' worth, choices and the cards."""

    expected_cents: int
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
    luck: Luck | None
    is_graded: bool
    """No move or bet still waits for the solver."""


def story_of(journal: Journal, rounds: Iterable[Result] = (), *, is_graded: bool = True) -> Story:
    latest = [journal.latest_cents] if journal.hands % journal.stride else []
    return Story(
        balances=(*journal.balances, *latest),
        hands=journal.hands,
        rounds=tuple(rounds),
        season=journal.season,
        skill=journal.skill,
        advised=journal.advised,
        luck=_luck_in(journal),
        is_graded=is_graded,
    )


def _luck_in(journal: Journal) -> Luck | None:
    any_graded = journal.skill.decisions or journal.advised.decisions or journal.expected_cents
    if not (journal.complete and journal.hands and any_graded):
        return None
    expected = round(journal.expected_cents)
    given = journal.skill.given_cents + journal.advised.given_cents + journal.abandoned_cents
    luck = journal.latest_cents - journal.balances[0] - expected + given
    return Luck(expected, journal.abandoned_cents, luck)


class GameStats(NamedTuple):
    totals: Totals
    story: Story | None
    """Of the open game, or else the last."""
    is_open: bool
    hands: tuple[PlayedHand, ...]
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
        story = story_of(record.journal) if record.journal else None
        hands = tuple(hand for hand in played if hand.table == name)
        games[kind] = GameStats(record.totals, story, record.game is not None, hands)
    deals = file.at_table(DAILY.name)
    scores = tuple(each.given_cents for each in deals.attempts if each.given_cents is not None)
    return Stats(games, deals.totals.games, scores, Practised.of(file.progress()), file.rating())

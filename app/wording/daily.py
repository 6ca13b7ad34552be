"""The Daily Deal in words."""

from collections.abc import Iterator
from datetime import date, timedelta

from app.game.daily import BET, HANDS
from app.game.money import dollars
from app.house import DAYS_KEPT, Config, DealResult, DealState, ssh_command
from app.text import place_among, plural

EXPLANATION = (
    f"Everyone gets the same decks and one try: {HANDS} Nashville hands at {dollars(BET)} each.",
    "Winning a hand does not count. Each move is held against the best one for the cards that you "
    "could see, and your score is the value that you give away. Least wins, and $0 is perfect.",
    "You have the counter, and each move is marked once you make it. Leaving keeps your try.",
)
IN_BRIEF = (
    f"One try at {HANDS} hands, from the same decks for everyone. Your moves count, not the money."
)
THE_CHART = "the chart alone"
"""The name of the yardstick, which is what basic strategy gives away on a day's decks."""
FOR_GUESTS = "The day's decks are for accounts, so that everyone has one try."
# A grid has one of these letters for each hand: green, yellow, red or white.
_SQUARES = str.maketrans("GYRW", "🟩🟨🟥⬜")
_MARKS = {"G": "best", "Y": "with a slip", "R": "with a mistake", "W": "with no decision"}
HANDS_PER_ROW = 5
"""The number of hands in one row of the grid."""


def score_words(cents: int) -> str:
    """Formats the value that was given away: with its cents, except for a perfect "$0"."""
    return dollars(cents, always_cents=bool(cents))


def place_in_words(result: DealResult) -> str:
    """Returns a place such as "2nd of 9", or "" if nobody else has finished."""
    if result.place is None:
        return "unranked"
    is_shared = result.results.ranking.is_shared(result.given_cents)
    return place_among(result.place, len(result.results), is_shared=is_shared)


def next_deal_words(deal: DealState) -> str:
    """Says when the next deal comes, as in "in 5 h"."""
    hours = round(deal.next_in / timedelta(hours=1))
    return f"in {hours} h" if deal.next_in > timedelta(hours=1) else "within the hour"


def moves_headline(best: int, decisions: int, given_cents: int) -> str:
    if best == decisions and given_cents:
        return f"All {plural(best, 'move')} were best, or close"
    if best == decisions:
        return f"Perfect: all {plural(best, 'move')} were best"
    return f"{best} of {decisions} moves {'was' if best == 1 else 'were'} best"


def deal_facts(result: DealResult, deal: DealState) -> Iterator[str]:
    """Yields the short phrases that sum up a finished deal, starting with the place."""
    if result.place:
        place = place_in_words(result)
        so_far = "" if result.results.closed else " so far"
        yield f"{place.capitalize()}{so_far}" if place else "The first to finish"
    yield f"A streak of {plural(result.streak, 'day')}"
    yield f"{score_words(result.given_cents)} given away"
    if deal.stage == "waiting":
        yield "A new deal is waiting"
    else:
        yield f"Next deal {next_deal_words(deal)}"


def comparisons(result: DealResult) -> Iterator[str]:
    """Yields sentences that compare a score with the chart's, and with the player's own."""
    score = result.given_cents
    if result.results.basic_cents is not None:
        yield _against_the_chart(score, result.results.basic_cents)
    if result.earlier and score < min(result.earlier):
        is_whole_history = len(result.earlier) < DAYS_KEPT
        yield f"That is your best score {'yet' if is_whole_history else 'in a month'}."
    elif result.earlier and score < result.earlier[-1]:
        yield f"That is {score_words(result.earlier[-1] - score)} better than last time."


def _against_the_chart(score: int, chart_score: int) -> str:
    if score == chart_score:
        return f"You are level with {THE_CHART}."
    way = "ahead of" if score < chart_score else "behind"
    return f"You are {score_words(abs(score - chart_score))} {way} {THE_CHART}."


def is_behind_the_chart(result: DealResult) -> bool:
    chart_score = result.results.basic_cents
    return chart_score is not None and result.given_cents > chart_score


def next_step(result: DealResult) -> str:
    """Says what would help the player most before the next deal."""
    if is_behind_the_chart(result):
        return "Next, drill the chart, which is step 2 of Learn."
    if result.best < result.decisions:
        return "Next, learn when to break the chart, which is step 5 of Learn."
    return "Next, try Puzzles, where the decks are thinner."


def final_place_words(result: DealResult, today: date) -> str:
    """Tells a player who has come back how their last deal ended, once its day has closed."""
    results = result.results
    deal = "yesterday's deal" if (today - results.day).days == 1 else "your last Daily Deal"
    if len(results) == 1:
        return f"Only you finished {deal}."
    first, second = results.rows(2)
    if result.place != 1:
        gap = score_words(result.given_cents - first.given_cents)
        return f"You came {place_in_words(result)} in {deal}, {gap} behind {first.handle}."
    if not result.podium:
        return f"Everyone tied in {deal}."
    if second.place == 1:
        return f"You shared the win in {deal}!"
    return f"You won {deal}, by {score_words(second.given_cents - first.given_cents)}!"


def grid_in_words(grid: str) -> str:
    """Counts the grid's marks for a listener, who cannot see its colours."""
    counts = (f"{grid.count(mark)} {word}" for mark, word in _MARKS.items() if mark in grid)
    return f"Hands: {', '.join(counts)}."


def text_to_share(result: DealResult, config: Config, *, has_emoji: bool) -> list[str]:
    """Returns the lines of a result to share. They name no card and no move, so spoil nothing."""
    score = f"{score_words(result.given_cents)} given away" if result.given_cents else "perfect"
    parts = (score, f"{result.best}/{result.decisions} best", place_in_words(result))
    first = (
        f"Daily Deal {result.results.day}: {', '.join(filter(None, parts))}, streak {result.streak}"
    )
    grid = result.grid.translate(_SQUARES) if has_emoji else result.grid
    rows = [grid[start : start + HANDS_PER_ROW] for start in range(0, len(grid), HANDS_PER_ROW)]
    return [first, *rows, *ways_to_the_house(config)]


def ways_to_the_house(config: Config) -> list[str]:
    """Returns the `ssh` command and the link, each if the sysop has set its address."""
    return [way for way in (ssh_command(config.address), config.web_address) if way]

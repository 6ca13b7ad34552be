"""The Daily Deal in words."""

from collections.abc import Iterator
from datetime import timedelta

from app.game.daily import BET, HANDS
from app.game.money import dollars
from app.house import DAYS_KEPT, Config, DealResult, DealState, ssh_command
from app.text import ordinal, plural

EXPLANATION = (
    f"Everyone gets the same decks and one try: {HANDS} Nashville hands at {dollars(BET)} each.",
    "Winning a hand does not count. Each move is held against the best one for the cards that you "
    "could see, and your score is the value that you give away. Least wins, and $0 is perfect.",
    "You have the counter, and each move is marked once you make it. Leaving keeps your try.",
)
IN_BRIEF = (
    f"One try at {HANDS} hands, from the same decks for everyone. Your moves count, not the money."
)
FOR_GUESTS = "The day's decks are for accounts, so that everyone has one try."
# A grid has one of these letters for each hand: green, yellow, red or white.
_SQUARES = str.maketrans("GYRW", "🟩🟨🟥⬜")
_MARKS = {"G": "best", "Y": "slip", "R": "mistake", "W": "no decision"}
HANDS_PER_ROW = 5
"""The number of hands in one row of the grid."""


def score_words(cents: int) -> str:
    """Formats the value that was given away: with its cents, except for a perfect "$0"."""
    return dollars(cents, always_cents=bool(cents))


def place_in_words(result: DealResult) -> str:
    if result.place is None:
        return "unranked"
    return f"{ordinal(result.place)} of {len(result.results):,}"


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


def deal_sentences(result: DealResult, deal: DealState) -> Iterator[str]:
    """Yields the phrases that sum up a finished deal, starting with the place and the streak."""
    results = result.results
    score = result.given_cents
    if result.place:
        yield place_in_words(result) + ("" if results.closed else " so far")
    yield f"A streak of {plural(result.streak, 'day')}"
    yield f"{score_words(score)} given away"
    if result.earlier and score < min(result.earlier):
        yield "Your best score yet" if len(result.earlier) < DAYS_KEPT else "Your best in a month"
    elif result.earlier and score < result.earlier[-1]:
        yield f"{score_words(result.earlier[-1] - score)} better than last time"
    basic = results.basic_cents
    if basic is not None and score < basic:
        yield f"{score_words(basic - score)} ahead of basic play"
    if deal.stage != "waiting":
        yield f"Next deal {next_deal_words(deal)}"


def grid_in_words(grid: str) -> str:
    """Counts the grid's marks for a listener, who cannot see its colours."""
    counts = (f"{grid.count(mark)} {word}" for mark, word in _MARKS.items() if mark in grid)
    return f"Hands: {', '.join(counts)}."


def text_to_share(result: DealResult, config: Config, *, has_emoji: bool) -> list[str]:
    """Returns the lines of a result to share. They name no card and no move, so spoil nothing."""
    score = f"{score_words(result.given_cents)} given away" if result.given_cents else "perfect"
    parts = (score, f"{result.best}/{result.decisions} best", place_in_words(result))
    first = f"Daily Deal {result.results.day}: {', '.join(parts)}, streak {result.streak}"
    grid = result.grid.translate(_SQUARES) if has_emoji else result.grid
    rows = [grid[start : start + HANDS_PER_ROW] for start in range(0, len(grid), HANDS_PER_ROW)]
    return [first, *rows, *ways_to_the_house(config)]


def ways_to_the_house(config: Config) -> list[str]:
    """Returns the `ssh` command and the link, each if the sysop has set its address."""
    return [way for way in (ssh_command(config.address), config.web_address) if way]

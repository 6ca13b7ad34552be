"""The Daily Deal in words."""

from app.game.daily import BET, HANDS
from app.game.money import dollars
from app.house import DealResult
from app.text import ordinal, plural

EXPLANATION = (
    f"Everyone gets the same decks and one try: {HANDS} Nashville hands at {dollars(BET)} each.",
    "Winning a hand does not count. Each move is held against the best one for the cards that you "
    "could see, and your score is the value that you give away. Least wins, and $0 is perfect.",
    "You have the counter, but no coach. Leaving keeps your try until midnight.",
)


def given(cents: int) -> str:
    return dollars(cents, always_cents=bool(cents))


def place_in_words(result: DealResult) -> str:
    if result.place is None:
        return "unranked"
    return f"{ordinal(result.place)} of {len(result.results):,}"


def deal_facts(result: DealResult) -> dict[str, str]:
    results = result.results
    place = place_in_words(result) + ("" if results.closed else " so far")
    facts = {
        "Place": "guests are not ranked" if result.as_guest else place,
        "Moves": f"{result.best} of {result.decisions} were best",
        "Streak": plural(result.streak, "day"),
    }
    if results.basic_cents is not None:
        facts["To beat"] = f"basic strategy gives away {given(results.basic_cents)} on these decks"
    return facts


def line_to_share(result: DealResult) -> str:
    """It names no card, no hand and no move."""
    score = f"{given(result.given_cents)} given away" if result.given_cents else "perfect"
    parts = (score, f"{result.best}/{result.decisions} best", place_in_words(result))
    return f"Daily Deal {result.results.day}: {', '.join(parts)}, streak {result.streak}"

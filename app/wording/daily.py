"""The Daily Deal in words, for the screens and for plain lines."""

from app.game.daily import BET, HANDS
from app.game.money import dollars
from app.house.lists.scoring import Ending
from app.text import ordinal, plural

EXPLANATION = (
    f"Everyone gets the same decks and one try: {HANDS} Nashville hands at {dollars(BET)} each.",
    "Winning a hand does not count. Each move is held against the best one for the cards that you "
    "could see, and your score is the value that you give away. Least wins, and $0 is perfect.",
    "You have the counter, but no coach. Leaving keeps your try until midnight.",
)
WAITING = "Your Daily Deal is waiting, until midnight."


def given(cents: int) -> str:
    return dollars(cents, always_cents=bool(cents))


def place_in_words(ending: Ending) -> str:
    if ending.place is None:
        return "unranked"
    return f"{ordinal(ending.place)} of {len(ending.results):,}"


def ending_facts(ending: Ending) -> dict[str, str]:
    attempt, results = ending.attempt, ending.results
    place = place_in_words(ending) + ("" if results.closed else " so far")
    facts = {
        "Place": "guests are not ranked" if attempt.as_guest else place,
        "Moves": f"{attempt.best} of {attempt.decisions} were best",
        "Streak": plural(attempt.streak, "day"),
    }
    if results.basic_cents is not None:
        facts["To beat"] = f"basic strategy gives away {given(results.basic_cents)} on these decks"
    return facts


def line_to_share(ending: Ending) -> str:
    """It names no card, no hand and no move."""
    attempt = ending.attempt
    score = f"{given(attempt.given_cents)} given away" if attempt.given_cents else "perfect"
    parts = (score, f"{attempt.best}/{attempt.decisions} best", place_in_words(ending))
    return f"Daily Deal {attempt.day}: {', '.join(parts)}, streak {attempt.streak}"

"""Reads out the review of a game: its mistakes and its poor bets."""

from collections.abc import Iterator

from app.game.grades import Misbet
from app.house import ReviewPage
from app.plain import speech
from app.plain.dialogue import Dialogue
from app.wording.bets import misbet_words
from app.wording.grades import describe, sentence


class Reviewing(Dialogue):
    """The dialogue that reads a review a page at a time, and asks before each next page."""

    async def step_through(self, pages: list[ReviewPage], whose: str = "") -> None:
        """`whose` names the player who made the moves, unless that is the caller."""
        for number, page in enumerate(pages, 1):
            self.say(f"{number} of {len(pages)}.", *_read_out(page, whose))
            if page is not pages[-1] and not await self.confirm("Next"):
                return


def _read_out(page: ReviewPage, whose: str) -> Iterator[str]:
    if isinstance(page, Misbet):
        yield f"Hand {page.wager.hand_number}. {speech.aloud(misbet_words(page))}"
        yield from speech.counter(page.wager.unseen.split())
        return
    decision, mistake, advice = page
    yield f"Hand {mistake.hand_number}, with {speech.cards(decision.cards)}."
    yield sentence(describe(mistake, whose or "you"))
    yield from speech.counter(decision.unseen.split())
    yield from speech.explanation(advice, decision.bet)

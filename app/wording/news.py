"""What a player is told on coming back: how their places have changed, and how the weeks stand."""

from collections.abc import Iterator
from typing import NamedTuple

from app.house import DealResult, Session
from app.wording.daily import final_place_words
from app.wording.weeks import this_week_words, winner_words


class News(NamedTuple):
    """One piece of news. A screen makes a win look like one."""

    words: str
    is_a_win: bool = False


async def take_news(session: Session) -> list[News]:
    """Returns the news that the player has not been told yet."""
    return [
        deal_news(session, each) if isinstance(each, DealResult) else News(each)
        for each in await session.news()
    ]


def deal_news(session: Session, result: DealResult) -> News:
    return News(final_place_words(result, session.today), is_a_win=result.podium == 1)


def week_news(session: Session) -> Iterator[News]:
    """Yields who won last week, and how this week stands, each if there is anything to say."""
    if not session.config.daily_deal:
        return
    contest = session.contest
    handle = session.me.handle
    if words := winner_words(contest.last_week, handle):
        yield News(words, is_a_win=handle in contest.last_week.winners)
    if words := this_week_words(contest.this_week, handle):
        yield News(words)

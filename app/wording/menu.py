"""What is true of each game for this caller now."""

from collections.abc import Iterator

from app.game.daily import HANDS
from app.game.money import dollars
from app.house import NASHVILLE, SHARED, TIMEX, GameKind, Session
from app.text import ordinal
from app.wording.daily import next_deal_words

_BLURBS = {
    NASHVILLE: ("one deck, dealt to the last card", "count the deck"),
    TIMEX: ("five hands on a home computer", "five quick hands"),
    SHARED: ("play beside two bots until others come", "with bots or people"),
}


def deal_standing(session: Session) -> Iterator[str]:
    """What matters most comes first."""
    deal, played = session.deal, session.played_today
    if deal.stage == "under way":
        yield f"{deal.hands_played} of {HANDS} played"
    elif deal.stage == "done":
        yield "done"
    elif not deal.streak:
        yield "today's is waiting"
    if deal.streak:
        yield f"streak {deal.streak}"
    if played:
        yield f"{played:,} {'has' if played == 1 else 'have'} played"
    yield f"new {next_deal_words(deal)}"


def puzzles_standing(session: Session) -> Iterator[str]:
    standing = session.puzzle_standing
    yield f"rating {standing.rating}" if standing.answered else "read a thin deck"
    if standing.place:
        yield f"{ordinal(standing.place)} of {standing.ranked:,}"
    elif not standing.answered:
        yield "for a rating"


def game_standing(session: Session, kind: GameKind, *, brief: bool) -> str:
    state, company = session.state_of(kind), session.company
    if state.why_closed:
        return "closed to you"
    if state.open_cents is not None:
        verb = "cash out" if state.is_overdue else "resume" if brief else "your game is open at"
        return f"{verb} {dollars(state.open_cents)}"
    if kind.seats == 1 or not company.at_shared_tables:
        return _BLURBS[kind][brief]
    seated = [(handle, where) for _, handle, where in company.named if where.startswith("table")]
    if company.at_shared_tables == len(seated) == 1 and not brief:
        return "{} is at {}".format(*seated[0])
    return f"{company.at_shared_tables} playing now"

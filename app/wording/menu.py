"""What is true of each game for this caller now."""

from collections.abc import Iterator

from app.game.daily import HANDS
from app.game.money import dollars
from app.house import ANSWERS_TO_RANK, NASHVILLE, SHARED, TIMEX, GameKind, Session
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
    else:
        yield "today's is waiting"
    if deal.streak:
        yield f"streak {deal.streak}"
    if played:
        yield f"{played:,} {'has' if played == 1 else 'have'} played"
    yield f"{'new' if deal.stage == 'done' else 'ends'} {next_deal_words(deal)}"


def puzzles_standing(session: Session) -> Iterator[str]:
    standing = session.puzzle_standing
    yield f"rating {standing.rating}" if standing.answered else "read a thin deck"
    if standing.place:
        yield f"{ordinal(standing.place)} of {standing.ranked:,}"
    elif not standing.answered:
        yield "for a rating"
    elif standing.answered < ANSWERS_TO_RANK and not session.me.guest:
        yield f"{ANSWERS_TO_RANK - standing.answered} more to be ranked"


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


def standings(session: Session) -> Iterator[str]:
    """For a front end that reads them out once."""
    if session.config.daily_deal:
        yield f"Daily Deal: {', '.join(deal_standing(session))}."
    if session.puzzle_standing.answered:
        yield f"Puzzles: {', '.join(puzzles_standing(session))}."
    for kind in (NASHVILLE, TIMEX):
        if session.state_of(kind).open_cents is not None:
            yield f"{kind.title}: {game_standing(session, kind, brief=False)}."

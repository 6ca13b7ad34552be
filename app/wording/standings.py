"""The remarks beside each game on the main menu, which say how the caller stands in it."""

from collections.abc import Iterator

from app.game.daily import HANDS
from app.game.money import dollars
from app.house import GameKind, Session, Step
from app.ladder import ANSWERS_TO_RANK
from app.text import listed, place_among, plural
from app.wording.daily import next_deal_words
from app.wording.own_edge import STEP_NAMES

_LONGEST_NAMES = 20


def deal_standing(session: Session) -> Iterator[str]:
    """Yields phrases about today's Daily Deal, with the most important first."""
    deal = session.deal
    if deal.stage == "under way":
        yield f"{deal.hands_played} of {HANDS} played"
    elif deal.stage == "done":
        yield "done"
    else:
        yield "today's is waiting"
    if deal.streak:
        yield f"streak {deal.streak}"
    if played := who_has_played(session):
        yield played
    yield f"{'new' if deal.stage == 'done' else 'ends'} {next_deal_words(deal)}"


def who_has_played(session: Session) -> str:
    """Names the others who have finished today's deal, or counts the finishers if they are many."""
    contest = session.contest
    count = contest.finished_today
    others = [handle for handle in contest.leaders_today if handle != session.me.handle]
    if not others:
        return ""
    if count > len(contest.leaders_today) or len(listed(others)) > _LONGEST_NAMES:
        return f"{count:,} {'has' if count == 1 else 'have'} played"
    return f"{listed(others)} {'has' if len(others) == 1 else 'have'} played"


def puzzles_standing(session: Session) -> Iterator[str]:
    """Yields phrases about the caller's rating and place, or a blurb for a newcomer to puzzles."""
    standing = session.puzzle_standing
    yield f"rating {standing.rating}" if standing.answered else "read a thin deck"
    if standing.place:
        yield place_among(standing.place, standing.ranked) or "on the ladder"
    elif not standing.answered:
        yield "for a rating"
    elif standing.answered < ANSWERS_TO_RANK and not session.me.guest:
        yield f"{ANSWERS_TO_RANK - standing.answered} more to be ranked"


def course_standing(session: Session) -> Iterator[str]:
    """Yields phrases about what is next in the course, or a blurb for someone who has not begun."""
    standing = session.course.standing
    if standing.mistakes_waiting:
        yield f"{plural(standing.mistakes_waiting, 'mistake')} waiting"
    step = standing.next_step(knows_the_game=session.has_played)
    if step is None:
        yield "all five steps done"
    elif standing.has_begun or session.has_played:
        yield f"next: {STEP_NAMES[step].lower()}"
    else:
        yield "start here"
        yield "from your first hand to an edge"


def newcomer_words(session: Session, *, by_touch: bool = False) -> str:
    """Tells someone who has never played where to start. Anyone else is told nothing."""
    if session.has_played:
        return ""
    has_deal = session.config.daily_deal
    if by_touch:
        learn = "Tap Learn"
        play = "tap Nashville or Daily Deal" if has_deal else "tap Nashville"
    else:
        learn = "R teaches you"
        play = "P plays and D is the Daily Deal" if has_deal else "P plays"
    if session.course.standing.has_passed(Step.GAME):
        return f"You know the game now: {play}."
    return f"New to blackjack? {learn}. If not, {play}."


def game_standing(session: Session, kind: GameKind, *, brief: bool) -> str:
    """Returns the news of an open game or of who is at the tables, or nothing if there is none."""
    state = session.state_of(kind)
    if state.open_cents is None:
        return _who_is_seated(session, brief=brief) if kind.seats > 1 else ""
    balance = dollars(state.open_cents)
    if state.is_overdue:
        return f"cash out {balance}"
    return f"resume {balance}" if brief else f"your game is open at {balance}"


def _who_is_seated(session: Session, *, brief: bool) -> str:
    company = session.company
    if not company.at_shared_tables:
        return ""
    named = [(handle, where) for _, handle, where in company.named if where.startswith("table")]
    if company.at_shared_tables == 1 and len(named) == 1 and not brief:
        handle, table = named[0]
        return f"{handle} is at {table}"
    return f"{company.at_shared_tables} playing now"

"""The Daily Deal's weeks in words."""

from app.house import Week
from app.text import listed, place_among, plural

WEEK_RULE = (
    "A week runs from Monday to Sunday. Each finished deal earns one point, and one more for every "
    "player who gave away more that day."
)
EMPTY_WEEK = "Nobody has finished a deal that week."
_MOST_WINNERS_NAMED = 3


def this_week_words(week: Week, handle: str) -> str:
    """Says how the player stands this week, or else who leads it. An empty week gives ""."""
    if row := week.row_of(handle):
        points = plural(row.points, "point")
        if place := place_among(row.place, len(week), is_shared=week.is_shared(row)):
            return f"This week you are {place}, with {points}."
        return f"This week you have {points}."
    leaders = [row for row in week.rows(2) if row.place == 1]
    if len(week) > 1 and len(leaders) == 1:
        return f"This week {leaders[0].handle} leads, with {plural(leaders[0].points, 'point')}."
    return ""


def winner_words(week: Week, handle: str, when: str = "last week") -> str:
    """Names the week's winner, or returns "" if the week has none."""
    winners = week.winners
    if not winners:
        return ""
    if handle in winners:
        return f"You won {when}!" if len(winners) == 1 else f"You were a joint winner {when}!"
    if len(winners) > _MOST_WINNERS_NAMED:
        return f"{len(winners):,} players shared the win {when}."
    return f"{listed(winners)} won {when}."

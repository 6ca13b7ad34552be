"""What is said of a match in plain lines."""

from collections.abc import Iterator

from app.game.money import dollars
from app.house import MATCH_ROUNDS, MatchView, Standing, TableView
from app.text import listed, ordinal
from app.wording.match import match_result, offer_words, remark_on


def match_news(before: TableView, view: TableView) -> Iterator[str]:
    """Yields what has happened to the offer and the match between two views."""
    if view.offer != before.offer:
        yield from _offer(view)
    match = view.match
    if match is None:
        return
    told = before.match if before.match and before.match.number == match.number else None
    if match.is_over:
        yield from _ending(match, told, view)
    elif told is None:
        yield f"The match begins, between {listed(row.handle for row in match.standings)}."
    elif match.rounds_played != told.rounds_played:
        places = "; ".join(map(_place_and_gain, match.standings))
        yield f"After round {match.rounds_played} of {MATCH_ROUNDS}: {places}."


def match_situation(view: TableView) -> Iterator[str]:
    """Yields the whole of how the match and any offer stand."""
    match = view.match
    if match:
        so_far = f"The match, after {match.rounds_played} of {MATCH_ROUNDS} rounds."
        yield match_result(match) if match.is_over else so_far
        yield from _standings(match)
    yield from _offer(view)


def _offer(view: TableView) -> Iterator[str]:
    if view.offer:
        yield offer_words(view.offer, how="" if view.own is None else "M accepts.")


def _ending(match: MatchView, told: MatchView | None, view: TableView) -> Iterator[str]:
    """Yields the result at once, and the standings as soon as the last moves are graded."""
    if told is None or not told.is_over:
        yield match_result(match)
    was_complete = told is not None and told.is_over and told.is_graded
    if match.is_graded and not was_complete:
        yield from _standings(match)
        if view.own is not None and not view.offer:
            yield "M offers another match."


def _standings(match: MatchView) -> Iterator[str]:
    for row in match.standings:
        remark = remark_on(row, match).replace("% best", " percent best moves")
        yield f"{', '.join(filter(None, [_place_and_gain(row), remark]))}."


def _place_and_gain(row: Standing) -> str:
    gain = "level"
    if row.gain_cents:
        gain = f"{'up' if row.gain_cents > 0 else 'down'} {dollars(abs(row.gain_cents))}"
    return f"{ordinal(row.place)}, {'you' if row.is_own else row.handle}, {gain}"

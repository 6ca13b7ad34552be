"""What is said of a match in plain lines."""

from collections.abc import Iterator

from app.game.money import dollars
from app.house import MATCH_ROUNDS, MatchView, Standing, TableView
from app.text import listed, ordinal
from app.wording.match import match_result, offer_words, remark_on


def match_news(before: TableView, view: TableView) -> Iterator[str]:
    """Yields what has happened to the offer and the match between two views."""
    offer = view.offer
    if offer and offer != before.offer and view.own is not None:  # The chat has said who is in.
        if not offer.has_accepted:
            yield "M accepts."
        elif len(offer.handles) > 1:
            yield offer_words(offer, how="")
    match = view.match
    if match is None:
        return
    told = before.match if before.match and before.match.number == match.number else None
    if match.is_over:
        was_told = told is not None and told.is_over and _is_complete(told, before)
        if _is_complete(match, view) and not was_told:
            yield from _podium(match, view)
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


def _podium(match: MatchView, view: TableView) -> Iterator[str]:
    yield match_result(match)
    yield from _standings(match)
    if view.own is not None and not view.offer and not view.game.in_round:
        yield "M offers another match."


def _is_complete(match: MatchView, view: TableView) -> bool:
    """Says whether the standings have all that this caller is going to be shown."""
    is_coach_away = view.coach is not None and view.coach.is_away
    return match.is_graded or match.own is None or is_coach_away


def _standings(match: MatchView) -> Iterator[str]:
    for row in match.standings:
        remark = remark_on(row, match).replace("% best", " percent best moves")
        yield f"{', '.join(filter(None, [_place_and_gain(row), remark]))}."


def _place_and_gain(row: Standing) -> str:
    gain = "even"
    if row.gain_cents:
        gain = f"{'up' if row.gain_cents > 0 else 'down'} {dollars(abs(row.gain_cents))}"
    return f"{ordinal(row.place)}, {'you' if row.is_own else row.handle}, {gain}"

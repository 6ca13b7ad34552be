"""What a guest has that only an account can keep."""

from typing import NamedTuple

from app.house.accounts.visit import Visit
from app.house.kinds import KINDS, GameKind


class UnsavedPlay(NamedTuple):
    """What a guest would lose by the end of their call."""

    open_games: tuple[GameKind, ...]
    scores: tuple[GameKind, ...]
    has_rating: bool
    has_begun_the_course: bool


def unsaved_play(visit: Visit) -> UnsavedPlay | None:
    """Returns what a guest would lose, or None if that is nothing or the caller has an account."""
    if not visit.guest:
        return None
    visit.refresh()  # a guest's file is in memory, so this does not block
    unsaved = UnsavedPlay(
        open_games=tuple(kind for kind in KINDS.values() if visit.record(kind.name).game),
        scores=tuple(kind for kind in KINDS.values() if visit.record(kind.name).unlisted),
        has_rating=visit.rating.answered > 0,
        has_begun_the_course=visit.progress.has_begun_the_course,
    )
    return unsaved if any(unsaved) else None

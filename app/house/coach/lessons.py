"""Keeps a player's mistakes, both to be asked again and for the review of their game."""

from app.store.grades import Lesson, Slips
from app.store.player_file import PlayerFile
from app.store.records import TableRecord

MOST_LESSONS = 20


def add_lessons(file: PlayerFile, lessons: list[Lesson]) -> None:
    """Adds mistakes to those that are asked again. The cheapest older ones make room for them."""
    if lessons:
        progress = file.progress()
        new = costliest(lessons, MOST_LESSONS)
        newest_first = progress.lessons[::-1]  # Of two equal costs, the older is dropped.
        progress.lessons = [*costliest(newest_first, MOST_LESSONS - len(new))[::-1], *new]
        file.put_progress(progress)


def keep_mistakes(file: PlayerFile, record: TableRecord, lessons: list[Lesson]) -> None:
    """Stores mistakes both to be asked again and for the review of the record's game."""
    if lessons and record.journal:
        of_any_game = file.slips(record.table).lessons + lessons
        of_this_game = [lesson for lesson in of_any_game if lesson.game_id == record.journal.id]
        file.put_slips(Slips(record.table, costliest(of_this_game, MOST_LESSONS)))
    add_lessons(file, lessons)


def costliest(lessons: list[Lesson], most: int) -> list[Lesson]:
    return sorted(lessons, key=lambda lesson: -lesson.cost_cents)[:most]

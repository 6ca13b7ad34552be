"""Keeps the puzzle ladder true to the players' files.

Whoever is about to change an account's rating, handle or ban leaves a marker in closing/ first. So
after a crash any process can bring the ladder up to date, without opening every account.
"""

from typing import NamedTuple

from app.errors import Refusal
from app.house.house import House
from app.house.runtime.bus import Topic
from app.store.errors import Damaged
from app.store.ladder_file import MARKER_SUFFIX, edit_ladder, ladder_marker_name
from app.store.player_file import HANDLE, edit_player


class PuzzleStanding(NamedTuple):
    rating: int
    answered: int
    streak: int
    best_streak: int
    place: int | None
    ranked: int
    """How many are on the ladder."""


def update_rung(house: House, handle: str) -> bool:
    """Does nothing unless the handle has a marker. Returns whether the ladder changed."""
    folder, marker = house.folder, ladder_marker_name(handle)
    if folder.read(marker) is None:
        return False
    with edit_player(folder, handle) as player:
        with edit_ladder(folder) as file:
            before, ladder = file.ladder(), file.ladder()
            ladder.take(handle)
            if player.exists:
                ladder.admit(player)
            if ladder != before:
                file.put_ladder(ladder)
        folder.remove(marker)
    house.feed.publish(Topic.HOUSE)
    return ladder != before


def update_waiting_rungs(house: House) -> None:
    """A damaged account keeps its marker, and holds up no other."""
    refusals = []
    for handle in filter(HANDLE.fullmatch, house.folder.names("closing", MARKER_SUFFIX)):
        try:
            update_rung(house, handle)
        except Damaged as damage:
            refusals.append(f"The rating of {handle} is not on the ladder yet: {damage}")
    if refusals:
        raise Refusal(" ".join(refusals))


def rename_on_ladder(house: House, handle: str, new_handle: str | None) -> list[Damaged]:
    """Given None, it takes the handle off. An unreadable ladder is passed over, and returned."""
    try:
        with edit_ladder(house.folder) as file:
            ladder = file.ladder()
            if figures := ladder.take(handle):
                if new_handle:
                    ladder.take(new_handle)  # left by an interrupted rename
                    ladder.add(new_handle, *figures)
                file.put_ladder(ladder)
    except Damaged as damage:
        return [damage]
    return []

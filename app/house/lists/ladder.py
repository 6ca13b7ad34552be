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
    """One player's figures at Puzzles, and where those put the player on the ladder."""

    rating: int
    answered: int
    streak: int
    best_streak: int
    place: int | None
    """The player's place, or None if the player is not on the ladder."""
    ranked: int
    """How many players are on the ladder."""


def update_rung(house: House, handle: str) -> bool:
    """Brings a player's row on the ladder up to date, if the player has a marker.

    Returns whether the ladder changed.
    """
    marker = ladder_marker_name(handle)
    if house.folder.read(marker) is None:
        return False
    with edit_player(house.folder, handle) as player:
        with edit_ladder(house.folder) as file:
            before = file.ladder()
            ladder = file.ladder()  # Each call returns a new copy.
            ladder.take(handle)
            if player.exists:
                ladder.admit(player)
            if ladder != before:
                file.put_ladder(ladder)
        house.folder.remove(marker)
    house.feed.publish(Topic.HOUSE)
    return ladder != before


def update_waiting_rungs(house: House) -> None:
    """Updates the row of every player who has a marker.

    A damaged account keeps its marker, and holds up no other account.
    """
    refusals = []
    for handle in filter(HANDLE.fullmatch, house.folder.names("closing", MARKER_SUFFIX)):
        try:
            update_rung(house, handle)
        except Damaged as damage:
            refusals.append(f"The rating of {handle} is not on the ladder yet: {damage}")
    if refusals:
        raise Refusal(" ".join(refusals))


def rename_on_ladder(house: House, handle: str, new_handle: str | None) -> list[Damaged]:
    """Renames a player on the ladder or, given no new handle, takes the player off.

    A ladder that cannot be read is passed over, and its error is returned.
    """
    try:
        with edit_ladder(house.folder) as file:
            ladder = file.ladder()
            if figures := ladder.take(handle):
                if new_handle:
                    ladder.take(new_handle)  # An interrupted rename may have left this row.
                    ladder.add(new_handle, *figures)
                file.put_ladder(ladder)
    except Damaged as damage:
        return [damage]
    return []

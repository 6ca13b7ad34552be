"""Where a player stands with a game: whether they may play, and what cashing out would do."""

from datetime import datetime
from typing import NamedTuple

from app.game.view import leaving_terms
from app.game.winners import Entry, place
from app.house.accounts.visit import Profile, is_overdue, why_no_new_game
from app.house.house import HouseSnapshot
from app.house.lists.closing import Closing
from app.house.settings.config import Config
from app.house.tables.view import TableView
from app.store.records import TableRecord


class GameState(NamedTuple):
    """Where a player stands with one kind of game."""

    why_closed: str | None
    """The reason why the player may not play this kind of game now, or None if they may."""
    open_cents: int | None
    """The balance of the open game in the player's file, or None if the file has no open game."""
    is_overdue: bool
    """Play is once a day, and the open game is from an earlier day. Going back to it ends it."""
    has_played: bool


class Prospect(NamedTuple):
    """What cashing out now would do."""

    balance_cents: int
    """The money that the player is sure to leave with."""
    place: int | None
    """The place that the money would earn on the winners list, or None if it would earn none."""
    why_unlisted: str = ""
    """The reason why the score would not even be offered to the list."""


def game_state(
    record: TableRecord, config: Config, now: datetime, why_frozen: str | None
) -> GameState:
    """Returns where the player stands in one kind of game.

    `why_frozen` says why the player may play nothing at all, such as a ban, or is None.
    """
    why_closed = why_frozen
    if not why_closed and record.game is None:
        why_closed = why_no_new_game(record, config, now)
    return GameState(
        why_closed=why_closed,
        open_cents=record.game.balance if record.game else None,
        is_overdue=is_overdue(record, config, now),
        # A game leaves a journal, and a Daily Deal leaves an attempt.
        has_played=bool(record.journal or record.attempts),
    )


def prospect_of(
    view: TableView, player: Profile, snapshot: HouseSnapshot, now: datetime, *, is_frozen: bool
) -> Prospect | None:
    """Returns what cashing out of the viewed game would do, or None until the game has begun."""
    if view.story is None:
        return None
    balance = leaving_terms(view.game).assured
    if player.guest:
        return Prospect(balance, None, "guests are not listed")
    if is_frozen:
        return Prospect(balance, None, "it is not listed until you may play again")
    if view.story.season != snapshot.seasons[view.kind.name].number:
        return Prospect(balance, None, "its season has ended, so it is not listed")
    entry = Entry(player.handle, balance, now)
    placing = place(snapshot.winners[view.kind.name], entry, snapshot.config.winners_size)
    # Nothing is closed or saved here. `Closing` only finds the entry's rank.
    start = view.game.stakes.starting_cents
    beside = [start + seat.net for seat in view.seated if seat is not view.seat]
    return Prospect(balance, Closing(entry, placing).place_earned(start, beside))

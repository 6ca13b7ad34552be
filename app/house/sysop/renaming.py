"""Changing or removing a handle everywhere that it is stored.

A handle stands in its account's file, its keys' pointers, its seat at a shared table and the lists.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace

from app.errors import Refusal
from app.game.winners import Entry
from app.house.house import House
from app.house.kinds import KINDS, SHARED
from app.house.lists.ladder import rename_on_ladder
from app.house.lists.rankings import rename_in_rankings
from app.house.lists.seasons import rewrite_past_entries
from app.house.runtime.bus import Topic
from app.house.runtime.presence import update_last_callers
from app.house.tables.shared.croupier import Croupier
from app.house.tables.shared.ledger import Ledger, claimed_table, is_at_a_table
from app.store.errors import Damaged
from app.store.folder import Folder
from app.store.key_pointers import point_key
from app.store.player_file import (
    PlayerFile,
    player_file_name,
    unlisted_marker_name,
    unranked_marker_name,
)
from app.store.records import AccountKey

_SECONDS_FOR_A_BACKUP = 120


def renames_lock(folder: Folder, *, shared: bool = False) -> AbstractContextManager[None]:
    """Returns the lock that keeps every account in its place while a backup copies the accounts.

    A rename holds the lock alone, and a backup shares it.
    """
    return Folder(folder.path, lock_seconds=_SECONDS_FOR_A_BACKUP).lock("_renames", shared=shared)


def save_renamed(
    house: House, file: PlayerFile, handle: str, new_handle: str, keys: Sequence[AccountKey]
) -> list[str]:
    """Moves an account to its new handle, and returns a sentence for each damaged list.

    Hold both handles' locks. A failure is undone. The old file is removed last, so that after a
    crash the same rename can be asked for again, and finishes the work.
    """
    folder = house.folder
    new_name = player_file_name(new_handle)
    overwritten = folder.read(new_name)
    claim = file.at_table(SHARED.name).seat
    copy = file.saved_as(folder, replace(file.account(), handle=new_handle))

    def point_at(target: str) -> None:
        for key in keys:
            point_key(folder, key.identity, target)
        _rename_seat(house, claim, target)

    try:
        for marker in copy.markers():
            folder.write(marker, b"")
        damage = relist(house, handle, new_handle)
        point_at(new_handle)
    except Refusal:
        if overwritten is None:
            remove_files(folder, new_handle)
        else:
            folder.write(new_name, overwritten)
        point_at(handle)
        relist(house, new_handle, handle)
        raise
    if handle.lower() != new_handle.lower():
        remove_files(folder, handle)
    return damage


def relist(house: House, handle: str, new_handle: str | None) -> list[str]:
    """Changes the handle on every list or, given None, takes the handle off every list.

    Returns a sentence for each damaged list, which is passed over.
    """

    def change(entry: Entry) -> Entry | None:
        if entry.handle.lower() != handle.lower():
            return entry
        return replace(entry, handle=new_handle) if new_handle else None

    with house.edit() as lists:
        damage = rename_in_rankings(house, handle, new_handle)
        damage += rewrite_past_entries(house, change)
        damage += rename_on_ladder(house, handle, new_handle)
        for name in KINDS:
            lists.rewrite_entries(name, change)
    with suppress(Refusal):  # it is refused if no host has ever run
        update_last_callers(house.feed, [], without={handle})
    house.feed.publish(Topic.CALLERS)
    return [f"{each} It was left as it is, and may still name {handle}." for each in damage]


def remove_files(folder: Folder, handle: str) -> None:
    """Removes a player's file, and the markers of their unlisted scores and unranked deals."""
    folder.remove(player_file_name(handle))
    folder.remove(unlisted_marker_name(handle))
    folder.remove(unranked_marker_name(handle))


def _rename_seat(house: House, claim: str, handle: str) -> None:
    def rename(croupier: Croupier) -> None:
        table = croupier.table
        leavers = [leaver.occupant for leaver in table.leavers]
        for occupant in (*table.seated().values(), *leavers):
            if occupant.claim == claim:
                occupant.handle = handle

    with suppress(Damaged):  # nobody can sit at a damaged table
        number = claimed_table(claim)
        if number and is_at_a_table(house, claim):
            Ledger(house, process="").change(number, rename)

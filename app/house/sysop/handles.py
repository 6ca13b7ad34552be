"""What a sysop can do to a handle wherever it stands: rename, delete and block it."""

from contextlib import ExitStack, suppress
from dataclasses import replace

from app.errors import Refusal
from app.game.winners import Entry
from app.house.accounts import registry
from app.house.kinds import KINDS, SHARED
from app.house.lists.days import rename_in_rankings
from app.house.lists.seasons import rewrite_past_entries
from app.house.runtime.bus import Topic, player_topic
from app.house.runtime.presence import update_last_callers
from app.house.sysop.gate import Gated
from app.house.sysop.players import demand_player, read_card
from app.house.tables.shared.ledger import is_at_a_table
from app.store.errors import Damaged
from app.store.player_file import (
    HANDLE,
    PlayerFile,
    marker_name,
    player_file_name,
    player_lock,
    point_key,
    read_player,
    unranked_marker_name,
)


class Handles(Gated):
    """Actions on a handle, in its account and on every list."""

    def rename(self, handle: str, new_handle: str) -> None:
        """Renames an account. The old file goes last, so asking again finishes it after a crash."""
        keys = read_card(self.folder, handle).keys
        if not HANDLE.fullmatch(new_handle):
            registry.check_handle(self.house, new_handle)
        with ExitStack() as locks:
            for lock in sorted({player_lock(handle), player_lock(new_handle)}):
                locks.enter_context(self.folder.lock(lock))
            old = PlayerFile.read(self.folder, player_file_name(handle))
            account, copy = old.account(), read_player(self.folder, new_handle)
            handle, same_file = account.handle, handle.lower() == new_handle.lower()
            if is_at_a_table(self.house, old.at_table(SHARED.name).seat):
                raise Refusal(
                    f"{handle} has a seat at a shared table. "
                    "Kick or ban them, and it is free in about two minutes."
                )
            if copy is None or copy.account().id != account.id:
                registry.check_handle(self.house, new_handle)
            if copy is None or same_file:
                copy = old.saved_as(self.folder, replace(account, handle=new_handle))
            for marker in copy.markers():
                self.folder.write(marker, b"")
            for key in keys:
                point_key(self.folder, key.identity, new_handle)
            self._relist(handle, new_handle)
            if not same_file:
                self._remove_files(handle)
        self.house.feed.publish(player_topic(handle))
        self._audit(f"renamed {handle} to {new_handle}")

    def delete(self, handle: str) -> bool:
        """Deletes an account, even a damaged one. Returns whether a ban has blocked its handle."""
        demand_player(self.folder, handle)
        account = None
        with self.folder.lock(player_lock(handle)):
            with suppress(Damaged):
                account = PlayerFile.read(self.folder, player_file_name(handle)).account()
            if banned := bool(account and account.banned):
                self.set_blocked(handle, True)
            self._relist(account.handle if account else handle, None)
            self._remove_files(handle)
        self.house.feed.publish(player_topic(handle))
        if account:
            registry.forget_pointers(self.house, account.handle, account.keys)
        self._audit(f"deleted the player {handle}")
        return banned

    def set_blocked(self, handle: str, blocked: bool) -> None:
        """Keeps a handle from new accounts, or frees it. An account that has it keeps it."""
        if not HANDLE.fullmatch(handle):
            raise Refusal("A handle has 2 to 16 letters, digits, _ or -.")
        with self._edit_house() as (file, audit):
            if not blocked and handle.lower() not in file.blocked_handles():
                raise Refusal(f"{handle} is not blocked.")
            file.set_blocked(handle, blocked)
            audit(f"{'blocked' if blocked else 'unblocked'} the handle {handle}")

    def _relist(self, handle: str, new_handle: str | None) -> None:
        """Changes the handle on every list or, given None, takes it off them."""

        def change(entry: Entry) -> Entry | None:
            if entry.handle.lower() != handle.lower():
                return entry
            return replace(entry, handle=new_handle) if new_handle else None

        rename_in_rankings(self.house, handle, new_handle)
        with self.house.edit() as lists:
            rewrite_past_entries(self.house, change)
            for name in KINDS:
                lists.put_winners(name, filter(None, map(change, lists.winners(name))))
        with suppress(Refusal):  # no host has ever run
            update_last_callers(self.house.feed, [], without={handle})
        self.house.feed.publish(Topic.CALLERS)

    def _remove_files(self, handle: str) -> None:
        for name in (player_file_name, marker_name, unranked_marker_name):
            self.folder.remove(name(handle))

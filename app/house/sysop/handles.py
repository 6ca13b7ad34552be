"""What a sysop can do to a handle wherever it stands: rename, delete and block it."""

from contextlib import suppress

from app.errors import Refusal
from app.house.accounts import registry
from app.house.runtime.bus import player_topic
from app.house.sysop.changes import Change
from app.house.sysop.gate import Gated
from app.house.sysop.players import Players, demand_player
from app.house.sysop.renaming import relist, remove_files
from app.store.errors import Damaged
from app.store.player_file import HANDLE, PlayerFile, player_file_name, player_lock


class Handles(Gated):
    """Actions on a handle, in its account and on every list."""

    def rename(self, handle: str, new_handle: str) -> None:
        Players(self.visit, self._warn).change(handle, Change(rename=new_handle))

    def delete(self, handle: str) -> bool:
        """Deletes an account, even a damaged one. Returns whether a ban has blocked its handle."""
        demand_player(self.folder, handle)
        account = None
        with self.folder.lock(player_lock(handle)):
            with suppress(Damaged):
                account = PlayerFile.read(self.folder, player_file_name(handle)).account()
            banned = account is not None and account.banned
            if banned:
                self.set_blocked(handle, True)
            listed_as = account.handle if account else handle
            for warning in relist(self.house, listed_as, None):
                self._warn(warning)
            remove_files(self.folder, handle)
        self.house.feed.publish(player_topic(handle))
        if account:
            registry.forget_pointers(self.house, account.handle, account.keys)
        self._audit(f"deleted the player {handle}")
        return banned

    def set_blocked(self, handle: str, blocked: bool) -> None:
        """Blocks or frees a handle for new accounts. An account that has the handle keeps it."""
        if not HANDLE.fullmatch(handle):
            raise Refusal("A handle has 2 to 16 letters, digits, _ or -.")
        with self._edit_house() as (file, audit):
            if not blocked and handle.lower() not in file.blocked_handles():
                raise Refusal(f"{handle} is not blocked.")
            file.set_blocked(handle, blocked)
            audit(f"{'blocked' if blocked else 'unblocked'} the handle {handle}")

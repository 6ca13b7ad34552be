"""Checking the files that only copy what the accounts say: the key pointers and the ladder.

The accounts are the truth, so a copy that differs from them is mended.
"""

from collections.abc import Iterator

from app.errors import Refusal
from app.house.house import House
from app.house.lists.ladder import update_rung
from app.store.errors import Damaged, Forbidden
from app.store.key_pointers import mark_key, owner_of, pointed_handle, pointer_name
from app.store.ladder_file import LADDER_FILE, Ladder, LadderFile, edit_ladder, ladder_marker_name
from app.store.player_file import PlayerFile


class Mended(str):
    """A line of a check's report that tells of something put right, and so is not a problem."""


class CopyCheck:
    """One check of the copies. Pass it each sound account, and then call `check_ladder`."""

    def __init__(self, house: House) -> None:
        self._house = house
        self._folder = house.folder
        self._true_ladder = Ladder()

    def check_account(self, file: PlayerFile) -> Iterator[str]:
        """Mends the pointers of an account's keys, and notes the account for the ladder."""
        self._true_ladder.admit(file)
        account = file.account()
        for key in account.keys:
            try:
                pointed = pointed_handle(self._folder, key.identity) or ""
            except Forbidden:  # the check names that file on its own
                continue
            if pointed.lower() != account.handle.lower():
                yield from self._mend_pointer(key.identity, account.handle)

    def drop_pointer(self, damage: Damaged) -> str:
        """Removes a pointer that is still damaged once each account has mended its own."""
        try:
            self._folder.remove(damage.name)
        except Refusal as refusal:
            return f"{damage} It cannot be removed. {refusal}"
        return Mended(f"Removed {damage.name}, which was damaged and opened no account.")

    def check_ladder(self) -> Iterator[str]:
        try:
            if fault := self._mend_ladder():
                yield Mended(f"Rebuilt {LADDER_FILE} from the accounts, as it {fault}.")
        except Refusal as refusal:
            yield f"{LADDER_FILE} does not match the accounts, and cannot be rebuilt. {refusal}"

    def _mend_pointer(self, identity: str, handle: str) -> Iterator[str]:
        name = pointer_name(identity)
        try:
            mark_key(self._folder, identity)
            owner = owner_of(self._folder, identity)
        except Refusal as refusal:
            yield f"{name} does not lead to {handle}, and cannot be rebuilt. {refusal}"
            return
        if owner is None:  # the key was removed during the check
            return
        if owner.handle.lower() != handle.lower():
            yield (
                f"{identity} is a key of both {handle} and {owner.handle}, and opens "
                f"{owner.handle}: take it from one with 'players set --remove-key'."
            )
        elif pointed_handle(self._folder, identity) == owner.handle:
            yield Mended(f"Rebuilt {name}, which did not lead to {handle}.")
        else:
            yield f"{name} does not lead to {handle}, and cannot be written."

    def _mend_ladder(self) -> str | None:
        """Mends the ladder, and returns what was wrong with it, or None if nothing was."""
        fault = "was missing"
        try:
            file = LadderFile.read(self._folder, LADDER_FILE)
            if file.exists:
                return "was out of date" if self._mend_rungs(file.ladder()) else None
            if not self._true_ladder.handles:  # a house needs no ladder until someone is ranked
                return None
        except Damaged as damage:
            if damage.name != LADDER_FILE:
                raise
            fault = "was damaged"
        with edit_ladder(self._folder):  # opening the ladder for editing rebuilds it
            return fault

    def _mend_rungs(self, stored: Ladder) -> bool:
        """Updates each rung that differs from its account, and returns whether any was wrong.

        Each rung is looked at again under its lock, as play may go on during the check.
        """
        changed = False
        differing = set(stored.rows()).symmetric_difference(self._true_ladder.rows())
        for handle in {handle for handle, *_ in differing}:
            marker = ladder_marker_name(handle)
            if self._folder.has(marker):  # a chore is about to update this rung
                continue
            self._folder.touch(marker)
            try:
                if update_rung(self._house, handle):
                    changed = True
            except Damaged as damage:  # the check names a damaged account on its own
                if damage.name == LADDER_FILE:
                    raise
        return changed

"""Who is calling, as far as the way in proves it."""

import getpass
import os
from dataclasses import dataclass

from app.house.identity.allowlist import Allowlist
from app.text import plain


@dataclass(frozen=True, slots=True)
class Caller:
    address: str
    username: str = ""
    identity: str | None = None
    """The fingerprint of a key that was signed for, "local:<uid>", or a board's "door:..."."""
    key_label: str = ""
    console: bool = False
    """A command run by someone who can write the data folder anyway."""
    board_level: int | None = None
    """What a bulletin board says of its caller, for this call only. Nobody else has one."""
    board_sysop: bool = False
    in_browser: bool = False
    is_self_call: bool = False
    """A host trying itself out, which no list shows."""
    key_refusal: str = ""
    """Why a key of theirs did not count, to be told if they arrive without an account."""

    @property
    def from_board(self) -> bool:
        return self.board_level is not None

    @property
    def has_own_process(self) -> bool:
        """Whether the process ends with the call, as at a door, in a browser and in local play."""
        return self.from_board or self.address == "local"

    def is_sysop_by(self, allowlist: Allowlist) -> bool:
        return self.console or self.board_sysop or allowlist.admits(self.identity, self.address)


def local_caller(*, console: bool = False) -> Caller:
    """Returns the user who runs this process. No remote caller can have this identity."""
    try:
        username = getpass.getuser()
    except (KeyError, OSError):
        username = f"user{os.getuid()}"
    identity = None if console else f"local:{os.getuid()}"
    return Caller("local", plain(username), identity, "local user", console)

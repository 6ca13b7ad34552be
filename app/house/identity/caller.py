"""Who is calling, as far as their way in proves it, and what that way in lets them do.

The rest of the program never asks which way a caller came in. It asks what the caller can do,
as in `caller.way_in.has_keys`. A new way in is therefore one more `WayIn` below.
"""

import getpass
import os
from dataclasses import dataclass

from app.house.identity.allowlist import Allowlist
from app.text import printable


@dataclass(frozen=True, slots=True)
class WayIn:
    """What one way into the house offers its callers. The defaults describe SSH."""

    has_keys: bool = True
    """A caller can be recognised by an SSH key or a browser's cookie, and can manage those."""
    has_passwords: bool = True
    """The house signs callers in. If not, someone else does, and vouches for who they are."""
    has_terminal: bool = True
    """The caller has a terminal of their own, to which their account's options apply.

    If not, they are in a browser, which cannot show plain lines.
    """
    probes_terminal: bool = False
    """The way in tries what the terminal can draw, so an option cannot claim more."""
    has_pointer: bool = False
    """The mouse always works, and the caller need not turn it on."""
    may_add_pointer: bool = True
    """The caller may turn the mouse on in their options."""
    has_own_process: bool = False
    """The process serves only this caller, and ends with the call."""
    must_sign_in_soon: bool = False
    """Any program can get as far as Welcome, so the time to sign in there is limited."""
    can_play: bool = True
    """If not, the caller has come to run the house, and has no account."""
    is_listed: bool = True
    """The caller takes a place in the house, and appears among those who are on."""
    takes_own_place: bool = False
    """No host or door has counted this caller, so their session takes its place itself."""
    returns_to: str = ""
    """The place to which the caller goes on leaving, or empty if that is their own shell."""


SSH = WayIn()
SELF_CALL = WayIn(is_listed=False)
"""A host calls itself, to learn whether it is well."""
LOCAL = WayIn(has_own_process=True)
CONSOLE = WayIn(has_own_process=True, can_play=False, is_listed=False)
DOOR = WayIn(
    has_keys=False,
    has_passwords=False,
    probes_terminal=True,
    may_add_pointer=False,
    has_own_process=True,
    returns_to="the BBS",
)
WEB = WayIn(
    has_terminal=False,
    has_pointer=True,
    may_add_pointer=False,
    must_sign_in_soon=True,
)
"""A tab that has opened a host's page."""
PREVIEW = WayIn(
    has_keys=False,
    has_terminal=False,
    has_pointer=True,
    may_add_pointer=False,
    has_own_process=True,
    takes_own_place=True,
)
"""A tab under `textual serve`, which says nothing of who is calling or from where."""


@dataclass(frozen=True, slots=True)
class Caller:
    """Whoever is at the far end of one call, before the house has signed them in."""

    address: str
    username: str = ""
    identity: str | None = None
    """The fingerprint of a key that was signed for, "browser:...", "local:<uid>" or "door:..."."""
    key_label: str = ""
    way_in: WayIn = SSH
    vouched_level: int | None = None
    """The access level that a bulletin board gives its caller. It holds for this call only."""
    is_vouched_sysop: bool = False
    """The way in proves that this is the sysop, so the allowlist need not."""
    key_refusal: str = ""
    """The reason that the caller's key did not count. It is shown if they have no account."""
    line_is_private: bool = True
    """Nobody on the way can read what the caller types, so a password may be asked for."""

    def is_sysop_by(self, allowlist: Allowlist) -> bool:
        return self.is_vouched_sysop or allowlist.admits(self.identity, self.address)


def local_caller() -> Caller:
    """Returns the user who runs this process. No remote caller can have this identity."""
    return Caller("local", _local_username(), f"local:{os.getuid()}", "local user", LOCAL)


def console_caller() -> Caller:
    """Returns the user who runs this process, as the sysop. They can write the data anyway."""
    return Caller("local", _local_username(), way_in=CONSOLE, is_vouched_sysop=True)


def _local_username() -> str:
    try:
        return printable(getpass.getuser())
    except (KeyError, OSError):
        return f"user{os.getuid()}"

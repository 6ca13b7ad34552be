"""Checking the permissions of a house's files.

If the folder is shared with a group, the group must be able to use every file but the secret ones.
The secret files are the host's keys, which only their owner may open.
"""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import suppress

from app.errors import Refusal
from app.house.runtime.feed import RUN
from app.store.folder import SUBFOLDERS, Folder
from app.text import plural

_RECIPE = "Follow 'Sharing the data folder' in docs/doors.md."
_GROUP_SHIFT = 3
"""The shift that lines up a mode's group bits with `os.R_OK`, `os.W_OK` and `os.X_OK`."""


def mode_problems(folder: Folder, is_secret: Mapping[str, bool]) -> Iterator[str]:
    """Yields one line for each fault. `is_secret` has an entry for each of the house's files."""
    folder_status = folder.path.stat()
    found = _statuses(folder, list(is_secret))
    for name, status in found.items():
        if is_secret.get(name) and status.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            yield f"{name} is a secret, but is open to other users: chmod 600 {folder.path / name}"
    if folder_status.st_mode & stat.S_IWGRP:
        group = folder_status.st_gid
        shared = {name: status for name, status in found.items() if not is_secret.get(name)}
        closed = [name for name, status in shared.items() if not _is_open(name, status, group)]
        if closed:
            files = f"{plural(len(closed), 'file')}, such as {closed[0]}"
            yield f"The folder is shared with its group, which has no access to {files}. {_RECIPE}"
    elif "locks" in found and found["locks"].st_mode & stat.S_IWGRP:
        yield (
            "The files are shared with a group, but the folder itself is closed to it, "
            f"as a unit's StateDirectoryMode=0700 does at each start. {_RECIPE}"
        )


def _statuses(folder: Folder, names: list[str]) -> dict[str, os.stat_result]:
    """Returns the status of the named files, and of the subfolders, locks, pipes and door log."""
    names = [*names, *SUBFOLDERS, RUN, "door.log"]
    for subfolder in ("locks", RUN):
        with suppress(Refusal):  # a subfolder that cannot be listed is itself reported
            names += [f"{subfolder}/{name}" for name in folder.names(subfolder)]
    found = {}
    for name in names:
        with suppress(OSError):  # the file has gone, or else its subfolder is reported
            found[name] = (folder.path / name).stat()
    return found


def _is_open(name: str, status: os.stat_result, group: int) -> bool:
    """Returns whether the group can use a file or a subfolder.

    Most files are replaced whole, and so need only be readable.
    """
    granted = status.st_mode  # the lowest bits say what any other user may do
    if status.st_gid == group:
        granted >>= _GROUP_SHIFT
    needed = os.R_OK
    if stat.S_ISDIR(status.st_mode):
        needed |= os.W_OK | os.X_OK
    elif name.endswith((".pipe", ".log")):
        needed |= os.W_OK
    return (granted & needed) == needed

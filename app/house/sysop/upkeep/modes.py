"""Who may open a house's files: all who share the folder, but only the host its keys."""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import suppress

from app.errors import Refusal
from app.house.runtime.feed import RUN
from app.store.folder import SUBFOLDERS, Folder
from app.text import plural

_RECIPE = "Follow 'Sharing the data folder' in docs/doors.md."


def mode_problems(folder: Folder, is_secret: Mapping[str, bool]) -> Iterator[str]:
    """Yields one line for each fault, given the house's files by name."""
    own, found = folder.path.stat(), _statuses(folder, list(is_secret))
    for name in filter(is_secret.get, found):
        if found[name].st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            yield f"{name} is a secret, but is open to other users: chmod 600 {folder.path / name}"
    if own.st_mode & stat.S_IWGRP:
        shared = {name: status for name, status in found.items() if not is_secret.get(name)}
        if closed := [name for name in shared if not _is_open(name, shared[name], own.st_gid)]:
            files = f"{plural(len(closed), 'file')}, such as {closed[0]}"
            yield f"The folder is shared with its group, which has no access to {files}. {_RECIPE}"
    elif "locks" in found and found["locks"].st_mode & stat.S_IWGRP:
        yield (
            "The files are shared with a group, but the folder itself is closed to it, "
            f"as a unit's StateDirectoryMode=0700 does at each start. {_RECIPE}"
        )


def _statuses(folder: Folder, names: list[str]) -> dict[str, os.stat_result]:
    names, found = [*names, *SUBFOLDERS, RUN, "door.log"], {}
    for subfolder in ("locks", RUN):
        with suppress(Refusal):  # then the subfolder itself is named
            names += [f"{subfolder}/{name}" for name in folder.names(subfolder)]
    for name in names:
        with suppress(OSError):  # it has gone, or its subfolder is named
            found[name] = (folder.path / name).stat()
    return found


def _is_open(name: str, status: os.stat_result, group: int) -> bool:
    """Whether the group can use it. Most files are replaced whole, and so need only be read."""
    granted = status.st_mode >> 3 if status.st_gid == group else status.st_mode
    needed = os.R_OK
    if stat.S_ISDIR(status.st_mode):
        needed |= os.W_OK | os.X_OK
    elif name.endswith((".pipe", ".log")):
        needed |= os.W_OK
    return granted & needed == needed

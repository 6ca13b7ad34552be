"""How many cores this process can keep busy, which in a container is fewer than it can see.

Linux limits a container's CPU time with a quota on its control group (cgroup). /proc says which
cgroup this process is in and where the cgroups are mounted, and each cgroup's folder has its quota.
"""

import math
import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

_OWN_PROCESS = Path("/proc/self")
_NO_QUOTA = ("", "max", "-1")


def usable_cores() -> int:
    """Returns how many cores this process may run on, or its tightest quota if that is less.

    A quota may be a fraction of a core, and is rounded up.
    """
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    quotas = [_quota_in(folder) for folder in _cgroup_folders()]
    return math.ceil(min([cores, *quotas]))


def _cgroup_folders() -> Iterator[Path]:
    """Yields the folders of this process's cgroup and of its ancestors, whose quotas all apply."""
    groups = _own_cgroups()
    for line in _read(_OWN_PROCESS / "mountinfo").splitlines():
        mount, _, filesystem = line.partition(" - ")
        kind, *_, options = filesystem.split(" ")
        if kind == "cgroup2":
            group = groups.get("")
        elif kind == "cgroup" and "cpu" in options.split(","):
            group = groups.get("cpu")
        else:
            continue
        # A container may be shown only its own part of the tree.
        mounted_part, mount_point = map(_unescaped, mount.split(" ")[3:5])
        if group and group.is_relative_to(mounted_part) and ".." not in group.parts:
            inside = group.relative_to(mounted_part)
            for each in (inside, *inside.parents):
                yield Path(mount_point, each)


def _own_cgroups() -> dict[str, PurePosixPath]:
    """Returns this process's cgroups by controller. In version 2 the controller is unnamed."""
    groups = {}
    for line in _read(_OWN_PROCESS / "cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        for controller in controllers.split(","):
            groups[controller] = PurePosixPath(path)
    return groups


def _quota_in(folder: Path) -> float:
    """Returns a cgroup's quota in cores, which is infinite if it has none."""
    limit = _read(folder / "cpu.max").split()
    if not limit:  # version 1 keeps the two numbers in two files
        limit = [_read(folder / "cpu.cfs_quota_us"), _read(folder / "cpu.cfs_period_us")]
    quota, period = limit
    if quota in _NO_QUOTA:
        return math.inf
    return int(quota) / int(period)


def _unescaped(path: str) -> str:
    """Decodes a path from mountinfo, which writes a space or a backslash in octal."""
    return re.sub(r"\\([0-7]{3})", lambda escape: chr(int(escape[1], 8)), path)


def _read(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes()).strip()
    except (FileNotFoundError, PermissionError):  # this system has no such limit, or hides it
        return ""

"""How many cores this process can keep busy, which in a container is fewer than it can see."""

import math
import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

_OWN_PROCESS = Path("/proc/self")


def usable_cores() -> int:
    """The cores that it may run on, or its cgroups' tightest quota, rounded up, if that is less."""
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    quotas = [_quota_in(folder) for folder in _cgroup_folders()]
    return math.ceil(min([cores, *quotas]))


def _cgroup_folders() -> Iterator[Path]:
    """Yields the folder of its cgroup, and of each above it, as their quotas bind it too."""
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
        shown, mount_point = map(_unescaped, mount.split(" ")[3:5])
        if group and group.is_relative_to(shown) and ".." not in group.parts:
            inside = group.relative_to(shown)
            for each in (inside, *inside.parents):
                yield Path(mount_point, each)


def _own_cgroups() -> dict[str, PurePosixPath]:
    """Returns its cgroup for each controller of version 1, and for "" that of version 2."""
    groups = {}
    for line in _read(_OWN_PROCESS / "cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        for controller in controllers.split(","):
            groups[controller] = PurePosixPath(path)
    return groups


def _quota_in(folder: Path) -> float:
    """Returns a cgroup's quota in cores, which is infinite if it has none."""
    limit = _read(folder / "cpu.max").split()
    if not limit:
        limit = [_read(folder / "cpu.cfs_quota_us"), _read(folder / "cpu.cfs_period_us")]
    quota, period = limit
    if quota in ("", "max", "-1"):
        return math.inf
    return int(quota) / int(period)


def _unescaped(path: str) -> str:
    """mountinfo writes a space or a backslash in octal."""
    return re.sub(r"\\([0-7]{3})", lambda escape: chr(int(escape[1], 8)), path)


def _read(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes()).strip()
    except (FileNotFoundError, PermissionError):  # this system has no such limit, or hides it
        return ""

"""`--workers auto`, given the files that Linux shows in and out of containers."""

import os

import pytest

from app.cli.serving import serve

V2 = "30 20 0:26 {shown} {top} rw,nosuid shared:4 - cgroup2 cgroup2 rw"
V1 = "31 20 0:27 {shown} {top} rw,relatime - cgroup cgroup rw,cpu,cpuacct"
OTHERS = """20 1 8:1 / / rw,relatime - ext4 /dev/sda1 rw
32 20 0:28 / /nowhere rw - cgroup cgroup rw,cpuset
33 20 0:29 / /tmp rw - tmpfs  rw"""


def v1_files(folder, quota):
    return {f"{folder}/cpu.cfs_quota_us": quota, f"{folder}/cpu.cfs_period_us": 100_000}


def auto_workers():
    return serve.make_context("serve", ["--workers=auto"]).params["workers"]


@pytest.fixture
def process(tmp_path, monkeypatch):
    """Stands for /proc/self, on a machine where the process may run on eight cores."""
    monkeypatch.setattr("ssh_server.cores._OWN_PROCESS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _pid: set(range(8)), raising=False)
    return tmp_path


@pytest.mark.parametrize(
    ("mount", "shown", "group", "files", "workers"),
    [
        (V2, "/", "0::/", {"cpu.max": "200000 100000"}, 2),
        (V2, "/", "0::/", {"cpu.max": "125000 50000"}, 3),
        (V2, "/", "0::/", {"cpu.max": "1000 100000"}, 1),
        (V2, "/", "0::/", {"cpu.max": "max 100000"}, 8),
        (V2, "/", "0::/", {"cpu.max": "3200000 100000"}, 8),
        (V2, "/", "0::/a/b", {"a/cpu.max": "2000 1000", "a/b/cpu.max": "4000 1000"}, 2),
        (V2, "/", "0::/a/b:c", {"a/cpu.max": "max 1000", "a/b:c/cpu.max": "4000 1000"}, 4),
        (V2, "/", "0::/a", {"neighbour/cpu.max": "1000 1000"}, 8),
        (V2, "/", "0::/../outside", {"cpu.max": "1000 1000"}, 8),
        (V1, "/docker/1f", "4:cpu,cpuacct:/docker/1f", v1_files(".", 300_000), 3),
        (V1, "/docker/1f", "4:cpu,cpuacct:/elsewhere", v1_files(".", 300_000), 8),
        (V1, "/", "4:cpu:/a/b\n3:cpuset:/\n0::/", v1_files("a", 200_000) | v1_files("a/b", -1), 2),
        (V1, "/", "4:cpu:/", v1_files(".", -1), 8),
    ],
)
def test_the_tightest_limit_decides(process, mount, shown, group, files, workers):
    top = process / "control groups"
    for name, content in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(f"{content}\n")
    mounted = mount.format(shown=shown, top=str(top).replace(" ", r"\040"))
    (process / "mountinfo").write_text(f"{OTHERS}\n{mounted}\n")
    (process / "cgroup").write_text(f"{group}\n")
    assert auto_workers() == workers


@pytest.mark.parametrize(("cores", "workers"), [(6, 6), (None, 1), (200, 64)])
def test_without_cgroups_or_affinity_every_core_counts(process, monkeypatch, cores, workers):
    monkeypatch.delattr(os, "sched_getaffinity")
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    assert auto_workers() == workers


def test_this_machines_own_files_are_understood():
    assert 1 <= auto_workers() <= os.cpu_count()

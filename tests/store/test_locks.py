import errno
import fcntl
import os

import pytest

from app.store.errors import NotSaved


def test_a_lock_file_is_open_for_writing_as_nfs_demands(house, monkeypatch):
    modes = []
    monkeypatch.setattr(
        "fcntl.flock", lambda file, _: modes.append(fcntl.fcntl(file, fcntl.F_GETFL) & os.O_ACCMODE)
    )
    for _ in ("new", "existing"):
        with house.folder.lock("count"):
            pass
    assert modes == [os.O_RDWR] * 2


def test_a_lock_file_that_can_only_be_read_still_locks(house, monkeypatch):
    def read_only(path, flags, real_open=os.open):  # permissions would not stop root
        if flags & os.O_ACCMODE != os.O_RDONLY:
            raise OSError(errno.EACCES, "Permission denied")
        return real_open(path, flags)

    (house.folder.path / "locks/count.lock").touch()
    monkeypatch.setattr("os.open", read_only)
    second = house.folder.lock("count", wait=False)
    with house.folder.lock("count"), pytest.raises(NotSaved, match="locked"), second:
        pytest.fail("the lock let two in")

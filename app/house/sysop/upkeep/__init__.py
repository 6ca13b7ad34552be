"""Checking, backing up and restoring the data folder. `contents.py` says what it holds."""

from app.house.sysop.upkeep.backing_up import backup, make_backup
from app.house.sysop.upkeep.checking import check
from app.house.sysop.upkeep.contents import HOST_KEY_FILES, is_house
from app.house.sysop.upkeep.restoring import restore

__all__ = ["HOST_KEY_FILES", "backup", "check", "is_house", "make_backup", "restore"]

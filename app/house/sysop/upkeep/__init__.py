"""Checking, backing up and restoring the data folder. `contents.py` says what it holds."""

from app.house.sysop.upkeep.backing_up import backup, make_backup
from app.house.sysop.upkeep.contents import check
from app.house.sysop.upkeep.copies import Mended
from app.house.sysop.upkeep.restoring import restore

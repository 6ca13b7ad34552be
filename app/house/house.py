"""What every caller in one process shares."""

import getpass
import logging
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from app.errors import Refusal
from app.game.cards import Shuffle, fair_shuffle
from app.game.tables import Table
from app.game.winners import Entry
from app.house.keys.allowlist import ALLOWLIST_FILE, Allowlist, parse_allowlist
from app.house.settings.config import Config, config_from
from app.house.throttle import Throttle, address_group
from app.store.errors import Damaged
from app.store.folder import Folder
from app.store.house_file import HOUSE_FILE, HouseFile
from app.store.records import AuditEntry
from app.text import plain

if TYPE_CHECKING:
    from app.house.accounts.visit import Visit

LOGGED_REFUSALS_A_MINUTE = 60
AT_CONSOLE = " (console)"
"""Ends the name on an audit entry that was not made over SSH."""

log = logging.getLogger("blackjack")
log.addHandler(logging.NullHandler())


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is on the line, as far as the way in proves it."""

    address: str
    username: str = ""
    identity: str | None = None
    """The fingerprint of a key that was signed for, or "local:<uid>"."""
    key_label: str = ""
    console: bool = False
    """A command run by someone who can write the data folder anyway."""


@dataclass(frozen=True, slots=True)
class Board:
    """The house file at one moment."""

    config: Config
    winners: Mapping[Table, tuple[Entry, ...]]
    audit: tuple[AuditEntry, ...]


def local_caller(*, console: bool = False) -> Caller:
    """The user who runs this process. No remote caller can have this identity."""
    try:
        username = getpass.getuser()
    except (KeyError, OSError):
        username = f"user{os.getuid()}"
    identity = None if console else f"local:{os.getuid()}"
    return Caller("local", plain(username), identity, "local user", console)


def config_in(file: HouseFile) -> Config:
    try:
        return config_from(file.settings())
    except Damaged:
        raise
    except Refusal as refusal:
        raise Damaged(HOUSE_FILE, f"is damaged ({refusal})") from None


def board_in(content: bytes | None, **overrides: Any) -> Board:
    file = HouseFile(HOUSE_FILE, content)
    config = replace(config_in(file), **overrides)
    winners = {table: file.winners(table)[: config.winners_size] for table in Table}
    return Board(config, winners, file.audit())


class House:
    def __init__(
        self,
        folder: Folder,
        *,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        shuffle: Shuffle = fair_shuffle,
        overrides: Mapping[str, Any] | None = None,
    ) -> None:
        """`overrides` are settings given on the command line, for this process only."""
        self.folder = folder
        self.clock = clock
        self.shuffle = shuffle
        self.overrides = overrides or {}
        self.visits: dict[int, Visit] = {}
        self.closings_pending = False
        self.failed_logins = Throttle(seconds=600)
        self.sign_ups = Throttle(seconds=3600)
        self.hashes = Throttle(seconds=60)
        self._logged_refusals = Throttle(seconds=60)
        # The files are read at every use, so that a change holds at once, but parsed only once.
        self._board_from = lru_cache(maxsize=1)(partial(board_in, **self.overrides))
        self._allowlist_from = lru_cache(maxsize=1)(self._parse_allowlist)

    def board(self) -> Board:
        return self._board_from(self.folder.read(HOUSE_FILE))

    def allowlist(self) -> Allowlist:
        try:
            return self._allowlist_from(self.folder.read(ALLOWLIST_FILE) or b"")
        except Damaged as unreadable:
            return Allowlist((), (str(unreadable),))

    def is_sysop(self, caller: Caller) -> bool:
        return caller.console or self.allowlist().admits(caller.identity, caller.address)

    def log_refusal(self, who: str, address: str, reason: str) -> None:
        """Only so many from one address, or it could push everything else out of the log."""
        group, now = address_group(address), self.clock().timestamp()
        if self._logged_refusals.take(group, LOGGED_REFUSALS_A_MINUTE, now):
            log.info("refusal: %s from %s: %s", who, address, reason)
        elif self._logged_refusals.take(f"{group} muted", 1, now):
            log.info("refusal: too many from %s to log them all this minute", address)

    @staticmethod
    def _parse_allowlist(content: bytes) -> Allowlist:
        allowlist = parse_allowlist(content)
        for problem in allowlist.problems:
            log.warning("%s", problem)
        return allowlist

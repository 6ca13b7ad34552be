"""What every caller in one process shares: the data folder, the clock and the shuffle.

A `House` needs no event loop, and its methods may block on the disk. `RunningHouse` wraps a house
for a process that takes calls.
"""

import random
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any

from app.errors import Refusal, log
from app.game.cards import Shuffle, fair_shuffle
from app.game.winners import Entry, ranked
from app.house.identity.allowlist import ALLOWLIST_FILE, Allowlist, parse_allowlist
from app.house.identity.caller import Caller
from app.house.kinds import KINDS
from app.house.runtime.bus import Topic
from app.house.runtime.feed import Feed
from app.house.settings.config import Config, config_from, unknown_keys
from app.store.attempts import SharedThrottle
from app.store.errors import Damaged
from app.store.folder import Folder
from app.store.house_file import HOUSE_FILE, HouseFile, Season, best_of
from app.store.ladder_file import Ladder, LadderReader
from app.store.records import AuditEntry
from app.throttle import Throttle, address_group

LOGGED_REFUSALS_A_MINUTE = 60
AT_CONSOLE = " (console)"
"""The ending of the sysop's name on an audit entry that was not made over SSH."""


@dataclass(frozen=True, slots=True)
class HouseSnapshot:
    """The house file at one moment."""

    config: Config
    winners: Mapping[str, tuple[Entry, ...]]
    seasons: Mapping[str, Season]
    blocked_handles: frozenset[str]
    audit: tuple[AuditEntry, ...]

    def record(self, table: str) -> Entry | None:
        """Returns the running season's best score, even if that score has left the list."""
        return best_of(self.seasons[table].displaced, *self.winners[table])


def config_in(file: HouseFile) -> Config:
    """Returns the settings in a house file. A setting with a bad value counts as damage."""
    try:
        return config_from(file.settings())
    except Damaged:
        raise
    except Refusal as refusal:
        raise Damaged(HOUSE_FILE, f"is damaged ({refusal})") from None


def snapshot_in(content: bytes | None, **overrides: Any) -> HouseSnapshot:
    """Parses the bytes of a house file. `overrides` take the place of the file's settings."""
    file = HouseFile(HOUSE_FILE, content)
    config = replace(config_in(file), **overrides)
    winners = {name: ranked(file.winners(name)[: config.winners_size]) for name in KINDS}
    seasons = {name: file.season(name) for name in KINDS}
    return HouseSnapshot(config, winners, seasons, frozenset(file.blocked_handles()), file.audit())


class House:
    """One data folder as a process uses it, with the clock, shuffle, feed and limits."""

    def __init__(
        self,
        folder: Folder,
        *,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        clock_offset: Callable[[], float] = lambda: time.time() - time.monotonic(),
        shuffle: Shuffle = fair_shuffle,
        overrides: Mapping[str, Any] | None = None,
        sysop_keys: bool = True,
    ) -> None:
        """Sets the house up, without reading any file.

        `overrides` are settings given on the command line, for this process only.

        `clock_offset` is the seconds from the machine's steady clock to its wall clock. The offset
        changes only when the wall clock is set, or the machine has slept.

        A process that no SSH key can reach starts sooner without `sysop_keys`.
        """
        self.folder = folder
        self.clock = clock
        self.clock_offset = clock_offset
        self.clock_checked_at: datetime | None = None
        """When this process last looked for proof that the wall clock had been wrong."""
        self.shuffle = shuffle
        self.dice: random.Random = random.SystemRandom()
        """What chooses the questions of drills and puzzles. Tests put seeded dice here."""
        self.overrides = overrides or {}
        self._sysop_keys = sysop_keys
        self.feed = Feed(folder)
        self.failed_logins = SharedThrottle(folder, "guesses", seconds=600)
        self.slow_logins = SharedThrottle(folder, "slow-guesses", seconds=60)
        """The limit on the few guesses that are let through once `failed_logins` is full."""
        self.sign_ups = SharedThrottle(folder, "sign-ups", seconds=3600)
        self.hashes = Throttle(seconds=60)
        """The limit on hashing passwords, which is costly. Each process keeps its own count."""
        self._logged_refusals = Throttle(seconds=60)
        self._warned_of: set[str] = set()
        # The files are read at every use, so that a change holds at once, but parsed only once.
        self._snapshot_from = lru_cache(maxsize=1)(self._parse_house)
        self._allowlist_from = lru_cache(maxsize=1)(self._parse_allowlist)
        self._ladder_reader = LadderReader(folder)

    def ladder(self) -> Ladder:
        return self._ladder_reader.read()

    def snapshot(self) -> HouseSnapshot:
        """Reads the house file as it is now."""
        return self._snapshot_from(self.folder.read(HOUSE_FILE))

    @contextmanager
    def edit(self) -> Iterator[HouseFile]:
        """Opens a transaction on the house file. Lock a player before the house, never after."""
        with HouseFile.transaction(self.folder, HOUSE_FILE, "_house") as file:
            yield file
        self.feed.publish(Topic.HOUSE)

    def today(self, config: Config) -> date:
        return config.day_of(self.clock())

    def steady_seconds(self) -> float:
        """Returns seconds for timing things by, which do not jump when the wall clock is set."""
        return self.clock().timestamp() - self.clock_offset()

    def allowlist(self) -> Allowlist:
        """Reads the sysops' keys. A file that cannot be read gives no keys, and one problem."""
        if not self._sysop_keys:
            return Allowlist((), ())
        try:
            return self._allowlist_from(self.folder.read(ALLOWLIST_FILE) or b"")
        except Damaged as unreadable:
            return Allowlist((), (str(unreadable),))

    def is_sysop(self, caller: Caller) -> bool:
        return caller.is_sysop_by(self.allowlist())

    def log_refusal(self, who: str, address: str, reason: str) -> None:
        """Logs a refusal, up to a limit for each address, so that no caller can flood the log."""
        group = address_group(address)
        now = self.clock().timestamp()
        if self._logged_refusals.take(group, LOGGED_REFUSALS_A_MINUTE, now):
            log.info("refusal: %s from %s: %s", who, address, reason)
        elif self._logged_refusals.take(f"{group} muted", 1, now):
            log.info("refusal: too many from %s to log them all this minute", address)

    def _parse_house(self, content: bytes | None) -> HouseSnapshot:
        snapshot = snapshot_in(content, **self.overrides)
        settings = HouseFile(HOUSE_FILE, content).settings()
        for mistyped in set(unknown_keys(settings)) - self._warned_of:
            self._warned_of.add(mistyped)
            log.warning("%s: %s", HOUSE_FILE, mistyped)
        return snapshot

    @staticmethod
    def _parse_allowlist(content: bytes) -> Allowlist:
        allowlist = parse_allowlist(content)
        for problem in allowlist.problems:
            log.warning("%s", problem)
        return allowlist

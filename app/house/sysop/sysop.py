"""Everything a sysop can do, in parts that all stand behind one gate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from app.errors import Refusal
from app.game.winners import Entry
from app.house.accounts.visit import Visit
from app.house.house import config_in
from app.house.identity.allowlist import add_to_allowlist, remove_from_allowlist
from app.house.identity.key_line import PublicKey, full_fingerprint
from app.house.lists.seasons import SeasonView, end_season, restart_calendar
from app.house.runtime.bus import Topic, hang_up_topic
from app.house.runtime.presence import Presence, everyone_on
from app.house.settings.config import changes_for, config_from
from app.house.settings.values import line
from app.house.sysop.gate import Gated
from app.house.sysop.handles import Handles
from app.house.sysop.health import HouseStatus, status_of
from app.house.sysop.players import Players
from app.house.sysop.reach import Reach, reach_of

LONGEST_ANNOUNCEMENT = 70
"""An announcement takes the place of the footer, and must fit there."""


@dataclass(frozen=True, slots=True)
class AuditView:
    """One thing that a sysop did, as the audit log shows it. `audit --json` prints these fields."""

    at: datetime
    who: str
    what: str


class Sysop(Gated):
    """The house as its sysop works it. `warn` is told of a change that missed the audit log."""

    def __init__(self, visit: Visit, warn: Callable[[str], None] = lambda _warning: None) -> None:
        super().__init__(visit, warn)
        self.players = Players(visit, warn)
        self.handles = Handles(visit, warn)
        self.keys = Keys(visit, warn)
        self.lists = WinnersLists(visit, warn)
        self.callers = Callers(visit, warn)

    def enter(self) -> None:
        """Passes the gate and does nothing else, for a screen that shows the sysop's things."""

    def configure(self, key: str, text: str) -> None:
        """Changes one setting to the value that the sysop typed."""
        with self._edit_house() as (file, audit):
            # Bad values are skipped, or a house that has one could never be mended.
            config = config_from(file.settings(), skip_bad=True)
            changes = changes_for(config, key, text)
            for changed, value in changes.items():
                file.put_setting(changed, value)
            old_value = config.values()[key]
            if key in ("seasons", "timezone") and changes[key] != old_value:
                changed_config = config_from(file.settings(), skip_bad=True)
                restart_calendar(self.house, file, config, changed_config)
            audit(f"set {key} to {changes[key]!r} (was {old_value!r})")

    def audit_log(self) -> tuple[AuditView, ...]:
        """Returns the latest actions of sysops, oldest first."""
        entries = self.house.snapshot().audit
        return tuple(AuditView(entry.at, entry.who, entry.what) for entry in entries)

    def status(self, earlier: HouseStatus | None = None) -> HouseStatus:
        """Checks the hosts and the disk. An `earlier` status spares asking the hosts again."""
        return status_of(self.house, earlier)

    def reach(self) -> Reach:
        """Finds out how friends can reach the house, for an invitation."""
        return reach_of(self.folder, status_of(self.house, None))


class Keys(Gated):
    """Actions on the allowlist of sysop keys."""

    def allow(self, keys: Sequence[PublicKey]) -> list[PublicKey]:
        """Adds the keys, and returns each key that was not already listed with its options."""
        changed = add_to_allowlist(self.folder, keys)
        for key in changed:
            self._audit(f"allowed the sysop key {key.fingerprint} {key.options}".strip())
        return changed

    def revoke(self, fingerprint: str) -> None:
        fingerprint = full_fingerprint(fingerprint)
        remove_from_allowlist(self.folder, fingerprint)
        self._audit(f"removed the sysop key {fingerprint}")


class WinnersLists(Gated):
    """Actions on the winners lists."""

    def end_season(self, table: str) -> SeasonView | None:
        """Clears the list, and keeps it for viewing. An empty season goes on, and gives None."""
        with self._edit_house() as (file, audit):
            if not (file.winners(table) or file.season(table).displaced):
                return None
            ended = end_season(self.house, file, table, config_in(file))
            audit(f"ended season {ended.number} of the {table} winners list")
        return SeasonView.of(ended)

    def remove_winner(self, table: str, handle: str) -> None:
        def strike(entry: Entry) -> Entry | None:
            return None if entry.handle.lower() == handle.lower() else entry

        with self._edit_house() as (file, audit):
            if not file.rewrite_entries(table, strike):
                raise Refusal(f"{handle} is not on that list.")
            audit(f"removed {handle} from the {table} winners list")


class Callers(Gated):
    """Actions on whoever is on now, in any process."""

    def online(self) -> tuple[Presence, ...]:
        return tuple(everyone_on(self.house.feed))

    def kick(self, caller: Presence) -> None:
        if all(other.id != caller.id for other in self.online()):
            raise Refusal("That caller has already left.")
        self.house.feed.publish(hang_up_topic(caller.id), "The sysop has ended your call.")
        self._audit(f"kicked {caller.handle or 'a caller'} from {caller.address}")

    def announce(self, text: str) -> int:
        """Shows a line to everyone who is on, and returns how many callers that is."""
        words = line(1, LONGEST_ANNOUNCEMENT)(text)
        self.house.feed.publish(Topic.ANNOUNCEMENT, words)
        self._audit(f"announced {words!r}")
        return len(self.online())

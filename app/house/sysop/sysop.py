"""Everything a sysop can do."""

from collections.abc import Sequence

from app.errors import Refusal
from app.house.identity.allowlist import add_to_allowlist, remove_from_allowlist
from app.house.identity.key_line import PublicKey, full_fingerprint
from app.house.lists.seasons import end_season, restart_calendar
from app.house.runtime.presence import Presence, everyone_on
from app.house.runtime.topics import Topic, hang_up_topic
from app.house.settings.config import changes_for, config_from
from app.house.settings.values import line
from app.house.sysop.gate import gated
from app.house.sysop.handles import HandleActions
from app.store.records import AuditEntry
from app.store.season_file import PastSeason

LONGEST_ANNOUNCEMENT = 70
"""It takes the place of the footer."""


class Sysop(HandleActions):
    @gated
    def enter(self) -> None:
        """Only the check, for a screen that shows the sysop's things."""

    @gated
    def configure(self, key: str, text: str) -> None:
        with self._house() as (file, audit):
            config = config_from(file.settings(), skip_bad=True)  # so that a bad one can be mended
            changes = changes_for(config, key, text)
            for changed, value in changes.items():
                file.put_setting(changed, value)
            if key == "seasons" and changes[key] != config.seasons:
                restart_calendar(self.house, file)
            audit(f"set {key} to {changes[key]!r} (was {config.values()[key]!r})")

    @gated
    def end_season(self, table: str) -> PastSeason:
        """Clears the list, and keeps it for viewing."""
        with self._house() as (file, audit):
            ended = end_season(self.house, file, table)
            audit(f"ended season {ended.number} of the {table} winners list")
        return ended

    @gated
    def remove_winner(self, table: str, handle: str) -> None:
        with self._house() as (file, audit):
            if not file.strike(table, handle):
                raise Refusal(f"{handle} is not on that list.")
            audit(f"removed {handle} from the {table} winners list")

    @gated
    def audit_log(self) -> tuple[AuditEntry, ...]:
        return self.house.snapshot().audit

    @gated
    def who_is_on(self) -> list[Presence]:
        return everyone_on(self.house.feed)

    @gated
    def kick(self, caller: Presence) -> None:
        if all(other.id != caller.id for other in self.who_is_on()):
            raise Refusal("That caller has already left.")
        self.house.feed.publish(hang_up_topic(caller.id), "The sysop has ended your call.")
        self._audit(f"kicked {caller.handle or 'a caller'} from {caller.address}")

    @gated
    def announce(self, text: str) -> int:
        """Returns how many are on to see it."""
        words = line(1, LONGEST_ANNOUNCEMENT)(text)
        self.house.feed.publish(Topic.ANNOUNCEMENT, words)
        self._audit(f"announced {words!r}")
        return len(self.who_is_on())

    @gated
    def allow_keys(self, keys: Sequence[PublicKey]) -> list[PublicKey]:
        """Returns the keys that were not there already, or not with those options."""
        changed = add_to_allowlist(self.folder, keys)
        for key in changed:
            self._audit(f"allowed the sysop key {key.fingerprint} {key.options}".strip())
        return changed

    @gated
    def revoke_key(self, fingerprint: str) -> None:
        fingerprint = full_fingerprint(fingerprint)
        remove_from_allowlist(self.folder, fingerprint)
        self._audit(f"removed the sysop key {fingerprint}")

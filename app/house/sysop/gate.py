"""The one gate on a sysop's actions, and the audit log behind it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from app.errors import Refusal, log
from app.house.accounts.visit import Visit
from app.house.house import AT_CONSOLE
from app.house.runtime.bus import Topic
from app.store.house_file import HouseFile
from app.store.records import AuditEntry


class NotSysop(Refusal):
    """The refusal of a sysop's action to a caller whose key is not on the allowlist."""

    def __init__(self) -> None:
        super().__init__("That takes a key on the sysop's allowlist.")


class Gated:
    """A group of sysop actions. Every public method of a subclass first reads the allowlist anew.

    The methods are wrapped when the subclass is defined, so a new action cannot miss the gate.
    """

    def __init_subclass__(cls) -> None:
        for name, member in list(vars(cls).items()):
            if not name.startswith("_"):
                setattr(cls, name, _gated(member))

    def __init__(self, visit: Visit, warn: Callable[[str], None]) -> None:
        self.visit = visit
        self.house = visit.house
        self.folder = visit.house.folder
        self._warn = warn

    @contextmanager
    def _edit_house(self) -> Iterator[tuple[HouseFile, Callable[[str], None]]]:
        """Yields the house file, and a way to add audit entries to the same write."""
        caller = self.visit.caller
        who = self._name_for_the_log()
        done: list[str] = []
        with self.house.edit() as file:
            yield file, done.append
            for what in done:
                file.add_audit(AuditEntry(self.house.clock(), who, what))
        for what in done:
            log.info("sysop: %s %s, from %s with %s", who, what, caller.address, caller.identity)

    def _name_for_the_log(self) -> str:
        caller = self.visit.caller
        if caller.way_in.can_play:
            return self.visit.handle or "sysop"
        return caller.username + AT_CONSOLE

    def _audit(self, what: str) -> None:
        """Logs a change that is already made, so a failure to log it is only a warning."""
        try:
            with self._edit_house() as (_, audit):
                audit(what)
        except Refusal as refusal:
            self.house.feed.publish(Topic.HOUSE)
            log.error("sysop: %s, but the audit log was not saved", what)
            self._warn(f"That was done, but is missing from the audit log. {refusal}")


def _gated(action: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps an action so that it refuses anyone but a sysop, and logs the attempt."""

    @wraps(action)
    def checked(group: Gated, /, *args: Any, **kwargs: Any) -> Any:
        if not group.visit.is_sysop():
            name = action.__qualname__
            group.visit.refuse(f"A sysop action ({name}) without an allowlisted key.")
            raise NotSysop
        return action(group, *args, **kwargs)

    return checked

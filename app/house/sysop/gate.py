"""The one gate on a sysop's actions, and the audit log behind it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from app.errors import Refusal, log
from app.house.accounts.visit import Visit
from app.house.house import AT_CONSOLE
from app.house.runtime.topics import Topic
from app.store.house_file import HouseFile
from app.store.records import AuditEntry

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Actor = TypeVar("Actor", bound="Actions")


class NotSysop(Refusal):
    def __init__(self) -> None:
        super().__init__("That takes a key on the sysop's allowlist.")


def gated(
    action: Callable[Concatenate[Actor, Arguments], Answer],
) -> Callable[Concatenate[Actor, Arguments], Answer]:
    """The allowlist is read anew before the action does anything."""

    @wraps(action)
    def checked(actor: Actor, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        if not actor.visit.is_sysop():
            actor.visit.refuse(f"A sysop action ({action.__name__}) without an allowlisted key.")
            raise NotSysop
        return action(actor, *args, **kwargs)

    return checked


class Actions:
    def __init__(self, visit: Visit, warn: Callable[[str], None] = lambda _warning: None) -> None:
        self.visit = visit
        self.house = visit.house
        self.folder = visit.house.folder
        self._warn = warn

    @contextmanager
    def _house(self) -> Iterator[tuple[HouseFile, Callable[[str], None]]]:
        """A change to the house file is saved in one write with its audit entry."""
        caller, done = self.visit.caller, list[str]()
        who = caller.username + AT_CONSOLE if caller.console else self.visit.handle or "sysop"
        with self.house.edit() as file:
            yield file, done.append
            for what in done:
                file.add_audit(AuditEntry(self.house.clock(), who, what))
        for what in done:
            log.info("sysop: %s %s, from %s with %s", who, what, caller.address, caller.identity)

    def _audit(self, what: str) -> None:
        """The change is already made, so a log that cannot be written must not hide it."""
        try:
            with self._house() as (_, audit):
                audit(what)
        except Refusal as refusal:
            self.house.feed.publish(Topic.HOUSE)
            log.error("sysop: %s, but the audit log was not saved", what)
            self._warn(f"That was done, but is missing from the audit log. {refusal}")

"""Signs that other people call, as players may see them: no address, and nobody who hides."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from app.house.runtime.presence import Presence

_MOST_NAMED = 8


def shown(roster: Iterable[Presence]) -> list[Presence]:
    """Returns the callers whom players may see: those who have signed in and do not hide."""
    return [caller for caller in roster if caller.handle and not caller.hidden]


class NamedCaller(NamedTuple):
    """A caller as the list of who is on shows them."""

    call: str
    """The id of the call."""
    handle: str
    where: str


class Invitation(NamedTuple):
    """A player who sits alone at a shared table, and whom others are invited to join."""

    call: str
    """The id of the call."""
    handle: str
    table: int


@dataclass(frozen=True, slots=True)
class Company:
    """A summary of who is on. It stays small however many call, so drawing it costs the same."""

    named: tuple[NamedCaller, ...] = ()
    """The first few callers who may be seen. Callers at shared tables come first."""
    more: int = 0
    """How many callers may be seen besides those in `named`."""
    last_callers: tuple[str, ...] = ()
    """The handles of recent callers who have left."""
    at_shared_tables: int = 0
    """How many callers are at shared tables, counting those who hide."""
    alone: tuple[Invitation, ...] = ()

    @classmethod
    def of(cls, roster: Sequence[Presence], last_callers: Sequence[str]) -> Self:
        visible = sorted(shown(roster), key=lambda caller: not _is_at_shared_table(caller))
        heads_by_table = Counter(caller.where for caller in roster if _is_at_shared_table(caller))
        alone = [caller for caller in visible if heads_by_table[caller.where] == 1]
        handles_on = {caller.handle for caller in roster}
        return cls(
            named=tuple(map(_named, visible[:_MOST_NAMED])),
            more=len(visible[_MOST_NAMED:]),
            last_callers=tuple(handle for handle in last_callers if handle not in handles_on),
            at_shared_tables=heads_by_table.total(),
            alone=tuple(map(_invitation_from, alone[:_MOST_NAMED])),
        )

    def without(self, own_id: str, *, hidden: bool) -> Self:
        """Returns the summary for one caller to see, who is neither named nor counted in `more`."""
        named = tuple(caller for caller in self.named if caller.call != own_id)
        is_among_more = not hidden and named == self.named
        more = max(0, self.more - 1) if is_among_more else self.more
        return replace(self, named=named, more=more)


def _is_at_shared_table(caller: Presence) -> bool:
    return caller.where.startswith("table")


def _named(caller: Presence) -> NamedCaller:
    return NamedCaller(caller.id, caller.handle or "", caller.where)


def _invitation_from(caller: Presence) -> Invitation:
    table_number = int(caller.where.split()[1])  # `where` reads like "table 3".
    return Invitation(caller.id, caller.handle or "", table_number)

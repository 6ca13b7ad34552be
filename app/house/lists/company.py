"""Signs that other people call, as players may see them: no address, and nobody who hides."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from app.house.runtime.presence import Presence

_NAMED = 8


def shown(roster: Iterable[Presence]) -> list[Presence]:
    return [caller for caller in roster if caller.handle and not caller.hidden]


class Invitation(NamedTuple):
    """Someone sits alone at a shared table."""

    call: str
    handle: str
    table: int


@dataclass(frozen=True, slots=True)
class Company:
    """Small however many are on, so that it costs each caller the same to draw."""

    named: tuple[tuple[str, str, str], ...] = ()
    """The call's id, the handle and where they are. Those at shared tables come first."""
    more: int = 0
    last_callers: tuple[str, ...] = ()
    at_shared_tables: int = 0
    alone: tuple[Invitation, ...] = ()

    @classmethod
    def of(cls, roster: Sequence[Presence], last_callers: Sequence[str]) -> Self:
        on = sorted(shown(roster), key=lambda caller: not caller.where.startswith("table"))
        sitting = Counter(caller.where for caller in roster if caller.where.startswith("table"))
        alone = [each for each in on if sitting[each.where] == 1][:_NAMED]
        handles = {caller.handle for caller in roster}
        return cls(
            tuple((each.id, each.handle or "", each.where) for each in on[:_NAMED]),
            len(on[_NAMED:]),
            tuple(handle for handle in last_callers if handle not in handles),
            sitting.total(),
            tuple(Invitation(e.id, e.handle or "", int(e.where.split()[1])) for e in alone),
        )

    def without(self, own_id: str, *, hidden: bool) -> Self:
        named = tuple(each for each in self.named if each[0] != own_id)
        is_among_more = not hidden and named == self.named
        return replace(self, named=named, more=max(0, self.more - is_among_more))

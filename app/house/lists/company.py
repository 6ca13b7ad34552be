"""Signs that other people call, as players may see them: no address, and nobody who hides."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.house.runtime.presence import Presence

_NAMED = 8
_PLACES = {
    "nashville": "at Nashville",
    "timex": "at Timex",
    "daily": "at the Daily Deal",
    "practice": "practising",
}


def shown(roster: Iterable[Presence]) -> list[Presence]:
    return [caller for caller in roster if caller.handle and not caller.hidden]


def place_in_words(where: str) -> str:
    return f"at {where}" if where.startswith("table") else _PLACES.get(where, "in the menus")


@dataclass(frozen=True, slots=True)
class Company:
    """Small however many are on, so that it costs each caller the same to draw."""

    count: int = 0
    named: tuple[tuple[str, str, str], ...] = ()
    """The caller's id, handle and place. Those at shared tables come first."""
    last_callers: tuple[str, ...] = ()
    at_shared_tables: int = 0

    @classmethod
    def of(cls, roster: Sequence[Presence], last_callers: Sequence[str]) -> "Company":
        on = sorted(shown(roster), key=lambda caller: not caller.where.startswith("table"))
        handles = {caller.handle for caller in roster}
        return cls(
            len(on),
            tuple((each.id, each.handle or "", place_in_words(each.where)) for each in on[:_NAMED]),
            tuple(handle for handle in last_callers if handle not in handles),
            sum(caller.where.startswith("table") for caller in roster),
        )

    def others(self, own_id: str, *, hidden: bool) -> tuple[dict[str, list[str]], int]:
        """The handles in each place, and how many more are on."""
        places = defaultdict(list)
        for caller_id, handle, place in self.named:
            if caller_id != own_id:
                places[place].append(handle)
        return places, max(0, self.count - (not hidden) - sum(map(len, places.values())))

    def in_brief(self, own_id: str, *, hidden: bool) -> str:
        places, more = self.others(own_id, hidden=hidden)
        handles = [handle for handles in places.values() for handle in handles]
        if more := more + len(handles[1:]):
            return f"{handles[0]} and {more:,} more are on"
        return f"{handles[0]} is on" if handles else ""

"""How many connections are let in, and from where."""

import time
from collections import Counter
from typing import TYPE_CHECKING

from app.house.settings.config import Config
from app.house.throttle import Throttle

if TYPE_CHECKING:
    from ssh_server.wire import Wire


class Gate:
    """A connection is pending until it asks for a game. Only then is it known to be a sysop's."""

    def __init__(self) -> None:
        self.pending: dict[Wire, None] = {}
        self.admitted: set[Wire] = set()
        self.being_refused = 0
        self._connects = Throttle(seconds=60)

    def arrive(self, wire: "Wire", config: Config) -> str | None:
        """Why the connection is refused, if it is."""
        if config.per_address and not self._connects.take(
            wire.group, config.connects_per_minute, time.monotonic()
        ):
            return "Too many calls from your address. Please wait a minute."
        self.pending[wire] = None
        crowd = Counter(other.group for other in self.pending)
        # Making room, instead of refusing newcomers, means that squatters cannot shut the door.
        if 0 < 2 * config.per_address < crowd[wire.group]:
            self._evict_oldest_of(wire.group)
        elif len(self.pending) > config.max_pending:
            self._evict_oldest_of(crowd.most_common(1)[0][0])
        return None

    def admit(self, wire: "Wire", config: Config, *, sysop: bool) -> str | None:
        if not sysop:
            if len(self.admitted) >= config.max_connections:
                return "Sorry, the house is full. Please call again in a little while."
            if 0 < config.per_address <= sum(other.group == wire.group for other in self.admitted):
                return "Sorry, there are too many connections from your address."
        self.pending.pop(wire, None)
        self.admitted.add(wire)
        return None

    def leave(self, wire: "Wire") -> None:
        self.pending.pop(wire, None)
        self.admitted.discard(wire)

    def _evict_oldest_of(self, group: str) -> None:
        oldest = next(wire for wire in self.pending if wire.group == group)
        oldest.drop("Too many connections are waiting to sign in. Please call again.")

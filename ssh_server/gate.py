"""How many connections are let in, and from where."""

import time
from collections import Counter
from typing import Protocol

from app.house.settings.config import Config
from app.house.throttle import Throttle


class Peer(Protocol):
    group: str

    def drop(self, reason: str | None = None) -> None: ...


class Gate:
    """A connection is pending until it asks for a game. Only then is it known to be a sysop's."""

    def __init__(self) -> None:
        self.pending: dict[Peer, None] = {}
        self.admitted: set[Peer] = set()
        self.being_refused = 0
        self._connects = Throttle(seconds=60)

    def arrive(self, peer: Peer, config: Config) -> str | None:
        """Why the connection is refused, if it is."""
        if config.per_address and not self._connects.take(
            peer.group, config.connects_per_minute, time.monotonic()
        ):
            return "Too many calls from your address. Please wait a minute."
        self.pending[peer] = None
        crowd = Counter(other.group for other in self.pending)
        # Making room, instead of refusing newcomers, means that squatters cannot shut the door.
        if 0 < 2 * config.per_address < crowd[peer.group]:
            self._evict_oldest_of(peer.group)
        elif len(self.pending) > config.max_pending:
            self._evict_oldest_of(crowd.most_common(1)[0][0])
        return None

    def admit(self, peer: Peer, config: Config, *, sysop: bool) -> str | None:
        if not sysop:
            if len(self.admitted) >= config.max_connections:
                return "Sorry, the house is full. Please call again in a little while."
            if 0 < config.per_address <= sum(other.group == peer.group for other in self.admitted):
                return "Sorry, there are too many connections from your address."
        self.pending.pop(peer, None)
        self.admitted.add(peer)
        return None

    def leave(self, peer: Peer) -> None:
        self.pending.pop(peer, None)
        self.admitted.discard(peer)

    def _evict_oldest_of(self, group: str) -> None:
        oldest = next(peer for peer in self.pending if peer.group == group)
        oldest.drop("Too many connections are waiting to sign in. Please call again.")

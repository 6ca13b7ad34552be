"""How often connections are let in, and how many may wait without a game.

A connection is pending while it has no game: before it has signed in, and between games if the
client keeps it open. When too many are pending, an old one is dropped to make room. Refusing the
newcomer instead would let a few idle connections keep everybody out.
"""

import math
from collections import Counter
from collections.abc import Callable
from typing import Protocol, TypeAlias

from app.house.settings.config import Config

_TOO_OFTEN = "Too many calls from your address. Please wait a minute."

_Crowd: TypeAlias = tuple[str, type]
"""The pending connections of one kind, from one group of addresses."""


class Peer(Protocol):
    """A connection, as far as the gate needs to know it."""

    group: str
    """The address that the limits count it under. All of an IPv6 /64 is one group.

    It is empty for a connection from a web proxy, until its request says whom it is for.
    """

    connections_a_caller: int
    """How many connections of this kind one caller opens at once."""

    def drop(self, reason: str | None = None) -> None: ...

    def close_if_unused(self) -> None: ...


class Gate:
    """One worker's count of its connections and their games. A connection may have several."""

    def __init__(self, count_call: Callable[[str, int], bool] = lambda _group, _most: True) -> None:
        """Takes `count_call`, which counts a group's call and says if that is within the limit."""
        self.workers = 1
        """The number of workers that share the setting `max_pending`."""
        self.pending: dict[Peer, None] = {}
        """The connections that have no game, oldest first."""
        self.games: dict[object, Peer] = {}
        """The connection that each game is played on."""
        self.being_refused = 0
        """The number of connections that have been turned away and have yet to close."""
        self.takes_further_calls = True
        """Whether a connection that has had a game may open another channel."""
        self._have_played: set[Peer] = set()
        self._count_call = count_call

    def arrive(self, peer: Peer, config: Config) -> None:
        """Lets a connection in as pending. It is not yet a call, as it may be a health check."""
        self._keep_waiting(peer, config)

    def begin_call(self, peer: Peer, config: Config) -> str | None:
        """Counts a connection that asks for a key exchange or a game, or returns why it may not."""
        if not self._may_call(peer, config):
            return _TOO_OFTEN
        return None

    def admit(self, game: object, peer: Peer, config: Config) -> str | None:
        """Lets a game in, or returns why not. A connection's further games count as new calls."""
        if peer in self._have_played and not self._may_call(peer, config):
            return _TOO_OFTEN
        self.pending.pop(peer, None)
        self._have_played.add(peer)
        self.games[game] = peer
        return None

    def end(self, game: object, config: Config) -> bool:
        """Ends a game, and returns whether that leaves its connection pending."""
        peer = self.games.pop(game, None)
        if peer is None or peer in self.games.values():
            return False
        self._keep_waiting(peer, config)
        return True

    def leave(self, peer: Peer) -> None:
        """Forgets a connection and all of its games."""
        self.pending.pop(peer, None)
        if peer in self._have_played:
            self._have_played.remove(peer)
            self.games = {game: other for game, other in self.games.items() if other is not peer}

    def must_dial_again(self, peer: Peer) -> bool:
        return peer in self._have_played and not self.takes_further_calls

    def close_kept_connections(self) -> None:
        """Closes the connections that clients keep after a game, so that they dial anew."""
        for peer in self._have_played & self.pending.keys():
            peer.close_if_unused()

    def _may_call(self, peer: Peer, config: Config) -> bool:
        return not config.per_address or self._count_call(peer.group, config.connects_per_minute)

    def _keep_waiting(self, peer: Peer, config: Config) -> None:
        """Makes a connection pending, and drops another if that makes too many."""
        self.pending[peer] = None
        sizes = Counter(map(_crowd_of, self.pending))
        most_in_its_crowd = 2 * config.per_address * peer.connections_a_caller  # 0 is no limit
        most_in_all = math.ceil(config.max_pending / self.workers)
        if peer.group and 0 < most_in_its_crowd < sizes[_crowd_of(peer)]:
            self._evict_oldest_of(_crowd_of(peer))
        elif len(self.pending) > most_in_all:
            largest_crowd, _size = sizes.most_common(1)[0]
            self._evict_oldest_of(largest_crowd)

    def _evict_oldest_of(self, crowd: _Crowd) -> None:
        oldest = next(peer for peer in self.pending if _crowd_of(peer) == crowd)
        oldest.drop("Too many connections are waiting to sign in. Please call again.")


def _crowd_of(peer: Peer) -> _Crowd:
    """Counts each kind of connection apart, so that a page's files never push out a handshake."""
    return peer.group, type(peer)

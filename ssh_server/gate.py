"""How often connections are let in, and how many may wait without a game."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Protocol

from app.house.settings.config import Config

_TOO_OFTEN = "Too many calls from your address. Please wait a minute."


class Peer(Protocol):
    group: str

    def drop(self, reason: str | None = None) -> None: ...

    def close_if_unused(self) -> None: ...


class Gate:
    """Counts connections and their games. One may have several, and is pending with none."""

    def __init__(self, count_call: Callable[[str, int], bool] = lambda _group, _most: True) -> None:
        self.workers = 1
        """How many share `max_pending`."""
        self.pending: dict[Peer, None] = {}
        self.games: dict[object, Peer] = {}
        self.being_refused = 0
        self.takes_further_calls = True
        """Whether a connection that has had a game may open another channel."""
        self._have_played: set[Peer] = set()
        self._count_call = count_call

    def arrive(self, peer: Peer, config: Config) -> None:
        """Lets a connection in as pending. It is not yet a call, as it may be a health check."""
        self._keep_waiting(peer, config)

    def begin_call(self, peer: Peer, config: Config) -> str | None:
        """Counts a connection that asks for a key exchange, or returns why it may not have one."""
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
        self.pending.pop(peer, None)
        if peer in self._have_played:
            self._have_played.remove(peer)
            self.games = {game: by for game, by in self.games.items() if by is not peer}

    def must_dial_again(self, peer: Peer) -> bool:
        return peer in self._have_played and not self.takes_further_calls

    def close_kept_connections(self) -> None:
        """Closes those that clients keep after their games, so that their next calls dial anew."""
        for peer in self._have_played & self.pending.keys():
            peer.close_if_unused()

    def _may_call(self, peer: Peer, config: Config) -> bool:
        return not config.per_address or self._count_call(peer.group, config.connects_per_minute)

    def _keep_waiting(self, peer: Peer, config: Config) -> None:
        self.pending[peer] = None
        crowd = Counter(other.group for other in self.pending)
        # Making room, instead of refusing newcomers, means that squatters cannot shut the door.
        if 0 < 2 * config.per_address < crowd[peer.group]:
            self._evict_oldest_of(peer.group)
        elif len(self.pending) > math.ceil(config.max_pending / self.workers):
            self._evict_oldest_of(crowd.most_common(1)[0][0])

    def _evict_oldest_of(self, group: str) -> None:
        oldest = next(peer for peer in self.pending if peer.group == group)
        oldest.drop("Too many connections are waiting to sign in. Please call again.")

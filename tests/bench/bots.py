"""Players for the benchmark. They keep no screen, so that the load generator stays light."""

import asyncio
import json
import random
import time
from functools import cache
from typing import NamedTuple

import asyncssh

from app.game.cards import total
from app.store.player_file import player_file_name
from app.toolkit.input_guard import REPEAT_SECONDS
from tests.caller import Client

ENTER, ESC = b"\r", b"\x1b"
ROUNDS_IN_A_DECK = 10
"""One player and the dealer use up a deck in about this many rounds."""
PACE = (1, 3)
"""The shortest and the longest pause between a player's moves, in seconds."""
_PAUSES_TO_FALL_OUT_OF_STEP = 20
_LONGEST_PAUSE_OF_AN_ANIMATION = 1.2


class Timing(NamedTuple):
    key: bytes
    ms: float
    """To the first frame after the move was saved."""


@cache
def key_of(number):
    return asyncssh.generate_private_key("ssh-ed25519")


def first_pause(chance, pause):
    """The seconds to the next move of a player who has long been playing at that pace.

    A crowd that all began to play now would move in waves, at up to 1.4 times its mean rate.
    """
    due = -_PAUSES_TO_FALL_OUT_OF_STEP * pause[1]
    while due < 0:
        due += chance.uniform(*pause)
    return due


class Bot(asyncssh.SSHClientSession):
    window = 2**21
    """How many bytes the host may send that the bot has not read."""

    def __init__(self, number, data, options):
        self.number, self.handle, self.options = number, f"bot{number}", options
        self.bytes_received = 0
        self._file = data / player_file_name(self.handle)
        self._random = random.Random(number)
        self._connection = self._game = self._last_key = None
        self._output, self._last_output = b"", 0.0
        self._arrived = asyncio.Event()

    @property
    def identity(self):
        return key_of(self.number).get_fingerprint()

    @property
    def is_animated(self):
        return self.options.get("animation") != "off"

    def port_on(self, host):
        return host.port

    def data_received(self, data, datatype):
        self._output, self._last_output = self._output + data, time.perf_counter()
        self.bytes_received += len(data)
        self._arrived.set()

    async def connect(self, port, first_screen=b"Main"):
        """Returns the ms from the start of the TCP connection to that screen."""
        options = asyncssh.SSHClientConnectionOptions(
            **dict.fromkeys(("config", "known_hosts", "agent_path")),
            username=self.handle,
            client_factory=Client,  # a stranger's key is let in after an empty question
            client_keys=[key_of(self.number)],
            client_version="OpenSSH",  # to be signed in as most callers are
        )
        self._output, start = b"", time.perf_counter()
        self._connection = await asyncssh.connect("127.0.0.1", port, options=options)
        self._channel, _ = await self._connection.create_session(
            lambda: self,
            term_type="xterm-direct",
            term_size=(80, 24),
            encoding=None,
            window=self.window,
        )
        return await self._until(lambda: first_screen in self._output, start)

    async def press(self, keys, expecting=ESC):
        """Returns the ms until that text has come."""
        return await self._until(lambda: expecting in self._output, self.send(keys))

    async def sit(self, keys=b"p"):
        await self.press(keys, b"unseen")
        self._game, self._last_key = self._saved_game(), keys[-1:]

    @property
    def in_round(self):
        return bool(self._game and self._game["round"])

    async def move(self):
        """Only a move that reaches the disk counts, so a key that is ignored is a time-out."""
        key, before = self._legal_key(), self._game
        if self.is_animated:
            await self.watch_to_the_end()  # or the key would only skip it
        elif key == self._last_key:
            await asyncio.sleep(self._last_output + REPEAT_SECONDS - time.perf_counter())
        self._last_key = key

        def is_made():
            self._game = self._saved_game()
            return self._game != before

        return Timing(key, await self._until(is_made, self.send(key)))

    async def play(self, seconds, pause=PACE):
        timings, end = [], time.perf_counter() + seconds
        due = time.perf_counter() + first_pause(self._random, pause)
        while max(due, time.perf_counter()) < end:
            await asyncio.sleep(due - time.perf_counter())
            due = time.perf_counter() + self._random.uniform(*pause)
            timings.append(await self.move())
        return timings

    async def play_round(self):
        await self.move()
        while self.in_round:
            await self.move()

    async def watch_to_the_end(self):
        while (
            wait := self._last_output + _LONGEST_PAUSE_OF_AN_ANIMATION - time.perf_counter()
        ) > 0:
            await asyncio.sleep(wait)

    async def flood(self, seconds):
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            if self._channel.get_write_buffer_size() < 2**16:
                self.send(b"\rhs?" * 1024)
            await asyncio.sleep(0.05)

    def hang_up(self):
        if self._connection:
            self._connection.abort()

    def send(self, keys):
        self._output, sent = b"", time.perf_counter()
        self._channel.write(keys)
        return sent

    async def _until(self, condition, start):
        async with asyncio.timeout(60):
            while not (self._output and condition()):
                self._arrived.clear()
                await self._arrived.wait()
        return (self._last_output - start) * 1000

    def _saved_game(self):
        tables = json.loads(self._file.read_bytes()).get("tables", {})
        return next((record["game"] for record in tables.values()), None)

    def _legal_key(self):
        if not self.in_round:
            return ENTER
        return b"h" if total(self._game["round"]["hands"][0]["cards"]).points < 17 else b"s"

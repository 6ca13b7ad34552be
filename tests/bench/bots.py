"""Players for the benchmark. They keep no screen, so that the load generator stays light."""

import asyncio
import json
import random
import time
from functools import cache

import asyncssh

from app.game.cards import total
from app.house.house import House
from app.store.folder import Folder
from app.store.player_file import KeyPointer, PlayerFile, player_file_name, pointer_name
from app.store.records import Account, AccountKey, Options

SETTLE_SECONDS = 0.3


@cache
def key_of(number):
    return asyncssh.generate_private_key("ssh-ed25519")


def make_accounts(data, numbers, options=lambda _number: Options(animation="off"), *, keyed=True):
    """Written without fsync, because 100,000 of them are wanted."""
    house = House(Folder(data))
    house.folder.prepare()
    for number in numbers:
        handle, now = f"bot{number}", house.clock()
        identity = key_of(number).get_fingerprint() if keyed else f"SHA256:{number}"
        keys = [AccountKey(identity, "bot", now)]
        name = player_file_name(handle)
        file = PlayerFile(name, None, (data / name).write_bytes)
        file.put_account(Account(handle, handle, 10, now, keys=keys, options=options(number)))
        file.commit()
        pointer = PlayerFile("", None, (data / pointer_name(identity)).write_bytes)
        pointer.put("key", KeyPointer(identity, handle), "identity")
        pointer.commit()


class Bot(asyncssh.SSHClientSession):
    def __init__(self, number, data):
        self.number = number
        self.file = data / player_file_name(f"bot{number}")
        self.random = random.Random(number)
        self.arrivals = []
        self.arrived = asyncio.Event()
        self.timings = []
        """For each key: its name, ms to the first frame, ms to the last, and bytes."""

    def data_received(self, data, datatype):
        self.arrivals.append((time.perf_counter(), data))
        self.arrived.set()

    async def connect(self, port, term="xterm-direct"):
        """Returns the ms from the start of the TCP connection to the menu."""
        options = asyncssh.SSHClientConnectionOptions(
            config=None, known_hosts=None, agent_path=None, client_keys=[key_of(self.number)]
        )
        start = time.perf_counter()
        self.connection = await asyncssh.connect("127.0.0.1", port, options=options)
        self.channel, _ = await self.connection.create_session(
            lambda: self, term_type=term, term_size=(80, 24), encoding=None
        )
        return await self.until(b"Main", start)

    async def until(self, text, start):
        async with asyncio.timeout(60):
            while text not in b"".join(data for _, data in self.arrivals):
                self.arrived.clear()
                await self.arrived.wait()
        return (self.arrivals[-1][0] - start) * 1000

    async def press(self, keys, expecting=b"\x1b"):
        self.arrivals = []
        start = time.perf_counter()
        self.channel.write(keys)
        return await self.until(expecting, start)

    def legal_key(self):
        """Read from the saved game, which also proves that it was saved."""
        tables = json.loads(self.file.read_bytes()).get("tables", {})
        game = next((record["game"] for record in tables.values()), None)
        if not game or not game["round"]:
            return b"\r"
        return b"h" if total(game["round"]["hands"][0]["cards"]).points < 17 else b"s"

    async def play(self, seconds, pause=(1, 3), *, must_save=False):
        self.timings = []
        end = time.perf_counter() + seconds
        await asyncio.sleep(self.random.uniform(0, pause[1]))
        while (start := time.perf_counter()) < end:
            key, before = self.legal_key(), self.file.read_bytes()
            sent = time.perf_counter()
            first = await self.press(key)
            assert not must_save or self.file.read_bytes() != before, "shown before it was saved"
            await asyncio.sleep(min(SETTLE_SECONDS, pause[0]))
            last = (self.arrivals[-1][0] - sent) * 1000
            self.timings.append((key, first, last, sum(len(data) for _, data in self.arrivals)))
            await asyncio.sleep(start + self.random.uniform(*pause) - time.perf_counter())

    async def flood(self, seconds):
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            if self.channel.get_write_buffer_size() < 2**16:
                self.channel.write(b"\rhs?" * 1024)
            self.arrivals = []
            await asyncio.sleep(0.05)

    def hang_up(self):
        self.connection.abort()

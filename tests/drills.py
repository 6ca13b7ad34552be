"""Two drills against a real host process. The tests run them briefly, and `make soak` at length."""

import asyncio
import copy
import random
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field

import asyncssh

from app.game.engine import play
from app.game.events import Shuffled
from app.game.money import dollars
from app.game.tables import Move, Table
from app.game.view import view_of
from app.house.accounts import profile
from app.house.house import House
from app.house.sysop import upkeep
from app.store.folder import Folder
from app.store.player_file import owner_of, read_player
from app.terminal.app import REPEAT_SECONDS
from tests.caller import ESC, Caller, connect
from tests.process import serving
from tests.support import console, eventually, listed, new_key, visit_of

KEYS = {Move.BET: "\r", Move.HIT: "h", Move.STAND: "s", Move.LEAVE: "\r"}


@dataclass
class Regular:
    """A player who remembers what the screen has shown."""

    house: House
    handle: str
    key: object = field(default_factory=new_key)
    seen: object = None
    """The saved record, as it was when the screen last agreed with it."""
    in_flight: Move | None = None
    last_move: Move | None = None
    moves_seen: int = 0

    def record(self):
        return read_player(self.house.folder, self.handle).at_table(Table.NASHVILLE)

    async def sit(self, port):
        profile.set_option(visit_of(self.house, self.handle, self.key), "animation", "off")
        self.caller = await Caller.on(await connect(port, self.key))
        await self.caller.press("p", "unseen")
        self.seen, self.in_flight = self.record(), None

    async def move(self, chance):
        """Returns the seconds from the key to its result on screen."""
        game = self.seen.game
        moves = [Move.HIT, Move.STAND] if game and game.round else [Move.BET]
        move = self.in_flight = chance.choice(moves * 3 + [Move.LEAVE] * bool(game))
        if move is self.last_move:
            await asyncio.sleep(REPEAT_SECONDS + 0.05)  # as a person would, or the key is ignored
        self.last_move = move
        if move is Move.LEAVE:
            self.caller.type(ESC)
            await self.caller.sees("Cash out with")
        before, start = self._figures(), time.perf_counter()
        self.caller.type(KEYS[move])
        if move is Move.LEAVE:
            await self.caller.sees("You cashed out")
        else:  # any output will not do, since others' scores are drawn here too
            await eventually(lambda: self._figures() != before, describe=lambda: self.caller.text)
        elapsed = time.perf_counter() - start
        assert self.record().game != game, "a move was shown before it was saved"
        self.seen, self.in_flight, self.moves_seen = self.record(), None, self.moves_seen + 1
        if move is Move.LEAVE:
            await self.caller.press("p", "52 unseen")
            self.last_move = None
        else:
            view = view_of(self.seen.game)
            await self.caller.sees(
                f"balance {dollars(view.balance)} ", f" {len(view.unseen)} unseen"
            )
        return elapsed

    def _figures(self):
        return re.findall(r"hand \d+|balance \S+|\d+ unseen", self.caller.text)

    def verify(self):
        now, then = self.record(), self.seen
        assert not now.unlisted
        assert dict(listed(self.house)).get(self.handle) == now.totals.best_cents, "a score is lost"
        if (now.game, now.totals.games) == (then.game, then.totals.games):
            return
        assert self.in_flight, "a move that was seen is gone"
        assert now.totals.games == then.totals.games + (self.in_flight is Move.LEAVE)
        if then.game and now.game:  # then it must be exactly one move on
            expected = copy.deepcopy(then.game)
            events = list(play(expected, self.in_flight, list.sort, 10_00))
            assert now.game == expected or any(isinstance(event, Shuffled) for event in events)


async def keep_playing(regular, chance):
    while True:
        await regular.move(chance)


async def keep_signing_up(port, welcomed):
    while True:
        key = new_key()
        async with await connect(port, key, f"n{random.getrandbits(48):x}") as line:
            await (await Caller.on(line)).press("\r", "Main menu")
            welcomed.append(key.get_fingerprint())


async def kill_drill(data, kills, seed=1):
    """Returns how many moves, cash-outs and sign-ups were seen and then found whole."""
    house, chance, welcomed = House(Folder(data)), random.Random(seed), []
    house.folder.prepare()
    console(house).configure("input_rate", "1000")
    regulars = [Regular(house, f"regular{number}") for number in range(4)]
    for life in range(kills + 1):
        with serving(data, "--per-address=0") as host:
            assert list(upkeep.check(house)) == []
            assert all(owner_of(house.folder, identity) for identity in welcomed)
            for regular in regulars:
                if life:
                    regular.verify()
                await regular.sit(host.port)
            if life == kills:
                break
            tasks = [asyncio.create_task(keep_playing(regular, chance)) for regular in regulars]
            tasks.append(asyncio.create_task(keep_signing_up(host.port, welcomed)))
            ended, _ = await asyncio.wait(
                tasks, timeout=chance.uniform(0.05, 0.8), return_when="FIRST_COMPLETED"
            )
            host.process.kill()
            for task in tasks:
                task.cancel()
            for task in ended:
                task.result()
            await asyncio.gather(*tasks, return_exceptions=True)
    games = sum(regular.record().totals.games for regular in regulars)
    return sum(regular.moves_seen for regular in regulars), games, len(welcomed)


class _Deaf(asyncssh.SSHClientSession):
    """Throws output away, so that the drill's own emulator is not what is measured."""


async def _misbehave(kind, port, chance):
    if kind == "squats":
        writers = []
        try:
            while True:
                writers.append((await asyncio.open_connection("127.0.0.1", port))[1])
                if len(writers) > 400:
                    writers.pop(0).close()
                await asyncio.sleep(0.002)
        finally:
            for writer in writers:
                writer.close()
    line = await connect(port)
    try:
        terminal = {"term_type": "xterm-direct", "term_size": (132, 44), "encoding": None}
        channel, _ = await line.create_session(_Deaf, window=2**30, **terminal)
        channel.write(b"gp")
        if kind == "never reads":
            line._transport.pause_reading()
        while True:
            if kind == "resizes wildly":
                for _ in range(20):
                    channel.change_terminal_size(chance.randrange(3000), chance.randrange(3000))
            elif channel.get_write_buffer_size() < 2**16:
                channel.write(_NUISANCES[kind](chance))
            await asyncio.sleep(
                0.05 if kind in ("never reads", "opens screens in a loop") else 0.01
            )
    finally:
        line.abort()


_NUISANCES = {
    "floods keys": lambda _: b"\rhs?" * 1000,
    "never reads": lambda _: b"\x0c",
    "opens screens in a loop": lambda _: b"?",
    "sends malformed escapes": lambda c: (
        b"\x1b[" + c.choice([b"9" * 900 + b"u", b"200~", b"48;9;9t", b"\0"])
    ),
    "sends invalid UTF-8": lambda c: re.sub(rb"[\x03\x1b]", b"\xff", c.randbytes(2000)),
}
MISBEHAVIOURS = [*_NUISANCES, "resizes wildly", "squats"]


async def nuisance_drill(host, regular, kind, seconds):
    """Returns the well-behaved player's move times while another client misbehaves."""
    chance, times = random.Random(1), []

    async def keep_misbehaving():
        while kind:
            with suppress(OSError, asyncssh.Error):
                await _misbehave(kind, host.port, chance)
            await asyncio.sleep(0.1)

    nuisance = asyncio.create_task(keep_misbehaving())
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        await asyncio.sleep(0.1)
        times.append(await regular.move(chance))
    nuisance.cancel()
    with suppress(asyncio.CancelledError):
        await nuisance
    return times

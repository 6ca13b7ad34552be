"""One client misbehaves while a regular plays."""

import asyncio
import random
import re
import time
from contextlib import suppress

import asyncssh

from tests.caller import connect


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

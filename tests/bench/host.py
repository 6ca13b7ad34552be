"""`make bench`: drives real hosts over loopback, and prints one table. Linux only.

A part takes the seconds to play for and yields rows. One in another file is added to PARTS.
"""

import argparse
import asyncio
import gc
import os
import resource
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from statistics import mean, median

from app.house.house import House
from app.store.folder import Folder
from tests.bench.bots import ENTER, ESC
from tests.bench.daily import daily
from tests.bench.door import door
from tests.bench.harness import (
    HEADING,
    Tally,
    house,
    limit,
    lone_median,
    note,
    ratio,
    seat,
    spread_through_the_deck,
)
from tests.bench.launch import lists, newcomers
from tests.bench.mixed import mixed
from tests.bench.release import defaults, release
from tests.bench.shared import bots, shared
from tests.bench.tabs import tabs
from tests.bench.workers import reloads, workers
from tests.support import console, eventually, win_and_cash_out

CROWD, IDLERS, LARGE_CROWD, VISITS, MANY_ACCOUNTS = 200, 300, 1000, 1000, 100_000


async def animation(seconds):
    async def watch_rounds(bot):
        sizes, clock = [], asyncio.get_running_loop().time
        end = clock() + seconds
        while clock() < end:
            before = bot.bytes_received
            await bot.play_round()
            await bot.watch_to_the_end()
            sizes.append((bot.bytes_received - before) / 1000)
        return sizes

    # So few that the host never leaves an animation out.
    async with house(9, lambda _number: {"animation": "normal"}) as host:
        await seat(host, host.bots)
        await spread_through_the_deck(host, host.bots)
        await asyncio.gather(*(bot.watch_to_the_end() for bot in host.bots))
        played = await asyncio.gather(*map(watch_rounds, host.bots))
        before = sum(bot.bytes_received for bot in host.bots)
        await asyncio.sleep(seconds / 2)
        idle_bytes = sum(bot.bytes_received for bot in host.bots) - before
    rounds = [size for sizes in played for size in sizes]
    yield note("KB an animated round: mean", mean(rounds))
    yield limit(f"KB an animated round: largest of {len(rounds)}", max(rounds), 20)
    yield limit("Bytes to idle tables", idle_bytes, 0)


@contextmanager
def every_core_busy():
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: sum(range(10**6))"
    with ExitStack() as stack:
        for _ in os.sched_getaffinity(0):
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", spin])).kill)
        yield


async def busy(seconds):
    async with house(CROWD) as host:
        await seat(host, host.bots)
        await spread_through_the_deck(host, host.bots)
        with every_core_busy():
            lone = await lone_median(host, seconds)
            crowd = await Tally().play(host, host.bots, seconds)
    yield ratio("200 players on busy cores: p50 ms, against one player", crowd.p50, lone, most=4)


async def visit(host, bot):
    """Returns the ms to sign in, to move and to cash out."""
    sign_in = await bot.connect(host.port)
    await bot.sit()
    move = await bot.move()
    await bot.press(ESC, b"Cash out with")
    cash_out = await bot.press(ENTER, b"cashed")
    bot.hang_up()
    return sign_in, move.ms, cash_out


async def idle(seconds):
    """The idle callers' cost is what the same visits cost more than in an empty house.

    The list is full, and these cash-outs leave it as it is. `lists` measures a change.
    """
    visitors, gap = max(2, round(seconds / 2)), 2
    async with house(visitors + 1 + IDLERS) as full, house(visitors + 1) as empty:
        idlers = full.bots[-IDLERS:]
        await seat(full, idlers[::2])
        for bot in idlers[1::2]:
            await bot.connect(full.port)
        for host in (full, empty):  # the first visit loads what the others use
            console(settled := House(Folder(host.data))).configure("winners_size", "1")
            win_and_cash_out(settled, "champion", 1000)
            await visit(host, host.bots[visitors])
        await asyncio.sleep(5)
        before = full.cpu_seconds() - empty.cpu_seconds()
        for number in range(visitors):
            calls = (visit(host, host.bots[number]) for host in (full, empty))
            await asyncio.gather(*calls, asyncio.sleep(gap))
        extra = full.cpu_seconds() - empty.cpu_seconds() - before
    share = 100 * extra / (visitors * gap)
    yield limit("300 idle callers, a cash-out every 2 s: % of a core", share, 2)


async def thousand(seconds):
    async with house(LARGE_CROWD) as host:
        await asyncio.gather(*(seat(host, host.bots[start::4]) for start in range(4)))
        await spread_through_the_deck(host, host.bots)
        crowd = await Tally().play(host, host.bots, seconds)
        yield note("1,000 players: p50 ms", crowd.p50)
        yield note("1,000 players: p99 ms", crowd.p99)
        yield note("1,000 players: moves a second, of 500 wanted", crowd.moves / crowd.seconds)
        yield note("1,000 players: % of a core", crowd.cpu_ms / crowd.seconds / 10)
        yield note("1,000 players: the solver's % of a core", crowd.solver_ms / crowd.seconds / 10)
        yield note("1,000 players: MB", host.megabytes())


async def visits(_seconds):
    async with house(20) as host:
        levels = []
        for _half in range(2):
            for _ in range(VISITS // 2 // len(host.bots)):
                await asyncio.gather(*(visit(host, bot) for bot in host.bots))
            await asyncio.sleep(7)  # for the host to go quiet and collect
            levels.append(host.megabytes())
        os.kill(*host.workers(), signal.SIGURG)
        counted = host.data.with_name("apps")
        apps = await eventually(lambda: counted.exists() and counted.read_text())
    yield limit("Apps retained after 1,000 visits", int(apps), 0)
    yield ratio("MB after 1,000 visits, against after 500", levels[1], levels[0], most=1.05)


async def accounts(_seconds):
    async with house(100, absent=MANY_ACCOUNTS - 100) as large, house(100) as small:
        samples = {large: [], small: []}
        for number in range(100):
            for host, times in samples.items():
                times.append(await visit(host, host.bots[number]))
    medians = (map(median, zip(*times, strict=True)) for times in samples.values())
    for name, many, few in zip(("Sign-in", "Move", "Cash-out"), *medians, strict=True):
        yield ratio(f"{name} ms, 100,000 accounts against 100", many, few, most=1.5)


PARTS = (
    newcomers,
    defaults,
    release,
    animation,
    mixed,
    busy,
    idle,
    lists,
    shared,
    bots,
    daily,
    door,
    tabs,
    thousand,
    workers,
    reloads,
    visits,
    accounts,
)


async def main():
    parts = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=16, help="of play in each measurement")
    parser.add_argument("--only", choices=parts, action="append")
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    gc.disable()  # the load generator's own pauses would be charged to the host
    print("A row that names no other comparison is against the release.\n", HEADING, sep="\n")
    for name in arguments.only or parts:
        async for row in parts[name](arguments.seconds):
            print(row, flush=True)


if __name__ == "__main__":
    asyncio.run(main())

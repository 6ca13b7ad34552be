"""`make bench`: drives real servers over loopback, and prints one table. Linux only."""

import argparse
import asyncio
import gc
import os
import resource
import signal
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import mean, median

from app.store.records import Options
from tests.bench.bots import Bot, make_accounts
from tests.process import host_process

CROWD, LARGE_CROWD, VISITS, MANY_ACCOUNTS = 200, 500, 1000, 100_000
FIRST, LAST, BYTES = 1, 2, 3


def p99(values):
    return sorted(values)[int(len(values) * 0.99)]


def column(bots, which, key=None):
    return [timing[which] for bot in bots for timing in bot.timings if key in (None, timing[0])]


@asynccontextmanager
async def house(kind, players, **account_options):
    print(f"measuring {kind} with {players} accounts", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        make_accounts(data, range(players), **account_options)
        os.sync()
        with host_process([sys.executable, "-m", "tests.bench.servers", kind, folder]) as host:
            host.bots = [Bot(number, data) for number in range(players)]
            host.data = data
            try:
                yield host
            finally:
                for bot in host.bots:
                    if hasattr(bot, "connection"):
                        bot.hang_up()
                await asyncio.sleep(0.5)


async def seat(host, bots):
    """Returns each one's ms to the first frame."""
    times = []
    for bot in bots:
        times.append(await bot.connect(host.port))
        await bot.press(b"p")
    return times


async def play(host, bots, seconds, **options):
    """Returns the server's CPU ms a move."""
    gc.collect()
    cpu = host.cpu_seconds()
    await asyncio.gather(*(bot.play(seconds, **options) for bot in bots))
    return (host.cpu_seconds() - cpu) * 1000 / len(column(bots, FIRST))


async def idle_percent(host, seconds):
    await asyncio.sleep(3)
    cpu = host.cpu_seconds()
    await asyncio.sleep(seconds)
    return (host.cpu_seconds() - cpu) / seconds * 100


async def crowd(seconds):
    async with house("floor", CROWD) as host:
        await seat(host, host.bots)
        floor_cpu = await play(host, host.bots, seconds)
        floor_p50, floor_p99 = (f(column(host.bots, LAST)) for f in (median, p99))
    async with house("baseline", 10) as host:
        empty = host.megabytes()
        base_connect = median(await seat(host, host.bots))
        await play(host, host.bots, 10)
        base_memory = (host.megabytes() - empty) / 10
    async with house("game", CROWD) as host:
        lone, bots = host.bots[:1], host.bots
        await seat(host, lone)
        await play(host, lone, seconds, must_save=True)
        lone_p50, empty = median(column(lone, LAST)), host.megabytes()
        connect = median(await seat(host, bots[1:]))
        cpu = await play(host, bots, seconds, must_save=True)
        memory = (host.megabytes() - empty) / (CROWD - 1)
        times, hit = column(bots, LAST), mean(column(bots, BYTES, b"h"))
        for number, bot in enumerate(bots):  # spread over the screens
            for key in [[], [b"?"], [b"\x1b"], [b"\x1b", b"m"], [b"\x1b", b"m", b"o"]][number % 5]:
                await bot.press(key)
        idle = await idle_percent(host, seconds / 2)
    yield ratio("CPU ms a move, against the floor", cpu, floor_cpu, 2.5)
    yield ratio("p50 ms with 200, against a lone player", median(times), lone_p50, 1.5)
    yield ratio("p99 ms with 200, against the floor", p99(times), floor_p99, 3)
    yield note("p50 ms of the floor with 200", floor_p50)
    yield ratio("MB a player, against the baseline", memory, base_memory, 1 / 20)
    yield limit("MB a player", memory, 1.5)
    yield ratio("Connect ms, against the baseline", connect, base_connect, 1 / 8)
    yield limit("Bytes for a hit (truecolor, mean)", hit, 900)
    yield limit("200 idle players, % of a core", idle, 1)


async def animated(seconds):
    def options(number):
        return Options(coach="live" if number % 4 == 1 else "off")

    async with house("game", CROWD + 1, options=options) as host:
        *bots, flooder = host.bots
        await seat(host, bots[:1])
        await play(host, bots[:1], seconds)
        lone = median(column(bots[:1], FIRST))
        await seat(host, host.bots[1:])
        await asyncio.gather(play(host, bots, seconds), flooder.flood(seconds))
        times = column(bots, FIRST)
    yield ratio("Animated, coached, flooded: p50 ms", median(times), lone, 2)
    yield ratio("Animated, coached, flooded: p99 ms", p99(times), lone, 10)


async def ceiling(seconds):
    async with house("game", LARGE_CROWD) as host:
        await seat(host, host.bots)
        cpu = await play(host, host.bots, seconds)
        times = column(host.bots, LAST)
        yield note("500 players: p50 ms", median(times))
        yield note("500 players: p99 ms", p99(times))
        yield note("500 players: % of a core", cpu * len(times) / seconds / 10)
        yield note("500 players: MB in all", host.megabytes())
        start = time.perf_counter()
        await play(host, host.bots[:50], 10, pause=(0.03, 0.03))
        rate = len(column(host.bots[:50], FIRST)) / (time.perf_counter() - start)
        yield note("Moves a second, flat out", rate)


async def visit(host, bot):
    """Returns the ms to sign in, to move and to cash out."""
    sign_in = await bot.connect(host.port)
    await bot.press(b"p")
    await asyncio.sleep(0.02)
    move = await bot.press(b"\r")
    await bot.press(b"\x1b", b"?")
    await asyncio.sleep(0.02)
    cash_out = await bot.press(b"\r", b"cashed")
    bot.hang_up()
    return sign_in, move, cash_out


async def visits(_seconds):
    async with house("game", 20) as host:
        levels = []
        for _ in range(4):
            for _ in range(VISITS // 4 // 20):
                await asyncio.gather(*(visit(host, Bot(n, host.data)) for n in range(20)))
            await asyncio.gather(*(visit(host, Bot(n, host.data)) for n in range(VISITS // 4 % 20)))
            await asyncio.sleep(7)  # for the host to go quiet and collect
            levels.append(host.megabytes())
        host.process.send_signal(signal.SIGUSR1)
        apps = next(line for line in host.process.stdout if line.startswith("apps"))
    yield limit("Apps retained after 1,000 visits", int(apps.split()[1]), 0)
    yield ratio("MB after 1,000 visits, against after 500", levels[3], levels[1], 1.05)


async def accounts(_seconds):
    costs = []
    for count in (100, MANY_ACCOUNTS):
        async with house("game", 100) as host:
            make_accounts(host.data, range(100, count), keyed=False)
            os.sync()
            samples = [await visit(host, bot) for bot in host.bots]
            costs.append([median(each) for each in zip(*samples, strict=True)])
    for name, few, many in zip(("Sign-in", "Move", "Cash-out"), *costs, strict=True):
        yield ratio(f"{name} ms, 100,000 accounts against 100", many, few, 1.5)


def ratio(name, value, against, most):
    verdict = "met" if value <= most * against else "MISSED"
    figures = f"{value:.2f} | {against:.2f} | {value / against:.3g}x | {most:.3g}x"
    return f"| {name} | {figures} | {verdict} |"


def limit(name, value, most):
    return f"| {name} | {value:.3g} | | | {most} | {'met' if value <= most else 'MISSED'} |"


def note(name, value):
    return f"| {name} | {value:.1f} | | | | |"


async def main():
    parts = {part.__name__: part for part in (crowd, animated, ceiling, visits, accounts)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=40, help="of play in each measurement")
    parser.add_argument("--only", choices=parts, action="append")
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    gc.disable()  # the load generator's own pauses would be charged to the server
    rows = [row for name in arguments.only or parts async for row in parts[name](arguments.seconds)]
    print("| Measure | Ours | Against | Ratio | At most | |\n|---|--:|--:|--:|--:|---|")
    print("\n".join(rows))


if __name__ == "__main__":
    asyncio.run(main())

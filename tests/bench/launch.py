"""A launch day: a crowd of strangers, all new, all with default options. Part of `make bench`."""

import asyncio
import random

from tests.bench.bots import ENTER
from tests.bench.harness import Tally, house, limit, lone_median, note, ratio, seat

CROWD, ARRIVING_SECONDS, IDLERS = 200, 16, 300


async def _sign_up(host, bot, delay=0):
    await asyncio.sleep(delay)
    await bot.connect(host.port, b"stranger")
    await asyncio.sleep(0.5)  # to read the welcome
    await bot.press(ENTER, b"Main")
    await bot.sit()


async def _two_deals(bot):
    timings = []
    while sum(timing.key == ENTER for timing in timings) < 2:
        await asyncio.sleep(random.uniform(1, 3) if timings else random.uniform(0, 3))
        timings.append(await bot.move())
    return timings


async def newcomers(seconds):
    async with house(CROWD + 2, lambda _number: {}, saved=False) as host:
        first, flooder, *crowd = host.bots
        await _sign_up(host, first)
        lone, empty = await lone_median(host, seconds), host.players_megabytes()
        await _sign_up(host, flooder)
        gap = ARRIVING_SECONDS / CROWD
        await asyncio.gather(*(_sign_up(host, bot, gap * at) for at, bot in enumerate(crowd)))
        seated = host.players_megabytes()
        flood = asyncio.create_task(flooder.flood(3600))
        played = await asyncio.gather(*map(_two_deals, crowd))
        flood.cancel()
    tally, firsts = (
        Tally([each for own in played for each in own]),
        Tally([own[0] for own in played]),
    )
    yield ratio("200 newcomers and a flooder: p50 ms, against one player", tally.p50, lone, most=2)
    yield ratio("The same: p99 ms, against one player's p50", tally.p99, lone, most=10)
    yield note("The same, the first deal: p50 ms", firsts.p50)
    yield note("The same, the first deal: p99 ms", firsts.p99)
    yield limit("MB a newcomer, once seated", (seated - empty) / (CROWD + 1), 0.45)


async def lists(_seconds):
    """How long the last idle caller waits to see a new name on the winners list."""
    async with house(IDLERS + 1) as host:
        winner, *idlers = host.bots
        await seat(host, [winner, *idlers[::2]])
        for bot in idlers[1::2]:
            await bot.connect(host.port)
        await winner.move()
        await asyncio.sleep(8)
        await winner.press(b"\x1b", b"Cash out with")
        waits = [asyncio.create_task(bot.press(b"", b"$")) for bot in idlers]
        before = host.cpu_seconds()
        await winner.press(ENTER, b"cashed")
        last = max(await asyncio.gather(*waits))
        cost = 1000 * (host.cpu_seconds() - before) / IDLERS
    yield limit("300 idle callers: seconds until the last sees a list change", last / 1000, 2)
    yield note("The same: CPU ms a caller", cost)

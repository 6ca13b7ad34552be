"""Everything at once. Part of `make bench`."""

import asyncio
import random

from app.store.folder import Folder
from tests.bench.harness import Tally, house, lone_median, note, ratio, seat
from tests.bench.shared import SEATS, SeatedBot, play_table

CALLERS, TABLES, DAILY = 300, 20, 20
_SOLO = CALLERS - TABLES * SEATS - DAILY


def _options(number):
    animated, coached = number % 2, number % 8 in (2, 3)
    return {"animation": "normal" if animated else "off", "coach": "live" if coached else "off"}


async def _chat(bot, seconds):
    clock = asyncio.get_running_loop().time
    end = clock() + seconds
    while clock() < end:
        await asyncio.sleep(random.uniform(3, 7))
        bot.send(b"/nice hand\r")


async def mixed(seconds):
    def options(number):
        return _options(number) if number < _SOLO else {"animation": "off"}

    async with house(CALLERS, options) as host:
        *solo, flooder = host.bots[:_SOLO]
        daily = host.bots[_SOLO : _SOLO + DAILY]
        seated = [
            SeatedBot(bot.number, host.data, bot.options) for bot in host.bots[-TABLES * SEATS :]
        ]
        host.bots[-len(seated) :] = seated
        await seat(host, solo[:1])
        lone = await lone_median(host, seconds)
        await seat(host, [*solo[1:], flooder])
        for bot in (*daily, *seated):
            await bot.connect(host.port)
            await bot.sit(b"d\r" if bot in daily else b"j\r")
        tables = [seated[first : first + SEATS] for first in range(0, len(seated), SEATS)]
        await asyncio.sleep(3)
        crowd, *_ = await asyncio.gather(
            Tally().play(host, solo + daily, seconds),
            flooder.flood(seconds),
            *(play_table(Folder(host.data), *table, seconds) for table in enumerate(tables, 1)),
            *(_chat(bots[0], seconds) for bots in tables),
        )
    yield ratio("A mixed house of 300: p50 ms, against one player", crowd.p50, lone, most=2)
    yield ratio("The same: p99 ms, against one player's p50", crowd.p99, lone, most=10)
    yield note("The same: % of a core", crowd.cpu_ms / crowd.seconds / 10)

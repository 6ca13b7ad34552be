"""Everything at once. Part of `make bench`."""

import asyncio
import random

import msgspec

from app.house.house import House
from app.store.folder import Folder
from tests.bench.bots import Bot
from tests.bench.harness import (
    Tally,
    house,
    lone_median,
    note,
    ratio,
    seat,
    spread_through_the_deck,
)
from tests.bench.shared import SEATS, SeatedBot, play_table, spread_tables_through_the_deck
from tests.bench.tabs import TabBot
from tests.support import deal_of

CALLERS, TABLES, DAILY = 300, 20, 20
_FIRST_SEATED = CALLERS - TABLES * SEATS
_SOLO = _FIRST_SEATED - DAILY


class _DailyBot(Bot):
    """Only the moves of a Daily Deal are saved, so this bot works its game out from them."""

    def __init__(self, number, data, options):
        super().__init__(number, data, options)
        self._house = House(Folder(data))

    def _saved_game(self):
        return msgspec.to_builtins(deal_of(self._house, self.handle))


class _DailyTabBot(_DailyBot, TabBot): ...


class _SeatedTabBot(SeatedBot, TabBot): ...


def _bot(number, data, options):
    """Every third caller is in a tab."""
    is_in_a_tab = number % 3 == 2
    if number >= _FIRST_SEATED:
        kind = _SeatedTabBot if is_in_a_tab else SeatedBot
    elif number >= _SOLO:
        kind = _DailyTabBot if is_in_a_tab else _DailyBot
    else:
        kind = TabBot if is_in_a_tab else Bot
    return kind(number, data, options)


def _options(number):
    if number >= _SOLO:
        return {"animation": "off"}
    animated, coached = number % 2, number % 8 in (2, 3)
    return {"animation": "normal" if animated else "off", "coach": "live" if coached else "off"}


async def _chat(bot, seconds):
    clock = asyncio.get_running_loop().time
    end = clock() + seconds
    while clock() < end:
        await asyncio.sleep(random.uniform(3, 7))
        bot.send(b"/nice hand\r")


async def mixed(seconds):
    async with house(CALLERS, _options, flags=["--web=0"], make_bot=_bot) as host:
        *solo, flooder = host.bots[:_SOLO]
        daily = host.bots[_SOLO:_FIRST_SEATED]
        seated = host.bots[_FIRST_SEATED:]
        tables = [seated[first : first + SEATS] for first in range(0, len(seated), SEATS)]
        await seat(host, solo[:1])
        lone = await lone_median(host, seconds)
        await seat(host, [*solo[1:], flooder])
        await seat(host, daily, b"d\r")
        await spread_through_the_deck(host, solo + daily)
        await seat(host, seated, b"j\r")
        await spread_tables_through_the_deck(Folder(host.data), tables)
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

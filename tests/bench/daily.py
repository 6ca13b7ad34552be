"""A crowded Daily Deal. Playing is timed at the house, and the ranking from key to screen."""

import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from app.game.tables import Move
from app.house.house import House
from app.house.kinds import DAILY
from app.house.lists.daily_deal import DailyDeal
from app.house.running import RunningHouse
from app.house.tables.daily import DailyBackend
from app.store.day_file import edit_day
from app.store.folder import Folder
from tests.bench.bots import ESC, Bot, key_of
from tests.bench.harness import ratio
from tests.process import serving
from tests.support import play_deal, visit_of

FINISHED, PLAYERS = (5000, 10), 7


@contextmanager
def _timed(samples):
    start = time.perf_counter()
    yield
    samples.append((time.perf_counter() - start) * 1000)


async def _house_with(finished, path):
    live = RunningHouse(House(Folder(path)))
    play_deal(first := visit_of(live.house, "first"))
    day = (await DailyDeal(live.solver, first).last_result()).results.day
    with edit_day(live.house.folder, day) as file:
        ranking = file.ranking()
        for number in range(finished - 1):
            ranking.add(f"player{number}", number * 7, 1)
        file.put_ranking(ranking)
    return live


async def _view_rankings(houses, times):
    with ExitStack() as running:
        bots = []
        for house in houses:
            visit_of(house, "bot0", key_of(0))
            bots.append(bot := Bot(0, house.folder.path, {}))
            await bot.connect(running.enter_context(serving(house.folder.path)).port)
            running.callback(bot.hang_up)
            await bot.press(b"d", b"Rankings")
        for _ in range(PLAYERS):
            for bot, samples in zip(bots, times, strict=True):
                samples["Viewing the ranking"].append(await bot.press(b"r", b"Handle"))
                await bot.press(ESC, b"Rankings")


async def daily(_seconds):
    with tempfile.TemporaryDirectory() as folder:
        houses = [await _house_with(count, Path(folder, str(count))) for count in FINISHED]
        times = [defaultdict(list) for _ in houses]
        for number in range(PLAYERS):
            for live, samples in zip(houses, times, strict=True):
                seat = DailyBackend(visit := visit_of(live.house, f"timed{number}"), DAILY)
                view = seat.sit().game
                while view.legal:
                    with _timed(samples["A move"]):
                        view = seat.move(Move.STAND if view.in_round else Move.BET).game
                with _timed(samples["Finishing"]):
                    await DailyDeal(live.solver, visit).last_result()
        for live in houses:
            live.solver.close()
        await _view_rankings([live.house for live in houses], times)
    for name, most in {"A move": 1.1, "Finishing": 3, "Viewing the ranking": 3}.items():
        medians = (median(samples[name]) for samples in times)
        yield ratio(f"{name}, ms: 5,000 finished deals against 10", *medians, most=most)

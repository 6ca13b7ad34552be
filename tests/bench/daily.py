"""A crowded Daily Deal. Playing is timed at the house, and the lists from key to screen."""

import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from pathlib import Path
from statistics import median

from app.game.tables import Move
from app.house.house import House
from app.house.kinds import DAILY
from app.house.lists.daily_deal import DailyDeal
from app.house.running import RunningHouse
from app.house.tables.daily import DailyBackend
from app.store.day_file import Day, edit_day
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
    for days_ago in range(day.weekday() + 8):  # this week so far, and the whole of last week
        with edit_day(live.house.folder, day - timedelta(days=days_ago)) as file:
            if days_ago:
                file.put_day(Day("secret", live.house.clock() - timedelta(days=days_ago)))
            ranking = file.ranking()
            for number in range(finished - 1):
                cents = number * (7 + days_ago) % 100_003
                ranking.add(f"player{number}", cents, 1, "GGGRGGGYGGWGGGGGGGRGGGGGG")
            file.put_ranking(ranking)
    return live


async def _view_rankings(houses, times):
    with ExitStack() as running:
        bots = []
        for house in houses:
            play_deal(visit_of(house, "bot0", key_of(0)))
            bots.append(bot := Bot(0, house.folder.path, {}))
            await bot.connect(running.enter_context(serving(house.folder.path)).port)
            running.callback(bot.hang_up)
            await bot.press(b"d", b"Rankings")
        for _ in range(PLAYERS):
            for bot, samples in zip(bots, times, strict=True):
                samples["Viewing the ranking"].append(await bot.press(b"r", b"streak 1"))
                await bot.press(ESC, b"Rankings")
                samples["Viewing the week"].append(await bot.press(b"w", b"Handle"))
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
    limits = {"A move": 1.1, "Finishing": 3, "Viewing the ranking": 3, "Viewing the week": 3}
    for name, most in limits.items():
        medians = (median(samples[name]) for samples in times)
        yield ratio(f"{name}, ms: 5,000 finished deals against 10", *medians, most=most)

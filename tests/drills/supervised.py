"""A real host of two workers is reloaded, loses a worker, or is killed, while regulars play."""

import asyncio
import os
import random
import re
import signal
from collections import Counter
from contextlib import suppress

from app.house.house import House
from app.house.runtime.presence import living_processes
from app.house.sysop import upkeep
from app.house.sysop.health import reload_hosts
from app.store.folder import Folder
from app.toolkit.input_guard import REPEAT_SECONDS
from tests.caller import Caller, connect
from tests.drills.match import MatchPlayer
from tests.drills.nodes import log_of
from tests.drills.regular import Regular
from tests.drills.tabs import BrowserKey, TabCaller
from tests.process import is_alive, serving
from tests.support import eventually, new_key

_BLOWS = ["reloads", "reloads with no time to stay", "workers killed", "supervisors killed"]


def taking_calls(house):
    """The ids of the workers that do."""
    records = living_processes(house.feed).items()
    return {int(name.partition("-")[0]) for name, record in records if record.listens_on}


async def supervised_drill(data, blows, seed):
    chance, tally, house = random.Random(seed), Counter(), House(Folder(data))
    house.folder.prepare()
    keys = (new_key(), new_key(), BrowserKey(), BrowserKey())
    regulars = [
        Regular(house, f"regular{number}", key, pause=REPEAT_SECONDS + 0.05)
        for number, key in enumerate(keys)
    ]
    regulars.append(MatchPlayer(house, "matcher"))
    for regular in regulars:
        regular.sign_up()
    planned, port = [_BLOWS[number % len(_BLOWS)] for number in range(blows)], 0
    chance.shuffle(planned)
    with log_of(data).open("a") as log:
        while planned:
            flags = "--workers=2", "--web=0", "--per-address=0", f"--port={port}"
            with serving(data, *flags, stderr=log) as host:
                port = host.port
                while planned and host.process.poll() is None:
                    await _strike(blow := planned.pop(), host, regulars, chance, tally)
                    tally[blow] += 1
                    assert list(upkeep.check(house)) == []
    assert not re.search("Traceback|crash", text := log_of(data).read_text()), text
    return tally


async def _call(host, key):
    if isinstance(key, BrowserKey):
        tab = TabCaller(host.link, key)
        await tab.sees("Esc")
        return tab
    return await Caller.on(await connect(host.port, key))


async def _strike(blow, host, regulars, chance, tally):
    house, before = regulars[0].house, host.processes()
    for regular in regulars:
        await regular.sit(await _call(host, regular.key))
    playing = [asyncio.create_task(each.keep_playing(chance, tally)) for each in regulars]
    await asyncio.sleep(chance.uniform(0.1, 1))
    if blow == "supervisors killed":
        host.process.kill()
        await eventually(lambda: not any(map(is_alive, before)))
    elif blow == "workers killed":
        os.kill(victim := chance.choice(sorted(taking_calls(house))), signal.SIGKILL)
        await eventually(lambda: len(taking_calls(house) - {victim}) == 2, seconds=60)
    else:
        faults = await asyncio.to_thread(reload_hosts, house, 1800 if blow == "reloads" else 0)
        assert list(faults.values()) == [""]
        assert not taking_calls(house) & set(before)
    if blow == "reloads":
        await asyncio.sleep(0.5)
        assert not any(each.caller.closed for each in regulars), "a caller was dropped"
    elif blow.startswith("reloads"):
        await eventually(lambda: all(each.caller.closed for each in regulars), seconds=60)
    for regular, task in zip(regulars, playing, strict=True):
        task.cancel()
        # A move that meets the end of its call is never answered.
        excused = (AssertionError, OSError) if regular.caller.closed else ()
        with suppress(asyncio.CancelledError, *excused):
            await task
        regular.caller.connection.abort()
    await eventually(lambda: not any(r.callers for r in living_processes(house.feed).values()))
    await eventually(lambda: set(host.workers()) == taking_calls(house))
    for regular in regulars:
        regular.verify_game()

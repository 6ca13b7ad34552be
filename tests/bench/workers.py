"""The benchmark's parts on a host of several processes."""

import asyncio
import os
import time
from collections import Counter
from contextlib import AsyncExitStack

import asyncssh

from tests.bench.harness import (
    FLAT_OUT,
    Tally,
    house,
    limit,
    note,
    ratio,
    seat,
    spread_through_the_deck,
)
from tests.process import BLACKJACK, ROOT

CROWD, PLAYERS, RELOADS = 200, 100, 20


async def workers(seconds):
    """Both hosts stay up and take turns. The load runs on the same cores, so its part is given."""
    async with AsyncExitStack() as stack:
        hosts = [
            await stack.enter_async_context(house(CROWD, flags=[f"--workers={count}"]))
            for count in (2, 1)
        ]
        for host in hosts:
            await seat(host, host.bots)
            await spread_through_the_deck(host, host.bots)
        tallies = {host: Tally() for host in hosts}
        load = Counter()
        for host in [*hosts, *reversed(hosts)]:
            before = time.process_time()
            await tallies[host].play(host, host.bots, seconds / 2, pause=FLAT_OUT)
            load[host] += time.process_time() - before
    cores = len(os.sched_getaffinity(0))
    rates = (each.moves / each.seconds for each in tallies.values())
    yield ratio("Moves a second, flat out: two workers against one", *rates, least=1.4)
    loads = (100 * load[host] / tallies[host].seconds / cores for host in hosts)
    yield note(f"There, the load's % of {cores} cores", *loads)
    own = (each.cpu_ms / 10 / each.seconds / cores for each in tallies.values())
    yield note(f"There, the host's % of {cores} cores", *own)


async def reloads(_seconds):
    """Each player plays a few moves and calls again, so that calls arrive at every moment."""
    calls, timings, failures, is_over = [], [], [], False

    async def keep_calling(bot):
        while not is_over:
            try:
                calls.append(await bot.connect(host.port))
                await bot.sit()
                timings.extend(await bot.play(5 + bot.number % 10))
            except (OSError, asyncssh.Error) as failure:  # a time-out is one of these
                failures.append(failure)
                await asyncio.sleep(1)
            bot.hang_up()

    async with house(PLAYERS) as host, asyncio.TaskGroup() as players:
        for bot in host.bots:
            players.create_task(keep_calling(bot))
            await asyncio.sleep(0.05)
        start = time.perf_counter()
        for _ in range(RELOADS):
            command = [*BLACKJACK, "reload", f"--data={host.data}"]
            process = await asyncio.create_subprocess_exec(
                *command, cwd=ROOT, stdout=asyncio.subprocess.DEVNULL
            )
            assert await process.wait() == 0
        taken, is_over = time.perf_counter() - start, True
    name = f"Calls refused or dropped, of {len(calls):,}: {RELOADS} reloads, {PLAYERS} players"
    yield limit(name, len(failures), 0)
    yield note("There, seconds a reload", taken / RELOADS)
    yield note("There, a move's p99 ms", Tally(timings).p99)

"""What a hand costs, against the latest release. Part of `make bench`."""

import asyncio
from contextlib import AsyncExitStack
from statistics import median

from tests.bench.harness import (
    FLAT_OUT,
    Tally,
    house,
    note,
    ratio,
    seat,
    spread_through_the_deck,
    versions,
)

CROWD, ANIMATED = 200, 30
_SPELLS = 16
"""How many short spells each host plays.

A few rare hands are much of the solver's work, so a fair mean takes thousands of hands. The spells
are short because a shared machine changes speed within seconds.
"""


async def release(seconds):
    """Both hosts stay up and take turns, so that a machine's moods fall on both alike."""
    async with AsyncExitStack() as stack:
        folders = stack.enter_context(versions())
        hosts = [await stack.enter_async_context(house(CROWD, code=code)) for code in folders]
        for host in hosts:  # what is loaded once is not a player's cost
            await seat(host, host.bots[:1])
            await Tally().play(host, host.bots[:1], 1, pause=FLAT_OUT)
        empty = {host: host.players_megabytes() for host in hosts}
        connects = {host: [] for host in hosts}
        for number in range(1, CROWD):
            for host in hosts:
                connects[host] += await seat(host, [host.bots[number]])
        for host in hosts:
            await spread_through_the_deck(host, host.bots)
        paced, rushed = ({host: Tally() for host in hosts} for _ in range(2))
        turns = [*hosts, *reversed(hosts)] * (_SPELLS // 2)
        for host in turns:
            await paced[host].play(host, host.bots, seconds / 4)
        memory = [(host.players_megabytes() - empty[host]) / (CROWD - 1) for host in hosts]
        memory_in_all = [host.megabytes() for host in hosts]
        for host in turns:
            await rushed[host].play(host, host.bots, seconds / 8, pause=FLAT_OUT)
    paced, rushed = paced.values(), rushed.values()
    yield note("Hands measured, no animation", *(x.hands for x in paced))
    yield ratio("CPU ms a hand, no animation", *(x.cpu_ms / x.hands for x in paced), most=0.8)
    yield ratio("The solver's part of that", *(x.solver_ms / x.hands for x in paced), most=0.55)
    yield ratio("Bytes a hand, no animation", *(x.bytes_sent / x.hands for x in paced), most=1)
    yield ratio("MB a seated player", *memory, most=1)
    yield note("MB in all", *memory_in_all)
    yield ratio("Connect ms", *map(median, connects.values()), most=1.1)
    yield ratio("Moves a second, flat out", *(x.moves / x.seconds for x in rushed), least=1.25)
    yield note("200 players: p50 ms", *(each.p50 for each in paced))
    yield note("200 players: p99 ms", *(each.p99 for each in paced))


async def defaults(seconds):
    """So few play that neither host leaves out an animation, and that both can play at once."""

    async def measure(host):
        await seat(host, host.bots)
        await spread_through_the_deck(host, host.bots)
        return await Tally().play(host, host.bots, _SPELLS * seconds / 2)

    async with AsyncExitStack() as stack:
        hosts = [
            await stack.enter_async_context(house(ANIMATED, lambda _number: {}, code=code))
            for code in stack.enter_context(versions())
        ]
        tallies = await asyncio.gather(*map(measure, hosts))
    yield note("Hands measured, default options", *(x.hands for x in tallies))
    yield ratio("CPU ms a hand, default options", *(x.cpu_ms / x.hands for x in tallies), most=0.8)
    yield note("The solver's part of that", *(x.solver_ms / x.hands for x in tallies))
    yield ratio("Bytes a hand, default options", *(x.bytes_sent / x.hands for x in tallies), most=1)

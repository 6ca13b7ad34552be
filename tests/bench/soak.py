"""`make soak`: the long form of the drills in tests/drills. Linux only."""

import argparse
import asyncio
import itertools
import shutil
import tempfile
from collections import Counter, defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from app.house.house import House
from app.store.folder import Folder
from tests.drills.bots import BotsDrill
from tests.drills.daily import DailyDrill
from tests.drills.match import MatchDrill
from tests.drills.migration import MigrationDrill
from tests.drills.nuisance import MISBEHAVIOURS, nuisance_drill
from tests.drills.regular import seated_regular
from tests.drills.season import SeasonDrill
from tests.drills.shared import SharedDrill
from tests.drills.solo import DoorDrill, SoloDrill
from tests.drills.supervised import supervised_drill
from tests.process import serving

DRILLS = {
    "bots": BotsDrill,
    "match": MatchDrill,
    "solo": SoloDrill,
    "shared": SharedDrill,
    "daily": DailyDrill,
    "season": SeasonDrill,
    "door": DoorDrill,
    "migration": MigrationDrill,
}
KILLS_A_FOLDER = 40
"""The whole folder is checked after each restart, so it must not grow for ever."""


@contextmanager
def _data_folder():
    """A failure keeps it, with the hosts' log."""
    data = Path(tempfile.mkdtemp(prefix="soak-"))
    try:
        yield data
    except Exception as failure:
        failure.add_note(f"The data folder is kept: {data}")
        raise
    shutil.rmtree(data)


async def _kill(names, kills, first_seed):
    tallies, made = defaultdict(Counter), 0
    for seed, name in enumerate(itertools.cycle(names), first_seed):
        if made >= kills:
            break
        with _data_folder() as data:
            tally = await DRILLS[name](data, seed).run(min(KILLS_A_FOLDER, kills - made))
        tallies[name] += tally
        made += tally["kills"]
        print(f"{made:>5} kills. Seed {seed}, {name}: {_in_words(tally)}", flush=True)
    print("\n| Drill | All found whole |\n|---|---|")
    for name, tally in tallies.items():
        print(f"| {name} | {_in_words(tally)} |")


def _in_words(tally):
    return ", ".join(f"{count:,} {what}" for what, count in sorted(tally.items()))


async def _harm_a_host(blows, seed):
    with _data_folder() as data:
        tally = await supervised_drill(data, blows, seed)
    print(f"\nA host of two workers, all found whole: {_in_words(tally)}")


async def _misbehave(seconds):
    print("\n| While another client | p50 ms | worst ms | host MB |\n|---|--:|--:|--:|")
    with _data_folder() as data, serving(data, "--per-address=0") as host:
        regular = await seated_regular(House(Folder(data)), host.port)
        for kind in [None, *MISBEHAVIOURS]:
            times = await nuisance_drill(host, regular, kind, seconds)
            figures = (median(times) * 1000, max(times) * 1000, host.megabytes())
            print(f"| {kind or 'is absent'} |", *(f"{each:.0f} |" for each in figures), flush=True)


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=2000)
    parser.add_argument("--drills", nargs="+", choices=DRILLS, default=list(DRILLS))
    parser.add_argument("--blows", type=int, default=90, help="kills and reloads of a whole host")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=20, help="of each misbehaviour, or 0")
    arguments = parser.parse_args()
    await _kill(arguments.drills, arguments.kills, arguments.seed)
    if arguments.blows:
        await _harm_a_host(arguments.blows, arguments.seed)
    if arguments.seconds:
        await _misbehave(arguments.seconds)


if __name__ == "__main__":
    asyncio.run(main())

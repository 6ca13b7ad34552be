"""`make soak`: the long form of the drills in tests/drills.py. Linux only."""

import argparse
import asyncio
import tempfile
from pathlib import Path
from statistics import median

from app.house.house import House
from app.store.folder import Folder
from tests.drills import MISBEHAVIOURS, Regular, kill_drill, nuisance_drill
from tests.process import serving


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=20, help="of each misbehaviour")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        moves, games, sign_ups = await kill_drill(Path(folder), arguments.kills)
        seen = f"{moves} moves, {games} cash-outs and {sign_ups} sign-ups"
        print(f"{arguments.kills} kills: {seen}, all whole\n")
        print("| While another client | p50 ms | worst ms | host MB |\n|---|--:|--:|--:|")
        with serving(folder, "--per-address=0") as host:
            regular = Regular(House(Folder(Path(folder))), "steady")
            await regular.sit(host.port)
            for kind in [None, *MISBEHAVIOURS]:
                times = await nuisance_drill(host, regular, kind, arguments.seconds)
                figures = (median(times) * 1000, max(times) * 1000, host.megabytes())
                print(
                    f"| {kind or 'is absent'} |",
                    *(f"{figure:.0f} |" for figure in figures),
                    flush=True,
                )


if __name__ == "__main__":
    asyncio.run(main())

"""What the parts of the benchmark share: hosts with bots, spells of play, and rows of the table."""

import asyncio
import compileall
import gc
import json
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from tests.bench.bots import ENTER, ROUNDS_IN_A_DECK, Bot
from tests.process import ROOT, host_process

RELEASE = "cc7f268"
FLAT_OUT = (0, 0)
"""The pause between the moves of a bot that plays as fast as the host lets it."""
_IDLE_SOLVER_SECONDS = 0.5
HEADING = "| Measure | Ours | Against | Ratio | Target | |\n|---|--:|--:|--:|--:|---|"


@contextmanager
def versions():
    """The folders of the current code and, if git has it, of the release."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        except (OSError, subprocess.CalledProcessError):
            print(f"git cannot give {RELEASE}: only the current code is measured.", file=sys.stderr)
            archive = None
        if archive:
            subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        for code in (ROOT / "app", Path(folder)):  # as an install would
            compileall.compile_dir(code, quiet=1)
        yield [ROOT, Path(folder)] if archive else [ROOT]


@asynccontextmanager
async def house(
    players,
    options=lambda _number: {"animation": "off"},
    *,
    absent=0,
    code=ROOT,
    flags=(),
    saved=True,
    make_bot=Bot,
):
    """A host with its `bots`, who have not called yet, and `absent` accounts more.

    Unless they are `saved`, the bots have no accounts.
    """
    with tempfile.TemporaryDirectory() as folder:
        data, accounts = Path(folder, "data"), Path(folder, "accounts.json")
        bots = [make_bot(number, data, options(number)) for number in range(players)]
        listed = [(bot.handle, bot.identity, bot.options) for bot in bots if saved]
        listed += [(f"absent{number}", f"SHA256:{number}", {}) for number in range(absent)]
        accounts.write_text(json.dumps(listed))
        script = code / "tests/bench/servers.py"
        with host_process(
            [sys.executable, "-P", script, accounts, data, *flags], code=code
        ) as host:
            host.bots, host.data = bots, data
            try:
                yield host
            finally:
                for bot in bots:
                    bot.hang_up()


async def seat(host, bots, keys=b"p"):
    """Returns each one's ms to the menu."""
    times = []
    for bot in bots:
        times.append(await bot.connect(bot.port_on(host)))
        await bot.sit(keys)
    return times


async def spread_through_the_deck(host, bots):
    """Has each seated bot play its own number of rounds, so that they are at every depth.

    A hand costs the solver many times more late in a deck than early. A crowd that had all begun
    together would be measured at one depth only.
    """

    async def play_rounds(bot):
        for _ in range(1 + bot.number % ROUNDS_IN_A_DECK):
            await bot.play_round()

    # Bots with no animation fill the core. On so slow a host, the others' keys would only skip.
    await asyncio.gather(*(play_rounds(bot) for bot in bots if not bot.is_animated))
    await asyncio.gather(*(play_rounds(bot) for bot in bots if bot.is_animated))
    await until_all_is_graded(host)


async def until_all_is_graded(host):
    """Waits until the solver is idle, so that its work is charged to the play that caused it."""
    before = None
    while (now := host.solver_cpu_seconds()) != before:
        before = now
        await asyncio.sleep(_IDLE_SOLVER_SECONDS)


@dataclass
class Tally:
    """Spells of play, added up."""

    timings: list = field(default_factory=list)
    seconds: float = 0
    cpu_ms: float = 0
    solver_ms: float = 0
    bytes_sent: int = 0

    async def play(self, host, bots, seconds, **pace):
        gc.collect()
        start, before = time.perf_counter(), _meters(host, bots)
        for timings in await asyncio.gather(*(bot.play(seconds, **pace) for bot in bots)):
            self.timings += timings
        self.seconds += time.perf_counter() - start
        await until_all_is_graded(host)
        cpu, solver, sent = (
            now - then for now, then in zip(_meters(host, bots), before, strict=True)
        )
        self.cpu_ms += cpu * 1000
        self.solver_ms += solver * 1000
        self.bytes_sent += sent
        return self

    @property
    def moves(self):
        return len(self.timings)

    @property
    def hands(self):
        return sum(timing.key == ENTER for timing in self.timings)

    @property
    def p50(self):
        return median(timing.ms for timing in self.timings)

    @property
    def p99(self):
        return sorted(timing.ms for timing in self.timings)[int(self.moves * 0.99)]


def _meters(host, bots):
    return host.cpu_seconds(), host.solver_cpu_seconds(), sum(bot.bytes_received for bot in bots)


async def lone_median(host, seconds):
    """The ms that a move takes the first bot, who must be seated, with nobody else playing."""
    return (await Tally().play(host, host.bots[:1], max(seconds, 4))).p50


def ratio(name, value, against=None, *, most=None, least=None):
    target = f"at most {most}x" if most else f"at least {least}x"
    if against is None:
        return _row(name, f"{value:,.2f}", "", "", target, "not compared")
    met = value <= most * against if most else value >= least * against
    figures = f"{value:,.2f}", f"{against:,.2f}", f"{value / against:.2f}x"
    return _row(name, *figures, target, "met" if met else "MISSED")


def limit(name, value, most):
    verdict = "met" if value <= most else "MISSED"
    return _row(name, f"{value:,.2f}", "", "", f"at most {most}", verdict)


def note(name, value, against=None):
    return _row(name, f"{value:,.2f}", "" if against is None else f"{against:,.2f}", "", "", "")


def _row(*cells):
    return f"| {' | '.join(cells)} |"

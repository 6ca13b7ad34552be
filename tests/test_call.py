"""What `run_call` decides for every way in."""

import asyncio
import subprocess
import sys

import pytest

from app.call import run_call
from app.house.accounts.own_account import OwnAccount
from app.toolkit.screen_session import ScreenSession
from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.lines import LineSession
from app.toolkit.terminal.stream import Stream
from tests.process import ROOT
from tests.support import eventually, visit_of


class Line(Stream):
    session = None

    def attach(self, session):
        self.session = session


@pytest.mark.parametrize(
    ("asked", "preferred", "local", "shown"),
    [
        (False, False, False, ScreenSession),
        (True, False, True, LineSession),
        (False, True, False, LineSession),
    ],
)
async def test_a_call_gets_its_front_end_and_only_a_stranger_gets_limits(
    house, live, asked, preferred, local, shown
):
    OwnAccount(visit := visit_of(house, "sevens")).set_option("plain", preferred)
    line = Line()
    line.is_local = local
    call = asyncio.create_task(run_call(live, visit.caller, line, Terminal(), plain=asked))
    await eventually(lambda: live.process.roster)
    assert type(line.session) is shown
    assert line.limits().idle_seconds == (None if local else live.config.idle_seconds)
    line.session.abandon()
    await call


async def test_a_caller_who_has_already_left_gets_no_call(house, live):
    line = Line()
    line.is_open = False
    await run_call(live, visit_of(house, "sevens").caller, line, Terminal())
    assert line.session is None


@pytest.mark.parametrize("way_in", ["app.call", "app.door.call"])
def test_no_front_end_is_imported_until_a_call_needs_it(way_in):
    script = (
        f"import sys, {way_in}; sys.exit('app.ui' in sys.modules or 'app.plain' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)

"""These fail when an upgrade moves a private part that ssh_server/internals.py relies on."""

import asyncio
import inspect

import pytest
from asyncssh import SSHServerChannel, SSHServerConnection
from textual import constants

from app.terminal.internals import ignore_server_environment
from ssh_server.internals import Channel, Connection


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(Connection, SSHServerConnection), (Channel, SSHServerChannel)],
)
def test_every_private_override_still_overrides_something(ours, theirs):
    defined = [name for name, value in vars(ours).items() if inspect.isfunction(value)]
    added = {"ping"}
    assert callable(SSHServerConnection._make_global_request)
    assert [name for name in defined if name not in added and not hasattr(theirs, name)] == []


async def test_the_servers_environment_does_not_reach_callers(monkeypatch, member, tmp_path):
    monkeypatch.setenv("NO_COLOR", "1")
    for name, value in {
        "PRESS": "q",
        "SCREENSHOT_DELAY": 0,
        "SCREENSHOT_LOCATION": str(tmp_path),
    }.items():
        monkeypatch.setattr(constants, name, value)  # fails if the name has gone
    ignore_server_environment()
    caller = await member()
    await caller.press("\x10\x1a\x11p", "52 unseen")  # palette, suspend and quit in a stock app
    assert b"38;5;" in caller.raw
    assert asyncio.get_running_loop().get_task_factory() is None
    assert not list(tmp_path.glob("*.svg"))

"""These fail when an upgrade moves a private part that ssh_server/internals.py relies on."""

import asyncio
import inspect

import pytest
from asyncssh import SSHServerConnection
from asyncssh.packet import SSHPacket
from asyncssh.saslprep import saslprep
from textual import constants

from app.toolkit.internals import ignore_server_environment
from ssh_server.internals import Connection, _SignInRequest
from tests.private_parts import names_of, overrides, parameters

OVERRIDES = {
    (Connection, SSHServerConnection): {
        "reload_config",
        "process_packet",
        "validate_public_key",
        "send_packet",
    },
    (_SignInRequest, SSHPacket): {"get_string"},
}
CALLS = {
    SSHServerConnection.__init__: "self loop options acceptor error_handler wait limit_startups",
    SSHServerConnection.connection_made: "self transport",
    SSHServerConnection.data_received: "self data datatype",
    SSHServerConnection.connection_lost: "self exc",
    SSHServerConnection._make_global_request: "self request args",
    SSHServerConnection.send_userauth_success: "self",
    SSHServerConnection.send_userauth_failure: "self partial_success",
    SSHServerConnection.get_owner: "self",
    SSHPacket.__init__: "self packet",
    SSHPacket.get_byte: "self",
    SSHPacket.get_full_payload: "self",
    SSHPacket.get_consumed_payload: "self",
    saslprep: "s",
}


@pytest.mark.parametrize(("ours", "theirs"), OVERRIDES)
def test_every_override_has_the_signature_of_what_it_overrides(ours, theirs):
    assert overrides(ours, theirs) == OVERRIDES[ours, theirs]
    for name in OVERRIDES[ours, theirs]:
        assert parameters(getattr(ours, name)) == parameters(getattr(theirs, name)), name


def test_every_private_call_takes_what_it_took():
    assert {function: names_of(function) for function in CALLS} == CALLS
    assert {function.__name__ for function in CALLS if inspect.iscoroutinefunction(function)} == {
        "_make_global_request",
        "send_userauth_success",
    }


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

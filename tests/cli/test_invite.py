"""The invitation, and what the sysop is told to do before it will work."""

import shlex

import pytest

from app.house import Config, Reach
from app.house.identity.caller import console_caller
from app.house.identity.key_line import fingerprint_of
from app.house.sysop.reach import Listening
from app.wording.invitation import invitation_advice
from ssh_server.host_keys import host_keys
from tests.support import console

OPEN, LOCAL = Listening("*", 2200), Listening("127.0.0.1", 8000)


@pytest.fixture(autouse=True)
def on_a_network(monkeypatch):
    monkeypatch.setattr("app.house.sysop.reach.address_on_the_network", lambda: "192.168.1.20")


def test_the_commands_that_it_suggests_make_the_invitation(cli, house, data):
    first = cli("invite")
    assert (first.status, "the house has no address" in first.out) == (0, True)
    for line in first.out.splitlines():
        if line.startswith("    blackjack config"):
            assert cli(*shlex.split(line)[1:]).status == 0
    second = cli("invite")
    assert second.out.splitlines() == [
        "Come and play blackjack at The Midnight Exchange.",
        "In a browser: http://192.168.1.20:8080",
        "In a terminal: ssh -p 2222 192.168.1.20",
        "The first time, ssh asks you to check this host key:",
        fingerprint_of(host_keys(house.folder)[0].public_data),
    ]
    assert "No host is running" in second.err


def test_advice_for_another_folder_names_that_folder(cli, tmp_path):
    commands = cli("invite", "--data", tmp_path / "a b").out.split("\n    ")[1:]
    assert len(commands) == 3
    assert all(f"--data '{tmp_path}/a b'" in command for command in commands)
    assert not (tmp_path / "a b").exists()


@pytest.mark.parametrize(
    ("link", "ssh", "page", "fault"),
    [
        ("http://cards", OPEN, OPEN, None),
        ("https://cards", OPEN, LOCAL, None),
        ("http://cards", OPEN, LOCAL, "--port 2200 --web 0.0.0.0:8000"),
        ("http://cards", OPEN, None, "serves no page"),
        ("http://cards", LOCAL, OPEN, "SSH calls only from this machine"),
    ],
)
def test_a_way_in_that_is_shut_is_named(link, ssh, page, fault):
    reach = Reach(Config(address="cards", web_address=link), "", "SHA256:x", None, ssh, page)
    advice = " ".join(invitation_advice(reach))
    assert fault in advice if fault else advice == ""


async def test_the_console_shows_the_invitation_and_opens_a_callers_page(house, member, pilot):
    console(house).configure("address", "cards.example.org")
    caller = await member("nightowl")
    async with pilot(console_caller()) as sysop:
        await sysop.press("i", "In a terminal: ssh cards.example.org", "SHA256:", "has no link")
        await sysop.press("h", "Web address", "Time zone")
        await sysop.press("escape escape o", "1 caller on")
        await sysop.press("enter", "Player nightowl", "Delete account")
    assert not caller.closed

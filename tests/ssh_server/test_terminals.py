"""Callers of every kind on one host, and the real SSH clients."""

import asyncio
import os
import pty
import re
import shutil
import subprocess
import sys
import termios
from contextlib import contextmanager
from pathlib import Path

import pytest

from app.house.accounts.own_account import OwnAccount
from tests.caller import DOWN, ESC, RESTORED, RIGHT, Caller
from tests.process import BLACKJACK, ROOT
from tests.support import WIN, console, eventually, listed, new_key, rig, visit_of
from tests.titles import MENU_TITLE

BIN = Path(sys.executable).parent
SIXTEEN_COLOURS = r"[0147]|3[0-7]|4[0-7]|9[0-7]"
KINDS = {
    "truecolor": (
        "xterm-256color",
        {"COLORTERM": "truecolor"},
        "utf-8",
        r"[01]|[34]8;2;\d+;\d+;\d+",
    ),
    "256": ("xterm-256color", {}, "utf-8", r"[01]|[34]8;5;\d+"),
    "linux": ("linux", {}, "utf-8", SIXTEEN_COLOURS),
    "syncterm": ("syncterm", {}, "cp437", SIXTEEN_COLOURS),
    "no_color": ("xterm", {"NO_COLOR": "1"}, "utf-8", r"[0147]"),
    "vt100": ("vt100", {"LANG": "C.UTF-8"}, "ascii", r"[0147]"),
}


async def test_callers_of_each_kind_at_once_get_only_bytes_they_can_show(house, member):
    console(house).configure("motd", "Café ☃ 日本")
    rig(house, WIN)

    async def tour(kind, term, env, charset, allowed):
        caller = await member(f"on-{kind}", term=term, env=env, charset=charset)
        await caller.press("p\ra", "You have 20", "win tie lose")
        await caller.press(f"s{ESC}ms", "This game, 1 hand")
        await caller.press(f"{ESC}t\r", "Stick or twist?")
        text = caller.raw.decode(charset)
        for codes in re.findall(r"\x1b\[([\d;]*)m", text):
            assert re.fullmatch(f"(({allowed})(;|$))+", codes), (kind, codes)
        controls = set(re.findall(r"[\x00-\x1a\x1c-\x1f]", text)) - {"\a"}
        assert controls == (set("\x03\x04\x05\x06") if charset == "cp437" else set())
        assert {"utf-8": "Café ☃ 日本", "cp437": "Café ? ? ?", "ascii": "Cafe ? ? ?"}[
            charset
        ] in text

    await asyncio.gather(*(tour(kind, *rest) for kind, rest in KINDS.items()))


async def test_options_override_what_the_terminal_says(member):
    caller = await member()
    await caller.press(f"o{DOWN * 3}{RIGHT * 4}{DOWN}{RIGHT}", "< ASCII >")
    caller.raw = b""
    await caller.press(f"{ESC}p", "52 unseen")
    assert caller.raw.isascii()
    assert b"38;5" not in caller.raw


@pytest.mark.parametrize("way", [{"term": "dumb"}, {"command": "plain"}, {}], ids=str)
async def test_a_dumb_terminal_the_command_and_the_option_each_get_plain_lines(house, dial, way):
    rig(house, "2S 9D 3H 9C")
    OwnAccount(visit_of(house, "sevens", key := new_key())).set_option("plain", not way)
    caller = await dial(key, **way)
    await caller.press("p\r100\r", "You have 5 against 9")
    caller.channel.write_eof()
    await caller.is_hung_up("Thanks for calling.", 0)
    assert b"\x1b" not in caller.raw


async def test_resizing_in_mid_hand_redraws_the_same_table(house, member):
    rig(house, "2S 9D 3H 9C 2D")
    caller = await member()
    await caller.press("p\r", "You have 5")
    usual = caller.text
    for size, expected in [
        ((40, 16), "A 2 3 4 5 6 7 8 9 10"),
        ((20, 5), "More room"),
        ((200, 60), "Deck ·"),
    ]:
        caller.resize(*size)
        await caller.sees(expected)
    caller.resize(80, 24)
    await eventually(lambda: caller.text == usual, describe=lambda: caller.text)
    await caller.press("h", "You have 7")


@contextmanager
def in_terminal(command, **variables):
    """A real program on a pty, seen through the same emulator as any other caller."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    caller, loop = Caller((80, 24), "utf-8"), asyncio.get_running_loop()
    caller.type = lambda keys: os.write(ours, keys.encode())
    loop.add_reader(ours, lambda: caller.data_received(os.read(ours, 65536), None))
    environment = {
        "PATH": f"{BIN}:{os.environ['PATH']}",
        "TERM": "xterm-256color",
        "LANG": "C.UTF-8",
        "PYTHONPATH": str(ROOT),
    } | variables
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(
        command, env=environment, cwd=ROOT, start_new_session=True, **streams
    ) as process:
        try:
            caller.process = process
            yield caller
        finally:
            loop.remove_reader(ours)
            process.kill()
            os.close(ours)
            os.close(theirs)


def client_command(client, host, key_file):
    converted = f"{key_file}.{client}"
    if client == "plink":
        convert = ["puttygen", key_file, "-o", converted]
        command = [
            "plink",
            "-t",
            "-batch",
            "-no-antispoof",
            "-noagent",
            "-hostkey",
            host.fingerprint,
            "-P",
        ]
    elif client == "dbclient":
        convert = ["dropbearconvert", "openssh", "dropbear", key_file, converted]
        command = ["dbclient", "-y", "-y", "-p"]
    else:
        convert = ["cp", "-p", key_file, converted]
        options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "IdentitiesOnly=yes"]
        options += [] if key_file else ["PubkeyAuthentication=no"]
        command = ["ssh", "-F", "/dev/null", *(f"-o{option}" for option in options), "-p"]
    if not (shutil.which(client) and shutil.which(convert[0])):
        pytest.skip(f"{client} is not installed")
    if key_file:
        subprocess.run(convert, check=True, capture_output=True)
    return [*command, str(host.port), *(["-i", converted] if key_file else []), "sevens@127.0.0.1"]


@pytest.mark.parametrize("keyed", [True, False], ids=["key", "no key"])
@pytest.mark.parametrize("client", ["ssh", "plink", "dbclient"])
async def test_a_real_client_plays_a_game(house, host, tmp_path, client, keyed):
    rig(house, WIN)
    key_file = tmp_path / "key"
    new_key().write_private_key(key_file)
    key_file.chmod(0o600)
    with in_terminal(
        client_command(client, host, key_file if keyed else None), HOME=str(tmp_path)
    ) as caller:
        await caller.sees("Your handle" if keyed else "[G]uest")
        await caller.press(("\r" if keyed else "g") + f"p\rs{ESC}\r", "You cashed out with $5,100")
        caller.type("\x03")
        await eventually(lambda: caller.process.poll() == 0 and RESTORED in caller.raw)
    assert listed(house) == [("sevens", 5100_00)] * keyed


@pytest.mark.parametrize(
    "command",
    [
        BLACKJACK,
        *(
            ["textual", "run", *how.split()]
            for how in ("app.main", "app/main.py", "--dev app.main")
        ),
    ],
    ids=["blackjack", "textual run", "textual run a file", "textual run --dev"],
)
async def test_local_play_shares_the_data_of_a_running_host(house, data, member, command):
    remote = await member()
    await remote.press("p", "Nobody yet")
    with in_terminal(command, BLACKJACK_DATA=str(data), LOGNAME="homebody") as local:
        await local.sees("Your handle", "homebody")
        await local.press("\r", MENU_TITLE, without="onfigure")
        await local.press("p\r", "hand 1", without="52 unseen")
        await local.press(ESC, "Cash out with")
        await local.press("\r", "You are on the list")
        await remote.sees("1 homebody")
        local.type("\x03")
        await eventually(lambda: local.process.poll() == 0)

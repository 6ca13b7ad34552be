"""Windows, as far as Linux can stand in for it: by its name, and by what it lacks."""

import subprocess
import sys

import pytest

from app.cli.main import blackjack
from tests.process import ROOT

AS_ON_WINDOWS = """
import doctest, os, runpy, signal, sys
import asyncio, numpy  # first, as these builds of them are for Linux

for module in "fcntl termios tty pty pwd grp resource uvloop asyncssh cryptography".split():
    sys.modules[module] = None
for name in "fork mkfifo nice getuid geteuid sched_getaffinity O_NONBLOCK O_NOFOLLOW".split():
    vars(os).pop(name, None)
for name in "SIGHUP SIGQUIT SIGUSR1 SIGUSR2 SIGVTALRM setitimer pthread_sigmask".split():
    delattr(signal, name)
sys.platform = "win32"
"""
ADVICE = (
    "blackjack: This does not run on Windows itself: "
    "install it under WSL (wsl --install), or call a host with ssh.\n"
)


def on_windows(script, *arguments):
    command = [sys.executable, "-c", AS_ON_WINDOWS + script, *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_every_command_says_to_use_wsl_or_ssh():
    script = """
for arguments in [[], *([name] for name in sys.argv[1:])]:
    try:
        from app.cli.main import main
        main(arguments)
    except SystemExit as stop:
        print(stop.code)
"""
    commands = ["--help", "--version", *blackjack.commands]
    ended = on_windows(script, *commands)
    assert ended.stderr == ADVICE * (len(commands) + 1)
    assert ended.stdout == "2\n" * (len(commands) + 1)


@pytest.mark.parametrize(
    "script",
    [
        "from app.main import main; main()",
        "from app.main import app; app()",
        "runpy.run_module('app.main', run_name='__main__')",
        "runpy.run_path('app/main.py')",
    ],
)
def test_so_does_each_way_into_the_textual_app(script):
    ended = on_windows(script)
    assert (ended.returncode, ended.stdout, ended.stderr) == (2, "", ADVICE)


def test_the_game_and_the_odds_work():
    script = """
import importlib, pathlib
for file in [*pathlib.Path("app/game").glob("*.py"), *pathlib.Path("app/odds").glob("*.py")]:
    importlib.import_module(".".join(file.with_suffix("").parts))
failed, tried = doctest.testfile("docs/python.md", module_relative=False)
print(failed, tried > 10)
"""
    ended = on_windows(script)
    assert (ended.stdout, ended.stderr) == ("0 True\n", "")

"""Hosts and door nodes that are cheap to start, being forks of a process that has the code."""

import asyncio
import multiprocessing
import os
import termios
from functools import cached_property
from multiprocessing.connection import Connection

from tests.caller import Caller, Emulator, connect
from tests.door.board import BoardCaller
from tests.drills.tabs import BrowserKey, TabCaller
from tests.titles import MENU_TITLE

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.drills.nodes", "tests.drills.forked"])


def log_of(data):
    return data / "drill.log"


def _run(*arguments):
    from tests.drills.forked import run

    run(*arguments)


class _Polled:
    """A screen that is read far more often than it changes."""

    text, words = cached_property(Emulator.text.fget), cached_property(Emulator.words.fget)

    def send(self, data):
        super().send(data)
        for stale in ("text", "words"):
            vars(self).pop(stale, None)


class _Caller(_Polled, Caller): ...


class _Tab(_Polled, TabCaller): ...


class _Terminal(_Polled, BoardCaller): ...


class _Node:
    def __init__(self, data, *command):
        self._line, theirs = os.openpty()
        termios.tcsetwinsize(self._line, (24, 80))
        with Connection(theirs) as line:
            arguments = [*command, f"--data={data}"], line, log_of(data)
            self._process = _FORKS.Process(target=_run, args=arguments, daemon=True)
            self._process.start()
        self.terminal = _Terminal(self._process, self._line, (80, 24))
        asyncio.get_running_loop().add_reader(self._line, self.terminal.read)

    def kill(self):
        """Returns the exit code."""
        self._process.kill()
        self._process.join()
        return self._process.exitcode

    def close(self):
        self.kill()
        asyncio.get_running_loop().remove_reader(self._line)
        os.close(self._line)


class HostNode(_Node):
    def __init__(self, data):
        super().__init__(data, "serve", "--port=0", "--web=0", "--per-address=0")
        self._connections = []

    async def ready(self):
        await self.terminal.sees("To play", "Or open", "No sysop")
        self.port = int(self.terminal.text.partition("127.0.0.1:")[2].split()[0])
        self.link = self.terminal.text.partition("Or open:")[2].split()[0]

    async def call(self, key, username="sevens"):
        if isinstance(key, BrowserKey):
            self._connections.append(tab := _Tab(self.link, key))
            await tab.sees("Esc")
            return tab
        self._connections.append(connection := await connect(self.port, key, username))
        return await _Caller.on(connection)

    def close(self):
        super().close()
        for connection in self._connections:
            connection.abort()


class DoorNode(_Node):
    def __init__(self, data, drop_file):
        super().__init__(data, "door", str(drop_file))

    async def ready(self):
        await self.terminal.sees(MENU_TITLE)

    async def call(self, _key):
        return self.terminal

"""The listener, and what it needs for every connection."""

import asyncio
import os
from collections.abc import Callable, Coroutine
from contextvars import Context
from typing import Any

import asyncssh

from app.errors import Refusal
from app.house.house import Caller
from app.house.keys.public_keys import fingerprint_of
from app.house.lobby import Lobby
from app.terminal.capabilities import Terminal
from ssh_server.call import Call
from ssh_server.game import HostedGame
from ssh_server.gate import Gate
from ssh_server.host_keys import host_keys
from ssh_server.internals import (
    HostedApp,
    available_key_exchanges,
    ignore_server_environment,
    shorten_frame_wait,
)
from ssh_server.load import Strain
from ssh_server.sign_in import SignIn
from ssh_server.wire import Wire

CLOSING_DOWN = "The host is closing down. An account's open game is kept: please call again soon."

# The last of each list is there for BBS clients such as SyncTERM. The client's order decides, but
# Curve25519 must come first here, or asyncssh and Dropbear disagree on whether its guess was right.
_ALGORITHMS = {
    "kex_algs": available_key_exchanges(
        *("curve25519-sha256", "curve25519-sha256@libssh.org"),
        *("mlkem768x25519-sha256", "diffie-hellman-group14-sha256"),
    ),
    "encryption_algs": "chacha20-poly1305@openssh.com,aes???-gcm@openssh.com,aes256-ctr",
    "mac_algs": "hmac-sha2-256-etm@openssh.com,hmac-sha2-512-etm@openssh.com,hmac-sha2-256",
    "signature_algs": "ssh-ed25519,sk-*@openssh.com,ecdsa-sha2-nistp???,rsa-sha2-512,rsa-sha2-256",
    "compression_algs": "none",
}


class Host:
    def __init__(
        self, lobby: Lobby, make_app: Callable[[Caller, Terminal], HostedApp] | None = None
    ) -> None:
        ignore_server_environment()
        shorten_frame_wait()
        self.lobby = lobby
        self.gate = Gate()
        self.calls: dict[Call, asyncio.Task[None]] = {}
        self.departures = 0
        strain = Strain(lambda: len(self.calls))
        self.make_app = make_app or (
            lambda caller, terminal: HostedGame(lobby, caller, terminal, strain)
        )
        keys = host_keys(lobby.house.folder)
        self.fingerprint = fingerprint_of(keys[0].public_data)
        self.options = asyncssh.SSHServerConnectionOptions(
            config=None,
            server_factory=SignIn,
            server_host_keys=keys,
            server_version="blackjack",
            login_timeout=0,  # the wire has its own, which also covers the wait for a session
            gss_host=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            **_ALGORITHMS,
        )
        self._listener: asyncio.Server | None = None

    async def listen(self, address: str, port: int) -> int:
        """Returns the port, which matters when 0 was asked for."""
        loop = asyncio.get_running_loop()
        try:
            self._listener = await loop.create_server(
                lambda: Wire(self), address, port, backlog=256, start_serving=False
            )
            await self.lobby.open()
            await self._listener.start_serving()
        except (OSError, UnicodeError) as error:
            code = getattr(error, "errno", None) or 0
            cause = os.strerror(code).lower() if code > 0 else "no such address on this machine"
            raise Refusal(f"Cannot listen on {address} port {port}: {cause}.") from None
        return int(self._listener.sockets[0].getsockname()[1])

    def start(self, call: Call, answer: Coroutine[Any, Any, None]) -> None:
        # A fresh context, because Textual finds "the" app through a context variable.
        task = self.calls[call] = asyncio.create_task(answer, context=Context())
        task.add_done_callback(lambda _task: self.calls.pop(call))

    async def close(self) -> None:
        """Tell everyone and restore their terminals. Takes three seconds at the very most."""
        if self._listener:
            self._listener.close()
        for call in list(self.calls):
            call.end(CLOSING_DOWN, 0)
        deadline = asyncio.get_running_loop().time() + 2
        while (self.calls or self.gate.admitted) and asyncio.get_running_loop().time() < deadline:
            await asyncio.sleep(0.02)
        for wire in [*self.gate.pending, *self.gate.admitted]:
            wire.drop()
        await self.lobby.close()

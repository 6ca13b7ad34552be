"""Every reach into asyncssh's private parts, each with its reason.

tests/ssh_server/test_internals.py fails when an upgrade moves one of them.
"""

import asyncio
from typing import Any

from asyncssh import SSHServerChannel, SSHServerConnection
from asyncssh.constants import MSG_IGNORE
from asyncssh.kex import get_kex_algs
from asyncssh.packet import SSHPacket


def available_key_exchanges(*wanted: str) -> list[str]:
    """asyncssh refuses a name that this build of cryptography lacks, and has no public list."""
    return [name for name in wanted if name.encode() in get_kex_algs()]


class Connection(SSHServerConnection):
    """Made directly, not by `asyncssh.listen`, so that limits apply before any handshake."""

    async def reload_config(self) -> None:
        """asyncssh would rebuild its options in a thread at each sign-in. Ours never change."""

    async def ping(self) -> None:
        """Returns when the client has answered. asyncssh offers this only on its own timer."""
        await self._make_global_request(b"keepalive@openssh.com")

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        """asyncssh sends an empty packet before each one, to protect CBC. We offer no CBC."""
        if pkttype != MSG_IGNORE:
            super().send_packet(pkttype, *args, handler=handler)


class Channel(SSHServerChannel[bytes]):
    """asyncssh stores environment requests without limit, and offers no hook for them."""

    def __init__(self, connection: SSHServerConnection, most_variables: int) -> None:
        super().__init__(
            *(connection, asyncio.get_running_loop()),
            allow_pty=True,
            line_editor=False,
            line_echo=False,
            line_history=0,
            max_line_length=0,
            encoding=None,
            errors="strict",
            window=16_384,
            max_pktsize=4096,
        )
        self.variables: dict[str, str] = {}
        self._variables_left = most_variables

    def _process_env_request(self, packet: SSHPacket) -> bool:
        if self._variables_left <= 0:
            return False
        self._variables_left -= 1
        name, value = (packet.get_string()[:64].decode("ascii", "replace") for _ in range(2))
        self.variables[name] = value
        return True

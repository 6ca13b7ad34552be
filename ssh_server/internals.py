"""Every reach into asyncssh's private parts, each with its reason.

tests/ssh_server/test_internals.py fails when an upgrade moves one of them.
"""

import asyncio
import re
from abc import ABC, abstractmethod
from typing import Any, cast

from asyncssh import SSHServer, SSHServerChannel, SSHServerConnection
from asyncssh.constants import MSG_IGNORE, MSG_USERAUTH_REQUEST
from asyncssh.kex import get_kex_algs
from asyncssh.packet import SSHPacket
from asyncssh.saslprep import SASLPrepError, saslprep


def available_key_exchanges(*wanted: str) -> list[str]:
    """asyncssh refuses a name that this build of cryptography lacks, and has no public list."""
    return [name for name in wanted if name.encode() in get_kex_algs()]


class KeyJudge(SSHServer, ABC):
    """asyncssh does not tell a server whether a key was signed for, or only offered."""

    @abstractmethod
    def has_signed_for(self, key: bytes) -> bool: ...

    @abstractmethod
    def signed_for(self, key: bytes) -> bool:
        """Whether that settles it. If not, the client is asked what else it has."""


class _SignInRequest(SSHPacket):
    """asyncssh hangs up on a name that it dislikes. A signature covers the name as it was sent."""

    def get_string(self) -> bytes:
        if len(self.get_consumed_payload()) > 1:
            return super().get_string()
        name = super().get_string()[:256]
        try:
            saslprep(name.decode())
        except (UnicodeDecodeError, SASLPrepError):
            return re.sub(rb"[^ -~]", b"?", name)
        return name


class Connection(SSHServerConnection):
    """Made directly, not by `asyncssh.listen`, so that limits apply before any handshake."""

    async def reload_config(self) -> None:
        """asyncssh would rebuild its options in a thread at each sign-in. Ours never change."""

    async def ping(self) -> None:
        """Returns when the client has answered. asyncssh offers this only on its own timer."""
        await self._make_global_request(b"keepalive@openssh.com")

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> Any:
        if pkttype == MSG_USERAUTH_REQUEST:
            packet = _SignInRequest(packet.get_full_payload())
            packet.get_byte()
        return super().process_packet(pkttype, pktid, packet)

    async def validate_public_key(
        self, username: str, key_data: bytes, msg: bytes, signature: bytes
    ) -> bool:
        """asyncssh has no partial success. Once we have answered, it drops its own answer."""
        judge = cast(KeyJudge, self.get_owner())
        if judge.has_signed_for(key_data):
            await self.send_userauth_success()
            return False
        valid = await super().validate_public_key(username, key_data, msg, signature)
        if valid and msg and not judge.signed_for(key_data):
            self.send_userauth_failure(partial_success=True)
        return valid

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

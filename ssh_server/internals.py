"""Every reach into asyncssh's private parts, each with its reason.

tests/ssh_server/test_internals.py fails when an upgrade moves one of them.
"""

import re
from abc import ABC, abstractmethod
from typing import Any, cast

from asyncssh import SSHServer, SSHServerConnection
from asyncssh.constants import MSG_IGNORE, MSG_USERAUTH_REQUEST
from asyncssh.packet import SSHPacket
from asyncssh.saslprep import SASLPrepError, saslprep

from app.house.identity.key_line import type_of


class KeyJudge(SSHServer, ABC):
    """A server that is told whether a key was signed for or only offered, as asyncssh's is not."""

    @abstractmethod
    def has_signed_for(self, key: bytes) -> bool: ...

    @abstractmethod
    def signed_for(self, key: bytes) -> bool:
        """Returns whether this key settles it. If not, the client is asked what else it has."""

    @abstractmethod
    def failed_to_sign_for(self, key: bytes) -> None: ...


class _SignInRequest(SSHPacket):
    """Mends a name that asyncssh would hang up on. A signature still covers it as it was sent."""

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
    """A connection made without `asyncssh.listen`, so that limits apply before any handshake."""

    async def reload_config(self) -> None:
        """Does nothing. asyncssh would rebuild our fixed options in a thread at each sign-in."""

    async def ping(self) -> None:
        """Returns when the client has answered. asyncssh offers this only on its own timer."""
        await self._make_global_request(b"keepalive@openssh.com")

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> Any:
        if pkttype == MSG_USERAUTH_REQUEST:
            packet = _SignInRequest(packet.get_full_payload())
            packet.get_byte()
        return super().process_packet(pkttype, pktid, packet)

    async def validate_public_key(
        self, username: str, alg: bytes, key_data: bytes, msg: bytes, signature: bytes
    ) -> bool:
        """Adds partial success, which asyncssh lacks. Once we answer, it drops its own answer."""
        judge = cast(KeyJudge, self.get_owner())
        if judge.has_signed_for(key_data):
            await self.send_userauth_success()
            return False
        # An old agent signs with SHA-1 whatever its client announced. We take either.
        alg = type_of(signature).encode() or alg
        valid = await super().validate_public_key(username, alg, key_data, msg, signature)
        if msg and not valid:
            judge.failed_to_sign_for(key_data)
        elif msg and not judge.signed_for(key_data):
            self.send_userauth_failure(partial_success=True)
        return valid

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        """Drops the empty packets that asyncssh adds to protect CBC, which we do not offer."""
        if pkttype != MSG_IGNORE:
            super().send_packet(pkttype, *args, handler=handler)

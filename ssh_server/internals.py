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

_LONGEST_USERNAME = 256
_NOT_PRINTABLE_ASCII = rb"[^ -~]"


class KeyJudge(SSHServer, ABC):
    """A server that learns whether the client signed for a key, or only offered it.

    asyncssh's own server is asked about a key in the same way in both cases.
    """

    @abstractmethod
    def has_signed_for(self, key: bytes) -> bool:
        """Returns whether the client has already proved that it holds this key."""

    @abstractmethod
    def signed_for(self, key: bytes) -> bool:
        """Notes a good signature, and returns whether that completes the sign-in.

        If it does not, the client is asked what other keys it has.
        """

    @abstractmethod
    def failed_to_sign_for(self, key: bytes) -> None:
        """Notes a signature that was not accepted."""


class _SignInRequest(SSHPacket):
    """A request to sign in, which mends a user name that asyncssh would hang up on.

    Only the name that is read changes, so a signature still covers the name as it was sent.
    """

    def get_string(self) -> bytes:
        is_username = len(self.get_consumed_payload()) <= 1  # the name follows the type's byte
        if not is_username:
            return super().get_string()
        name = super().get_string()[:_LONGEST_USERNAME]
        try:
            saslprep(name.decode())
        except (UnicodeDecodeError, SASLPrepError):
            return re.sub(_NOT_PRINTABLE_ASCII, b"?", name)
        return name


class Connection(SSHServerConnection):
    """A connection made without `asyncssh.listen`, so that limits apply before any handshake."""

    async def reload_config(self) -> None:
        """Does nothing. asyncssh would rebuild our fixed options in a thread at each sign-in."""

    async def ping(self) -> None:
        """Sends a keepalive and awaits the answer. asyncssh does so only on its own timer."""
        await self._make_global_request(b"keepalive@openssh.com")

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> Any:
        if pkttype == MSG_USERAUTH_REQUEST:
            packet = _SignInRequest(packet.get_full_payload())
            packet.get_byte()  # asyncssh expects the packet's type to have been read
        return super().process_packet(pkttype, pktid, packet)

    async def validate_public_key(
        self, username: str, alg: bytes, key_data: bytes, msg: bytes, signature: bytes
    ) -> bool:
        """Checks a key and tells the `KeyJudge`. It adds partial success, which asyncssh lacks.

        Once this method has answered the client, asyncssh drops its own answer.
        """
        judge = cast(KeyJudge, self.get_owner())
        if judge.has_signed_for(key_data):
            await self.send_userauth_success()
            return False
        # An old agent signs with SHA-1 whatever its client announced. Either is accepted.
        alg = type_of(signature).encode() or alg
        valid = await super().validate_public_key(username, alg, key_data, msg, signature)
        if not msg:  # the key was only offered, and nothing was signed
            return valid
        if not valid:
            judge.failed_to_sign_for(key_data)
        elif not judge.signed_for(key_data):
            self.send_userauth_failure(partial_success=True)
        return valid

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        """Drops the empty packets that asyncssh adds to protect CBC, which we do not offer."""
        if pkttype != MSG_IGNORE:
            super().send_packet(pkttype, *args, handler=handler)

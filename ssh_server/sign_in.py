"""Who is calling. Everybody gets in; the only question is whether a key vouches for them."""

from typing import TYPE_CHECKING

import asyncssh

from app.house.house import Caller
from app.house.keys.public_keys import fingerprint_of
from app.text import plain
from ssh_server.call import Call
from ssh_server.internals import Channel

if TYPE_CHECKING:
    from ssh_server.wire import Wire


def _is_sysop_name(username: str) -> bool:
    return username.lower() == "sysop"


class SignIn(asyncssh.SSHServer):
    """Forwarding of every kind is refused by the methods that this class does not override."""

    wire: "Wire"
    caller: Caller

    def __init__(self) -> None:
        self.calls: set[Call] = set()
        self.has_had_game = False
        self._username = ""
        self._candidate: asyncssh.SSHKey | None = None
        self._keyless = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.wire = conn.get_extra_info("wire")
        self._lobby = self.wire.host.lobby

    def connection_lost(self, exc: Exception | None) -> None:
        if _is_sysop_name(self._username) and not hasattr(self, "caller"):
            self.wire.log_refusal("Signing in as sysop takes an allowlisted key.")

    async def begin_auth(self, username: str) -> bool:
        self._username = username
        if _is_sysop_name(username):
            await self._lobby.look()
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for keys that are only offered, so this proves nothing yet.

        It must not await: the last candidate is the signed one only if nothing runs in between.
        """
        self._candidate = key
        fingerprint = fingerprint_of(key.public_data)
        allowlist = self._lobby.allowlist
        return not _is_sysop_name(username) or allowlist.admits(fingerprint, self.wire.address)

    def kbdint_auth_supported(self) -> bool:
        return not _is_sysop_name(self._username)

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Admits a keyless client without a prompt, after its keys have had their turn."""
        return self._admit_keyless(username)

    def password_auth_supported(self) -> bool:
        """For BBS clients, which know no other way. Dropbear's would prompt for it first."""
        client = self._connection.get_extra_info("client_version", "")
        return not _is_sysop_name(self._username) and "dropbear" not in client

    def validate_password(self, username: str, password: str) -> bool:
        """Any will do, and none is looked at: accounts' passwords are typed inside the app."""
        return self._admit_keyless(username)

    def auth_completed(self) -> None:
        key = None if self._keyless else self._candidate
        self.caller = Caller(
            address=self.wire.address,
            username=plain(self._username)[:64],
            identity=fingerprint_of(key.public_data) if key else None,
            key_label=key.get_algorithm() if key else "",
        )
        self._connection.set_keepalive(self._lobby.board.config.keepalive_seconds, 3)

    def session_requested(self) -> tuple[Channel, Call]:
        config = self._lobby.board.config
        if len(self.calls) >= config.channels:
            reason = "Too many channels on this connection."
            self.wire.log_refusal(reason)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        channel = Channel(self._connection, config.env_requests)
        self.calls.add(call := Call(self, channel))
        return channel, call

    def _admit_keyless(self, username: str) -> bool:
        self._keyless |= not _is_sysop_name(username)
        return not _is_sysop_name(username)

"""Who is calling. Everybody gets in; the only question is whether a key vouches for them."""

from collections.abc import Callable

import asyncssh

from app.house.caller import Caller
from app.house.keys.public_keys import fingerprint_of
from app.house.live import LiveHouse
from app.text import plain
from ssh_server.connection import MeteredConnection
from ssh_server.internals import Channel
from ssh_server.session import SshSession


def _is_sysop_name(username: str) -> bool:
    return username.lower() == "sysop"


class SignIn(asyncssh.SSHServer):
    """Forwarding of every kind is refused by the methods that this class does not override."""

    caller: Caller

    def __init__(
        self,
        live: LiveHouse,
        new_session: Callable[[MeteredConnection, Caller, Channel], SshSession],
    ) -> None:
        self._live, self._new_session = live, new_session
        self._sessions: list[SshSession] = []
        self._username = ""
        self._candidate: asyncssh.SSHKey | None = None
        self._keyless = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._metered: MeteredConnection = conn.get_extra_info("metered")

    def connection_lost(self, exc: Exception | None) -> None:
        if _is_sysop_name(self._username) and not hasattr(self, "caller"):
            self._metered.log_refusal("Signing in as sysop takes an allowlisted key.")

    async def begin_auth(self, username: str) -> bool:
        self._username = username
        if _is_sysop_name(username):
            await self._live.reload()
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for keys that are only offered, so this proves nothing yet.

        It must not await: the last candidate is the signed one only if nothing runs in between.
        """
        self._candidate = key
        fingerprint = fingerprint_of(key.public_data)
        allowlist = self._live.allowlist
        return not _is_sysop_name(username) or allowlist.admits(fingerprint, self._metered.address)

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
            address=self._metered.address,
            username=plain(self._username)[:64],
            identity=fingerprint_of(key.public_data) if key else None,
            key_label=key.get_algorithm() if key else "",
        )
        self._connection.set_keepalive(self._live.snapshot.config.keepalive_seconds, 3)

    def session_requested(self) -> tuple[Channel, SshSession]:
        config = self._live.snapshot.config
        self._sessions = [session for session in self._sessions if session.is_open]
        if len(self._sessions) >= config.channels:
            reason = "Too many channels on this connection."
            self._metered.log_refusal(reason)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        channel = Channel(self._connection, config.env_requests)
        self._sessions.append(self._new_session(self._metered, self.caller, channel))
        return channel, self._sessions[-1]

    def _admit_keyless(self, username: str) -> bool:
        self._keyless |= not _is_sysop_name(username)
        return not _is_sysop_name(username)

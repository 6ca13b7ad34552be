"""Who is calling. Everybody gets in; the only question is whether a key vouches for them."""

import re

import asyncssh

from app.errors import Refusal, logging_errors
from app.house.identity.caller import SELF_CALL, SSH, Caller
from app.house.identity.key_line import fingerprint_of, type_of, weakness
from app.house.runtime.tasks import in_thread
from app.store.key_pointers import owner_of
from app.text import plain
from ssh_server.connection import DIAL_AGAIN, MeteredConnection
from ssh_server.internals import KeyJudge
from ssh_server.session import Sessions, SshSession

# After a partial success these offer their other keys, and then come in without a prompt.
# Others may give up at that point, so their first key is taken.
_CLIENTS_THAT_GO_ON = re.compile("OpenSSH|PuTTY|dropbear")


class Authenticator(KeyJudge):
    """Picks a caller's key: the first that the house knows, or else the first signed for.

    Forwarding of every kind is refused by the methods that this class does not override.
    """

    caller: Caller

    def __init__(self, sessions: Sessions) -> None:
        self._running, self._sessions = sessions.running, sessions
        self._channels: list[SshSession] = []
        self._username = ""
        self._signed: bytes | None = None
        self._known: dict[bytes, bool] = {}
        self._asked_to_sign: bytes | None = None
        self._refused: set[bytes] = set()
        self._key_refusal = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._metered: MeteredConnection = conn.get_extra_info("metered")

    def connection_lost(self, exc: Exception | None) -> None:
        """Logs why it ended. asyncssh closes at any exception, and tells of it only here."""
        with logging_errors("the end of a connection"):  # it would swallow these, too
            if exc is None or isinstance(exc, asyncssh.ConnectionLost):
                if self._as_sysop and not hasattr(self, "caller"):
                    self._metered.log_refusal("Signing in as sysop takes an allowlisted key.")
            elif isinstance(exc, asyncssh.DisconnectError):
                self._metered.log_refusal(plain(exc.reason)[:400])
            else:
                self._metered.log_crash(exc)

    async def begin_auth(self, username: str) -> bool:
        """Whether the caller must sign in at all. A new name starts afresh."""
        self._username, self._signed = username, None
        if self._as_sysop:
            await self._running.reload()
        return username.lower() != "anonymous"

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Whether we want the key signed for. An offer alone proves nothing."""
        blob = key.public_data
        if reason := weakness(blob):
            self._refuse_key(blob, reason)
            return False
        self._asked_to_sign = blob if await self._wants(blob) else None
        return self._asked_to_sign is not None

    def signed_for(self, key: bytes) -> bool:
        self._signed = key
        return self._as_sysop or not self._client_goes_on or self._known.get(key, False)

    def failed_to_sign_for(self, key: bytes) -> None:
        if key == self._asked_to_sign:  # some clients sign without asking first
            self._refuse_key(key, "not signed for properly: check your client and its agent")

    def has_signed_for(self, key: bytes) -> bool:
        """Whether it was signed for. OpenSSH with no other offers it again, even in batch mode."""
        return key == self._signed

    def kbdint_auth_supported(self) -> bool:
        return not self._as_sysop

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Admits a client without a prompt, after its keys have had their turn."""
        return not self._as_sysop

    def password_auth_supported(self) -> bool:
        """Offers passwords, as BBS clients know no other way. Dropbear would prompt for one."""
        return not self._as_sysop and "dropbear" not in self._client

    def validate_password(self, username: str, password: str) -> bool:
        """Takes any without a look: accounts' passwords are typed inside the app."""
        return not self._as_sysop

    def auth_completed(self) -> None:
        self.caller = Caller(
            address=self._metered.address,
            username=plain(self._username)[:64],
            identity=fingerprint_of(self._signed) if self._signed else None,
            key_label=type_of(self._signed) if self._signed else "",
            way_in=SELF_CALL if self._metered.is_self_call else SSH,
            key_refusal=self._key_refusal,
        )
        self._connection.set_keepalive(self._running.config.keepalive_seconds, 3)

    def session_requested(self) -> SshSession:
        if self._metered.gate.must_dial_again(self._metered):  # OpenSSH then does so by itself
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, DIAL_AGAIN)
        config = self._running.config
        self._channels = [session for session in self._channels if session.is_open]
        if len(self._channels) >= config.channels:
            reason = "Too many channels on this connection."
            self._metered.log_refusal(reason)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        self._channels.append(SshSession(self._sessions, self._metered, self.caller))
        return self._channels[-1]

    @property
    def _as_sysop(self) -> bool:
        return self._username.lower() == "sysop"

    @property
    def _client(self) -> str:
        return str(self._connection.get_extra_info("client_version"))

    @property
    def _client_goes_on(self) -> bool:
        return bool(_CLIENTS_THAT_GO_ON.search(self._client))

    async def _wants(self, key: bytes) -> bool:
        if self._as_sysop:
            return self._is_allowlisted(key)
        if self._client_goes_on and key not in self._known:
            self._known[key] = self._is_allowlisted(key) or await self._has_account(key)
        return self._signed is None or self._known[key]

    def _refuse_key(self, key: bytes, reason: str) -> None:
        if key in self._refused:  # a client may come round to it again
            return
        self._refused.add(key)
        self._metered.log_refusal(f"{fingerprint_of(key)} is {reason}.")
        self._key_refusal = f"A key of yours was not accepted, as it is {reason}."
        if self._as_sysop:  # who may never reach a screen to read it on
            self._connection.send_auth_banner(f"{self._key_refusal}\n")

    def _is_allowlisted(self, key: bytes) -> bool:
        return self._running.allowlist.admits(fingerprint_of(key), self._metered.address)

    async def _has_account(self, key: bytes) -> bool:
        folder = self._running.house.folder
        try:
            return bool(await in_thread(owner_of, folder, fingerprint_of(key)))
        except Refusal:  # its file is damaged, which the owner must be told
            return True

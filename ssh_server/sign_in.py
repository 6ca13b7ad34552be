"""Who is calling. Everybody gets in, and the only question is whether a key vouches for them.

A client may hold several keys, and the first that it offers need not be the key of its owner's
account. So a key that the house does not know gets only a partial success, and the client offers
its other keys. If the house knows none of them, the client comes in with the first.

Two user names are special. `anonymous` is let in with no sign-in at all, and `sysop` only with a
key that is on the allowlist.
"""

import re

import asyncssh

from app.errors import Refusal, logging_errors
from app.house.identity.caller import SELF_CALL, SSH, Caller
from app.house.identity.key_line import fingerprint_of, type_of, weakness
from app.house.runtime.tasks import in_thread
from app.store.key_pointers import owner_of
from app.text import printable
from ssh_server.calls import Sessions
from ssh_server.connection import DIAL_AGAIN, SshConnection
from ssh_server.internals import KeyJudge
from ssh_server.session import SshSession

# After a partial success these clients offer their other keys, and then come in without a prompt.
# Other clients may give up at that point, so their first key is taken.
_CLIENTS_THAT_GO_ON = re.compile("OpenSSH|PuTTY|dropbear")
_LONGEST_LOGGED_REASON = 400
_LONGEST_USERNAME = 64
_MOST_UNANSWERED_KEEPALIVES = 3


class Authenticator(KeyJudge):
    """asyncssh's server for one connection, which signs the caller in and opens their sessions.

    The caller's key is the first that the house knows, or else the first that was signed for.
    Forwarding of every kind is refused by the methods that this class does not override.
    """

    caller: Caller
    """Who is calling. The attribute does not exist until the sign-in is complete."""

    def __init__(self, sessions: Sessions) -> None:
        self._running = sessions.running
        self._sessions = sessions
        self._channels: list[SshSession] = []
        self._username = ""
        self._signed: bytes | None = None
        """The key that the client last proved to hold, which becomes the caller's identity."""
        self._known: dict[bytes, bool] = {}
        """Whether each key that was looked up is on the allowlist or has an account."""
        self._asked_to_sign: bytes | None = None
        self._refused: set[bytes] = set()
        self._key_refusal = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._metered: SshConnection = conn.get_extra_info("metered")

    def connection_lost(self, exc: Exception | None) -> None:
        """Logs why the connection ended. asyncssh reports an exception only by this call."""
        with logging_errors("the end of a connection"):  # asyncssh would swallow an error here
            if exc is None or isinstance(exc, asyncssh.ConnectionLost):
                if self._as_sysop and not hasattr(self, "caller"):
                    self._metered.log_refusal("Signing in as sysop takes an allowlisted key.")
            elif isinstance(exc, asyncssh.DisconnectError):
                self._metered.log_refusal(printable(exc.reason)[:_LONGEST_LOGGED_REASON])
            else:
                self._metered.log_crash(exc)

    async def begin_auth(self, username: str) -> bool:
        """Returns whether the caller must sign in at all. A new user name starts afresh."""
        self._username = username
        self._signed = None
        if self._as_sysop:  # their key may have been added to the allowlist a moment ago
            await self._running.reload()
        return username.lower() != "anonymous"

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Returns whether the client should sign for the key. An offer alone proves nothing."""
        blob = key.public_data
        if reason := weakness(blob):
            self._refuse_key(blob, reason)
            return False
        self._asked_to_sign = blob if await self._wants(blob) else None
        return self._asked_to_sign is not None

    def signed_for(self, key: bytes) -> bool:
        self._signed = key
        if self._as_sysop or not self._client_goes_on:
            return True
        return self._known.get(key, False)

    def failed_to_sign_for(self, key: bytes) -> None:
        if key == self._asked_to_sign:  # some clients sign without asking first
            self._refuse_key(key, "not signed for properly: check your client and its agent")

    def has_signed_for(self, key: bytes) -> bool:
        """Returns whether the client has already signed for this key.

        After a partial success, OpenSSH offers the same key again if it has no other. It does so
        even in batch mode.
        """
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
        """Accepts any password unread, since accounts' passwords are typed inside the app."""
        return not self._as_sysop

    def auth_completed(self) -> None:
        self.caller = Caller(
            address=self._metered.address,
            username=printable(self._username)[:_LONGEST_USERNAME],
            identity=fingerprint_of(self._signed) if self._signed else None,
            key_label=type_of(self._signed) if self._signed else "",
            way_in=SELF_CALL if self._metered.is_self_call else SSH,
            key_refusal=self._key_refusal,
        )
        self._connection.set_keepalive(
            self._running.config.keepalive_seconds, _MOST_UNANSWERED_KEEPALIVES
        )

    def session_requested(self) -> SshSession:
        if self._metered.gate.must_dial_again(self._metered):  # OpenSSH then does so by itself
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, DIAL_AGAIN)
        config = self._running.config
        self._channels = [session for session in self._channels if session.is_open]
        if len(self._channels) >= config.channels:
            reason = "Too many channels on this connection."
            self._metered.log_refusal(reason)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        session = SshSession(self._sessions, self._metered, self.caller)
        self._channels.append(session)
        return session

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
        """Returns whether the key is worth a signature. After the first, only known keys are."""
        if self._as_sysop:
            return self._is_allowlisted(key)
        if self._client_goes_on and key not in self._known:
            self._known[key] = self._is_allowlisted(key) or await self._has_account(key)
        return self._signed is None or self._known[key]

    def _refuse_key(self, key: bytes, reason: str) -> None:
        if key in self._refused:  # a client may offer the same key again
            return
        self._refused.add(key)
        self._metered.log_refusal(f"{fingerprint_of(key)} is {reason}.")
        self._key_refusal = f"A key of yours was not accepted, as it is {reason}."
        if self._as_sysop:  # a sysop who is refused never reaches a screen that could say why
            self._connection.send_auth_banner(f"{self._key_refusal}\n")

    def _is_allowlisted(self, key: bytes) -> bool:
        return self._running.allowlist.admits(fingerprint_of(key), self._metered.address)

    async def _has_account(self, key: bytes) -> bool:
        folder = self._running.house.folder
        try:
            return bool(await in_thread(owner_of, folder, fingerprint_of(key)))
        except Refusal:  # the account's file is damaged, and its owner must get in to be told
            return True

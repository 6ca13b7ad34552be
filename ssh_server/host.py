"""One worker of a host: what it needs for every connection, and how it opens and closes."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import asyncssh
import msgspec

# Both front ends are loaded whole at the start: an import during play would hold up every caller.
import app.plain.call
import app.ui.app
import app.ui.screens.destinations  # noqa: F401
from app.errors import Refusal
from app.house import RunningHouse
from app.house.coach.solver import Solver
from app.house.identity.key_line import fingerprint_of
from app.house.runtime.bus import Topic
from app.house.runtime.tasks import in_thread
from app.house.sysop.health import TRIAL_SECONDS, Health
from app.toolkit.internals import ignore_server_environment
from app.toolkit.terminal.capabilities import VARIABLES
from ssh_server.calls import CLOSING_DOWN, UPGRADED, Sessions
from ssh_server.connection import SshConnection
from ssh_server.gate import Gate
from ssh_server.host_keys import host_keys
from ssh_server.launch import Plan
from ssh_server.listener import Listener
from ssh_server.metered import SELF
from ssh_server.self_call import call_self, visit_by_ssh
from ssh_server.sign_in import Authenticator
from ssh_server.worker_process import LAST_HAND_SECONDS

if TYPE_CHECKING:
    from ssh_server.web.site import Site

_FIRST_CALL_SECONDS = 30.0
_FIRST_ANSWER_SECONDS = 15.0
_DRAIN_CHECK_SECONDS = 0.25
_GOODBYE_SECONDS = 2
_GOODBYE_CHECK_SECONDS = 0.02
_LONGEST_FAULT = 400
_TRIAL_DECK = "ATTT"
"""An ace and three tens. The deck is tiny, so the solver's trial question is quick."""

# The last algorithm of each list is there for BBS clients such as SyncTERM.
# The client's order normally picks the algorithm. But Dropbear guesses the key exchange, and starts
# on it early. Unless Curve25519 is first here, Dropbear and asyncssh disagree on whether the guess
# was right.
_ALGORITHMS: dict[str, Any] = {
    # The second pattern adds mlkem768x25519, which some builds of cryptography lack.
    "kex_algs": "curve25519-sha256*,*25519-sha256,diffie-hellman-group14-sha256",
    "server_host_key_algs": "ssh-ed25519,rsa-sha2-512,rsa-sha2-256",
    # No ChaCha20: clients would prefer it, and asyncssh builds three ciphers for each packet.
    "encryption_algs": "aes???-gcm@openssh.com,aes256-ctr",
    "mac_algs": "hmac-sha2-256-etm@openssh.com,hmac-sha2-512-etm@openssh.com,hmac-sha2-256",
    # asyncssh would skip a key of an unlisted kind in silence. So every kind is listed, and
    # `Authenticator` refuses the weak keys and says why.
    "pubkey_signature_algs": "*",
    "compression_algs": "none",
}


class Host:
    """One worker's servers: its keys, its options, its gate and its sessions."""

    def __init__(
        self, running: RunningHouse, keystroke_clock: Callable[[], float] = time.monotonic
    ) -> None:
        ignore_server_environment()
        self.running = running
        self.gate = Gate(running.calls.take)
        self.sessions = Sessions(running, keystroke_clock)
        self._opened = AsyncExitStack()
        keys = host_keys(running.house.folder)
        self.fingerprint = fingerprint_of(keys[0].public_data)
        self.options = asyncssh.SSHServerConnectionOptions(
            config=None,
            server_factory=partial(Authenticator, self.sessions),
            server_host_keys=keys,
            server_version="blackjack",
            login_timeout=0,  # our own deadline also covers the wait for a session
            rekey_seconds=None,  # SyncTERM up to 1.9 hangs up when a host asks for new keys
            max_auth_tries=None,  # an agent may hold any number of keys
            max_sessions=None,  # `Authenticator` applies the setting `channels`
            accept_env=VARIABLES,
            encoding=None,
            window=16_384,
            max_pktsize=4096,
            gss_host=None,
            x509_trusted_certs=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            **_ALGORITHMS,
        )
        self.web_port: int | None = None
        """The port of the page, once the host listens, if it serves a page."""
        self._listeners: list[Listener] = []
        self._site: Site | None = None
        self._last_words = CLOSING_DOWN

    async def listen(self, plan: Plan) -> int:
        """Starts to take calls, once the host has answered its own call. Returns the port."""
        running = self.running
        self._plan = plan
        self.gate.workers = plan.workers
        answer = partial(SshConnection, running, self.gate, self.options)
        has_its_share = self._another_worker_has_fewer_callers
        ssh = Listener(running, plan.listeners, answer, has_its_share, plan.proxies)
        self._listeners.append(ssh)
        if plan.web_listeners:
            self._listeners.append(self._make_web_listener(plan))
        await self._opened.enter_async_context(running)
        fault = await self._why_self_call_fails(_FIRST_CALL_SECONDS)
        if fault := fault or await self._why_self_tab_fails(_FIRST_CALL_SECONDS):
            raise Refusal(f"The host has not started, as it could not answer itself: {fault}.")
        if plan.is_reload:  # at any other start, a host with no coach is better than no host
            fault = await _why_solver_fails(running.solver, _FIRST_ANSWER_SECONDS)
            if fault:
                raise Refusal(f"The new code has no coach: the solver {fault}.")
        for listener in self._listeners:
            listener.start()
        self._opened.callback(running.bus.subscribe(Topic.HEALTH, self._on_health_question))
        await running.process.show_as_worker(plan.name, f"{plan.address or '*'} port {ssh.port}")
        return ssh.port

    def _make_web_listener(self, plan: Plan) -> Listener:
        from ssh_server.web.site import Site  # A host with no page never loads aiohttp.

        site = self._site = Site(self.sessions, plan.web_proxies)
        listener = Listener(
            self.running,
            plan.web_listeners,
            lambda address, _early: site.connection(self.gate, address),
            self._another_worker_has_fewer_callers,
        )
        self.web_port = listener.port
        return listener

    async def stop_listening(self) -> None:
        for listener in self._listeners:
            listener.close()
        await self.running.process.show_as_worker(self._plan.name, "")

    async def drain(self, seconds: float) -> None:
        """Waits until every caller has gone.

        After `seconds`, each caller is let go between hands. After `LAST_HAND_SECONDS` more, the
        wait ends even if some callers remain.
        """
        deadline = time.monotonic() + seconds
        while self.sessions.tasks or self.gate.pending or self._has_arrivals:
            if time.monotonic() >= deadline + LAST_HAND_SECONDS:
                self._last_words = UPGRADED
                return
            if time.monotonic() >= deadline:
                self.gate.takes_further_calls = False
                self.running.bus.publish(Topic.LAST_HAND, UPGRADED)
            self.gate.close_kept_connections()
            await asyncio.sleep(_DRAIN_CHECK_SECONDS)

    async def close(self) -> None:
        """Tells everyone and restores their terminals. Takes three seconds at the very most."""
        for listener in self._listeners:
            listener.close()
        await self._say_goodbye()
        for peer in {*self.gate.pending, *self.gate.games.values()}:
            peer.drop()
        await self._opened.aclose()

    async def _say_goodbye(self) -> None:
        """Ends every session, and gives the players' clients a moment to read why and hang up."""
        were_playing = set(self.gate.games.values())
        for session in list(self.sessions.tasks):
            session.end(self._last_words, status=0)
        deadline = time.monotonic() + _GOODBYE_SECONDS
        while time.monotonic() < deadline:
            # A connection whose game has ended counts as pending again, until it closes.
            still_connected = were_playing & self.gate.pending.keys()
            if not self.sessions.tasks and not still_connected:
                return
            await asyncio.sleep(_GOODBYE_CHECK_SECONDS)

    @property
    def _has_arrivals(self) -> bool:
        return any(listener.arriving for listener in self._listeners)

    def _another_worker_has_fewer_callers(self) -> bool:
        """Returns whether another worker of this host takes calls and has fewer callers."""
        process = self.running.process
        return any(
            len(other.callers) < len(self.gate.games)
            for name, other in process.records.items()
            if name != process.name and other.host == self._plan.name and other.listens_on
        )

    async def _why_self_call_fails(self, seconds: float) -> str:
        """Makes a trial call, and returns why it failed or an empty string.

        The call has a gate of its own, so it is neither counted in a limit nor stopped by one.
        """
        answer = partial(SshConnection, self.running, Gate(), self.options, SELF)
        return await call_self(answer, visit_by_ssh, seconds)

    async def _why_self_tab_fails(self, seconds: float) -> str:
        """Makes a trial call as a browser would, if the host serves a page."""
        if self._site is None:
            return ""
        from ssh_server.web.self_call import visit_the_page

        answer = partial(self._site.connection, Gate(), SELF)
        fault = await call_self(answer, visit_the_page, seconds)
        return f"on the page, {fault}" if fault else ""

    def _on_health_question(self, asker: str) -> None:
        self.running.tasks.spawn(self._report_health(asker))

    async def _report_health(self, asker: str) -> None:
        """Tries a call and the solver, and tells the process that asked."""
        running = self.running
        call_fault, tab_fault, solver_fault = await asyncio.gather(
            self._why_self_call_fails(TRIAL_SECONDS),
            self._why_self_tab_fails(TRIAL_SECONDS),
            _why_solver_fails(running.solver, TRIAL_SECONDS),
        )
        plan = self._plan
        health = Health(
            (call_fault or tab_fault)[:_LONGEST_FAULT],
            solver_fault,
            running.solver.last_failure,
            page_on=f"{plan.web_host or '*'} port {self.web_port}" if self.web_port else "",
            page_fault=plan.web_fault,
        )
        text = msgspec.json.encode(health).decode()
        await in_thread(running.house.feed.send, asker, running.process.name, text)


async def _why_solver_fails(solver: Solver, seconds: float) -> str:
    """Returns why a question to the solver failed, or an empty string."""
    with suppress(Refusal, TimeoutError):
        await asyncio.wait_for(solver.outlook(_TRIAL_DECK, urgent=True), seconds)
        return ""
    return solver.last_failure if solver.is_down else "gave no answer"

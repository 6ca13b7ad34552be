"""A host's call to itself: a real SSH client, from the handshake to a first screen."""

import asyncio
import os
import socket
from collections.abc import Awaitable, Callable

import asyncssh

from app.errors import CRASHED, Refusal, describe_crash
from app.house.identity.caller import local_caller
from app.toolkit.terminal.painter import LEAVE
from app.ui.screens.welcome import WelcomeScreen
from ssh_server.metered import MeteredConnection

_CTRL_C = b"\x03"


async def call_self(
    answer: Callable[[], MeteredConnection],
    visit: Callable[[socket.socket], Awaitable[None]],
    seconds: float,
) -> str:
    """Has `visit` call the host, and returns why the call failed or an empty string.

    The call goes over a socket pair, which no firewall or proxy sees.
    """
    hosts_end, callers_end = socket.socketpair()
    _, connection = await asyncio.get_running_loop().connect_accepted_socket(answer, hosts_end)
    try:
        async with asyncio.timeout(seconds):
            await visit(callers_end)
        return ""
    except TimeoutError:
        return f"a call had no first screen after {seconds:g} s"
    except Exception as error:
        return _cause(connection.crash, error)
    finally:
        connection.drop()


async def visit_by_ssh(line: socket.socket) -> None:
    """Calls with a key that no account has, and so gets no further than the welcome."""
    # asyncssh demands a name for the local user, whom a container may leave without one.
    os.environ.setdefault("LOGNAME", local_caller().username)
    async with asyncssh.connect(
        "localhost",
        sock=line,
        config=None,
        username="stranger",
        client_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        known_hosts=None,
        agent_path=None,
        gss_host=None,
        x509_trusted_certs=None,
        x509_trusted_cert_paths=[],
    ) as client:
        call: asyncssh.SSHClientProcess[bytes] = await client.create_process(
            term_type="vt100", term_size=(80, 24), encoding=None
        )
        await call.stdout.readuntil(str(WelcomeScreen.TITLE).encode())
        # The first stock screen that a process opens stalls it. Opening Help here, which is a stock
        # screen, spares the real callers that wait.
        await call.communicate(b"?" + _CTRL_C)


def _cause(hosts_error: Exception | None, callers_error: Exception) -> str:
    """Says why the call failed. An error's message is safe here: nobody has typed anything."""
    if hosts_error:
        return f"a call met {type(hosts_error).__name__}: {hosts_error}"
    if isinstance(callers_error, asyncio.IncompleteReadError):
        last_words = callers_error.partial.rpartition(LEAVE)[2].decode(errors="replace").strip()
        how = "in the crash that is logged" if last_words == CRASHED else f"with {last_words!r}"
        return f"a call ended before its first screen, {how}"
    if isinstance(callers_error, Refusal):
        return f"a call ended with {str(callers_error)!r}"
    if isinstance(callers_error, asyncssh.Error):
        return f"a call ended with {callers_error.reason!r}"
    return f"a call could not be made: {describe_crash(callers_error)}"

"""What `serve` does before it becomes the supervisor: take the port, and write the plan."""

import errno
import fcntl
import os
import socket
import sys
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NoReturn

import msgspec

from app.errors import Refusal
from app.house.runtime.feed import Feed, supervisor_of
from app.store.folder import Folder
from app.store.migrations import FORMAT
from ssh_server import systemd
from ssh_server.worker_process import PLAN

_BACKLOG = 1024
_FIRST_FREE_DESCRIPTOR = 3
"""The first descriptor after standard input, output and error."""


@dataclass(frozen=True, slots=True)
class Plan:
    """What the supervisor tells each worker as it starts, as JSON in an environment variable.

    After a reload, a worker may be of a later version than the plan, so a new field needs a
    default. The supervisor reads some fields by name.
    """

    name: str
    """The host's name, which has the same form as a process's name in run/."""
    address: str
    listeners: list[int]
    """The descriptors of the listening sockets, which each worker inherits."""
    data: str = ""
    """The path of the data folder."""
    workers: int = 1
    overrides: dict[str, int] = field(default_factory=dict)
    """The settings that were given on the command line."""
    proxies: list[str] = field(default_factory=list)
    """The networks from which a call must begin with a PROXY header."""
    format: int = FORMAT
    """The format that the host stores. A worker that stores another refuses to start."""
    sysop_command: str = ""
    """The command that adds a sysop's key, which is shown at the start if there is no sysop."""
    pipe: int = -1
    """The pipe on which the supervisor hears `blackjack reload`, even if every worker is stuck."""
    pipe_path: str = ""
    is_reload: bool = False
    """Whether the worker is to take over from others that still serve."""
    web_host: str = ""
    """The address that the page's sockets are bound to."""
    web_listeners: list[int] = field(default_factory=list)
    """The descriptors of the page's listening sockets. With none, there is no page."""
    web_proxies: list[str] = field(default_factory=list)
    """The networks whose X-Forwarded headers are believed."""
    web_fault: str = ""
    """The reason why there is no page, though one was asked for."""


def take_port(address: str, port: int) -> tuple[str, list[int]]:
    """Returns the address that is listened on, and its sockets.

    If systemd has given this process sockets, they are used, and the arguments are ignored.
    """
    given = list(systemd.given_descriptors())
    if not given:
        return address, bind(address, port)
    addresses = [_address_of_given_socket(descriptor) for descriptor in given]
    return addresses[0], given


def with_a_page(plan: Plan, address: str, port: int, proxies: list[str]) -> Plan:
    """Takes the page's port. If it cannot be had, the host goes on without a page, and says so."""
    try:
        listeners = bind(address, port)
    except Refusal as refusal:
        return replace(plan, web_fault=str(refusal))
    return replace(plan, web_host=address, web_listeners=listeners, web_proxies=proxies)


def _address_of_given_socket(descriptor: int) -> str:
    """Returns the address of a socket from systemd. Refuses any but a listening TCP socket."""
    with socket.socket(fileno=os.dup(descriptor)) as listener:
        is_tcp = listener.family != socket.AF_UNIX and listener.type == socket.SOCK_STREAM
        if not (is_tcp and listener.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN)):
            raise Refusal("The socket unit needs a TCP port in ListenStream=, and Accept=no.")
        return str(listener.getsockname()[0])


def bind(address: str, port: int) -> list[int]:
    """Listens on every address that the name stands for, all on one port. Returns the sockets."""
    try:
        found = socket.getaddrinfo(
            address or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
        last_address = found[-1][-1]
        listeners: list[socket.socket] = []
        with ExitStack() as opened:
            for family, *_, socket_address in dict.fromkeys(found):
                host, _, *ipv6_details = socket_address
                try:
                    listener = socket.create_server(
                        (host, port, *ipv6_details), family=family, backlog=_BACKLOG
                    )
                except OSError as error:  # a name may have an IPv6 address on a machine with none
                    machine_lacks_it = error.errno in (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL)
                    all_have_failed = not listeners and socket_address == last_address
                    if not machine_lacks_it or all_have_failed:
                        raise
                else:
                    listeners.append(opened.enter_context(listener))
                    port = listener.getsockname()[1]  # if it was 0, the system has just chosen
            return [_copy_above_standard_streams(listener) for listener in listeners]
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None) or 0
        cause = os.strerror(code).lower() if code > 0 else "no such address on this machine"
        raise Refusal(f"Cannot listen on {address} port {port}: {cause}.") from None


def _copy_above_standard_streams(listener: socket.socket) -> int:
    """Returns a copy of the socket's descriptor that is not 0, 1 or 2.

    A socket may get one of those if this process began with a standard stream closed. It would
    then be lost in a worker, whose standard streams are replaced.
    """
    return fcntl.fcntl(listener, fcntl.F_DUPFD_CLOEXEC, _FIRST_FREE_DESCRIPTOR)


def become_supervisor(folder: Folder, plan: Plan) -> NoReturn:
    """Replaces this program with the supervisor. The process keeps its id and frees its memory."""
    # The supervisor holds the lock for life, so that no restore slips in between two workers.
    with folder.in_use():
        in_use = os.open(folder.path / "locks/_host.lock", os.O_RDONLY)
        fcntl.flock(in_use, fcntl.LOCK_SH)
    # -P keeps the current folder off the import path, and -S keeps the installed packages off it.
    arguments = _command_to_run("ssh_server.supervisor", "-PS") + _blackjack_command()
    feed = Feed(folder)
    name = supervisor_of(plan.name)
    with feed.listening(name) as pipe:
        for descriptor in (in_use, pipe, *plan.listeners, *plan.web_listeners):
            os.set_inheritable(descriptor, True)
        plan = replace(plan, pipe=pipe, pipe_path=feed.pipe_path(name))
        environment = os.environ | {PLAN: msgspec.json.encode(plan).decode()}
        os.execve(sys.executable, arguments, environment)


def _blackjack_command() -> list[str]:
    """Returns the command that runs `blackjack`, with which the supervisor starts workers."""
    # Links are not followed here. Each reload follows them anew, so an upgrade may move a link.
    command = Path(sys.argv[0]).absolute()
    if command.name == "blackjack" and os.access(command, os.X_OK):
        return [str(command)]
    return _command_to_run("app.cli.main", "-P")


def _command_to_run(module: str, python_flags: str) -> list[str]:
    """Returns the command that calls a module's `main`, with this Python and this source tree."""
    root = str(Path(__file__).parents[1])
    script = f"import sys; sys.path.insert(0, {root!r}); from {module} import main; main()"
    return [sys.executable, python_flags, "-c", script]

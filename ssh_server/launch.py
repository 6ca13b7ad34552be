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
from ssh_server.supervisor import PLAN

_BACKLOG = 1024


@dataclass(frozen=True, slots=True)
class Plan:
    """What each worker is told. It may be of a later version, so a new field needs a default."""

    name: str
    """The host's, which is made like a process's."""
    address: str
    listeners: list[int]
    data: str = ""
    workers: int = 1
    overrides: dict[str, int] = field(default_factory=dict)
    proxies: list[str] = field(default_factory=list)
    format: int = FORMAT
    sysop_command: str = ""
    pipe: int = -1
    """Where the supervisor hears `blackjack reload`, even if every worker is stuck."""
    pipe_path: str = ""
    is_reload: bool = False
    """Whether the worker is to take over from others that still serve."""


def take_port(address: str, port: int) -> tuple[str, list[int]]:
    """Returns the address that is listened on, and its sockets. systemd's come before ours."""
    if not (given := list(systemd.given_descriptors())):
        return address, bind(address, port)
    for descriptor in given:
        with socket.socket(fileno=os.dup(descriptor)) as listener:
            is_tcp = listener.family != socket.AF_UNIX and listener.type == socket.SOCK_STREAM
            if not (is_tcp and listener.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN)):
                raise Refusal("The socket unit needs a TCP port in ListenStream=, and Accept=no.")
            if descriptor == given[0]:
                address = listener.getsockname()[0]
    return address, given


def bind(address: str, port: int) -> list[int]:
    """Listens on every address that the name stands for, all on one port."""
    try:
        found = socket.getaddrinfo(
            address or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
        listeners: list[socket.socket] = []
        with ExitStack() as opened:
            for family, *_, where in dict.fromkeys(found):
                try:
                    listener = socket.create_server(
                        (where[0], port, *where[2:]), family=family, backlog=_BACKLOG
                    )
                except OSError as error:  # a name may have an IPv6 address on a machine with none
                    lacks_it = error.errno in (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL)
                    if not lacks_it or (not listeners and where == found[-1][-1]):
                        raise
                else:
                    listeners.append(opened.enter_context(listener))
                    port = listener.getsockname()[1]
            # Above 2, as a worker's standard streams are replaced and ours may be closed.
            return [fcntl.fcntl(listener, fcntl.F_DUPFD_CLOEXEC, 3) for listener in listeners]
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None) or 0
        cause = os.strerror(code).lower() if code > 0 else "no such address on this machine"
        raise Refusal(f"Cannot listen on {address} port {port}: {cause}.") from None


def become_supervisor(folder: Folder, plan: Plan) -> NoReturn:
    """Replaces this process's program, which keeps its id and gives back its memory."""
    with folder.in_use():  # held on, so that no restore slips in between two workers
        in_use = os.open(folder.path / "locks/_host.lock", os.O_RDONLY)
        fcntl.flock(in_use, fcntl.LOCK_SH)
    # The installed command is found again at each reload, so a link to it may move meanwhile.
    command = Path(sys.argv[0]).absolute()
    is_installed = command.name == "blackjack" and os.access(command, os.X_OK)
    program = [str(command)] if is_installed else _python("app.cli.main", "-P")
    feed, name = Feed(folder), supervisor_of(plan.name)
    with feed.listening(name) as pipe:
        for descriptor in (in_use, pipe, *plan.listeners):
            os.set_inheritable(descriptor, True)
        plan = replace(plan, pipe=pipe, pipe_path=feed.pipe_path(name))
        environment = os.environ | {PLAN: msgspec.json.encode(plan).decode()}
        os.execve(sys.executable, _python("ssh_server.supervisor", "-PS") + program, environment)


def _python(module: str, flags: str) -> list[str]:
    root = str(Path(__file__).parents[1])
    script = f"import sys; sys.path.insert(0, {root!r}); from {module} import main; main()"
    return [sys.executable, flags, "-c", script]

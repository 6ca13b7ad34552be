"""systemd's two protocols for a service: sd_listen_fds(3) and sd_notify(3)."""

import os
import socket

_FIRST_DESCRIPTOR = 3


def given_descriptors() -> range:
    """Returns the sockets that systemd has opened for this process, if any.

    The variables that name the sockets are removed, as they are not meant for a child.
    """
    pid = os.environ.pop("LISTEN_PID", "")
    count = os.environ.pop("LISTEN_FDS", "")
    if pid != str(os.getpid()) or not count.isdecimal():
        return range(0)
    return range(_FIRST_DESCRIPTOR, _FIRST_DESCRIPTOR + int(count))


def notify(state: str) -> None:
    """Tells systemd the service's state, such as "READY=1", if systemd has asked to be told."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):  # the socket has an abstract name, which begins with a zero byte
        address = "\0" + address.removeprefix("@")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.sendto(state.encode(), address)

"""systemd's two protocols for a service: sd_listen_fds(3) and sd_notify(3)."""

import os
import socket

_FIRST_DESCRIPTOR = 3


def given_descriptors() -> range:
    """Returns the sockets of socket activation, which are for this process and no child."""
    pid, count = os.environ.pop("LISTEN_PID", ""), os.environ.pop("LISTEN_FDS", "")
    is_ours = pid == str(os.getpid()) and count.isdecimal()
    return range(_FIRST_DESCRIPTOR, _FIRST_DESCRIPTOR + (int(count) if is_ours else 0))


def notify(state: str) -> None:
    if path := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.sendto(state.encode(), "\0" + path[1:] if path.startswith("@") else path)

"""Hosts the game over SSH and on the web, with many calls to a process.

A host is a supervisor and its workers. `launch.py` takes the port, `supervisor.py` keeps the
workers running, and each worker is a `Host` (`host.py`) that `worker_main.py` runs as a process.

An SSH call passes through a worker in this order: `listener.py` accepts it, `connection.py` meters
it, `sign_in.py` finds out who is calling, and `session.py` runs the game or the remote command.

A browser's tab takes a like path through the package `web`. The two kinds of call share
`metered.py`, `gate.py` and `calls.py`, and so they share the limits.
"""

import warnings

# asyncssh uses two things that cryptography means to remove: DSA as it loads, and plain
# Diffie-Hellman for BBS clients. pyproject.toml bounds cryptography for that reason, and a sysop
# can do nothing about either. Any other warning is shown.
warnings.filterwarnings(
    "ignore", message=r"(DSA|Diffie-Hellman .*\(FFDH\)) is deprecated", module=r"asyncssh\."
)

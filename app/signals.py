"""Signals that reach every process of a host at once, from systemd, logrotate or a terminal."""

import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

CLOSING = (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT)
"""Each of these signals closes a host down, with a word to its callers."""
HARMLESS = (signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2)
"""These signals must end no process of a host. The supervisor alone heeds SIGUSR2, to reload."""


def ignore(signals: Iterable[signal.Signals]) -> None:
    for each in signals:
        signal.signal(each, signal.SIG_IGN)


@contextmanager
def blocking(signals: Iterable[signal.Signals]) -> Iterator[None]:
    """Holds signals back for a moment. A child that is started meanwhile keeps them blocked.

    That guards the child from its first instruction, long before it could set a handler.
    """
    before = signal.pthread_sigmask(signal.SIG_BLOCK, signals)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)

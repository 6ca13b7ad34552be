"""Lists of Python objects between a process and its child, over a socket of any capacity.

A message is a pickled list, after four bytes that give its length.
"""

import pickle
import socket
import struct
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

_LENGTH = struct.Struct("!I")
_READ_SIZE = 2**16


class MessageLine:
    """One end of a socket pair. It waits only if its socket is a blocking one.

    multiprocessing's `Connection` cannot be used in an event loop, as it must send and receive
    each message whole. On macOS a socket holds only 8 KB, which is less than one batch.
    """

    def __init__(self, end: socket.socket) -> None:
        self._socket = end
        self._unsent = bytearray()
        self._unread = bytearray()

    @property
    def has_unsent(self) -> bool:
        return bool(self._unsent)

    def fileno(self) -> int:
        return self._socket.fileno()

    def send(self, items: list[Any]) -> None:
        self.put(items)
        self.flush()

    def put(self, items: list[Any]) -> None:
        """Queues a message for `flush` to send."""
        message = pickle.dumps(items)
        self._unsent += _LENGTH.pack(len(message)) + message

    def flush(self) -> None:
        """Sends as much as the socket takes."""
        with suppress(BlockingIOError):  # The rest stays in `_unsent`.
            while self._unsent:
                sent = self._socket.send(self._unsent)
                del self._unsent[:sent]

    def poll(self, seconds: float = 0) -> bool:
        """Says whether there is something to read, or will be within that time."""
        return bool(wait([self.fileno()], seconds))

    def receive(self) -> list[Any]:
        """Reads once, and returns the items of each message that is now whole.

        It raises `EOFError` if the other end has closed.
        """
        data = self._socket.recv(_READ_SIZE)
        if not data:
            raise EOFError
        self._unread += data
        items = []
        while len(self._unread) >= _LENGTH.size:
            (length,) = _LENGTH.unpack_from(self._unread)
            end = _LENGTH.size + length
            if len(self._unread) < end:
                break
            items += pickle.loads(self._unread[_LENGTH.size : end])
            del self._unread[:end]
        return items

    def close(self) -> None:
        self._socket.close()

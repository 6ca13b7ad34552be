"""The line between a process and its solver."""

import socket

import pytest

from app.messages import MessageLine


def test_messages_larger_than_the_socket_arrive_whole_and_in_order():
    ends = socket.socketpair()
    for end in ends:
        end.setblocking(False)
        end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
    sender, receiver = map(MessageLine, ends)
    items = ["first", bytes(200_000), "last"]
    sender.send(items[:2])
    sender.send([])
    sender.send(items[2:])
    assert sender.has_unsent
    received = []
    while receiver.poll():
        received += receiver.receive()
        sender.flush()
    assert received == items
    sender.close()
    with pytest.raises(EOFError):
        receiver.receive()
    receiver.close()

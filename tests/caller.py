"""An SSH client with a terminal emulator behind it."""

import codecs

import asyncssh
import pyte

from tests.support import eventually

ESC, UP, DOWN, RIGHT, LEFT = "\x1b", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
RESTORED = b"\x1b[?25h\x1b[?1049l"


async def connect(port, key=None, username="sevens", **options):
    usual = dict.fromkeys(("config", "known_hosts", "agent_path"))
    usual |= {"client_keys": [key] if key else None, "client_factory": _Client}
    return await asyncssh.connect("127.0.0.1", port, username=username, **usual | options)


class _Client(asyncssh.SSHClient):
    def kbdint_auth_requested(self):
        return ""


class Caller(asyncssh.SSHClientSession):
    def __init__(self, size, charset):
        self.raw = b""
        self.closed = False
        self.screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder(charset)("replace")

    @classmethod
    async def on(cls, connection, term="xterm-256color", size=(80, 24), charset="utf-8", **options):
        caller = cls(size, charset)
        caller.connection = connection
        caller.channel, _ = await connection.create_session(
            lambda: caller, term_type=term, term_size=size, encoding=None, **options
        )
        return caller

    def data_received(self, data, datatype):
        self.raw += data
        suits = str.maketrans("\x03\x04\x05\x06", "♥♦♣♠")
        self._stream.feed(self._decoder.decode(data).translate(suits))

    def connection_lost(self, exc):
        self.closed = True

    @property
    def text(self):
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        return "\n".join("".join(self.screen.buffer[y][x].data for x in columns) for y in rows)

    def type(self, keys):
        self.channel.write(keys.encode())

    async def sees(self, *texts, without=None):
        def shown():
            text = self.text
            return all(each in text for each in texts) and not (without and without in text)

        await eventually(shown, describe=lambda: f"wanted {texts} in\n{self.text}")

    async def press(self, keys, *texts, without=None):
        self.type(keys)
        await self.sees(*texts, without=without)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.channel.change_terminal_size(width, height)

    async def is_hung_up(self, message, status):
        await eventually(lambda: self.closed, describe=lambda: self.text)
        assert message.encode() in self.raw.rpartition(RESTORED)[2]
        assert self.channel.get_exit_status() == status

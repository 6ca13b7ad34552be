"""An SSH client with a terminal emulator behind it."""

import codecs
import re
import string
from functools import partial

import asyncssh
import pyte

from tests.support import eventually

ESC, UP, DOWN, RIGHT, LEFT = "\x1b", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
LETTERS = "." + string.ascii_letters + string.digits
RESTORED = b"\x1b[?25h\x1b[?1049l"


async def connect(port, key=None, username="sevens", **options):
    usual = dict.fromkeys(("config", "known_hosts", "agent_path"))
    usual |= {"client_keys": [key] if key else None, "client_factory": Client}
    return await asyncssh.connect("127.0.0.1", port, username=username, **usual | options)


class Client(asyncssh.SSHClient):
    def kbdint_auth_requested(self):
        return ""


class Emulator:
    """A caller's terminal: every test sees the cells that it would show."""

    def __init__(self, size, charset="utf-8"):
        self.raw = b""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder(charset)("replace")

    def send(self, data):
        self.raw += data
        suits = str.maketrans("\x03\x04\x05\x06", "♥♦♣♠")
        self._stream.feed(self._decoder.decode(data).translate(suits))

    @property
    def cells(self):
        columns = range(self.screen.columns)
        return [[self.screen.buffer[y][x] for x in columns] for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join("".join(cell.data for cell in row) for row in self.cells)

    @property
    def words(self):
        """With line breaks and frames gone, for sentences that wrap."""
        return " ".join(re.sub("[│╭╮╰╯─█]", " ", self.text).split())

    @property
    def picture(self):
        """The text, then a letter for each cell's colours, then what each letter stands for."""
        letters = {}

        def letter(cell):
            ink = "" if cell.data == " " else cell.fg + " bold" * cell.bold
            colours = f"{ink} on {cell.bg}{' reversed' * cell.reverse}".strip()
            return letters.setdefault(colours, LETTERS[len(letters) % len(LETTERS)])

        colours = ["".join(map(letter, row)) for row in self.cells]
        text = [row.rstrip() for row in self.text.splitlines()]
        return "\n".join([*text, "", *colours, "", *(f"{v} {k}" for k, v in letters.items()), ""])

    def cell_at(self, text):
        """Where the text starts."""
        y, row = next((y, row) for y, row in enumerate(self.text.splitlines()) if text in row)
        return row.index(text), y

    @property
    def size(self):
        return self.screen.columns, self.screen.lines

    def button_at(self, label):
        """The lowest place where the label stands apart from other words, or None."""
        for y, row in reversed(list(enumerate(self.text.splitlines()))):
            if found := re.search(rf"(?:^ ?|  )({re.escape(label)})(?:  | ·| ?$)", row):
                return found.start(1), y
        return None

    def colours_of(self, text):
        x, y = self.cell_at(text)
        return self.screen.buffer[y][x].fg, self.screen.buffer[y][x].bg

    async def sees(self, *texts, without=None):
        def shown():
            both = f"{self.text}\n{self.words}"
            return all(each in both for each in texts) and not (without and without in both)

        await eventually(shown, describe=lambda: f"wanted {texts} in\n{self.text}")


class Caller(Emulator, asyncssh.SSHClientSession):
    closed = False

    @classmethod
    async def on(cls, connection, term="xterm-256color", size=(80, 24), charset="utf-8", **options):
        caller = cls(size, charset)
        caller.connection = connection
        caller.channel, _ = await connection.create_session(
            lambda: caller, term_type=term, term_size=size, encoding=None, **options
        )
        return caller

    def data_received(self, data, datatype):
        self.send(data)

    def connection_lost(self, exc):
        self.closed = True

    def type(self, keys):
        self.channel.write(keys.encode())

    async def press(self, keys, *texts, without=None):
        """An Esc is answered before the next key is sent, or the two would be an Alt chord."""
        for part in filter(None, re.split(r"(\x1b)(?![\[O])", keys)):
            if part == ESC:
                await self.answered("\x0c", b"\x1b[2J")  # all that came before has been played
                await self.sees("Esc")  # the last words of that redraw
                title = self._title
                self.type(ESC)
                await eventually(partial(self._moved_on, title), describe=lambda: self.text)
            else:
                self.type(part)
        await self.sees(*texts, without=without)

    @property
    def _title(self):
        """Its words, without the figures that an animation changes."""
        return re.findall("[A-Za-z]+", self.text.partition("\n")[0])

    def _moved_on(self, title):
        return self.closed or title != self._title

    async def answered(self, keys, answer=b"\x1b"):
        before = len(self.raw)
        self.type(keys)
        await eventually(lambda: answer in self.raw[before:], describe=lambda: self.text)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.channel.change_terminal_size(width, height)

    async def is_hung_up(self, message, status):
        await eventually(lambda: self.closed, describe=lambda: self.text)
        assert message.encode() in self.raw.rpartition(RESTORED)[2]
        assert self.channel.get_exit_status() == status

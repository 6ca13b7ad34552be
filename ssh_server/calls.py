"""What every call to a worker has in common, whether it comes by SSH or from a browser's tab."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from contextvars import Context
from functools import partial

from app.call import run_call
from app.errors import CRASHED
from app.house import RunningHouse
from app.house.identity.caller import Caller
from app.house.runtime.limits import NoPlace
from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.stream import MeteredSession, Stream
from ssh_server.load import Strain
from ssh_server.metered import MeteredConnection

CLOSING_DOWN = "The host is closing down. An account's open game is kept: please call again."
UPGRADED = "The host has been updated. An account's open game is kept: please call again."
_MOST_TYPED_AHEAD = 4096


class Sessions:
    """What all of a worker's calls share."""

    def __init__(self, running: RunningHouse, keystroke_clock: Callable[[], float]) -> None:
        self.running = running
        self.tasks: dict[HostedCall, asyncio.Task[None]] = {}
        """The task that answers each call, for as long as it runs."""
        self.departures = 0
        """The number of calls that have ended, by which `collect_garbage` judges its work."""
        strain = Strain(lambda: len(self.tasks))
        self.run_call = partial(run_call, running, strained=strain, clock=keystroke_clock)


class HostedCall(Stream, ABC):
    """A caller's stream, which passes the gate, takes a place in the house and runs the game."""

    def __init__(self, sessions: Sessions, connection: MeteredConnection, caller: Caller) -> None:
        self._sessions = sessions
        self._running = sessions.running
        self._metered = connection
        self._caller = caller
        self.front_end: MeteredSession | None = None
        """The front end that takes the caller's input. While there is none, input is kept."""
        self._typed_ahead = b""

    @abstractmethod
    async def answer(self) -> None:
        """Does what the caller has come for. It may raise `NoPlace`."""

    @abstractmethod
    def say_outside_a_game(self, message: str, *, is_error: bool) -> None:
        """Gives the last words of a call that has no front end to show them."""

    def start(self) -> None:
        tasks = self._sessions.tasks
        # The context is fresh, because Textual finds "the" app through a context variable.
        tasks[self] = asyncio.create_task(self._answer_or_refuse(), context=Context())
        tasks[self].add_done_callback(lambda _task: tasks.pop(self))

    def take_keys(self, data: bytes) -> None:
        if self.front_end:
            self.front_end.received(data)
        elif len(self._typed_ahead) < _MOST_TYPED_AHEAD:
            self._typed_ahead += data

    def attach(self, session: MeteredSession) -> None:
        self.front_end = session
        session.received(self._typed_ahead)

    def detach(self) -> None:
        self.front_end = None
        self._typed_ahead = b""

    def log_refusal(self, reason: str) -> None:
        self._metered.log_refusal(reason)

    def end(self, message: str, status: int, *, is_error: bool = False) -> None:
        """Ends the call with a last message, whether or not a game has begun."""
        if self.front_end:
            self.front_end.end(message, status)
        elif self.is_open:
            self.say_outside_a_game(message, is_error=is_error)
            self.close(status)

    def abandon(self) -> None:
        """Ends the call without a word, as the caller has gone."""
        if self.front_end:
            self.front_end.abandon()
        self.mark_closed()

    def mark_closed(self) -> None:
        config = self._running.config
        is_left_pending = self._metered.gate.end(self, config)
        if is_left_pending:  # the client may keep the connection for another call, but not for long
            self._metered.set_deadline(config.login_seconds)
        self.is_open = False
        self.front_end = None

    async def play(self, terminal: Terminal, *, plain: bool = False) -> None:
        """Plays the game to the end of the call, or raises `NoPlace`."""
        if not self._is_connected:
            return
        async with self._place():
            if not self._is_connected:  # the caller left while a place was found
                return
            if reason := self._metered.gate.admit(self, self._metered, self._running.config):
                raise NoPlace(reason)
            self._metered.set_deadline(None)
            await self._sessions.run_call(self._caller, self, terminal, plain=plain)
            self._sessions.departures += 1

    async def _answer_or_refuse(self) -> None:
        try:
            await self.answer()
        except NoPlace as refusal:
            self.log_refusal(str(refusal))
            self.end(str(refusal), 1)
        except Exception as error:
            self._metered.log_crash(error)
            self.end(CRASHED, 1)

    @property
    def _is_connected(self) -> bool:
        return self.is_open and not self._metered.transport.is_closing()

    def _place(self) -> AbstractAsyncContextManager[None]:
        """Returns a context that holds the caller's place in the house, if they need a place."""
        if self._caller.way_in.is_listed:
            return self._running.place_for(self._caller)
        return nullcontext()

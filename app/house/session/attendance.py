"""What the house does to a call without being asked.

While a caller attends, the house passes on the sysop's announcements, and says when the settings or
the caller's account have changed. The house hangs up when the sysop says so, when the account is
banned or gone, when a stranger is too slow to sign in, and when the worker retires. At the end of
the call, the caller leaves their table and the list of who is on.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from contextvars import Context
from typing import Protocol

from app.errors import Refusal
from app.house.accounts.visit import BANNED, AccountGone, Visit
from app.house.kinds import SHARED
from app.house.last_call import LastCall
from app.house.running import RunningHouse
from app.house.runtime.bus import Listener, Topic, hang_up_topic, player_topic
from app.house.runtime.tasks import in_thread
from app.house.tables.seating import Seating

REDRAW_SECONDS = 0.003
"""The least time between telling two callers some news, so that a crowd never holds up a move."""
_TOO_SLOW = "Nobody signed in for a while, so this place was given up."


class HangUp(Protocol):
    """A front end's function that ends the call, with a reason to show and an exit status."""

    def __call__(self, reason: str, /, *, status: int = 1) -> None: ...


class Attendance:
    """The part of a session that listens to the house on the caller's behalf."""

    def __init__(
        self,
        running: RunningHouse,
        visit: Visit,
        tables: Seating,
        *,
        is_sysop: Callable[[], bool],
        may_sign_up: Callable[[], bool],
    ) -> None:
        self._running = running
        self._visit = visit
        self._tables = tables
        self._is_sysop = is_sysop
        self._may_sign_up = may_sign_up
        self._last_call = LastCall(tables)
        self._followed_handle: str | None = None

    @asynccontextmanager
    async def attending(
        self, hang_up: HangUp, notify: Callable[[str], None], on_change: Callable[[], None]
    ) -> AsyncIterator[None]:
        """Listens for the length of the block. `Session.attending` explains the arguments."""
        self._hang_up = hang_up
        self._notify = notify
        self._on_change = on_change
        async with AsyncExitStack() as self._on_leaving:
            await self._come_in()
            self._listen(hang_up_topic(self._visit.id), hang_up)
            self._listen(Topic.LAST_HAND, self._let_go_between_hands)
            self._listen(Topic.ANNOUNCEMENT, lambda text: notify(f"Sysop: {text}"))
            for topic in (Topic.SETTINGS, Topic.ALLOWLIST):
                self._listen(topic, lambda _text: on_change())
            if self._visit.caller.way_in.must_sign_in_soon:
                self._limit_time_to_sign_in()
            self._followed_handle = None  # A call that goes on in plain lines attends again.
            self.follow_account()
            yield

    def follow_account(self) -> None:
        """Begins to listen for changes to the caller's account, if they have just signed in."""
        me = self._visit.profile
        if me.handle and not me.guest and me.handle != self._followed_handle:
            self._followed_handle = me.handle
            self._listen(player_topic(me.handle), self._on_account_news)

    async def _come_in(self) -> None:
        """Opens the house and takes a place, where no host has, and arranges for leaving."""
        running = self._running
        caller = self._visit.caller
        if not running.process.is_running:  # Local play has no host to open the house.
            await self._on_leaving.enter_async_context(running)
        if caller.way_in.takes_own_place:
            await self._on_leaving.enter_async_context(running.place_for(caller))
        self._on_leaving.callback(running.process.unlist_caller, self._visit.id)
        self._on_leaving.push_async_callback(self._leave_tables)

    def _limit_time_to_sign_in(self) -> None:
        def hang_up_on_a_stranger() -> None:
            if self._visit.handle is None:
                self._hang_up(str(self._visit.refuse(_TOO_SLOW)))

        seconds = self._running.config.login_seconds
        # A cancelled timer may keep its context, and so the caller's app. This gets an empty one.
        timer = asyncio.get_running_loop().call_later(
            seconds, hang_up_on_a_stranger, context=Context()
        )
        self._on_leaving.callback(timer.cancel)

    async def _leave_tables(self) -> None:
        self._tables.leave()
        if not self._visit.caller.way_in.has_own_process:
            return
        if view := self._tables.last_views().get(SHARED):
            # This process ends with the call, but must first save that the line has dropped.
            # A table's commands run in order, so waiting for one more command waits for that save.
            follower = self._running.room.follower(view.number)
            with suppress(Refusal):  # It is logged, and the next process finds the seat abandoned.
                await self._running.tasks.spawn(follower.tend())

    def _listen(self, topic: str, listener: Listener) -> None:
        self._on_leaving.callback(self._running.bus.subscribe(topic, listener, REDRAW_SECONDS))

    def _let_go_between_hands(self, reason: str) -> None:
        if self._may_sign_up() and self._last_call.holds_for_sign_up(self._notify):
            return
        if self._last_call.is_due(reason):
            self._hang_up(reason, status=0)

    def _on_account_news(self, sender: str) -> None:
        if sender != self._visit.id:
            self._running.tasks.spawn(self._reread_account())

    async def _reread_account(self) -> None:
        """Reads the player's file again, and hangs up if the account is gone or newly banned."""
        was_banned = self._visit.profile.banned
        try:
            await in_thread(self._visit.refresh)
        except AccountGone as gone:
            self._hang_up(str(self._visit.refuse(str(gone))))
        is_newly_banned = self._visit.profile.banned and not was_banned
        if is_newly_banned and not self._is_sysop():
            self._hang_up(BANNED)
        self._on_change()

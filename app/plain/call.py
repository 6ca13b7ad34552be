"""One call in plain lines, from signing in to hanging up."""

from contextlib import ExitStack
from functools import partial

from app.errors import Refusal
from app.house.accounts import sign_in
from app.house.accounts.access import BANNED
from app.house.accounts.visit import AccountGone, Visit
from app.house.identity.caller import Caller
from app.house.running import RunningHouse
from app.house.runtime.topics import player_topic
from app.house.session import Session
from app.plain import accounts
from app.plain.menu import Menu
from app.terminal.lines import LineSession
from app.wording.farewell import parting_words


class PlainCall:
    def __init__(self, live: RunningHouse, caller: Caller, lines: LineSession) -> None:
        self._session = Session(live, Visit(live.house, caller), strained=lambda: False)
        self._lines = lines
        self._greeted = ""
        self._listening = ExitStack()

    async def run(self) -> None:
        self._lines.parting_words = partial(parting_words, self._session)
        await self._lines.converse(self._converse)

    async def _converse(self) -> None:
        session, lines = self._session, self._lines
        try:
            async with session.attending(self._hang_up, lines.say):
                lines.say(f"Blackjack at {session.config.house_name}.", session.config.motd)
                if not await session.in_thread(sign_in.on_arrival, session.visit):
                    lines.say(session.visit.caller.key_refusal)
                with self._listening:
                    while True:
                        await self._step()
        except Refusal as refusal:
            self._hang_up(str(refusal))

    async def _step(self) -> None:
        session, lines = self._session, self._lines
        await session.refresh_standing()
        session.show("menus")
        if session.handle != self._greeted:
            self._greet()
        try:
            await (
                Menu(session, lines).offer() if session.handle else accounts.welcome(session, lines)
            )
        except AccountGone:
            raise
        except Refusal as refusal:
            lines.say(str(refusal))

    def _greet(self) -> None:
        session, live = self._session, self._session.live
        self._greeted = session.handle
        if session.visit.guest:
            self._lines.say("Guest play is not saved, and guests are not listed.")
            return
        self._lines.say(f"Welcome, {session.handle}.")

        def heard(sender: str) -> None:
            live.tasks.spawn(self._account_changed())

        self._listening.callback(live.bus.subscribe(player_topic(session.handle), heard))

    async def _account_changed(self) -> None:
        try:
            if await self._session.newly_banned():
                self._hang_up(BANNED)
        except AccountGone as gone:
            self._hang_up(str(gone))

    def _hang_up(self, reason: str) -> None:
        self._lines.end(reason, 1)

"""One call in plain lines, from signing in to hanging up."""

from functools import partial

from app.errors import Refusal
from app.house import AccountGone, Session
from app.plain.accounts import Accounts
from app.plain.dialogue import Dialogue
from app.plain.menu import MainMenu
from app.toolkit.terminal.lines import LineSession
from app.wording.menu import standings
from app.wording.outcomes import farewell

_UNSAVED = "Guest play is not saved, and guests are not listed."


class PlainCall(Dialogue):
    def __init__(self, session: Session, lines: LineSession) -> None:
        super().__init__(session, lines)
        self._greeted, self._menu = "", MainMenu(session, lines)

    async def run(self) -> None:
        self.lines.parting_words = partial(
            farewell, self.session, has_emoji=self.lines.terminal.is_modern
        )
        await self.lines.converse(self._converse)

    async def _converse(self) -> None:
        session, hang_up = self.session, partial(self.lines.end, status=1)
        try:
            async with session.attending(hang_up, self.say):
                self.say(f"Blackjack at {session.config.house_name}.", session.config.motd)
                is_known = bool(session.me.handle)  # they began on screens
                if not (is_known or await session.call(session.sign_in.on_arrival)):
                    self.say(session.caller.key_refusal)
                while True:
                    await self._step()
        except Refusal as refusal:
            hang_up(str(refusal))

    async def _step(self) -> None:
        session = self.session
        await session.refresh()
        session.report_whereabouts("menus")
        me, menu = session.me, self._menu
        try:
            if not me.handle:
                await Accounts(session, self.lines).welcome()
            elif me.handle != self._greeted:
                self._greeted = me.handle
                self.say(_UNSAVED if me.guest else f"Welcome, {me.handle}.")
                self.say(*standings(session))
                if table := await session.tables.return_to_seat():
                    await menu.stay_at(table)
            else:
                self.say(*await session.news())
                await menu.offer()
        except AccountGone:
            raise
        except Refusal as refusal:
            self.say(str(refusal))

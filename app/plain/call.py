"""One call in plain lines, from signing in to hanging up."""

from functools import partial

from app.errors import Refusal
from app.house import AccountGone, Session
from app.plain.accounts import Accounts
from app.plain.dialogue import Dialogue
from app.plain.menu import MainMenu
from app.toolkit.terminal.lines import LineSession
from app.wording.menu import standings
from app.wording.news import take_news, week_news
from app.wording.outcomes import farewell
from app.wording.standings import newcomer_words

_UNSAVED = "Guest play is not saved, and guests are not listed."


class PlainCall(Dialogue):
    """The outermost dialogue: it signs the caller in, and offers the menu until the call ends."""

    def __init__(self, session: Session, lines: LineSession) -> None:
        super().__init__(session, lines)
        self._menu = MainMenu(session, lines)
        self._greeted_handle = ""

    async def run(self) -> None:
        self.lines.parting_words = partial(
            farewell, self.session, has_emoji=self.lines.terminal.is_modern
        )
        await self.lines.converse(self._converse)

    async def _converse(self) -> None:
        session = self.session
        hang_up = partial(self.lines.end, status=1)
        try:
            async with session.attending(hang_up, self.say):
                self.say(f"Blackjack at {session.config.house_name}.", session.config.motd)
                await self._sign_in_on_arrival()
                while True:
                    await self._step()
        except Refusal as refusal:
            hang_up(str(refusal))

    async def _sign_in_on_arrival(self) -> None:
        """Signs in a caller who is known without a question, or says why their key was refused."""
        session = self.session
        if session.me.handle:  # The caller signed in on the screens, and then chose plain lines.
            return
        if not await session.call(session.sign_in.on_arrival):
            self.say(session.caller.key_refusal)

    async def _step(self) -> None:
        """Does whichever comes next: signing in, the greeting, or one round of the menu."""
        session = self.session
        await session.refresh()
        session.report_whereabouts("menus")
        try:
            if not session.me.handle:
                await Accounts(session, self.lines).welcome()
            elif session.me.handle != self._greeted_handle:
                await self._greet()
            else:
                self.say(*(news.words for news in await take_news(session)))
                await self._menu.offer()
        except AccountGone:
            raise  # This refusal ends the whole call.
        except Refusal as refusal:
            self.say(str(refusal))

    async def _greet(self) -> None:
        """Greets the player, and takes them back to any seat that is kept for them."""
        me = self.session.me
        self._greeted_handle = me.handle
        self.say(_UNSAVED if me.guest else f"Welcome, {me.handle}.")
        self.say(newcomer_words(self.session), *standings(self.session))
        self.say(*(news.words for news in week_news(self.session)))
        if table := await self.session.tables.return_to_seat():
            await self._menu.stay_at(table)

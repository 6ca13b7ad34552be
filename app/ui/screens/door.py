"""The way in: the first screen for each kind of caller."""

from typing import TYPE_CHECKING

from app.store.errors import Damaged
from app.ui.canvas import Canvas, paragraph
from app.ui.screens.forms import LogInPage, NewAccountPage, handle_editor
from app.ui.screens.menu import MenuPage, enter_menu
from app.ui.screens.page import Page
from app.ui.screens.rows import Row, RowsPage
from app.ui.screens.sysop.console import ConfigurePage
from app.ui.theme.inks import Ink
from app.ui.widgets.masthead import draw_masthead

if TYPE_CHECKING:
    from app.ui.session import Session


async def first_screen(session: "Session") -> Page:
    visit = session.visit
    if visit.caller.console:
        return ConfigurePage(session)
    try:
        known = await session.call(visit.arrive)
    except Damaged as damage:
        raise visit.refuse(
            f"Your account cannot be opened: {damage} Please tell the sysop."
        ) from None
    return MenuPage(session) if known else DoorPage(session)


class DoorPage(RowsPage):
    title = "Welcome"
    escape_label = "Leave"
    help = """\
An account keeps your game if the line drops, and puts your handle on the winners list.

With an SSH key, the key is your account: choose a handle once and you will come straight in. \
Without one, an account has a password. To add this computer's key to an account that you \
already have, choose Log in.

A handle is 2 to 16 letters, digits, _ or -.

Arrows :: Move between the choices.
Enter :: Take the one marked."""

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._keyed = session.visit.caller.identity is not None
        self._may_sign_up = False
        self._handle = handle_editor()

    async def load(self) -> None:
        session = self.session
        self._may_sign_up = await session.call(session.visit.may_sign_up)
        if self._keyed and not self._handle.text:
            self._handle = handle_editor(await session.call(session.visit.suggested_handle))

    def rows(self) -> list[Row]:
        session = self.session
        log_in = self.opens(LogInPage(session, enter_menu))
        unsaved = "Nothing is saved, and guests are not listed."
        if self._keyed and self._may_sign_up:
            hint = "Enter accepts it. This is your name on the winners list."
            return [
                Row("Your handle", editor=self._handle, choose=self._sign_up, hint=hint),
                Row("Log in to an account I have", choose=log_in, hint="With its password."),
                Row("Play as a guest", choose=self._as_guest, hint=unsaved),
            ]
        rows = [
            Row("[G]uest", "play now, unsaved", unsaved, self._as_guest, hotkey="g"),
            Row("[L]og in", "with a password", choose=log_in, hotkey="l"),
        ]
        if self._may_sign_up:
            sign_up = self.opens(NewAccountPage(session, enter_menu))
            rows.append(Row("[N]ew account", "to join the winners", choose=sign_up, hotkey="n"))
        return rows

    def draw(self, canvas: Canvas) -> None:
        top = draw_masthead(canvas, self.session.config.house_name, self.session.stage.look)
        if not self._may_sign_up:
            welcome = "Welcome. Sign-ups are closed: ask the sysop for an account."
        elif self._keyed:
            welcome = "Welcome, stranger. Choose a handle, and next time you will come straight in."
        else:
            welcome = "Welcome. For an account, press N or call again with an SSH key."
        top = canvas.put_lines(0, top, paragraph(welcome, canvas.width, Ink.TEXT))
        self.draw_rows(canvas, top + 1, min(canvas.width, 44))

    async def _sign_up(self) -> None:
        await self.session.call(self.session.visit.sign_up, self._handle.text.strip())
        await enter_menu(self.session)

    async def _as_guest(self) -> None:
        await self.session.call(self.session.visit.enter_as_guest)
        await enter_menu(self.session)

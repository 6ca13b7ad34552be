"""The first screen of a caller whom no key vouches for."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from app.house.accounts import registry, sign_in
from app.ui.screens.accounts import LogInScreen, NewAccountScreen
from app.ui.screens.stock import MOVE, WidgetScreen, Words
from app.ui.widgets.bars import Hint
from app.ui.widgets.fields import Choice, HandleField
from app.ui.widgets.menu import Masthead


class WelcomeScreen(WidgetScreen):
    TITLE = "Welcome"
    ESCAPE_LABEL = "Leave"
    BINDINGS = [
        Binding("g", "guest", show=False),
        Binding("l", "log_in", show=False),
        Binding("n", "new_account", show=False),
    ]
    HINTS = (MOVE, Hint("Enter", "Choose", "enter"))
    HELP = """\
An account keeps your game if the line drops, and puts your handle on the winners list.

With an SSH key, the key is your account: choose a handle once and you will come straight in. \
Without one, an account has a password. To add this computer's key to an account that you \
already have, choose Log in.

A handle is 2 to 16 letters, digits, _ or -.

Arrows :: Move between the choices.
Enter :: Take the one marked."""

    _may_sign_up = False
    _suggestion = ""

    async def load(self) -> None:
        session, caller = self.session, self.session.visit.caller
        self._may_sign_up = session.config.signups_open or session.is_sysop
        if caller.identity and self._may_sign_up and not self._suggestion:
            house = session.live.house
            self._suggestion = await session.in_thread(
                registry.suggest_handle, house, caller.username
            )

    def body(self) -> ComposeResult:
        yield Masthead(content=self.session.config.house_name)
        unsaved = "Nothing is saved, and guests are not listed."
        if self._suggestion:
            welcome = "Welcome, stranger. Choose a handle, and next time you will come straight in."
            accepts = "Enter accepts it. This is your name on the winners list."
            form = self.form(
                ("Your handle", HandleField(self._suggestion, accepts)),
                Choice("Log in to an account I have", "log_in", "With its password."),
                Choice("Play as a guest", "guest", unsaved),
                roomy=True,
            )
        else:
            welcome = "Welcome. Sign-ups are closed: ask the sysop for an account."
            choices = [
                Choice("[G]uest        play now, unsaved", "guest", unsaved),
                Choice("[L]og in       with a password", "log_in"),
            ]
            if self._may_sign_up:
                welcome = "Welcome. For an account, press N or call again with an SSH key."
                choices.append(Choice("[N]ew account  to join the winners", "new_account"))
            form = self.form(*choices)
        if refusal := self.session.visit.caller.key_refusal:
            yield Words(refusal, classes="intro bad")
        yield Words(welcome, classes="intro if-tall" if refusal else "intro")
        yield form

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "new_account" or self._may_sign_up

    def on_input_submitted(self, event: Input.Submitted) -> None:
        async def sign_up() -> None:
            await self.session.in_thread(sign_in.sign_up, self.session.visit, event.value.strip())
            await self.home()

        self.attempt(sign_up)

    async def action_guest(self) -> None:
        sign_in.as_guest(self.session.visit)
        await self.home()

    async def action_log_in(self) -> None:
        await self.open(LogInScreen(self.session))

    async def action_new_account(self) -> None:
        await self.open(NewAccountScreen(self.session))

    async def action_escape(self) -> None:
        self.app.hang_up()

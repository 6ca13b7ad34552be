"""The ways in: the welcome, logging in, making an account and setting a password."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Input

from app.errors import Refusal
from app.house import LONGEST_PASSWORD, SHORTEST_PASSWORD, passwords_waiting
from app.text import plural
from app.ui.screens.base import GameScreen
from app.ui.screens.stock import MOVE, ConfirmScreen, WidgetScreen, Words
from app.ui.widgets.bars import Hint
from app.ui.widgets.fields import Choice, Field, HandleField, Toggle
from app.ui.widgets.menu import Masthead
from app.wording.outcomes import log_in_question

_ABOUT_KEYS = """\
With an SSH key, the key is your account: choose a handle once and you will come straight in. \
Without one, an account has a password. To add this computer's key to an account that you \
already have, choose Log in.

"""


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

{keys}\
A handle is 2 to 16 letters, digits, _ or -.

Arrows :: Move between the choices.
Enter :: Take the one marked."""

    _suggestion = ""

    def help_text(self) -> str:
        return self.HELP.format(keys="" if self.session.caller.in_browser else _ABOUT_KEYS)

    async def load(self) -> None:
        session = self.session
        if session.caller.identity and session.may_sign_up and not self._suggestion:
            self._suggestion = await session.call(session.sign_in.suggest_handle)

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
            if self.session.may_sign_up:
                by_key = "" if self.session.caller.in_browser else " or call again with an SSH key"
                welcome = f"Welcome. For an account, press N{by_key}."
                choices.append(Choice("[N]ew account  to join the winners", "new_account"))
            form = self.form(*choices)
        if refusal := self.session.caller.key_refusal:
            yield Words(refusal, classes="intro bad")
        yield Words(welcome, classes="intro if-tall" if refusal else "intro")
        yield form

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "new_account" or self.session.may_sign_up

    def on_input_submitted(self, event: Input.Submitted) -> None:
        async def sign_up() -> None:
            await self.session.sign_up(event.value.strip())
            await self.home()

        self.attempt(sign_up)

    async def action_guest(self) -> None:
        await self.session.call(self.session.sign_in.as_guest)
        await self.home()

    async def action_log_in(self) -> None:
        await self.open(LogInScreen())

    async def action_new_account(self) -> None:
        await self.open(NewAccountScreen())

    async def action_escape(self) -> None:
        self.app.hang_up()


def _password_field(name: str, hint: str = "") -> Field:
    return Field(name, hint=hint, longest=LONGEST_PASSWORD + 1, secret=True)


class FormScreen(WidgetScreen):
    """Enter moves on through the fields, and on the last one sends the form."""

    PURPOSE = ""
    HELP = """\
Enter :: Go to the next field; on the last, send the form.
Tab :: Move between fields, as the arrows do.
Ctrl+U :: Empty the field.

Passwords are stored only as scrypt hashes. If you lose yours, the sysop can reset it."""

    def fields(self) -> dict[str, Widget]:
        """By their labels."""
        raise NotImplementedError

    async def submit(self, **typed: str) -> None:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield Words(self.PURPOSE, classes="intro")
        yield self.form(*self.fields().items(), roomy=True)

    def hints(self) -> Iterator[Hint]:
        last = self.focused is self.query(Input).last()
        yield from (MOVE, Hint("Enter", "Done" if last else "Next", "enter"))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input is self.query(Input).last():
            self.attempt(self._submit)
        else:
            self.focus_next()

    async def refused(self, refusal: Refusal) -> None:
        if refusal.field in ("password", "old"):
            for field in self.query(Input):
                if field.name in (refusal.field, "password", "again"):
                    field.value = ""
        await super().refused(refusal)

    async def _submit(self) -> None:
        fields = self.query(Input)
        if any(field.password for field in fields) and (ahead := passwords_waiting()):
            self.say(f"One moment: {plural(ahead, 'password')} to check before yours.")
            self.present()
        await self.submit(**{field.name or "": field.value for field in fields})


class LogInScreen(FormScreen):
    TITLE = "Log in"
    PURPOSE = "Log in with your handle and password."

    def fields(self) -> dict[str, Widget]:
        fields: dict[str, Widget] = {
            "Handle": HandleField(hint=""),
            "Password": _password_field("password"),
        }
        if self.session.caller.identity:
            hint = "On lets this computer straight in next time."
            fields["Remember this key"] = Toggle("remember", True, hint)
        return fields

    async def submit(self, **typed: str) -> None:
        remember = any(toggle.value for toggle in self.query(Toggle))
        handle, log_in = typed["handle"].strip(), self.session.sign_in.by_password
        await self.session.call(log_in, handle, typed["password"], remember_key=remember)
        await self.home()


async def open_log_in(origin: GameScreen) -> None:
    """Asks a guest first, if they have anything to lose by it."""

    async def go_on() -> None:
        await origin.open(LogInScreen())

    question = log_in_question(origin.session)
    await (origin.open(ConfirmScreen(f"{question}?", go_on)) if question else go_on())


class PasswordScreen(FormScreen):
    TITLE = "Password"
    PURPOSE = "A password lets you log in from any computer."

    def fields(self) -> dict[str, Widget]:
        hint = f"At least {SHORTEST_PASSWORD} characters."
        old: dict[str, Widget] = {
            "Old password": _password_field("old", "Other calls that signed in with it end.")
        }
        return (old if self.session.me.needs_old_password else {}) | {
            "Password": _password_field("password", hint),
            "Once more": _password_field("again", hint),
        }

    async def submit(self, **typed: str) -> None:
        old = typed.get("old", "")
        await self.session.call(self.session.account.set_password, _agreed(typed), old)
        await self.back("Your password is set.")


class NewAccountScreen(PasswordScreen):
    TITLE = "New account"
    PURPOSE = "Choose a handle for the winners list. Whatever you played as a guest is kept."

    def fields(self) -> dict[str, Widget]:
        keyed = self.session.caller.identity is not None
        return {"Handle": HandleField()} | ({} if keyed else super().fields())

    async def submit(self, **typed: str) -> None:
        password = _agreed(typed) if "password" in typed else None
        claims = await self.session.sign_up(typed["handle"].strip(), password)
        notice = "Your score has gone to the winners list." if claims else ""
        await self.back(notice, steps=self.above_home)


def _agreed(typed: dict[str, str]) -> str:
    if typed["password"] != typed["again"]:
        raise Refusal("The two passwords differ.", field="password")
    return typed["password"]

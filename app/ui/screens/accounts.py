"""The forms for logging in, making an account and setting a password."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Input

from app.errors import Refusal
from app.house import LONGEST_PASSWORD, SHORTEST_PASSWORD, passwords_waiting
from app.terminal.app import Action
from app.text import plural
from app.ui.screens.base import GameScreen
from app.ui.screens.stock import MOVE, ConfirmScreen, WidgetScreen, Words
from app.ui.widgets.bars import Hint
from app.ui.widgets.fields import Field, HandleField, Toggle
from app.wording.outcomes import log_in_question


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

    def __init__(self, then: Action | None = None) -> None:
        """It leads to the menu, or else back to the screen below and to `then`."""
        super().__init__()
        self._then = then

    def fields(self) -> dict[str, Widget]:
        keyed = self.session.caller.identity is not None
        return {"Handle": HandleField()} | ({} if keyed else super().fields())

    async def submit(self, **typed: str) -> None:
        password = _agreed(typed) if "password" in typed else None
        claims = await self.session.sign_up(typed["handle"].strip(), password)
        notice = "Your score has gone to the winners list." if claims else ""
        if self._then:
            self.attempt(self._then)
        await self.back(notice, steps=1 if self._then else self.above_home)


def _agreed(typed: dict[str, str]) -> str:
    if typed["password"] != typed["again"]:
        raise Refusal("The two passwords differ.", field="password")
    return typed["password"]

"""Logging in, making an account and setting a password."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Input

from app.errors import Refusal
from app.house.accounts import passwords, profile, sign_in
from app.house.lists.closing import list_waiting_scores
from app.text import plural
from app.ui.screens.stock import MOVE, WidgetScreen, Words
from app.ui.widgets.bars import Hint
from app.ui.widgets.fields import Field, HandleField, Toggle


def _password_field(name: str, hint: str = "") -> Field:
    return Field(name, hint=hint, longest=passwords.LONGEST + 1, secret=True)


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
        if refusal.field == "password":
            for field in self.query(Input):
                field.value = "" if field.password else field.value
        await super().refused(refusal)

    async def _submit(self) -> None:
        fields = self.query(Input)
        if any(field.password for field in fields) and (ahead := passwords.waiting()):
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
        if self.session.visit.caller.identity:
            hint = "On lets this computer straight in next time."
            fields["Remember this key"] = Toggle("remember", True, hint)
        return fields

    async def submit(self, **typed: str) -> None:
        remember = any(toggle.value for toggle in self.query(Toggle))
        log_in = partial(sign_in.by_password, self.session.visit, remember_key=remember)
        await self.session.in_thread(log_in, typed["handle"].strip(), typed["password"])
        await self.home()


class PasswordScreen(FormScreen):
    TITLE = "Password"
    PURPOSE = "A password lets you in without a key, and lets you add another computer's key."

    def fields(self) -> dict[str, Widget]:
        hint = f"At least {passwords.SHORTEST} characters."
        return {
            "Password": _password_field("password", hint),
            "Once more": _password_field("again", hint),
        }

    async def submit(self, **typed: str) -> None:
        await self.session.in_thread(profile.set_password, self.session.visit, _agreed(typed))
        await self.back("Your password is set.")


class NewAccountScreen(PasswordScreen):
    TITLE = "New account"
    PURPOSE = "Choose a handle for the winners list. Whatever you played as a guest is kept."

    def fields(self) -> dict[str, Widget]:
        keyed = self.session.visit.caller.identity is not None
        return {"Handle": HandleField()} | ({} if keyed else super().fields())

    async def submit(self, **typed: str) -> None:
        session, password = self.session, _agreed(typed) if "password" in typed else None
        claims = session.standing and any(r.unlisted for r in session.standing.records.values())
        await session.in_thread(sign_in.sign_up, session.visit, typed["handle"].strip(), password)
        if claims:
            with suppress(Refusal):  # then it is listed as soon as it can be
                await session.in_thread(list_waiting_scores, session.live.house)
        notice = "Your score has gone to the winners list." if claims else ""
        await self.back(notice, steps=self.above_home)


def _agreed(typed: dict[str, str]) -> str:
    if typed["password"] != typed["again"]:
        raise Refusal("The two passwords differ.", field="password")
    return typed["password"]

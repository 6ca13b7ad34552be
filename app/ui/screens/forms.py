"""Logging in, making an account and setting a password."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeAlias

from app.errors import Refusal
from app.house.accounts.passwords import LONGEST, SHORTEST
from app.ui.canvas import Line, paragraph
from app.ui.editor import Editor
from app.ui.screens.rows import Row, RowsPage

if TYPE_CHECKING:
    from app.ui.session import Session

Then: TypeAlias = Callable[["Session"], Awaitable[None]]

HANDLE_HINT = "2 to 16 letters, digits, _ or -."


def handle_editor(text: str = "") -> Editor:
    """It takes more than a handle may have, so that a bad one is refused rather than altered."""
    return Editor(text, refuses="?")


def _password_editor() -> Editor:
    return Editor(longest=LONGEST + 1, secret=True)


class FormPage(RowsPage):
    choose_label = "Done"
    purpose = ""
    help = """\
Enter :: Go to the next field; on the last, send the form.
Tab :: Move between fields, as the arrows do.
Ctrl+U :: Empty the field.

Passwords are stored only as scrypt hashes. If you lose yours, the sysop can reset it."""

    def intro(self, width: int) -> list[Line]:
        return [*paragraph(self.purpose, width), []]


class LogInPage(FormPage):
    title = "Log in"
    purpose = "Log in with your handle and password."

    def __init__(self, session: "Session", then: Then) -> None:
        super().__init__(session)
        self._then = then
        self._handle, self._password = handle_editor(), _password_editor()
        self._remember = True

    def rows(self) -> list[Row]:
        rows = [
            Row("Handle", editor=self._handle),
            Row("Password", editor=self._password, choose=self._submit, field="password"),
        ]
        if self.session.visit.caller.identity:
            answer = "yes" if self._remember else "no"
            hint = "Yes lets this computer straight in next time."
            rows.append(Row("Remember this key", answer, hint, self._submit, self._toggle))
        return rows

    def _toggle(self, _by: int) -> None:
        self._remember = not self._remember

    async def _submit(self) -> None:
        handle, password = self._handle.text.strip(), self._password.text
        self._password = _password_editor()
        visit = self.session.visit
        await self.session.call(visit.log_in, handle, password, remember_key=self._remember)
        await self._then(self.session)


class PasswordPage(FormPage):
    title = "Password"
    purpose = "A password lets you in without a key, and lets you add another computer's key."

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._password, self._again = _password_editor(), _password_editor()

    def rows(self) -> list[Row]:
        hint = f"At least {SHORTEST} characters."
        return [
            Row("Password", editor=self._password, hint=hint, field="password"),
            Row("Once more", editor=self._again, hint=hint, choose=self._submit),
        ]

    async def save(self, password: str) -> None:
        await self.session.call(self.session.visit.set_password, password)
        await self.session.back("Your password is set.")

    def refused(self, refusal: Refusal) -> None:
        if refusal.field == "password":
            self._password, self._again = _password_editor(), _password_editor()
        super().refused(refusal)

    async def _submit(self) -> None:
        if self._password.text != self._again.text:
            raise Refusal("The two passwords differ.", field="password")
        await self.save(self._password.text)


class NewAccountPage(PasswordPage):
    title = "New account"
    purpose = "Choose a handle for the winners list, and a password."

    def __init__(self, session: "Session", then: Then) -> None:
        super().__init__(session)
        self._then = then
        self._handle = handle_editor()

    def rows(self) -> list[Row]:
        handle = Row("Handle", editor=self._handle, hint=HANDLE_HINT, field="handle")
        return [handle, *super().rows()]

    async def save(self, password: str) -> None:
        await self.session.call(self.session.visit.sign_up, self._handle.text.strip(), password)
        await self._then(self.session)

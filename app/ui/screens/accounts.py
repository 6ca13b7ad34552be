"""The forms for logging in, making an account and setting a password."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.widget import Widget
from textual.widgets import Input

from app.errors import Refusal
from app.house import LONGEST_PASSWORD, NO_PASSWORDS_HERE, SHORTEST_PASSWORD, passwords_waiting
from app.text import plural
from app.toolkit.terminal.page import Purpose
from app.toolkit.turns import Action
from app.toolkit.widgets.bars import MOVE, Hint
from app.toolkit.widgets.buttons import LEADING, Pad, TouchButton
from app.toolkit.widgets.fields import Field, Toggle, Words
from app.ui.screens.base import GameScreen, WidgetGameScreen
from app.ui.screens.confirm import ConfirmScreen
from app.ui.widgets.handle_field import HandleField
from app.wording.accounts import (
    claim_words,
    key_words,
    leaving_question,
    log_in_question,
    log_out_question,
    password_set_words,
)


def _password_field(name: str, hint: str = "", purpose: Purpose = "password") -> Field:
    return Field(name, hint=hint, longest=LONGEST_PASSWORD + 1, purpose=purpose)


class FormScreen(WidgetGameScreen):
    """A form in which Enter moves to the next field, and in the last field sends the form."""

    PURPOSE = ""
    BINDINGS = [Binding("send_form", "send", show=False)]
    HELP = """\
Enter :: Go to the next field; on the last, send the form.
Tab :: Move between fields, as the arrows do.
Ctrl+U :: Empty the field.

Passwords are stored only as scrypt hashes. If you lose yours, the sysop can reset it."""

    def fields(self) -> dict[str, Widget]:
        """Returns the form's fields, by their labels."""
        raise NotImplementedError

    def footnotes(self) -> list[Widget]:
        return []

    async def submit(self, **typed: str) -> None:
        """Acts on the form. It is given the text of each input, by the input's name."""
        raise NotImplementedError

    @property
    def asks_for_a_password(self) -> bool:
        return True

    async def load(self) -> None:
        if self.asks_for_a_password and not self.session.caller.line_is_private:
            raise Refusal(NO_PASSWORDS_HERE)

    def body(self) -> ComposeResult:
        yield Words(self.PURPOSE, classes="intro")
        yield self.form(*self.fields().items(), *self.footnotes(), roomy=True)

    def hints(self) -> Iterator[Hint]:
        is_on_last_field = self.focused is self.query(Input).last()
        yield MOVE
        yield Hint("Enter", "Done" if is_on_last_field else "Next", "enter")

    def buttons(self, width: int) -> Pad:
        done = TouchButton("Done", "send_form", paint=LEADING)
        return (done,), self.usual_buttons(width)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input is self.query(Input).last():
            self.attempt(self.action_send)
        else:
            self.focus_next()

    async def refused(self, refusal: Refusal) -> None:
        """Shows the refusal. A password that was refused is emptied, to be typed again."""
        if refusal.field in ("password", "old"):
            for field in self.query(Input):
                if field.name in (refusal.field, "password", "again"):
                    field.value = ""
        await super().refused(refusal)

    async def action_send(self) -> None:
        fields = self.query(Input)
        ahead = passwords_waiting() if self.asks_for_a_password else 0
        if ahead:
            self.say(f"One moment: {plural(ahead, 'password')} to check before yours.")
            self.present()
        await self.submit(**{field.name or "": field.value for field in fields})


class LogInScreen(FormScreen):
    """The form that signs a caller in with a handle and a password."""

    TITLE = "Log in"
    PURPOSE = "Log in with your handle and password."

    def fields(self) -> dict[str, Widget]:
        fields: dict[str, Widget] = {
            "Handle": HandleField(hint=""),
            "Password": _password_field("password"),
        }
        caller = self.session.caller
        if caller.identity and caller.way_in.has_terminal:
            hint = "On lets this computer straight in, until the password is changed."
            fields["Remember this key"] = Toggle("remember", True, hint)
        elif caller.identity:
            hint = "On lets this browser straight in, until you log out or change the password."
            fields["Remember me"] = Toggle("remember", True, hint)
        return fields

    async def submit(self, **typed: str) -> None:
        remember = any(toggle.value for toggle in self.query(Toggle))
        handle = typed["handle"].strip()
        log_in = self.session.sign_in.by_password
        await self.session.call(log_in, handle, typed["password"], remember_key=remember)
        await self.home()


class GuestQuestionScreen(ConfirmScreen):
    """The question before a guest loses their play, which offers an account to keep it in."""

    BINDINGS = [*ConfirmScreen.BINDINGS, Binding("s", "sign_up", "Sign up first")]

    def help_text(self) -> str:
        if self.session.may_sign_up:
            return f"S makes an account, which keeps it all. {self.HELP}"
        return self.HELP

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "sign_up" or self.session.may_sign_up

    async def action_sign_up(self) -> None:
        await self.open(NewAccountScreen(), replacing=1)


async def open_log_in(origin: GameScreen) -> None:
    """Opens the form. A guest who has anything to lose by logging in is asked first."""

    async def go_on() -> None:
        await origin.open(LogInScreen())

    await _ask_a_guest(origin, log_in_question(origin.session), go_on)


async def leave_the_house(origin: GameScreen) -> None:
    """Hangs up. A guest who has anything to lose by leaving is asked first."""

    async def go_on() -> None:
        origin.app.hang_up()

    await _ask_a_guest(origin, leaving_question(origin.session), go_on)


async def log_out(origin: GameScreen, *, always_asks: bool = False) -> None:
    """Forgets this browser, and starts afresh. A player who could not come back is asked first."""
    session = origin.session

    async def go_on() -> None:
        await session.call(session.account.log_out)
        if origin.app.stream.page:
            origin.app.stream.page.start_afresh()
        origin.app.make_way_for("new call")

    await session.refresh()
    question = log_out_question(session)
    if question or always_asks:
        await origin.open(ConfirmScreen(f"{question or 'Log out of this browser'}?", go_on))
    else:
        await go_on()


async def _ask_a_guest(
    origin: GameScreen, question: str, go_on: Callable[[], Awaitable[None]]
) -> None:
    if question:
        await origin.open(GuestQuestionScreen(f"{question}?", go_on))
    else:
        await go_on()


def _new_password_fields() -> dict[str, Widget]:
    hint = f"At least {SHORTEST_PASSWORD} characters."
    return {
        "Password": _password_field("password", hint, "new password"),
        "Once more": _password_field("again", hint, "new password"),
    }


class PasswordScreen(FormScreen):
    """The form that sets a password, and shows every other way in to the account."""

    TITLE = "Password"
    PURPOSE = "A password lets you log in from anywhere."

    def fields(self) -> dict[str, Widget]:
        fields: dict[str, Widget] = {}
        if self.session.me.needs_old_password:
            hint = "Other calls that signed in with it end."
            fields["Old password"] = _password_field("old", hint)
        fields |= _new_password_fields()
        if any(key.by_password for key in self.session.other_keys):
            hint = "On removes the keys that a password added, which may not be yours."
            fields["Remove added keys"] = Toggle("remove", True, hint)
        return fields

    def footnotes(self) -> list[Widget]:
        keys = self.session.other_keys
        if not keys:
            return []
        rows = [Words(key_words(key), classes="quiet") for key in keys]
        return [VerticalGroup(Words("These keys also open your account:"), *rows)]

    async def submit(self, **typed: str) -> None:
        session = self.session
        keep_keys = any(not toggle.value for toggle in self.query(Toggle))
        change = partial(session.account.set_password, keep_keys=keep_keys)
        removed = await session.call(change, _confirmed_password(typed), typed.get("old", ""))
        await self.back(password_set_words(session, removed))


class NewAccountScreen(FormScreen):
    """The form that makes an account, which keeps all that a guest has played."""

    TITLE = "New account"
    PURPOSE = "Choose a handle for the winners list. Whatever you played as a guest is kept."

    def __init__(self, then: Action | None = None) -> None:
        super().__init__()
        self._then = then
        """What to do next, back on the screen below. Without it, the form leads to the menu."""

    @property
    def asks_for_a_password(self) -> bool:
        """Asks only a caller who has no key."""
        return self.session.caller.identity is None

    def fields(self) -> dict[str, Widget]:
        fields: dict[str, Widget] = {"Handle": HandleField()}
        if self.asks_for_a_password:
            fields |= _new_password_fields()
        return fields

    async def submit(self, **typed: str) -> None:
        password = _confirmed_password(typed) if "password" in typed else None
        claimed = await self.session.sign_up(typed["handle"].strip(), password)
        if self._then:
            self.attempt(self._then)
        steps = 1 if self._then else self.above_home
        await self.back(claim_words(self.session, claimed), steps=steps)


def _confirmed_password(typed: dict[str, str]) -> str:
    if typed["password"] != typed["again"]:
        raise Refusal("The two passwords differ.", field="password")
    return typed["password"]

"""Signing in, and a player's own settings."""

from functools import partial

from app.errors import Refusal
from app.house import SHORTEST_PASSWORD
from app.plain.dialogue import Dialogue, MenuItem, hang_up
from app.wording.outcomes import log_in_question

_SWITCHES = {
    "d": ("drill", "counting drill"),
    "h": ("hidden", "hiding that you are on"),
    "l": ("plain", "plain lines on every call"),
}


class Accounts(Dialogue):
    def ways_in(self) -> dict[str, MenuItem]:
        ways: dict[str, MenuItem] = {"n": ("new account", self._new_account)}
        return (ways if self.session.may_sign_up else {}) | {"l": ("log in", self._log_in)}

    async def welcome(self) -> None:
        guest = partial(self.session.call, self.session.sign_in.as_guest)
        await self.act("Welcome", self.ways_in() | {"g": ("guest", guest), "q": ("quit", hang_up)})

    async def change_options(self) -> None:
        session, me = self.session, self.session.me
        choices = {
            key: f"turn {'off' if getattr(me.options, name) else 'on'} {label}"
            for key, (name, label) in _SWITCHES.items()
        }
        if session.caller.in_browser:  # where every call needs a password
            del choices["l"]
        if not (me.guest or session.caller.from_board):
            choices["p"] = "set a password"
        key = await self.choose("Options", choices | {"m": "menu"})
        if key == "p":
            question = "Your old password, which is not shown:"
            old = await self.ask(question, secret=True) if me.needs_old_password else ""
            await session.call(session.account.set_password, await self._new_password(), old)
            self.say("Your password is set.")
        elif key in _SWITCHES:
            name, label = _SWITCHES[key]
            await session.call(
                session.account.set_option, name, on := not getattr(me.options, name)
            )
            self.say(f"{label.capitalize()}: {'on' if on else 'off'}.")

    async def _new_account(self) -> None:
        session = self.session
        handle = await self.ask("Choose a handle, of 2 to 16 letters or digits:")
        await session.call(session.sign_in.check_handle, handle)
        await session.sign_up(
            handle, None if session.caller.identity else await self._new_password()
        )

    async def _log_in(self) -> None:
        session = self.session
        if (question := log_in_question(session)) and not await self.confirm(question):
            return
        handle = await self.ask("Handle:")
        password = await self.ask("Password, which is not shown:", secret=True)
        has_key = session.caller.identity is not None
        remember = has_key and await self.confirm("Remember this computer's key")
        await session.call(session.sign_in.by_password, handle, password, remember_key=remember)

    async def _new_password(self) -> str:
        question = f"A password of at least {SHORTEST_PASSWORD} characters, which is not shown:"
        password = await self.ask(question, secret=True)
        if password != await self.ask("Once more:", secret=True):
            raise Refusal("The two passwords differ.")
        return password

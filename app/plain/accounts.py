"""Signing in, and a player's own settings."""

from functools import partial

from app.errors import Refusal
from app.house import SHORTEST_PASSWORD
from app.options import OFFERS
from app.plain.dialogue import Choice, Dialogue, hang_up, meant
from app.wording.accounts import (
    claim_words,
    key_words,
    leaving_question,
    log_in_question,
    password_set_words,
)


class Accounts(Dialogue):
    """The dialogues about the caller's account: signing up, logging in, options and leaving."""

    async def welcome(self) -> None:
        """Offers the ways in to a caller who is not signed in."""
        session = self.session
        choices: dict[str, Choice] = {}
        if session.may_sign_up:
            choices["n"] = ("new account", self.new_account)
        choices["l"] = ("log in", self.log_in)
        choices["g"] = ("guest", partial(session.call, session.sign_in.as_guest))
        choices["q"] = ("quit", hang_up)
        await self.act("Welcome", choices)

    async def change_options(self) -> None:
        session = self.session
        way_in = session.caller.way_in
        names_by_key = {}
        choices = {}
        for name, offer in sorted(OFFERS.items()):
            if offer.plain_key and offer.applies_to(way_in):
                is_on = getattr(session.me.options, name)
                names_by_key[offer.plain_key] = name
                choices[offer.plain_key] = f"turn {'off' if is_on else 'on'} {offer.spoken_label}"
        if way_in.has_passwords and not session.me.guest:
            choices["p"] = "set a password"
        key = await self.choose("Options", choices | {"m": "menu"})
        if key == "p":
            await self._change_password()
        elif key in names_by_key:
            await self._toggle_option(names_by_key[key])

    async def _toggle_option(self, name: str) -> None:
        wanted = not getattr(self.session.me.options, name)
        await self.session.call(self.session.account.set_option, name, wanted)
        self.say(f"{OFFERS[name].spoken_label.capitalize()}: {'on' if wanted else 'off'}.")

    async def new_account(self) -> None:
        session = self.session
        handle = await self.ask("Choose a handle, of 2 to 16 letters or digits:")
        await session.call(session.sign_in.check_handle, handle)
        password = None if session.caller.identity else await self._new_password()
        claimed = await session.sign_up(handle, password)
        self.say(claim_words(session, claimed))

    async def leave(self) -> None:
        """Hangs up. A guest who has anything to lose by leaving is asked first."""
        if await self._guest_agrees(leaving_question(self.session)):
            await hang_up()

    async def _guest_agrees(self, question: str) -> bool:
        """Returns whether to go ahead: True if the question is empty, or the guest says yes.

        The guest may sign up instead, which counts as no.
        """
        if not question:
            return True
        choices = {"y": "yes", "n": "no"}
        if self.session.may_sign_up:
            choices["s"] = "sign up and keep it"
        key = await self.choose(question, choices)
        if key == "s":
            await self.new_account()
        return key == "y"

    async def _change_password(self) -> None:
        session = self.session
        old = ""
        if session.me.needs_old_password:
            old = await self.ask("Your old password, which is not shown:", secret=True)
        password = await self._new_password()
        if keys := session.other_keys:
            self.say("These keys also open your account.", *(f"{key_words(key)}." for key in keys))
        keep_keys = False
        if any(key.by_password for key in keys):
            question = "Remove the keys that a password added? Enter does, and K keeps them:"
            answer = await self.ask(question)
            keep_keys = meant(answer, {"k": "keep", "n": "no"}) is not None
        change = partial(session.account.set_password, keep_keys=keep_keys)
        removed = await session.call(change, password, old)
        self.say(password_set_words(session, removed))

    async def log_in(self) -> None:
        session = self.session
        if not await self._guest_agrees(log_in_question(session)):
            return
        handle = await self.ask("Handle:")
        password = await self.ask("Password, which is not shown:", secret=True)
        remember = False
        if session.caller.identity is not None:
            remember = await self.confirm("Remember this computer's key")
        await session.call(session.sign_in.by_password, handle, password, remember_key=remember)

    async def _new_password(self) -> str:
        question = f"A password of at least {SHORTEST_PASSWORD} characters, which is not shown:"
        password = await self.ask(question, secret=True)
        if password != await self.ask("Once more:", secret=True):
            raise Refusal("The two passwords differ.")
        return password

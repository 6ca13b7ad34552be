"""Signing in, and a player's own settings."""

from contextlib import suppress
from functools import partial

from app.errors import Refusal
from app.house.accounts import passwords, profile, registry, sign_in
from app.house.lists.closing import list_waiting_scores
from app.house.session import Session
from app.plain.choices import Item, act, choose, confirm, hang_up
from app.terminal.lines import LineSession

_SWITCHES = {
    "d": ("drill", "counting drill"),
    "h": ("hidden", "hiding that you are on"),
    "l": ("plain", "plain lines on every call"),
}


def ways_in(session: Session, lines: LineSession) -> dict[str, Item]:
    ways: dict[str, Item] = {"l": ("log in", partial(_log_in, session, lines))}
    if session.config.signups_open or session.is_sysop:
        ways = {"n": ("new account", partial(_new_account, session, lines)), **ways}
    return ways


async def welcome(session: Session, lines: LineSession) -> None:
    guest = partial(session.in_thread, sign_in.as_guest, session.visit)
    await act(
        lines, "Welcome", ways_in(session, lines) | {"g": ("guest", guest), "q": ("quit", hang_up)}
    )


async def _new_account(session: Session, lines: LineSession) -> None:
    house, visit, password = session.live.house, session.visit, None
    handle = await lines.ask("Choose a handle, of 2 to 16 letters or digits:")
    await session.in_thread(registry.check_handle, house, handle)
    if visit.caller.identity is None:
        password = await _new_password(lines)
    was_guest = visit.guest
    await session.in_thread(sign_in.sign_up, visit, handle, password)
    if was_guest:
        with suppress(Refusal):  # then their score is listed as soon as it can be
            await session.in_thread(list_waiting_scores, house)


async def _log_in(session: Session, lines: LineSession) -> None:
    visit = session.visit
    handle = await lines.ask("Handle:")
    password = await lines.ask("Password, which is not shown:", secret=True)
    remember = bool(visit.caller.identity) and await confirm(lines, "Remember this computer's key")
    await session.in_thread(sign_in.by_password, visit, handle, password, remember_key=remember)


async def change_options(session: Session, lines: LineSession) -> None:
    visit = session.visit
    choices = {
        key: f"turn {'off' if getattr(session.options, name) else 'on'} {label}"
        for key, (name, label) in _SWITCHES.items()
    }
    if not (visit.guest or visit.caller.from_board):
        choices["p"] = "set a password"
    key = await choose(lines, "Options", choices | {"m": "menu"})
    if key == "p":
        await session.in_thread(profile.set_password, visit, await _new_password(lines))
        lines.say("Your password is set.")
    elif key in _SWITCHES:
        name, label = _SWITCHES[key]
        await session.set_option(name, on := not getattr(session.options, name))
        lines.say(f"{label.capitalize()}: {'on' if on else 'off'}.")


async def _new_password(lines: LineSession) -> str:
    question = f"A password of at least {passwords.SHORTEST} characters, which is not shown:"
    password = await lines.ask(question, secret=True)
    if password != await lines.ask("Once more:", secret=True):
        raise Refusal("The two passwords differ.")
    return password

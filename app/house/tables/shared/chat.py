"""What is said at a table, and who sees it."""

import unicodedata
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from app.errors import Refusal
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.visit import Profile, Visit
from app.house.settings.config import Config
from app.house.tables.view import ChatView, TableView
from app.store.table_file import Remark, SavedTable
from app.text import plain

LONGEST_REMARK, REMARKS_KEPT = 200, 50
_BURST, _BURST_TIME = 5, timedelta(seconds=10)
_MOST_HIDDEN = 100


class Hiding(NamedTuple):
    """A typed /hide or /show."""

    hide: bool
    name: str


def why_silenced(me: Profile, config: Config) -> str:
    if not config.chat:
        return "The sysop has turned chat off."
    if me.guest:
        return "Guests can read the chat. Talking takes an account."
    return "The sysop has muted you." if me.muted else ""


def add_remark(table: SavedTable, now: datetime, handle: str, typed: str) -> None:
    text = " ".join(unicodedata.normalize("NFC", plain(typed)).split())
    if len(text) > LONGEST_REMARK:
        limit = f"A line of chat holds {LONGEST_REMARK} characters"
        raise Refusal(f"{limit}, and that has {len(text)}.")
    own = (remark for remark in table.chat if remark.spoken and remark.handle == handle)
    if sum(abs(now - remark.at) < _BURST_TIME for remark in own) >= _BURST:
        raise Refusal("That is five lines in ten seconds. Wait a moment.")
    if text:
        table.chat = [*table.chat, Remark(now, handle, text)][-REMARKS_KEPT:]


def note(table: SavedTable, now: datetime, handle: str, deed: str) -> None:
    table.chat = [*table.chat, Remark(now, handle, deed, spoken=False)][-REMARKS_KEPT:]


def as_heard(chat: ChatView, me: Profile, config: Config) -> ChatView:
    """Comings and goings are always shown."""
    listening, ignored = config.chat and me.options.chat, me.options.ignored
    remarks = tuple(
        remark
        for remark in chat.remarks
        if not remark.spoken or (listening and remark.handle.lower() not in ignored)
    )
    state: Literal["", "off", "hidden"] = "" if listening else "hidden" if config.chat else "off"
    return ChatView(remarks, state, why_silenced(me, config))


def command_in(typed: str, view: TableView, me: Profile) -> Hiding | None:
    known = [seat.handle.lower() for seat in view.seated] + ["all", *me.options.ignored]
    known += [remark.handle.lower() for remark in view.chat.remarks] if view.chat else []
    match typed.lower().split():
        case ["/hide" | "/show", _, _, *_]:
            raise Refusal("Name one handle, as in /hide modem, or say all.")
        case ["/hide" | "/show" as verb, *names]:
            return Hiding(verb == "/hide", "".join(names).removeprefix("@") or "all")
        # The / that opened the line may be all that was typed before the word.
        case ["hide" | "show" as verb, name] if name in known:
            return Hiding(verb == "hide", name)
    return None


def set_hidden(visit: Visit, command: Hiding) -> str:
    """Returns what to tell the player."""
    account, (hide, name) = OwnAccount(visit), command
    if name == "all":
        account.set_option("chat", not hide)
        return "Chat is hidden. /show all brings it back." if hide else "Chat is shown."
    ignored = [handle for handle in visit.profile.options.ignored if handle != name]
    account.set_option("ignored", tuple([*ignored, name][-_MOST_HIDDEN:] if hide else ignored))
    return f"{name} is hidden, until /show {name}." if hide else f"{name} is shown."

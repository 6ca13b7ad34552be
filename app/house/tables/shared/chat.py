"""What is said at a table, and who sees it."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, timedelta

from app.errors import Refusal
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.visit import Profile, Visit
from app.house.settings.config import Config
from app.house.tables.view import ChatView, RemarkView, TableView
from app.store.errors import Damaged
from app.store.player_file import read_player
from app.store.records import Account
from app.store.table_file import Remark, SavedTable
from app.text import printable

LONGEST_REMARK, REMARKS_KEPT = 200, 50
_BURST, _BURST_TIME = 5, timedelta(seconds=10)
_MOST_HIDDEN = 100
# What other chats take as commands: with more words, and alone.
_PRIVATE = {"msg", "privmsg", "pm", "dm", "whisper", "query", "m", "w", "t", "tell"}
_WITH_WORDS = {
    "hide",
    "show",
    "ignore",
    "unignore",
    "mute",
    "unmute",
    "block",
    "kick",
    "me",
    "nick",
}
_ALONE = {"help", "?", "commands", "quit", "exit", "who", "names", "clear"}
_COMMANDS = "The commands are /hide and /show. To say it, begin with a space."


def why_silenced(me: Profile, config: Config) -> str:
    if not config.chat:
        return "The sysop has turned chat off."
    if me.guest:
        return "Guests can read the chat. Talking takes an account."
    return "The sysop has muted you." if me.muted else ""


def add_remark(table: SavedTable, now: datetime, speaker: Account, typed: str) -> None:
    text = " ".join(unicodedata.normalize("NFC", printable(typed)).split())
    if len(text) > LONGEST_REMARK:
        limit = f"A line of chat holds {LONGEST_REMARK} characters"
        raise Refusal(f"{limit}, and that has {len(text)}.")
    own = (remark for remark in table.chat if remark.spoken and remark.account == speaker.id)
    if sum(abs(now - remark.at) < _BURST_TIME for remark in own) >= _BURST:
        raise Refusal("That is five lines in ten seconds. Wait a moment.")
    if text:
        said = Remark(now, speaker.handle, text, account=speaker.id)
        table.chat = [*table.chat, said][-REMARKS_KEPT:]


def note(table: SavedTable, now: datetime, handle: str, deed: str) -> None:
    table.chat = [*table.chat, Remark(now, handle, deed, spoken=False)][-REMARKS_KEPT:]


def whole_chat(table: SavedTable) -> ChatView:
    """Returns every remark at the table, for `as_heard` to choose from."""
    remarks = [RemarkView(each.at, each.handle, each.text, each.spoken) for each in table.chat]
    speaker_ids = [each.account for each in table.chat]
    return ChatView(tuple(remarks), speaker_ids=tuple(speaker_ids))


def as_heard(chat: ChatView, me: Profile, config: Config) -> ChatView:
    """Returns what one caller is shown of the whole chat. Comings and goings are always shown."""
    silenced = why_silenced(me, config)
    if config.chat and me.options.chat:
        return ChatView(_without_hidden_speakers(chat, me), "", silenced)
    deeds = tuple(remark for remark in chat.remarks if not remark.spoken)
    return ChatView(deeds, "hidden" if config.chat else "off", silenced)


def _without_hidden_speakers(chat: ChatView, me: Profile) -> tuple[RemarkView, ...]:
    if not me.options.ignored:
        return chat.remarks
    # An entry ends with an account's id, or is only a handle if no account was found for it.
    hidden = {entry.rpartition(":")[2] for entry in me.options.ignored}
    return tuple(
        remark
        for remark, speaker_id in zip(chat.remarks, chat.speaker_ids, strict=True)
        if not remark.spoken or hidden.isdisjoint((speaker_id, remark.handle.lower()))
    )


def run_command(visit: Visit, typed: str, view: TableView) -> str | None:
    """Returns what to tell the player, or None if the line, with any / typed, is no command.

    One that only looks like a command is refused, since it may not be meant for everyone.
    """
    line = unicodedata.normalize("NFKC", typed).lower()
    has_slash, (verb, *rest) = line.startswith("/"), line.lstrip("/").split() or [""]
    if line.removeprefix("/").startswith(" "):
        return None
    name = rest[0].strip("@:,") if rest else ""
    known = {seat.handle.lower() for seat in view.seated} | {"all"}
    known |= {remark.handle.lower() for remark in view.chat.remarks} if view.chat else set()
    if verb in ("hide", "show") and len(rest) == 1 and (has_slash or name in known):
        return _set_hidden(visit, name, hide=verb == "hide", is_here=name in known)
    if verb in _PRIVATE and rest and (has_slash or name in known):
        raise Refusal(f"Not sent: no private messages. {_COMMANDS}")
    is_unknown = re.match(r"//+\w", line) or verb in _WITH_WORDS or (verb in _ALONE and not rest)
    if has_slash and is_unknown:
        raise Refusal(f"Not sent. {_COMMANDS}")
    return None


def pin_hidden(visit: Visit) -> None:
    """Adds the account's id to each hidden handle that lacks one: see `store/migrations.py`."""
    ignored = visit.profile.options.ignored
    pinned = tuple(entry if ":" in entry else _entry_for(visit, entry) for entry in ignored)
    if pinned != ignored:
        OwnAccount(visit).set_option("ignored", pinned)


def _set_hidden(visit: Visit, name: str, *, hide: bool, is_here: bool) -> str:
    account = OwnAccount(visit)
    if name == "all":
        account.set_option("chat", not hide)
        return "Chat is hidden. /show all brings it back." if hide else "Chat is shown."
    entry, before = _entry_for(visit, name), visit.profile.options.ignored
    ignored = [each for each in before if set(each.split(":")).isdisjoint(entry.split(":"))]
    if not is_here and len(ignored) == len(before):
        raise Refusal(f"Not sent: nobody here is called {name[:16]}. {_COMMANDS}")
    account.set_option("ignored", tuple([*ignored, entry][-_MOST_HIDDEN:] if hide else ignored))
    return f"{name} is hidden, until /show {name}." if hide else f"{name} is shown."


def _entry_for(visit: Visit, handle: str) -> str:
    with suppress(Damaged):
        if file := read_player(visit.house.folder, handle):
            return f"{handle}:{file.account().id}"
    return handle

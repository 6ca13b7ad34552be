"""What is said at a table, and who sees it.

The table's file holds one chat for everybody, and `as_heard` picks out what each caller is shown.

A player hides a speaker with /hide. The player's `ignored` option then holds the entry
"handle:account id", so a change of handle does not bring the speaker back. An entry is only a
handle if no account was found for the handle.
"""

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

LONGEST_REMARK = 200
REMARKS_KEPT = 50
_MOST_IN_A_BURST = 5
_BURST_TIME = timedelta(seconds=10)
_MOST_HIDDEN = 100
_LONGEST_NAME_ECHOED = 16

# Other chats take these words as commands, so a player who types them may not mean to be heard.
_PRIVATE_MESSAGE_VERBS = {"msg", "privmsg", "pm", "dm", "whisper", "query", "m", "w", "t", "tell"}
_COMMAND_VERBS = {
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
_COMMANDS_WHEN_ALONE = {"help", "?", "commands", "quit", "exit", "who", "names", "clear"}
_COMMANDS = "The commands are /hide and /show. To say it, begin with a space."


def why_silenced(me: Profile, config: Config) -> str:
    """Returns the reason why the player may not talk, or "" if they may."""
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
    recent = [remark for remark in own if abs(now - remark.at) < _BURST_TIME]
    if len(recent) >= _MOST_IN_A_BURST:
        raise Refusal("That is five lines in ten seconds. Wait a moment.")
    if text:
        said = Remark(now, speaker.handle, text, account=speaker.id)
        table.chat = [*table.chat, said][-REMARKS_KEPT:]


def note(table: SavedTable, now: datetime, handle: str, deed: str) -> None:
    """Adds a line to the chat that tells what a player did, such as "sits down"."""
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
    # The last part of an entry is the account's id, or else the handle.
    hidden = {entry.rpartition(":")[2] for entry in me.options.ignored}
    return tuple(
        remark
        for remark, speaker_id in zip(chat.remarks, chat.speaker_ids, strict=True)
        if not remark.spoken or hidden.isdisjoint((speaker_id, remark.handle.lower()))
    )


def run_command(visit: Visit, typed: str, view: TableView) -> str | None:
    """Runs /hide or /show, and returns what to tell the player. Returns None for ordinary talk.

    A command needs no slash if it names somebody at the table. A line that only looks like a
    command is refused, since the player may not have meant it for everyone.
    """
    line = unicodedata.normalize("NFKC", typed).lower()
    if line.removeprefix("/").startswith(" "):
        return None
    has_slash = line.startswith("/")
    verb, *rest = line.lstrip("/").split() or [""]
    name = rest[0].strip("@:,") if rest else ""
    is_here = name in _names_at(view)
    is_meant_as_command = has_slash or is_here
    if is_meant_as_command and verb in ("hide", "show") and len(rest) == 1:
        return _set_hidden(visit, name, hide=verb == "hide", is_here=is_here)
    if is_meant_as_command and verb in _PRIVATE_MESSAGE_VERBS and rest:
        raise Refusal(f"Not sent: no private messages. {_COMMANDS}")
    if has_slash and _looks_like_a_command(line, verb, rest):
        raise Refusal(f"Not sent. {_COMMANDS}")
    return None


def _names_at(view: TableView) -> set[str]:
    """Returns the names that a command may take: "all", and each handle in a seat or the chat."""
    names = {"all"} | {seat.handle.lower() for seat in view.seated}
    if view.chat:
        names |= {remark.handle.lower() for remark in view.chat.remarks}
    return names


def _looks_like_a_command(line: str, verb: str, rest: list[str]) -> bool:
    # One slash is the key that opens the chat, so a second slash was typed for a command.
    if re.match(r"//+\w", line):
        return True
    return verb in _COMMAND_VERBS or (verb in _COMMANDS_WHEN_ALONE and not rest)


def pin_hidden(visit: Visit) -> None:
    """Adds the account's id to each hidden handle that lacks an id: see `store/migrations.py`."""
    ignored = visit.profile.options.ignored
    pinned = tuple(entry if ":" in entry else _entry_for(visit, entry) for entry in ignored)
    if pinned != ignored:
        OwnAccount(visit).set_option("ignored", pinned)


def _set_hidden(visit: Visit, name: str, *, hide: bool, is_here: bool) -> str:
    """Hides or shows one speaker, or "all". Returns what to tell the player."""
    account = OwnAccount(visit)
    if name == "all":
        account.set_option("chat", not hide)
        return "Chat is hidden. /show all brings it back." if hide else "Chat is shown."
    entry = _entry_for(visit, name)
    before = visit.profile.options.ignored
    others = tuple(each for each in before if not _is_same_speaker(each, entry))
    was_hidden = len(others) < len(before)
    if not is_here and not was_hidden:
        raise Refusal(f"Not sent: nobody here is called {name[:_LONGEST_NAME_ECHOED]}. {_COMMANDS}")
    if hide:
        account.set_option("ignored", (*others, entry)[-_MOST_HIDDEN:])
        return f"{name} is hidden, until /show {name}."
    account.set_option("ignored", others)
    return f"{name} is shown."


def _is_same_speaker(entry: str, other: str) -> bool:
    """Returns whether two entries share a handle or an account's id."""
    return not set(entry.split(":")).isdisjoint(other.split(":"))


def _entry_for(visit: Visit, handle: str) -> str:
    with suppress(Damaged):
        if file := read_player(visit.house.folder, handle):
            return f"{handle}:{file.account().id}"
    return handle

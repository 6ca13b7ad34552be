"""What is said at a table, and who sees it."""

import unicodedata
from collections.abc import Iterable
from datetime import datetime, timedelta

from app.errors import Refusal
from app.house.settings.config import Config
from app.store.records import Account, Options
from app.store.table_file import Remark, SavedTable
from app.text import plain

LONGEST, KEPT = 200, 50
_BURST, _BURST_TIME = 5, timedelta(seconds=10)


def bar_on_chat(account: Account, config: Config, *, guest: bool) -> str | None:
    if not config.chat:
        return "The sysop has turned chat off."
    if guest:
        return "Guests can read the chat. Talking takes an account."
    return "The sysop has muted you." if account.muted else None


def say(table: SavedTable, now: datetime, handle: str, typed: str) -> None:
    text = " ".join(unicodedata.normalize("NFC", plain(typed)).split())
    if len(text) > LONGEST:
        raise Refusal(f"A line of chat holds {LONGEST} characters, and that has {len(text)}.")
    own = (remark for remark in table.chat if remark.spoken and remark.handle == handle)
    if sum(abs(now - remark.at) < _BURST_TIME for remark in own) >= _BURST:
        raise Refusal("That is five lines in ten seconds. Wait a moment.")
    if text:
        table.chat = [*table.chat, Remark(now, handle, text)][-KEPT:]


def note(table: SavedTable, now: datetime, handle: str, deed: str) -> None:
    table.chat = [*table.chat, Remark(now, handle, deed, spoken=False)][-KEPT:]


def heard(chat: Iterable[Remark], options: Options, config: Config) -> tuple[Remark, ...]:
    """Comings and goings are always shown."""
    listening, ignored = config.chat and options.chat, {name.lower() for name in options.ignored}
    return tuple(
        remark
        for remark in chat
        if not remark.spoken or (listening and remark.handle.lower() not in ignored)
    )

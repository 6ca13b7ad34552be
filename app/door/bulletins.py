"""Score files for a board to post: each list as .ans and as .asc."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from app.errors import Refusal, logging_errors
from app.house import DAILY, KINDS, RunningHouse
from app.house.house import House
from app.house.lists.days import results
from app.house.runtime.bus import Topic
from app.house.runtime.tasks import OneAtATime, in_thread
from app.reports.listing import daily_bulletin, winners_bulletin

_FORMS = {"ans": "ansi", "asc": "text"}
"""The form of the listing that goes in a file with each suffix."""
_DAILY_PLACES = 15


@asynccontextmanager
async def keeping_bulletins(running: RunningHouse, folder: Path) -> AsyncIterator[None]:
    """Writes the files at the start, at each change and at the end. The house must be open."""
    running.house.folder.make_path(folder)
    if not os.access(folder, os.W_OK | os.X_OK):  # the sysop should hear on the very first call
        raise Refusal(f"The bulletins folder {folder} cannot be written.")
    post = OneAtATime(partial(in_thread, _post, running.house, folder))

    def post_soon(_news: str = "") -> None:
        running.tasks.spawn(post())

    topics = (Topic.SETTINGS, Topic.RANKING, Topic.WINNERS)
    subscriptions = [running.bus.subscribe(topic, post_soon) for topic in topics]
    post_soon()
    try:
        yield
    finally:
        for unsubscribe in subscriptions:
            unsubscribe()
        await post()


def _post(house: House, folder: Path) -> None:
    with logging_errors("posting the bulletins"):  # the old files stay, and play goes on
        snapshot = house.snapshot()
        today = results(house, house.today(snapshot.config))
        for suffix, form in _FORMS.items():
            lists = {table: winners_bulletin(snapshot, table, form) for table in KINDS}
            lists[DAILY.name] = daily_bulletin(snapshot.config, today, form, _DAILY_PLACES)
            for name, listing in lists.items():
                text = "".join(f"{line}\r\n" for line in listing.splitlines())
                _replace(house, folder / f"{name}.{suffix}", text.encode("cp437", "replace"))


def _replace(house: House, file: Path, content: bytes) -> None:
    """Replaces a file in one step, so that the board never shows half of it."""
    if file.exists() and file.read_bytes() == content:
        return
    temporary = file.with_name(f".{file.name}.{os.getpid()}")  # other doors write here too
    try:
        with temporary.open("xb") as new:
            if house.folder.holds(file.parent):
                house.folder.adopt(new.fileno(), 0o664)
            new.write(content)
        temporary.replace(file)
    finally:
        temporary.unlink(missing_ok=True)

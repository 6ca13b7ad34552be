"""Brings a tab back to where it was, after a reload, a locked screen or a change of network.

Each connection is a new call, perhaps to another worker. So the page keeps a *bookmark*: a word or
two that name the place. The page can send back any text, so a bookmark only ever does what the
caller could do from the menu.
"""

from app.house import DAILY, KINDS, SHARED
from app.ui.screens.menu import MenuScreen
from app.ui.screens.table.screen import open_table, sit_down

GUEST_MARK = "guest "
"""Begins a guest's bookmark."""


async def return_to(bookmark: str, menu: MenuScreen) -> None:
    """Opens the place that the bookmark names. Any other text leaves the caller at the menu."""
    session = menu.session
    place, _, table = bookmark.partition(" ")
    if place in KINDS and KINDS[place].seats == 1:
        if not session.state_of(KINDS[place]).is_overdue:  # Sitting down would end that game.
            await sit_down(menu, KINDS[place])
    elif place == SHARED.name:
        await _return_to_shared_table(table, menu)
    elif place in (DAILY.name, "today") and session.config.daily_deal:
        await menu.choose("daily deal")
        if place == DAILY.name and session.deal.stage == "under way":
            await sit_down(menu, DAILY)
    elif place in ("puzzles", "learn"):
        await menu.choose(place)


async def _return_to_shared_table(number: str, menu: MenuScreen) -> None:
    """Goes back as a watcher. A player whose seat is still kept has been taken to it already."""
    await menu.choose("shared tables")
    lobby = await menu.session.tables.lobby()
    if number in (str(view.number) for view in lobby.tables):
        await open_table(menu, await menu.session.tables.watch(int(number)))

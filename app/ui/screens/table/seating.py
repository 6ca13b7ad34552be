"""From any screen to a seat."""

from app.game.tables import Table
from app.house.kinds import GameKind
from app.house.tables.live import SoloTable
from app.house.tables.solo import Seat
from app.ui.screens.base import GameScreen
from app.ui.screens.table.nashville import NashvilleScreen
from app.ui.screens.table.timex import TimexScreen


async def sit_down(origin: GameScreen, kind: GameKind) -> None:
    """Whatever lies above the menu makes way."""
    session = origin.session
    table = SoloTable(session.live, Seat(session.visit, kind))
    await table.sit()
    screen = (TimexScreen if kind.rules is Table.TIMEX else NashvilleScreen)(
        session, table, sit_down
    )
    await origin.open(screen, replacing=origin.above_home)
    await screen.show_closing()

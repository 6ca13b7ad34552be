"""The main menu."""

from functools import partial
from typing import TYPE_CHECKING

from app.game.money import dollars
from app.game.tables import Table
from app.house.accounts.access import SYSOP_LEVEL
from app.ui.canvas import Canvas, Line, paragraph
from app.ui.screens.forms import LogInPage, NewAccountPage
from app.ui.screens.instructions import InstructionsPage
from app.ui.screens.options import OptionsPage
from app.ui.screens.rows import Row, RowsPage
from app.ui.screens.stats import StatsPage
from app.ui.screens.sysop.console import ConfigurePage
from app.ui.screens.table import sit_down
from app.ui.screens.winners import WinnersPage
from app.ui.theme.inks import Ink
from app.ui.widgets.masthead import draw_masthead
from app.ui.widgets.winners import Leaders, draw_leaders

if TYPE_CHECKING:
    from app.ui.session import Session

_LEADERS_WIDTH = 34


async def enter_menu(session: "Session") -> None:
    await session.open(MenuPage(session), replacing=len(session.pages))


class MenuPage(RowsPage):
    title = "Main menu"
    escape_label = "Leave"
    help = """\
Press the letter in brackets, or use the arrows and Enter.

P :: The Nashville table: full blackjack from one deck, dealt to its last card. An open game \
picks up where you left it.
T :: The Timex table: five quick hands of stick or twist.
W :: The winners list of each table.
I :: How to play.
S :: Your totals, a chart of your game and your recent hands.
O :: Animation, sound, colours, the coach, your password and keys.
Q :: Leave."""

    async def load(self) -> None:
        await self.session.refresh_standing()

    async def house_changed(self) -> None:
        """The session has already refreshed the standing."""

    def rows(self) -> list[Row]:
        session, standing = self.session, self.session.standing
        assert standing is not None
        rows = [
            self._table_row("[P]lay Nashville", Table.NASHVILLE, "p", "the 1990 door game"),
            self._table_row("[T]imex table", Table.TIMEX, "t", "five quick hands"),
            Row("[W]inners", choose=self.opens(WinnersPage(session)), hotkey="w"),
            Row("[I]nstructions", choose=self.opens(InstructionsPage(session)), hotkey="i"),
            Row("[S]tats", choose=self.opens(StatsPage(session)), hotkey="s"),
            Row("[O]ptions", choose=self.opens(OptionsPage(session)), hotkey="o"),
        ]
        if standing.level == SYSOP_LEVEL:
            rows.append(Row("[C]onfigure", choose=self.opens(ConfigurePage(session)), hotkey="c"))
        if standing.guest and session.config.signups_open:
            sign_up = self.opens(NewAccountPage(session, enter_menu))
            rows.append(Row("[N]ew account", choose=sign_up, hotkey="n"))
        if standing.guest:
            log_in = self.opens(LogInPage(session, enter_menu))
            rows.append(Row("[L]og in", choose=log_in, hotkey="l"))
        return [*rows, Row("[Q]uit", choose=session.hang_up, hotkey="q")]

    def draw(self, canvas: Canvas) -> None:
        session = self.session
        top = draw_masthead(canvas, session.config.house_name, session.stage.look)
        news = self._news(canvas.width)
        top = canvas.put_lines(0, top, news)
        top += canvas.height - top > len(self.rows())
        wide = canvas.width >= 72
        if wide:
            leaders = Canvas(_LEADERS_WIDTH, min(12, canvas.height - top))
            entries = session.lobby.board.winners[Table.NASHVILLE]
            draw_leaders(leaders, Leaders(entries, session.handle), "Nashville winners")
            canvas.paste(canvas.width - _LEADERS_WIDTH, top, leaders)
        self.draw_rows(canvas, top, canvas.width - wide * (_LEADERS_WIDTH + 2))

    def _news(self, width: int) -> list[Line]:
        standing, config = self.session.standing, self.session.config
        assert standing is not None
        if not standing.guest:
            greeting = f"Welcome, {standing.handle}. Your access level is {standing.level}."
        elif config.signups_open:
            greeting = "Guest play is not saved. For an account, press N or call with an SSH key."
        else:
            greeting = "Guest play is not saved. Ask the sysop for an account."
        motd = paragraph(config.motd, width, Ink.ACCENT) if config.motd else []
        return [*paragraph(greeting, width, Ink.MUTED), *motd]

    def _table_row(self, label: str, table: Table, hotkey: str, blurb: str) -> Row:
        standing = self.session.standing
        assert standing is not None
        if table in standing.bars:
            blurb = "closed to you"
        elif table in standing.open_games:
            blurb = f"resume {dollars(standing.open_games[table])}"
        return Row(label, blurb, choose=partial(sit_down, self.session, table), hotkey=hotkey)

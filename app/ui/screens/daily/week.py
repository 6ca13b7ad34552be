"""The table of one week of Daily Deals."""

from datetime import date

from textual.app import ComposeResult
from textual.binding import Binding

from app.house import ONE_WEEK, Topic, Week, is_week_kept
from app.toolkit.widgets.fields import Rows, Words
from app.ui.screens.base import WidgetGameScreen
from app.wording.weeks import EMPTY_WEEK, WEEK_RULE, winner_words

_ROWS_SHOWN = 20


class WeekScreen(WidgetGameScreen):
    """One week's table at a time, with keys that turn to the other weeks that are kept."""

    TITLE = "Daily Deal week"
    BINDINGS = [
        Binding("left", "turn(-1)", "Week", key_display="←→", priority=True),
        Binding("right", "turn(1)", show=False, priority=True),
        Binding("w", "escape", show=False),
    ]
    HELP = f"""\
{WEEK_RULE} Equal points share a place.

Left/Right :: An earlier or a later week."""
    FOLLOWS = (Topic.RANKING,)

    _week: Week

    def __init__(self, day: date) -> None:
        """Opens the week that has this day in it."""
        super().__init__()
        self._day = day
        self._heading = Words(classes="heading intro")
        self._rows = Rows(">#", "Handle", ">Points", ">Deals")  # ">" aligns to the right
        self._remark = Words(classes="quiet")

    async def load(self) -> None:
        self._week = await self.session.daily.week(self._day)

    def body(self) -> ComposeResult:
        yield from (self._heading, self._rows, self._remark)

    def fill(self) -> None:
        week = self._week
        handle = self.session.me.handle
        listed = week.top_and_own(_ROWS_SHOWN, handle)
        own = week.row_of(handle)
        span = f"{week.monday:%-d %B} to {week.sunday:%-d %B}"
        winner = winner_words(week, handle, "that week")
        self._heading.show(f"{span}. {winner}" if week.closed else f"{span}, so far")
        self._remark.show(WEEK_RULE if listed else EMPTY_WEEK)
        cells = [
            (str(place), name, f"{points:,}", str(deals)) for place, name, points, deals in listed
        ]
        self._rows.fill(cells, listed.index(own) if own else 0)

    async def action_turn(self, weeks: int) -> None:
        day = self._day + weeks * ONE_WEEK
        if is_week_kept(day, self.session.today):
            self._day = day
        await self.show_change()

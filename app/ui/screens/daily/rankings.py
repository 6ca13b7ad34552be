"""The Daily Deal's days: their rankings, the mistakes in each row, and a closed day's replay."""

from datetime import timedelta
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from app.house import DAYS_KEPT, FINISH_FIRST, Results, Topic
from app.toolkit.drawing import Ink, Line
from app.toolkit.widgets.fields import Words
from app.toolkit.widgets.lines import as_content
from app.ui.screens.base import WidgetGameScreen
from app.ui.screens.daily.week import WeekScreen
from app.ui.screens.review import open_review
from app.ui.screens.table.screen import open_table
from app.ui.widgets.grid import legend_in_words
from app.ui.widgets.ranking import RankingRow, ranking_rows
from app.wording.daily import THE_CHART

_ROWS_SHOWN = 20
_WIDEST_LIST = 74
_MARGINS = 4
_WIDTH_FOR_ONE_LINE = 60
_WIDTH_FOR_THE_LONG_LEGEND = 70


class RankingsScreen(WidgetGameScreen):
    """One day's ranking at a time, with keys that turn to the other days that are kept."""

    TITLE = "Daily Deal rankings"
    # The cursor's ink would hide the marks' colours, so `_lines_of` gives it only to the score.
    CSS = """
    #ranking { height: 1fr; padding: 0; }
    #ranking > .option-list--option-highlighted { background: $ink-ground; }
    """
    BINDINGS = [
        Binding("left", "go_back(1)", "Day", key_display="←→", priority=True),
        Binding("right", "go_back(-1)", show=False, priority=True),
        Binding("enter", "review", "Mistakes", priority=True),
        Binding("w", "week", "Week"),
        Binding("p", "replay", "Replay"),
    ]
    HELP = f"""\
The player who gives away least wins, and equal scores share a place. The chart alone is what \
basic strategy gives away on the same decks. {DAYS_KEPT} days are kept.

Each row has a mark for each hand: a full square for best play, a hollow square for a small slip, \
a cross for a larger mistake, and a dash for no decision. You see the marks and the mistakes once \
you have finished that deal, or its day has closed.

Left/Right :: An earlier or a later day.
Enter :: Step through the mistakes of the marked row.
W :: The table of that day's week.
P :: Play a closed day's decks again, unranked, with the coach."""
    FOLLOWS = (Topic.RANKING,)

    _results: Results

    def __init__(self) -> None:
        super().__init__()
        self._days_ago = 0
        self._heading = Words(classes="heading intro")
        self._list = OptionList(id="ranking", compact=True)
        self._rows: list[RankingRow] = []
        self._marked = self.session.me.handle
        """The name in the row that the cursor is on. It stays on that name from day to day."""
        self._shown: list[list[Line]] = []

    async def load(self) -> None:
        day = self.session.today - timedelta(days=self._days_ago)
        self._results = await self.session.daily.ranking(day)

    def body(self) -> ComposeResult:
        yield from (self._heading, self._list)

    def fill(self) -> None:
        results = self._results
        when = {0: "Today", 1: "Yesterday"}.get(self._days_ago, f"{results.day:%A}")
        so_far = "" if results.closed else " so far"
        finished = f"{len(results):,} finished{so_far}"
        self._heading.show(f"{when}, {results.day}: {finished}")
        self._rows = ranking_rows(results, _ROWS_SHOWN, self.session.me.handle, self.app.look)

    def present(self) -> None:
        """Lays the rows out for the window, and shows the marked row in the cursor's ink."""
        super().present()
        names = [row.name for row in self._rows]
        if names and self._marked not in names:
            self._marked = self._results.row(0).handle
        shown = [self._lines_of(row) for row in self._rows]
        if shown != self._shown:
            self._shown = shown
            self._list.set_options(map(Option, map(as_content, shown), names))
            self._list.highlighted = names.index(self._marked) if names else None

    def _lines_of(self, row: RankingRow) -> list[Line]:
        width = min(self.room.width - _MARGINS, _WIDEST_LIST)
        if row.name == self._marked:
            row = row._replace(score=[(text, Ink.SELECTED) for text, _ in row.score])
        if self.app.by_touch or (row.marks and width < _WIDTH_FOR_ONE_LINE):
            return row.on_two_lines(width)
        return [row.on_one_line(width)]

    def current_hint(self) -> str:
        if self.notice:
            return ""
        if not self._rows:
            return "Nobody has finished this deal."
        if not self._results.shows_play:
            return FINISH_FIRST
        legend = f"Given away in each hand:  {legend_in_words(self.app.look)}"
        if self.room.width < _WIDTH_FOR_THE_LONG_LEGEND:
            legend = legend_in_words(self.app.look)
        return self.for_keys_or_touch(legend, f"{legend}. Tap a row to see its mistakes.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "review":
            return self._results.shows_play and len(self._results) > 0
        if action == "replay":
            return self._results.can_be_replayed
        return True

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._marked = event.option_id or self._marked

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.attempt(partial(self._review, event.option_id or self._marked))

    async def action_go_back(self, days: int) -> None:
        self._days_ago = max(0, min(DAYS_KEPT, self._days_ago + days))
        await self.show_change()

    async def action_week(self) -> None:
        await self.open(WeekScreen(self._results.day))

    async def action_review(self) -> None:
        await self._review(self._marked)

    async def action_replay(self) -> None:
        await open_table(self, await self.session.tables.unranked_deal(self._results.day))

    async def _review(self, name: str) -> None:
        daily = self.session.daily
        day = self._results.day
        if name == THE_CHART:
            await open_review(self, await daily.review_the_chart(day), "the chart")
        else:
            whose = "" if name == self.session.me.handle else name
            await open_review(self, await daily.review(day, name), whose)

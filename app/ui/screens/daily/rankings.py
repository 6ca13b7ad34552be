"""The Daily Deal's days: rankings, streaks, and a closed day's replay."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from app.house import DAYS_KEPT, Results, Topic
from app.text import plural
from app.toolkit.widgets.fields import Rows, Words
from app.ui.screens.base import WidgetGameScreen
from app.ui.screens.review import open_review
from app.ui.screens.table.screen import open_table
from app.wording.daily import given

_LISTED = 20


class RankingsScreen(WidgetGameScreen):
    TITLE = "Daily Deal rankings"
    BINDINGS = [
        Binding("left", "turn(1)", "Day", key_display="←→", priority=True),
        Binding("right", "turn(-1)", show=False, priority=True),
        Binding("s", "streaks", "Streaks"),
        Binding("m", "review", "Mistakes"),
        Binding("p", "replay", "Replay"),
    ]
    HELP = f"""\
The least given away wins, and equal scores share a place. {DAYS_KEPT} days are kept.

Left/Right :: An earlier or a later day.
S :: The streaks that are still alive.
M :: Review your mistakes of that day.
P :: Play a closed day's decks again, unranked, with the coach."""

    _results: Results

    def __init__(self) -> None:
        super().__init__()
        self._days_ago = 0
        self._heading, self._remark = Words(classes="heading intro"), Words(classes="quiet")
        self._rows = Rows(">#", "Handle", ">Given away", ">Streak")

    FOLLOWS = (Topic.RANKING,)

    async def load(self) -> None:
        self._results = await self.session.call(self.session.lists.deal, self._days_ago)

    def body(self) -> ComposeResult:
        yield from (self._heading, self._rows, self._remark)

    def fill(self) -> None:
        results, handle = self._results, self.session.me.handle
        when = {0: "Today", 1: "Yesterday"}.get(self._days_ago, f"{results.day:%A}")
        remark = f"{plural(len(results), 'player')} finished."
        if results.basic_cents is not None:
            remark += f" Basic strategy gives away {given(results.basic_cents)} on these decks."
        listed = dict.fromkeys(filter(None, [*results.rows(_LISTED), results.row_of(handle)]))
        rows = [(str(r.place), r.handle, given(r.given_cents), str(r.streak)) for r in listed]
        self._heading.show(f"{when}, {results.day}" + ("" if results.closed else ", so far"))
        self._remark.show(remark)
        self._rows.fill(rows, _own_row(rows, handle))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        results = self._results
        if action == "review":
            return self.session.daily.has_finished(results.day)
        return action != "replay" or results.can_be_replayed

    async def action_turn(self, by: int) -> None:
        self._days_ago = max(0, min(DAYS_KEPT, self._days_ago + by))
        await self.done()

    async def action_streaks(self) -> None:
        await self.open(StreaksScreen())

    async def action_review(self) -> None:
        await open_review(self, await self.session.daily.review(self._results.day))

    async def action_replay(self) -> None:
        await open_table(self, await self.session.tables.unranked_deal(self._results.day))


class StreaksScreen(WidgetGameScreen):
    TITLE = "Daily Deal streaks"
    BINDINGS = [Binding("s", "escape", show=False)]
    HELP = "A streak is the run of days on which a player finished the deal. A missed day ends it."

    _streaks: list[tuple[str, int]]

    def __init__(self) -> None:
        super().__init__()
        self._heading, self._rows = Words(classes="heading intro"), Rows(">#", "Handle", ">Days")

    async def load(self) -> None:
        self._streaks = await self.session.call(self.session.lists.streaks)

    def body(self) -> ComposeResult:
        yield from (self._heading, self._rows)

    def fill(self) -> None:
        """Equal streaks share a place."""
        handle, runs = self.session.me.handle, [run for _, run in self._streaks]
        rows = [
            (str(runs.index(run) + 1), name, str(run))
            for at, (name, run) in enumerate(self._streaks)
            if at < _LISTED or name == handle
        ]
        self._heading.show(f"{plural(len(runs), 'streak')} alive")
        self._rows.fill(rows, _own_row(rows, handle))


def _own_row(rows: Sequence[Sequence[str]], handle: str) -> int:
    return next((at for at, row in enumerate(rows) if row[1] == handle), 0)

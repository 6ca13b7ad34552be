"""The Daily Deal's rankings: a day at a time, and the streaks."""

from collections.abc import Sequence
from datetime import timedelta

from textual.app import ComposeResult
from textual.binding import Binding

from app.house.kinds import DAILY
from app.house.lists import days
from app.house.runtime.topics import Topic
from app.house.session import Session
from app.house.tables.daily import ReplaySeat
from app.text import plural
from app.ui.screens.daily.looking_back import look_back
from app.ui.screens.daily.table import take_seat
from app.ui.screens.stock import WidgetScreen, Words
from app.ui.widgets.fields import Rows
from app.wording.daily import given

_LISTED = 20


class RankingsScreen(WidgetScreen):
    TITLE = "Daily Deal rankings"
    BINDINGS = [
        Binding("left", "turn(1)", "Day", key_display="←→", priority=True),
        Binding("right", "turn(-1)", show=False, priority=True),
        Binding("s", "streaks", "Streaks"),
        Binding("m", "mistakes", "Mistakes"),
        Binding("p", "replay", "Replay"),
    ]
    HELP = f"""\
The least given away wins, and equal scores share a place. {days.DAYS_KEPT} days are kept.

Left/Right :: An earlier or a later day.
S :: The streaks that are still alive.
M :: Your mistakes on a day that has closed.
P :: Play a closed day's decks again, unranked, with the coach."""

    _results: days.Results

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._days_ago = 0
        self._heading, self._remark = Words(classes="heading intro"), Words(classes="quiet")
        self._rows = Rows(">#", "Handle", ">Given away", ">Streak")

    def on_mount(self) -> None:
        self.listen(Topic.RANKING, self.done)

    async def load(self) -> None:
        house = self.session.live.house
        day = house.today(self.session.config) - timedelta(days=self._days_ago)
        self._results = await self.session.in_thread(days.results, house, day)

    def body(self) -> ComposeResult:
        yield from (self._heading, self._rows, self._remark)

    def fill(self) -> None:
        results, handle = self._results, self.session.handle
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
        results, standing = self._results, self.session.standing
        open_to_view = results.closed and results.basic_cents is not None
        if action == "mistakes" and standing:
            attempts = standing.record(DAILY.name).attempts
            return open_to_view and any(
                each.day == results.day and each.streak for each in attempts
            )
        return action != "replay" or open_to_view

    async def action_turn(self, by: int) -> None:
        self._days_ago = max(0, min(days.DAYS_KEPT, self._days_ago + by))
        await self.done()

    async def action_streaks(self) -> None:
        await self.open(StreaksScreen(self.session))

    async def action_mistakes(self) -> None:
        await look_back(self, self._results.day)

    async def action_replay(self) -> None:
        seat = await self.session.in_thread(ReplaySeat, self.session.visit, self._results.day)
        await take_seat(self, seat)


class StreaksScreen(WidgetScreen):
    TITLE = "Daily Deal streaks"
    BINDINGS = [Binding("s", "escape", show=False)]
    HELP = "A streak is the run of days on which a player finished the deal. A missed day ends it."

    _streaks: list[tuple[str, int]]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._heading, self._rows = Words(classes="heading intro"), Rows(">#", "Handle", ">Days")

    async def load(self) -> None:
        session, house = self.session, self.session.live.house
        self._streaks = await session.in_thread(days.streaks, house, house.today(session.config))

    def body(self) -> ComposeResult:
        yield from (self._heading, self._rows)

    def fill(self) -> None:
        """Equal streaks share a place."""
        handle, runs = self.session.handle, [run for _, run in self._streaks]
        rows = [
            (str(runs.index(run) + 1), name, str(run))
            for at, (name, run) in enumerate(self._streaks)
            if at < _LISTED or name == handle
        ]
        self._heading.show(f"{plural(len(runs), 'streak')} alive")
        self._rows.fill(rows, _own_row(rows, handle))


def _own_row(rows: Sequence[Sequence[str]], handle: str) -> int:
    return next((at for at, row in enumerate(rows) if row[1] == handle), 0)

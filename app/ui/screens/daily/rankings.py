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
from app.wording.daily import score_words

_ROWS_SHOWN = 20


class RankingsScreen(WidgetGameScreen):
    """One day's ranking at a time, with keys that turn to the other days that are kept."""

    TITLE = "Daily Deal rankings"
    BINDINGS = [
        Binding("left", "go_back(1)", "Day", key_display="←→", priority=True),
        Binding("right", "go_back(-1)", show=False, priority=True),
        Binding("s", "streaks", "Streaks"),
        Binding("m", "review", "Mistakes"),
        Binding("p", "replay", "Replay"),
    ]
    HELP = f"""\
The player who gives away least wins, and equal scores share a place. {DAYS_KEPT} days are kept.

Left/Right :: An earlier or a later day.
S :: The streaks that are still alive.
M :: Review your mistakes of that day.
P :: Play a closed day's decks again, unranked, with the coach."""
    FOLLOWS = (Topic.RANKING,)

    _results: Results

    def __init__(self) -> None:
        super().__init__()
        self._days_ago = 0
        self._heading = Words(classes="heading intro")
        self._remark = Words(classes="quiet")
        self._rows = Rows(">#", "Handle", ">Given away", ">Streak")  # ">" aligns to the right

    async def load(self) -> None:
        self._results = await self.session.call(self.session.lists.deal, self._days_ago)

    def body(self) -> ComposeResult:
        yield from (self._heading, self._rows, self._remark)

    def fill(self) -> None:
        results = self._results
        handle = self.session.me.handle
        when = {0: "Today", 1: "Yesterday"}.get(self._days_ago, f"{results.day:%A}")
        remark = f"{plural(len(results), 'player')} finished."
        if results.basic_cents is not None:
            score = score_words(results.basic_cents)
            remark += f" Basic strategy gives away {score} on these decks."
        listed = list(results.rows(_ROWS_SHOWN))
        own = results.row_of(handle)
        if own and own not in listed:
            listed.append(own)
        rows = [
            (str(row.place), row.handle, score_words(row.given_cents), str(row.streak))
            for row in listed
        ]
        self._heading.show(f"{when}, {results.day}" + ("" if results.closed else ", so far"))
        self._remark.show(remark)
        self._rows.fill(rows, _own_row(rows, handle))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        results = self._results
        if action == "review":
            return self.session.daily.has_finished(results.day)
        if action == "replay":
            return results.can_be_replayed
        return True

    async def action_go_back(self, days: int) -> None:
        self._days_ago = max(0, min(DAYS_KEPT, self._days_ago + days))
        await self.show_change()

    async def action_streaks(self) -> None:
        await self.open(StreaksScreen())

    async def action_review(self) -> None:
        await open_review(self, await self.session.daily.review(self._results.day))

    async def action_replay(self) -> None:
        await open_table(self, await self.session.tables.unranked_deal(self._results.day))


class StreaksScreen(WidgetGameScreen):
    """The longest streaks that are still alive, and the caller's own."""

    TITLE = "Daily Deal streaks"
    BINDINGS = [Binding("s", "escape", show=False)]
    HELP = "A streak is the run of days on which a player finished the deal. A missed day ends it."

    _streaks: list[tuple[str, int]]

    def __init__(self) -> None:
        super().__init__()
        self._heading = Words(classes="heading intro")
        self._rows = Rows(">#", "Handle", ">Days")

    async def load(self) -> None:
        self._streaks = await self.session.call(self.session.lists.streaks)

    def body(self) -> ComposeResult:
        yield from (self._heading, self._rows)

    def fill(self) -> None:
        handle = self.session.me.handle
        lengths = [days for _, days in self._streaks]
        rows = []
        for index, (name, days) in enumerate(self._streaks):
            if index < _ROWS_SHOWN or name == handle:
                place = lengths.index(days) + 1  # Equal streaks share the first of their places.
                rows.append((str(place), name, str(days)))
        self._heading.show(f"{plural(len(lengths), 'streak')} alive")
        self._rows.fill(rows, _own_row(rows, handle))


def _own_row(rows: Sequence[Sequence[str]], handle: str) -> int:
    """Returns the index of the caller's row, or 0 if there is none."""
    handles = [name for _place, name, *_ in rows]
    return handles.index(handle) if handle in handles else 0

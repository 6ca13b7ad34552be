"""Today's deal: what it is, and then how it went."""

from textual.binding import Binding

from app.game.daily import HANDS
from app.house import DAILY, TRIED, DealResult, Results, SolverDown, Topic
from app.text import plural
from app.ui.drawing import Ink, Line, banner, facts, length, paragraph
from app.ui.screens.base import GameScreen
from app.ui.screens.daily.rankings import RankingsScreen, look_back
from app.ui.screens.drawn import SheetScreen
from app.ui.screens.table.screen import sit_down
from app.ui.widgets.winners import ranked_line
from app.wording.daily import EXPLANATION, deal_facts, given, line_to_share, place_in_words

_LEADERS, _GAUGE = 4, 30


async def open_daily_deal(origin: GameScreen) -> None:
    """A closed day that the player has not looked back on comes first."""
    await origin.open(today := TodayScreen())
    if (last := today.last) and last.results.can_be_reviewed and not last.reviewed:
        await look_back(today, last.results)


class TodayScreen(SheetScreen):
    TITLE = "Daily Deal"
    ESCAPE_LABEL = "Menu"
    BINDINGS = [
        Binding("enter", "play", "Play"),
        Binding("r", "rankings", "Rankings"),
    ]
    HELP = (
        "\n\n".join(EXPLANATION)
        + """

Enter :: Play, or go on from where you left.
R :: Rankings for today and earlier days, and streaks. Once a day has closed, your mistakes and a \
replay with the coach are there too."""
    )
    where = DAILY.name

    FOLLOWS = (Topic.RANKING, Topic.SOLVER)

    last: DealResult | None = None
    _unscored = ""
    _results: Results

    async def load(self) -> None:
        session = self.session
        try:
            self.last, self._unscored = await session.daily.last_result(), ""
        except SolverDown as down:
            self.last, self._unscored = None, str(down)
        await session.refresh()
        self._results = await session.call(session.lists.deal)

    async def follow(self) -> None:
        await self.load()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "play" or self.session.deal.stage != "done"

    async def action_play(self) -> None:
        await sit_down(self, DAILY)

    async def action_rankings(self) -> None:
        await self.open(RankingsScreen())

    def place_to_proclaim(self) -> int | None:
        return self._news.podium if self._news else None

    def lines(self, width: int) -> list[Line]:
        return self._how_it_went(self._news, width) if self._news else self._what_it_is(width)

    @property
    def _news(self) -> DealResult | None:
        """A deal that was finished just after its midnight is still the news."""
        last, is_playing = self.last, self.session.deal.stage == "under way"
        return last if last and not (last.results.closed or is_playing) else None

    def _what_it_is(self, width: int) -> list[Line]:
        stage, streak, hands_played = self.session.deal
        offer = {
            "waiting": "Press Enter to begin. It takes about three minutes.",
            "under way": f"{hands_played} of {HANDS} hands played. Enter goes on.",
            "done": self._unscored or TRIED,
        }[stage]
        named = {"Streak": plural(streak, "day")} if streak else {}
        if (last := self.last) and last.place:
            named["Last deal"] = f"{place_in_words(last)}, on {last.results.day}"
        if self.session.me.guest:
            named["Guests"] = "play unranked"
        lines = banner(f"The Daily Deal of {self._results.day}", width, ahead=True)
        for text in EXPLANATION if width >= 60 else EXPLANATION[:2]:
            lines += [*paragraph(text, width), []]
        lines += [*paragraph(offer, width, Ink.ACCENT), []]
        return [*lines, *facts(named, width), [], *self._leaders(self._results)]

    def _how_it_went(self, result: DealResult, width: int) -> list[Line]:
        score, named = result.given_cents, deal_facts(result)
        headline = f"You gave away {given(score)}" if score else "Perfect: you gave nothing away"
        good = bool(result.podium) or score <= (result.results.basic_cents or 0)
        lines = facts(named, width)
        if width >= 60:
            at = list(named).index("Moves")
            lines[at] = [*lines[at], *_gauge(result, width - length(lines[at]))]
        lines += [[], *paragraph(line_to_share(result), width, Ink.ACCENT)]
        if not self.session.caller.in_browser:
            lines += paragraph("That line stays in your terminal when you leave.", width, Ink.MUTED)
        lines += [[], *(self._leaders(result.results) if width >= 60 else ()), []]
        is_waiting = self.session.deal.stage == "waiting"
        later = "Enter plays today's deal." if is_waiting else "A new deal begins at midnight."
        lines += paragraph(f"{later} Mistakes show when the day closes.", width, Ink.MUTED)
        return banner(headline, width, ahead=good) + lines

    def _leaders(self, results: Results) -> list[Line]:
        own = self.session.me.handle
        return [
            ranked_line(
                row.place, row.handle, f"{given(row.given_cents):>9}", own=row.handle == own
            )
            for row in results.rows(_LEADERS)
        ]


def _gauge(result: DealResult, room: int) -> Line:
    """The share of the moves that were best."""
    width = min(room - 2, _GAUGE)
    filled = width * result.best // max(1, result.decisions)
    return [("  " + "█" * filled, Ink.GOOD), ("·" * (width - filled), Ink.MUTED)]

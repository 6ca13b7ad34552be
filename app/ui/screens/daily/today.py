"""Today's deal: what it is, and then how it went."""

from textual.binding import Binding

from app.game.daily import HANDS
from app.house.coach.solver import SolverDown
from app.house.kinds import DAILY
from app.house.lists import days, scoring
from app.house.runtime.topics import Topic
from app.house.session import Session
from app.house.tables.daily import TRIED, DailySeat
from app.store.records import Attempt, TableRecord
from app.text import plural
from app.ui.canvas import Line, length, paragraph
from app.ui.prose import facts
from app.ui.screens.base import GameScreen
from app.ui.screens.daily.looking_back import look_back
from app.ui.screens.daily.rankings import RankingsScreen
from app.ui.screens.daily.table import take_seat
from app.ui.screens.drawn import DrawnScreen
from app.ui.screens.table.cash_out import banner
from app.ui.theme.inks import Ink
from app.ui.widgets.finale import Finale, Honours
from app.ui.widgets.sheet import Text
from app.ui.widgets.winners import ranked_line
from app.wording.daily import (
    EXPLANATION,
    WAITING,
    ending_facts,
    given,
    line_to_share,
    place_in_words,
)

_LEADERS, _GAUGE = 4, 30


async def open_daily_deal(origin: GameScreen) -> None:
    """A closed day that the player has not looked back on comes first."""
    await origin.open(today := TodayScreen(origin.session))
    ending = today.ending
    if (
        ending
        and ending.results.closed
        and ending.results.basic_cents is not None
        and not ending.attempt.reviewed
    ):
        await look_back(today, ending.attempt.day)


class TodayScreen(DrawnScreen):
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

    ending: scoring.Ending | None = None
    _unscored = ""
    _results: days.Results

    def __init__(self, session: Session) -> None:
        self._finale = Finale("sheet")
        super().__init__(session, self._finale)

    def on_mount(self) -> None:
        for topic in (Topic.RANKING, Topic.SOLVER):
            self.listen(topic, self.reload)

    async def load(self) -> None:
        session, live = self.session, self.session.live
        try:
            self.ending, self._unscored = await scoring.last_ending(live.solver, session.visit), ""
        except SolverDown as down:
            self.ending, self._unscored = None, str(down)
        await session.refresh_standing()
        today = live.house.today(session.config)
        if self.ending and self.ending.results.day == today:
            self._results = self.ending.results
        else:
            self._results = await session.in_thread(days.results, live.house, today)
        if self._shown_ending and not session.visit.guest:
            session.parting_words[DAILY.name] = line_to_share(self._shown_ending)
        else:
            session.parting_words[DAILY.name] = WAITING * (self._state == "under way")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "play" or self._state != "done"

    async def action_play(self) -> None:
        await take_seat(self, DailySeat(self.session.visit))

    async def action_rankings(self) -> None:
        await self.open(RankingsScreen(self.session))

    def present(self) -> None:
        super().present()
        ending = self._shown_ending
        self._finale.content = Honours(Text(self._lines), ending.podium if ending else None)

    @property
    def _record(self) -> TableRecord:
        assert self.session.standing is not None
        return self.session.standing.record(DAILY.name)

    @property
    def _state(self) -> str:
        return days.state_of(self._record, self.session.config, self.session.live.house.clock())

    @property
    def _shown_ending(self) -> scoring.Ending | None:
        """A deal that was finished just after its midnight is still the news."""
        ending = self.ending
        return (
            ending if ending and not ending.results.closed and self._state != "under way" else None
        )

    def _lines(self, width: int) -> list[Line]:
        ink = Ink.BAD if self.notice_is_bad else Ink.GOOD
        notice = paragraph(self.notice, width, ink) if self.notice else []
        ending = self._shown_ending
        return notice + (self._how_it_went(ending, width) if ending else self._what_it_is(width))

    def _what_it_is(self, width: int) -> list[Line]:
        session, game = self.session, self._record.game
        streak = days.streak_of(self._record, session.config, session.live.house.clock())
        offer = {
            "waiting": "Press Enter to begin. It takes about three minutes.",
            "under way": f"{game and game.hands_played} of {HANDS} hands played. Enter goes on.",
            "done": self._unscored or TRIED,
        }[self._state]
        named = {"Streak": plural(streak, "day")} if streak else {}
        if (last := self.ending) and last.place:
            named["Last deal"] = f"{place_in_words(last)}, on {last.attempt.day}"
        if session.visit.guest:
            named["Guests"] = "play unranked"
        told = EXPLANATION if width >= 60 else EXPLANATION[:2]
        return [
            *banner(f"The Daily Deal of {self._results.day}", width, ahead=True),
            *(line for text in told for line in (*paragraph(text, width), [])),
            *paragraph(offer, width, Ink.ACCENT),
            *([], *facts(named, width), [], *self._leaders(self._results)),
        ]

    def _how_it_went(self, ending: scoring.Ending, width: int) -> list[Line]:
        score = ending.attempt.given_cents or 0
        headline = f"You gave away {given(score)}" if score else "Perfect: you gave nothing away"
        named = ending_facts(ending)
        lines = facts(named, width)
        if width >= 60:
            at = list(named).index("Moves")
            lines[at] = [*lines[at], *_gauge(ending.attempt, width - length(lines[at]))]
        good = bool(ending.podium) or score <= (ending.results.basic_cents or 0)
        later = (
            "Enter plays today's deal."
            if self._state == "waiting"
            else "A new deal begins at midnight."
        )
        return [
            *banner(headline, width, ahead=good),
            *lines,
            *([], *paragraph(line_to_share(ending), width, Ink.ACCENT)),
            *paragraph("That line stays in your terminal when you leave.", width, Ink.MUTED),
            *([], *(self._leaders(ending.results) if width >= 60 else ()), []),
            *paragraph(f"{later} Mistakes show when the day closes.", width, Ink.MUTED),
        ]

    def _leaders(self, results: days.Results) -> list[Line]:
        own = self.session.handle
        return [
            ranked_line(
                row.place, row.handle, f"{given(row.given_cents):>9}", own=row.handle == own
            )
            for row in results.rows(_LEADERS)
        ]


def _gauge(attempt: Attempt, room: int) -> Line:
    """The share of the moves that were best."""
    width = min(room - 2, _GAUGE)
    filled = width * attempt.best // max(1, attempt.decisions)
    return [("  " + "█" * filled, Ink.GOOD), ("·" * (width - filled), Ink.MUTED)]

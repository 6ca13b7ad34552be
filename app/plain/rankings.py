"""Reads out the Daily Deal's rankings and weeks, and the mistakes in any row of a ranking."""

from datetime import date, timedelta
from functools import partial

from app.house import DAYS_KEPT, FINISH_FIRST, Placed, Results, ReviewPage
from app.plain.dialogue import Choice, Dialogue, stay
from app.plain.review import Reviewing
from app.text import ordinal, plural
from app.wording.daily import THE_CHART, grid_in_words, score_words
from app.wording.grades import sentence
from app.wording.weeks import EMPTY_WEEK, WEEK_RULE, winner_words

MOST_READ_OUT = 10


class Rankings(Dialogue):
    """The dialogue that reads a day's ranking, and then offers what lies behind it."""

    def read_day(self, results: Results) -> None:
        self.say(f"Daily Deal of {results.day:%B %-d}.")
        rows = self._rows_of(results)
        for row in rows:
            marks = grid_in_words(row.grid) if row.grid else ""
            score = f"{score_words(row.given_cents)} given away"
            self.say(f"{ordinal(row.place)}, {row.handle}, {score}. {marks}".strip())
        if not rows:
            self.say("Nobody has finished it.")
        elif results.basic_cents is not None:
            self.say(sentence(f"{THE_CHART} gives away {score_words(results.basic_cents)}"))

    async def browse(self, day: date) -> None:
        """Reads a day's ranking, and offers its mistakes, the week and the day before."""
        results = await self.session.daily.ranking(day)
        self.read_day(results)
        if len(results) and not results.shows_play:
            self.say(FINISH_FIRST)
        choices: dict[str, Choice] = {}
        if len(results) and results.shows_play:
            choices["v"] = ("review a player's mistakes", partial(self._review, results))
        choices["w"] = ("week", partial(self._read_week, day))
        if (self.session.today - day).days < DAYS_KEPT:
            choices["b"] = ("day before", partial(self.browse, day - timedelta(days=1)))
        await self.act("Rankings", choices | {"m": ("menu", stay)})

    def _rows_of(self, results: Results) -> list[Placed]:
        return results.top_and_own(MOST_READ_OUT, self.session.me.handle)

    async def _review(self, results: Results) -> None:
        handles = {str(number): row.handle for number, row in enumerate(self._rows_of(results), 1)}
        key = await self.choose("Whose", handles | {"c": THE_CHART})
        daily = self.session.daily
        if key == "c":
            await self._step_through(await daily.review_the_chart(results.day), "the chart")
        else:
            whose = "" if handles[key] == self.session.me.handle else handles[key]
            await self._step_through(await daily.review(results.day, handles[key]), whose)

    async def _step_through(self, pages: list[ReviewPage], whose: str) -> None:
        if not pages:
            self.say("There is no mistake to review.")
        await Reviewing(self.session, self.lines).step_through(pages, whose)

    async def _read_week(self, day: date) -> None:
        week = await self.session.daily.week(day)
        handle = self.session.me.handle
        rows = week.top_and_own(MOST_READ_OUT, handle)
        self.say(f"Week of {week.monday:%B %-d}{'' if week.closed else ', so far'}.")
        for place, name, points, deals in rows:
            earned = f"{plural(points, 'point')} from {plural(deals, 'deal')}"
            self.say(f"{ordinal(place)}, {name}, {earned}.")
        self.say(winner_words(week, handle, "that week"), WEEK_RULE if rows else EMPTY_WEEK)

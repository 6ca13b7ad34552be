"""Today's deal: what it is, and then how it went."""

from collections.abc import Iterator

from textual import events
from textual.binding import Binding

from app.game.daily import HANDS
from app.house import ALREADY_TRIED, DAILY, DealResult, Results, SolverDown, Topic
from app.text import plural
from app.toolkit.drawing import Ink, Line, Span, beside, length, paragraph, paragraphs
from app.ui.screens.accounts import NewAccountScreen, PasswordScreen
from app.ui.screens.daily.rankings import RankingsScreen
from app.ui.screens.daily.share import ShareScreen
from app.ui.screens.daily.week import WeekScreen
from app.ui.screens.review import open_review
from app.ui.screens.sheet_screen import SheetScreen
from app.ui.screens.table.screen import open_table, sit_down
from app.ui.widgets.grid import grid_lines
from app.ui.widgets.ranking import ranking_rows
from app.ui.widgets.sheet import banner, news_span
from app.wording.accounts import password_advice, should_add_a_password
from app.wording.daily import (
    EXPLANATION,
    FOR_GUESTS,
    IN_BRIEF,
    comparisons,
    deal_facts,
    is_behind_the_chart,
    moves_headline,
    next_step,
    text_to_share,
    ways_to_the_house,
)
from app.wording.news import deal_news, week_news
from app.wording.weeks import this_week_words

_LEADERS = 3
_WIDE_COLUMNS = 60
"""The narrowest page that gets the full explanation, and a banner with edges."""
_LARGE_GRID_ROWS = 24
"""The lowest window that gets the large grid, if the page is also wide."""
_TALL_ROWS = 32
"""The lowest window in which a narrow page gets the full explanation and the large grid."""


class TodayScreen(SheetScreen):
    """The Daily Deal's page. It explains the deal until that is played, then shows the result."""

    TITLE = "Daily Deal"
    ESCAPE_LABEL = "Menu"
    BINDINGS = [
        Binding("enter", "play", "Play"),
        Binding("enter", "sign_up", "Sign up and play"),
        Binding("p,enter", "practise", "Practice deal"),
        Binding("enter,m", "review", "Review"),
        Binding("m", "review_before_playing", "Review"),
        Binding("c", "share", "Share"),
        Binding("r", "rankings", "Rankings"),
        Binding("w", "week", "Week"),
        Binding("a", "add_password", "Add a password"),
    ]
    HELP = (
        "\n\n".join(EXPLANATION)
        + """

Enter :: Play, or go on from where you left. Afterwards, review your mistakes.
C :: Show your result as text, to copy and share.
R :: Rankings for today and earlier days, with each player's marks and mistakes. Once a day has \
closed, a replay with the coach is there too.
W :: The week's table."""
    )
    FOLLOWS = (Topic.RANKING, Topic.SOLVER)

    where = DAILY.name
    bookmark = "today"

    _last_result: DealResult | None = None
    """The result of the last deal that the player finished, on whichever day."""
    _why_unscored = ""
    """Why the last deal cannot be scored, while the solver is down."""
    _results: Results
    """Everyone's results for today."""

    async def load(self) -> None:
        session = self.session
        try:
            self._last_result = await session.daily.last_result()
            self._why_unscored = ""
        except SolverDown as down:
            self._last_result = None
            self._why_unscored = str(down)
        await session.refresh()
        self._results = await session.daily.ranking(session.today)
        await session.reload_contest()

    async def follow(self) -> None:
        await self.load()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        session = self.session
        result = self._fresh_result
        may_play = not session.me.guest and session.deal.stage != "done"
        has_mistakes = result is not None and result.best < result.decisions
        is_offered = {
            "play": may_play,
            "sign_up": session.me.guest and session.may_sign_up,
            "practise": session.me.guest,
            "review": has_mistakes and not may_play,
            "review_before_playing": has_mistakes and may_play,
            "share": result is not None,
            "add_password": result is not None and should_add_a_password(session),
        }
        return is_offered.get(action, True)

    async def answer(self, event: events.Event) -> None:
        """Runs the first action on offer for a key, since several bindings share Enter."""
        if isinstance(event, events.Key):
            for binding in self.offered():
                if event.key in binding.key.split(","):
                    await self.run_action(binding.action)
                    return
        await super().answer(event)

    async def action_play(self) -> None:
        await sit_down(self, DAILY)

    async def action_sign_up(self) -> None:
        await self.open(NewAccountScreen(then=self.action_play))

    async def action_practise(self) -> None:
        await open_table(self, await self.session.tables.unranked_deal())

    async def action_review(self) -> None:
        assert self._fresh_result
        await open_review(self, await self.session.daily.review(self._fresh_result.results.day))

    async def action_review_before_playing(self) -> None:
        """Reviews yesterday's deal just after midnight, when Enter begins the new deal."""
        await self.action_review()

    async def action_share(self) -> None:
        assert self._fresh_result
        text = self._to_share(self._fresh_result)
        if self.app.stream.page:
            self.app.copy_to_clipboard("\n".join(text))  # The page shows the text itself.
        else:
            await self.open(ShareScreen(text))

    async def action_add_password(self) -> None:
        await self.open(PasswordScreen())

    async def action_rankings(self) -> None:
        await self.open(RankingsScreen())

    async def action_week(self) -> None:
        await self.open(WeekScreen(self.session.today))

    def place_to_proclaim(self) -> int | None:
        return self._fresh_result.podium if self._fresh_result else None

    def lines(self, width: int) -> list[Line]:
        return (
            self._how_it_went(self._fresh_result, width)
            if self._fresh_result
            else self._what_it_is(width)
        )

    @property
    def _fresh_result(self) -> DealResult | None:
        """Returns the result to show: the last deal's, until its day closes or a new deal begins.

        A day closes a little after midnight, so a deal finished just after midnight is shown too.
        """
        last = self._last_result
        if last is None or last.results.closed or self.session.deal.stage == "under way":
            return None
        return last

    @property
    def _is_tall(self) -> bool:
        return self.room.height >= _TALL_ROWS

    def _to_share(self, result: DealResult) -> list[str]:
        has_emoji = self.app.look.terminal.is_modern
        return text_to_share(result, self.session.config, has_emoji=has_emoji)

    def _offer(self) -> str:
        """Returns the sentence that tells the caller what they can do about today's deal."""
        deal = self.session.deal
        if self.session.me.guest and self.app.by_touch:
            return f"{FOR_GUESTS} A practice deal has other decks."
        if self.session.me.guest:
            sign_up = "Enter makes one and deals. " if self.session.may_sign_up else ""
            return f"{FOR_GUESTS} {sign_up}P plays a practice deal, on other decks."
        begin = self.for_keys_or_touch("Press Enter to begin.", "Tap Play to begin.")
        go_on = self.for_keys_or_touch("Enter goes on.", "Tap Play to go on.")
        return {
            "waiting": f"{begin} It takes about three minutes.",
            "under way": f"{deal.hands_played} of {HANDS} hands played. {go_on}",
            "done": self._why_unscored or ALREADY_TRIED,
        }[deal.stage]

    def _what_it_is(self, width: int) -> list[Line]:
        lines = banner(f"The Daily Deal of {self._results.day}", width, ahead=True)
        is_new_to_it = not self.session.state_of(DAILY).has_played
        has_room = width >= _WIDE_COLUMNS or self._is_tall
        if is_new_to_it and has_room:
            for text in EXPLANATION:
                lines += [*paragraph(text, width), []]
        elif is_new_to_it or has_room:
            lines += [*paragraph(IN_BRIEF, width), []]
        lines += [*paragraph(self._offer(), width, Ink.ACCENT), []]
        lines += [*paragraphs(list(self._news()), width), []]
        if len(self._results):
            lines += [[("Played today", Ink.MUTED)], *self._leaders(self._results)]
        return lines

    def _news(self) -> Iterator[Span]:
        """Yields how the player's last deal ended, how the weeks stand, and the streak."""
        session = self.session
        last = self._last_result
        news = list(week_news(session))
        if last and last.place and last.results.closed:
            news.insert(0, deal_news(session, last))
        for each in news:
            yield news_span([each])
        if streak := session.deal.streak:
            yield f"Your streak is {plural(streak, 'day')}: keep it going.", Ink.TEXT

    def _how_it_went(self, result: DealResult, width: int) -> list[Line]:
        moves = moves_headline(result.best, result.decisions, result.given_cents)
        is_ahead = result.podium is not None or not is_behind_the_chart(result)
        headline = banner(moves, width, ahead=is_ahead)
        if result.podium and width >= _WIDE_COLUMNS:
            # The banner drops its edges, to make room for the ribbon that proclaims the place.
            _top_edge, words, *_ = headline
            headline = [words, []]
        return [
            *headline,
            *self._grid_and_summary(result, width),
            [],
            *paragraph(next_step(result), width, Ink.GOOD),
            *self._sharing(result, width),
        ]

    def _grid_and_summary(self, result: DealResult, width: int) -> list[Line]:
        is_wide = width >= _WIDE_COLUMNS
        is_large = self.room.height >= _LARGE_GRID_ROWS if is_wide else self._is_tall
        grid = grid_lines(result.grid, self.app.look, large=is_large)
        gap = 3 if is_wide and is_large else 1
        column = length(grid[0]) + gap
        session = self.session
        facts = [(each, Ink.TEXT) for each in deal_facts(result, session.deal)]
        week = this_week_words(session.contest.this_week, session.me.handle)
        remarks = [(each, Ink.TEXT) for each in (*comparisons(result), week) if each]
        leaders = self._leaders(result.results) if is_large else []
        room = width - column
        if not is_wide:
            above = beside(grid, column, paragraphs(facts, room))
            return [*above, [], *paragraphs(remarks, width), [], *leaders]
        facts_width = room - max(map(length, leaders), default=0)
        summary = beside(paragraphs(facts, facts_width - 1), facts_width, leaders)
        return beside(grid, column, [*summary, [], *paragraphs(remarks, room)])

    def _sharing(self, result: DealResult, width: int) -> list[Line]:
        """Returns the text to share without its grid, which the page has already drawn."""
        if self.app.stream.page:  # There Share brings the text, and nothing is selected by hand.
            return paragraph(password_advice(self.session), width, Ink.MUTED)
        if width < _WIDE_COLUMNS and not self._is_tall:  # There is no room, and C shows it.
            return []
        first, *_ = self._to_share(result)
        shared = [first, *ways_to_the_house(self.session.config)]
        lines = paragraphs([(line, Ink.ACCENT) for line in shared], width)
        if self.session.caller.way_in.has_terminal:
            stays = "That and the grid stay in your terminal when you leave."
            lines += paragraph(stays, width, Ink.MUTED)
        return lines

    def _leaders(self, results: Results) -> list[Line]:
        """Returns the top of the ranking. The marks and the streaks are left to its own screen."""
        rows = ranking_rows(results, _LEADERS, self.session.me.handle, self.app.look)
        return [row.score for row in rows]

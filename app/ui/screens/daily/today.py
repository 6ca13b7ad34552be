"""Today's deal: what it is, and then how it went."""

from textual import events
from textual.binding import Binding

from app.game.daily import HANDS
from app.house import DAILY, TRIED, DealResult, Results, SolverDown, Topic
from app.text import plural
from app.toolkit.drawing import Ink, Line, beside, facts, length, paragraph, paragraphs
from app.ui.screens.accounts import NewAccountScreen
from app.ui.screens.daily.rankings import RankingsScreen
from app.ui.screens.daily.share import ShareScreen
from app.ui.screens.review import open_review
from app.ui.screens.sheet_screen import SheetScreen
from app.ui.screens.table.screen import open_table, sit_down
from app.ui.widgets.grid import grid_lines
from app.ui.widgets.sheet import banner
from app.ui.widgets.winners_list import ranked_line
from app.wording.daily import (
    EXPLANATION,
    FOR_GUESTS,
    IN_BRIEF,
    deal_sentences,
    given,
    moves_headline,
    place_in_words,
    text_to_share,
)

_LEADERS = 4


class TodayScreen(SheetScreen):
    TITLE = "Daily Deal"
    ESCAPE_LABEL = "Menu"
    BINDINGS = [
        Binding("enter", "play", "Play"),
        Binding("enter", "sign_up", "Sign up and play"),
        Binding("p,enter", "practise", "Practice deal"),
        Binding("enter,m", "review", "Review"),
        Binding("c", "share", "Share"),
        Binding("r", "rankings", "Rankings"),
    ]
    HELP = (
        "\n\n".join(EXPLANATION)
        + """

Enter :: Play, or go on from where you left. Afterwards, review your mistakes.
C :: Show your result as text, to copy and share.
R :: Rankings for today and earlier days, and streaks. Once a day has closed, a replay with the \
coach is there too."""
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
        session, is_guest = self.session, self.session.me.guest
        offered = {
            "play": not is_guest and session.deal.stage != "done",
            "sign_up": is_guest and session.may_sign_up,
            "practise": is_guest,
            "review": self._news and self._news.best < self._news.decisions,
            "share": self._news,
        }
        return bool(offered.get(action, True))

    async def answer(self, event: events.Event) -> None:
        """Enter is the first thing on offer."""
        key = event.key if isinstance(event, events.Key) else ""
        binding = next((each for each in self.offered() if key in each.key.split(",")), None)
        await (self.run_action(binding.action) if binding else super().answer(event))

    async def action_play(self) -> None:
        await sit_down(self, DAILY)

    async def action_sign_up(self) -> None:
        await self.open(NewAccountScreen(then=self.action_play))

    async def action_practise(self) -> None:
        await open_table(self, await self.session.tables.unranked_deal())

    async def action_review(self) -> None:
        assert self._news
        await open_review(self, await self.session.daily.review(self._news.results.day))

    async def action_share(self) -> None:
        assert self._news
        await self.open(ShareScreen(self._to_share(self._news)))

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

    def _to_share(self, result: DealResult) -> list[str]:
        has_emoji = self.app.look.terminal.is_modern
        return text_to_share(result, self.session.config, has_emoji=has_emoji)

    def _offer(self) -> str:
        deal = self.session.deal
        if self.session.me.guest:
            sign_up = "Enter makes one and deals. " if self.session.may_sign_up else ""
            return f"{FOR_GUESTS} {sign_up}P plays a practice deal, on other decks."
        return {
            "waiting": "Press Enter to begin. It takes about three minutes.",
            "under way": f"{deal.hands_played} of {HANDS} hands played. Enter goes on.",
            "done": self._unscored or TRIED,
        }[deal.stage]

    def _what_it_is(self, width: int) -> list[Line]:
        streak = self.session.deal.streak
        named = {"Streak": f"{plural(streak, 'day')}: keep it going"} if streak else {}
        if (last := self.last) and last.place:
            named["Last deal"] = f"{place_in_words(last)}, on {last.results.day}"
        lines = banner(f"The Daily Deal of {self._results.day}", width, ahead=True)
        for text in EXPLANATION if width >= 60 else (IN_BRIEF,):
            lines += [*paragraph(text, width), []]
        lines += [*paragraph(self._offer(), width, Ink.ACCENT), []]
        return [*lines, *facts(named, width), [], *self._leaders(self._results)]

    def _how_it_went(self, result: DealResult, width: int) -> list[Line]:
        is_large = width >= 60 and self.app.size.height >= 24
        grid = grid_lines(result.grid, self.app.look, large=is_large)
        column = length(grid[0]) + (3 if is_large else 1)
        sentences = deal_sentences(result, self.session.deal)
        words = paragraphs([(each, Ink.TEXT) for each in sentences], width - column)
        lines = banner(moves_headline(result.best, result.decisions), width, ahead=True)
        lines = [lines[1], []] if result.podium and width >= 60 else lines
        lines += beside(
            grid, column, [*words, [], *self._leaders(result.results)] if is_large else words
        )
        first, *rest = self._to_share(result)
        shared = [first, *(line for line in rest if line.startswith("ssh"))]
        lines += [[], *paragraphs([(line, Ink.ACCENT) for line in shared], width)]
        if self.session.caller.way_in.has_terminal:
            stays = "That and the grid stay in your terminal when you leave."
            lines += paragraph(stays, width, Ink.MUTED)
        return lines

    def _leaders(self, results: Results) -> list[Line]:
        own = self.session.me.handle
        return [
            ranked_line(
                row.place, row.handle, f"{given(row.given_cents):>9}", own=row.handle == own
            )
            for row in results.rows(_LEADERS)
        ]

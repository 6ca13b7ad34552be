"""The main menu."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from pkgutil import resolve_name
from typing import Any

from textual import events
from textual.actions import parse as parse_action
from textual.binding import Binding

from app.errors import Refusal
from app.game.money import dollars
from app.house.kinds import DAILY, KINDS, NASHVILLE, SHARED
from app.house.lists import days, scoring
from app.house.lists.news import has_moved, take_news
from app.house.runtime.topics import Topic
from app.house.session import Session
from app.ui.canvas import Span
from app.ui.screens.base import GameScreen
from app.ui.screens.drawn import DrawnScreen
from app.ui.screens.stock import MOVE, ConfirmScreen
from app.ui.theme.inks import Ink
from app.ui.widgets.bars import Hint
from app.ui.widgets.menu import Item, Menu, MenuBoard
from app.ui.widgets.winners import Leaders
from app.wording.daily import place_in_words

# Imported on first use: a door is one process a caller, who waits for all that it imports.
_LEADS_TO = {
    "table": "table.seating:sit_down",
    "daily": "daily.today:open_daily_deal",
    "tables": "shared.tables:TablesScreen",
    "practice": "practice.menu:PracticeScreen",
    "winners": "winners:WinnersScreen",
    "instructions": "instructions:InstructionsScreen",
    "stats": "stats:StatsScreen",
    "options": "options:OptionsScreen",
    "configure": "sysop.console:ConfigureScreen",
    "new account": "accounts:NewAccountScreen",
    "log in": "accounts:LogInScreen",
}
_ITEMS = (
    Binding("p", "sit('nashville')", "[P]lay Nashville", tooltip="the 1990 door game"),
    Binding("t", "sit('timex')", "[T]imex table", tooltip="five quick hands"),
    Binding("d", "daily_deal", "[D]aily Deal"),
    Binding("j", "open('tables')", "[J]oin a table", tooltip="four seats, a chat"),
    Binding("r", "open('practice')", "P[R]actice", tooltip="nothing at stake"),
    Binding("w", "open('winners')", "[W]inners"),
    Binding("i", "open('instructions')", "[I]nstructions"),
    Binding("s", "open('stats')", "[S]tats"),
    Binding("o", "open('options')", "[O]ptions"),
    Binding("c", "open('configure')", "[C]onfigure"),
    Binding("n", "open('new account')", "[N]ew account"),
    Binding("l", "open('log in')", "[L]og in"),
    Binding("q", "escape", "[Q]uit"),
)


def _way_to(name: str) -> Any:
    return resolve_name(f"{__package__}.{_LEADS_TO[name]}")


def import_every_screen() -> None:
    """For a host, where an import in the thick of play would hold up everyone."""
    for name in _LEADS_TO:
        _way_to(name)


class MenuScreen(DrawnScreen):
    TITLE = "Main menu"
    ESCAPE_LABEL = "Leave"
    BINDINGS = [
        *_ITEMS,
        Binding("up,shift+tab", "move(-1)"),
        Binding("down,tab", "move(1)"),
        Binding("enter", "choose"),
    ]
    HELP = """\
Press the letter in brackets, or use the arrows and Enter.

P :: The Nashville table: full blackjack from one deck, dealt to its last card. An open game \
picks up where you left it.
T :: The Timex table: five quick hands of stick or twist.
D :: The Daily Deal: the same decks for everyone, ranked by how well you play them.
J :: Shared tables: play Nashville with other callers, and chat.
R :: Practice: your own mistakes, counting, thin decks and the basic chart.
W :: The winners list of each table.
I :: How to play.
S :: Your totals, a chart of your game and your recent hands.
O :: Animation, sound, colours, the coach, your password and keys.
Q :: Leave."""

    def __init__(self, session: Session) -> None:
        self.board = MenuBoard("sheet")
        super().__init__(session, self.board)
        self._marked = _ITEMS[0]
        self._news: list[str] = []

    def on_mount(self) -> None:
        self.listen(Topic.COMPANY, min_interval=0.1)
        self.listen(Topic.WINNERS, self._gather_news, min_interval=0.1)

    async def open(self, screen: GameScreen, *, replacing: int = 0) -> None:
        """Under a game, the menu's widgets would be a tenth of the caller's memory."""
        await super().open(screen, replacing=replacing)
        if screen.where:
            await self.put_away()
            del self.board

    async def load(self) -> None:
        if not self.panels:
            self.board = MenuBoard("sheet")
            await self.bring_back(self.board)
            self.on_mount()
        await self.session.refresh_standing()
        self._news = []
        await self._gather_news()

    def hints(self) -> Iterator[Hint]:
        yield from (MOVE, Hint("Enter", "Choose", "enter"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        session = self.session
        guest = session.visit.guest
        offered: dict[tuple[object, ...], bool] = {
            ("configure",): session.is_sysop,
            ("new account",): guest and session.config.signups_open,
            ("log in",): guest,
        }
        if action == "daily_deal":
            return session.config.daily_deal
        return offered.get(parameters, True)

    async def answer(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._marked = next((i for i in self._items() if i.key == event.key), self._marked)
        await super().answer(event)

    def present(self) -> None:
        super().present()
        session, items = self.session, self._items()
        self.board.content = Menu(
            house_name=session.config.house_name,
            news=tuple(self._greeting()),
            items=tuple(map(self._item, items)),
            cursor=self._cursor(items),
            notice=(self.notice, Ink.BAD if self.notice_is_bad else Ink.GOOD),
            leaders=Leaders(session.live.snapshot.winners[NASHVILLE.name], session.handle),
            company=tuple(self._company()),
        )

    def action_move(self, by: int) -> None:
        items = self._items()
        self._marked = items[(self._cursor(items) + by) % len(items)]

    async def action_choose(self) -> None:
        await self.run_action(self._marked.action)

    async def action_open(self, name: str) -> None:
        await self.open(_way_to(name)(self.session))

    async def action_daily_deal(self) -> None:
        await _way_to("daily")(self)

    async def action_sit(self, name: str) -> None:
        sit = partial(_way_to("table"), self, KINDS[name])
        if self._is_overdue(name) and not self.session.bar(name):
            question = (
                f"Your {KINDS[name].title} game is from an earlier day. Going back finishes any "
                "open round and cashes it out, with today's game still to play. Go back to it?"
            )
            await self.open(ConfirmScreen(self.session, question, sit))
        else:
            await sit()

    def _items(self) -> list[Binding]:
        return [item for item in _ITEMS if self.offers(item)]

    def _cursor(self, items: list[Binding]) -> int:
        return items.index(self._marked) if self._marked in items else 0

    def _is_overdue(self, name: str) -> bool:
        session = self.session
        now = session.live.house.clock()
        return bool(session.standing and session.standing.is_overdue(name, session.config, now))

    def _item(self, item: Binding) -> Item:
        action, parameters = parse_action(item.action)[1:]
        label, blurb = item.description, item.tooltip
        if action == "sit":
            blurb = self._state_of_game(str(parameters[0])) or blurb
        elif action == "daily_deal":
            blurb = self._state_of_deal()
        elif parameters == ("tables",):
            blurb = self._state_of_tables() or blurb
        elif action == "escape" and self.session.visit.caller.board_level is not None:
            label = "[Q] Return to the BBS"
        return Item(item.key, label, blurb)

    def _state_of_game(self, name: str) -> str:
        standing = self.session.standing
        if self.session.bar(name):
            return "closed to you"
        if standing is None or (balance := standing.open_balance(name)) is None:
            return ""
        return f"{'cash out' if self._is_overdue(name) else 'resume'} {dollars(balance)}"

    def _state_of_tables(self) -> str:
        if self.session.bar(SHARED.name):
            return "closed to you"
        seated = self.session.live.company.at_shared_tables
        return f"{seated} playing now" if seated else ""

    def _state_of_deal(self) -> str:
        session = self.session
        if session.standing is None:
            return ""
        now = session.standing.record(DAILY.name), session.config, session.live.house.clock()
        state, streak = days.state_of(*now), days.streak_of(*now)
        return (
            f"{state} · streak {streak}"
            if streak
            else state.replace("waiting", "today's is waiting")
        )

    async def _gather_news(self) -> None:
        session, live = self.session, self.session.live
        if session.standing is None:
            return
        with suppress(Refusal):  # news can wait for a disk that is full
            if has_moved(live.snapshot, session.handle, session.standing.records.values()):
                self._news += await session.in_thread(take_news, session.visit)
                await session.refresh_standing()
            attempts = session.standing.record(DAILY.name).attempts
            kept = range(1, days.DAYS_KEPT + 1)
            finished = (each.day for each in attempts if each.streak and not each.in_practice)
            if unseen := [
                day for day in finished if (live.house.today(session.config) - day).days in kept
            ]:
                self._news += await _closed_deals(session, unseen)
                await session.refresh_standing()

    def _greeting(self) -> Iterator[Span]:
        standing, config, handle = self.session.standing, self.session.config, self.session.handle
        if standing and standing.guest:
            how = "press N or call with an SSH key" if config.signups_open else "ask the sysop"
            yield f"Guest play is not saved. For an account, {how}.", Ink.MUTED
        elif self._news:
            yield " ".join([f"Welcome, {handle}.", *self._news[-2:]]), Ink.TEXT
        elif standing and any(record.journal for record in standing.records.values()):
            yield f"Welcome, {handle}. The deck is ready when you are.", Ink.MUTED
        else:
            yield f"Welcome, {handle}. New here? Press P, and learn as you play.", Ink.MUTED
        if config.motd:
            yield config.motd, Ink.ACCENT

    def _company(self) -> Iterator[Span]:
        session, company = self.session, self.session.live.company
        places, more = company.others(session.visit.id, hidden=session.options.hidden)
        for place, handles in places.items():
            yield f"{', '.join(handles)} {place}", Ink.TEXT
        if more:
            yield f"and {more:,} more", Ink.TEXT
        if company.last_callers:
            yield f"Lately: {', '.join(company.last_callers[:3])}", Ink.MUTED


async def _closed_deals(session: Session, unseen: list[date]) -> list[str]:
    """Their mistakes go to Practice, and the last one's place is news."""
    ending = await scoring.last_ending(session.live.solver, session.visit)
    for day in unseen:
        with suppress(Refusal):  # it stays open for half an hour after its midnight
            await scoring.slips_of(session.live.solver, session.visit, day)
    if not (ending and ending.results.closed and ending.place):
        return []
    return [f"You came {place_in_words(ending)} in your last Daily Deal."]

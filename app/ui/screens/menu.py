"""The main menu."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from textual import events
from textual.actions import parse as parse_action
from textual.binding import Binding

from app.game.money import dollars
from app.house import DAILY, KINDS, NASHVILLE, SHARED, GameKind, Topic
from app.ui.drawing import Ink, Span
from app.ui.screens.accounts import NewAccountScreen, open_log_in
from app.ui.screens.base import GameScreen
from app.ui.screens.daily.today import open_daily_deal
from app.ui.screens.drawn import DrawnScreen
from app.ui.screens.options import OptionsScreen
from app.ui.screens.practice.menu import PracticeScreen
from app.ui.screens.shared_tables import TablesScreen
from app.ui.screens.stats import StatsScreen
from app.ui.screens.stock import MOVE, ConfirmScreen, InstructionsScreen
from app.ui.screens.sysop.console import ConfigureScreen
from app.ui.screens.table.screen import open_table, sit_down
from app.ui.screens.winners import WinnersScreen
from app.ui.widgets.bars import Hint
from app.ui.widgets.menu import Item, Menu, MenuBoard
from app.ui.widgets.winners import Leaders
from app.wording.table import overdue_question, whereabouts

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
    Binding("l", "account('in')", "[L]og in"),
    Binding("l", "account('out')", "[L]og out"),
    Binding("q", "escape", "[Q]uit"),
)
_SCREENS: dict[str, Callable[[], GameScreen]] = {
    "tables": TablesScreen,
    "practice": PracticeScreen,
    "winners": WinnersScreen,
    "instructions": InstructionsScreen,
    "stats": StatsScreen,
    "options": OptionsScreen,
    "configure": ConfigureScreen,
    "new account": NewAccountScreen,
}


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
O :: Animation, sound, colours, the coach and your account.
Q :: Leave."""
    FOLLOWS = (Topic.COMPANY, Topic.WINNERS)
    NEWS_SECONDS = 0.1

    def __init__(self) -> None:
        self.board = MenuBoard("sheet")
        super().__init__(self.board)
        self._marked = _ITEMS[0]
        self._news: list[str] = []
        self._greeted = ""

    async def load(self) -> None:
        await self.session.refresh()
        self._news = await self.session.news()
        if self.session.me.handle != self._greeted:
            self._greeted = self.session.me.handle
            self.app.later(self._return_to_seat, first=True)

    async def _return_to_seat(self) -> None:
        if table := await self.session.tables.return_to_seat():
            await open_table(self, table)

    async def follow(self) -> None:
        self._news += await self.session.news()

    def hints(self) -> Iterator[Hint]:
        yield from (MOVE, Hint("Enter", "Choose", "enter"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        session = self.session
        offered: dict[tuple[object, ...], bool] = {
            ("configure",): session.is_sysop,
            ("new account",): session.me.guest and session.may_sign_up,
            ("in",): session.me.guest,
            ("out",): session.caller.in_browser and not session.me.guest,
        }
        return (
            session.config.daily_deal if action == "daily_deal" else offered.get(parameters, True)
        )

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
            notices=self.notices(),
            leaders=Leaders(session.snapshot.winners[NASHVILLE.name], session.me.handle),
            company=tuple(self._company()),
        )

    def action_move(self, by: int) -> None:
        items = self._items()
        self._marked = items[(self._cursor(items) + by) % len(items)]

    async def action_choose(self) -> None:
        await self.run_action(self._marked.action)

    async def action_open(self, name: str) -> None:
        await self.open(_SCREENS[name]())

    async def action_account(self, way: str) -> None:
        if way == "in":
            await open_log_in(self)
        else:
            self.app.make_way_for("new call")

    async def action_daily_deal(self) -> None:
        await open_daily_deal(self)

    async def action_sit(self, name: str) -> None:
        kind = KINDS[name]
        state, sit = self.session.state_of(kind), partial(sit_down, self, kind)
        if state.is_overdue and not state.why_closed:
            await self.open(ConfirmScreen(f"{overdue_question(kind)}?", sit))
        else:
            await sit()

    def _items(self) -> list[Binding]:
        return [item for item in self.offered() if item.description]

    def _cursor(self, items: list[Binding]) -> int:
        return items.index(self._marked) if self._marked in items else 0

    def _item(self, item: Binding) -> Item:
        session, label, blurb = self.session, item.description, ""
        match parse_action(item.action)[1:]:
            case "sit", (str(name),):
                blurb = self._state_of(KINDS[name])
            case "open", ("tables",):
                seated = session.company.at_shared_tables
                blurb = self._state_of(SHARED) or (f"{seated} playing now" if seated else "")
            case "daily_deal", _:
                stage, streak, _ = session.deal
                blurb = f"{stage} · streak {streak}" if streak else stage
                blurb = "today's is waiting" if blurb == "waiting" else blurb
            case "escape", _ if session.caller.from_board:
                label = "[Q] Return to the BBS"
        return Item(item.key, label, blurb or item.tooltip)

    def _state_of(self, kind: GameKind) -> str:
        state = self.session.state_of(kind)
        if state.why_closed:
            return "closed to you"
        if state.open_cents is None:
            return ""
        return f"{'cash out' if state.is_overdue else 'resume'} {dollars(state.open_cents)}"

    def _greeting(self) -> Iterator[Span]:
        session, welcome = self.session, f"Welcome, {self.session.me.handle}."
        if session.me.guest:
            by_key = "" if session.caller.in_browser else " or call with an SSH key"
            how = f"press N{by_key}" if session.may_sign_up else "ask the sysop"
            yield f"Guest play is not saved. For an account, {how}.", Ink.MUTED
        elif self._news:
            yield " ".join([welcome, *self._news[-2:]]), Ink.TEXT
        elif any(session.state_of(kind).has_played for kind in (*KINDS.values(), DAILY)):
            yield f"{welcome} The deck is ready when you are.", Ink.MUTED
        else:
            yield f"{welcome} New here? Press P, and learn as you play.", Ink.MUTED
        if session.config.motd:
            yield session.config.motd, Ink.ACCENT

    def _company(self) -> Iterator[Span]:
        company, places = self.session.company, defaultdict(list)
        for _, handle, where in company.named:
            places[whereabouts(where)].append(handle)
        for place, handles in places.items():
            yield f"{', '.join(handles)} {place}", Ink.TEXT
        if company.more:
            yield f"and {company.more:,} more", Ink.TEXT
        if company.last_callers:
            yield f"Lately: {', '.join(company.last_callers[:3])}", Ink.MUTED

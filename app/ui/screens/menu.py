"""The main menu."""

from collections.abc import Callable, Iterator
from functools import partial

from textual import events
from textual.actions import parse as parse_action
from textual.binding import Binding

from app.game.money import dollars
from app.house.kinds import KINDS, NASHVILLE
from app.house.live import winners_topic
from app.ui.canvas import Span
from app.ui.screens.accounts import LogInScreen, NewAccountScreen
from app.ui.screens.base import GameScreen
from app.ui.screens.drawn import DrawnScreen
from app.ui.screens.instructions import InstructionsScreen
from app.ui.screens.options import OptionsScreen
from app.ui.screens.stats import StatsScreen
from app.ui.screens.stock import MOVE, ConfirmScreen
from app.ui.screens.sysop.console import ConfigureScreen
from app.ui.screens.table.seating import sit_down
from app.ui.screens.winners import WinnersScreen
from app.ui.session import Session
from app.ui.theme.inks import Ink
from app.ui.widgets.bars import Hint
from app.ui.widgets.menu import Item, Menu, MenuBoard
from app.ui.widgets.winners import Leaders

_SCREENS: dict[str, Callable[[Session], GameScreen]] = {
    "winners": WinnersScreen,
    "instructions": InstructionsScreen,
    "stats": StatsScreen,
    "options": OptionsScreen,
    "configure": ConfigureScreen,
    "new account": NewAccountScreen,
    "log in": LogInScreen,
}
_ITEMS = (
    Binding("p", "sit('nashville')", "[P]lay Nashville", tooltip="the 1990 door game"),
    Binding("t", "sit('timex')", "[T]imex table", tooltip="five quick hands"),
    Binding("w", "open('winners')", "[W]inners"),
    Binding("i", "open('instructions')", "[I]nstructions"),
    Binding("s", "open('stats')", "[S]tats"),
    Binding("o", "open('options')", "[O]ptions"),
    Binding("c", "open('configure')", "[C]onfigure"),
    Binding("n", "open('new account')", "[N]ew account"),
    Binding("l", "open('log in')", "[L]og in"),
    Binding("q", "escape", "[Q]uit"),
)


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
W :: The winners list of each table.
I :: How to play.
S :: Your totals, a chart of your game and your recent hands.
O :: Animation, sound, colours, the coach, your password and keys.
Q :: Leave."""

    def __init__(self, session: Session) -> None:
        self.board = MenuBoard("sheet")
        super().__init__(session, self.board)
        self._marked = _ITEMS[0]

    def on_mount(self) -> None:
        self.listen(winners_topic(NASHVILLE.name))

    async def load(self) -> None:
        await self.session.refresh_standing()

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
            news=tuple(self._news()),
            items=tuple(Item(item.key, item.description, self._blurb(item)) for item in items),
            cursor=self._cursor(items),
            notice=(self.notice, Ink.BAD if self.notice_is_bad else Ink.GOOD),
            leaders=Leaders(session.live.snapshot.winners[NASHVILLE.name], session.handle),
        )

    def action_move(self, by: int) -> None:
        items = self._items()
        self._marked = items[(self._cursor(items) + by) % len(items)]

    async def action_choose(self) -> None:
        await self.run_action(self._marked.action)

    async def action_open(self, name: str) -> None:
        await self.open(_SCREENS[name](self.session))

    async def action_sit(self, name: str) -> None:
        sit = partial(sit_down, self, KINDS[name])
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

    def _blurb(self, item: Binding) -> str:
        action, parameters = parse_action(item.action)[1:]
        if action != "sit" or self.session.standing is None:
            return item.tooltip
        name = str(parameters[0])
        balance = self.session.standing.open_balance(name)
        if self.session.bar(name):
            return "closed to you"
        if balance is None:
            return item.tooltip
        return f"{'cash out' if self._is_overdue(name) else 'resume'} {dollars(balance)}"

    def _news(self) -> Iterator[Span]:
        standing, config = self.session.standing, self.session.config
        if standing and standing.guest:
            how = "press N or call with an SSH key" if config.signups_open else "ask the sysop"
            yield f"Guest play is not saved. For an account, {how}.", Ink.MUTED
        elif standing and any(record.journal for record in standing.records.values()):
            yield f"Welcome, {self.session.handle}. The deck is ready when you are.", Ink.MUTED
        else:
            yield (
                f"Welcome, {self.session.handle}. New here? Press P, and learn as you play.",
                Ink.MUTED,
            )
        if config.motd:
            yield config.motd, Ink.ACCENT

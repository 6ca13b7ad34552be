"""The main menu."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from textual import events
from textual.binding import Binding

from app.house import DAILY, KINDS, NASHVILLE, SHARED, TIMEX, Topic
from app.ui.drawing import Ink, Span
from app.ui.screens.accounts import leave_the_house, open_log_in
from app.ui.screens.drawn import DrawnScreen
from app.ui.screens.stock import MOVE, ConfirmScreen
from app.ui.screens.table.screen import open_table, sit_down
from app.ui.widgets.bars import Hint
from app.ui.widgets.menu import Item, Menu, MenuBoard
from app.ui.widgets.winners import Leaders
from app.wording.menu import deal_standing, game_standing, puzzles_standing
from app.wording.table import invitation_words, overdue_question, whereabouts

_GAMES = (
    Binding("d", "open('daily deal')", "Daily Deal"),
    Binding("p", "sit('nashville')", "Nashville"),
    Binding("z", "open('puzzles')", "Puzzles"),
    Binding("j", "open('tables')", "Shared tables"),
    Binding("t", "sit('timex')", "Timex"),
)
_OTHERS = (
    Binding("w", "open('winners')", "Winners"),
    Binding("r", "open('practice')", "Practice"),
    Binding("s", "open('stats')", "Stats"),
    Binding("o", "open('options')", "Options"),
    Binding("i", "open('instructions')", "Instructions"),
    Binding("c", "open('configure')", "Configure"),
    Binding("n", "open('new account')", "New account"),
    Binding("l", "account('in')", "Log in"),
    Binding("l", "account('out')", "Log out"),
    Binding("q", "escape", "Quit"),
)


class MenuScreen(DrawnScreen):
    TITLE = "Main menu"
    ESCAPE_LABEL = "Leave"
    BINDINGS = [
        *_GAMES,
        *_OTHERS,
        Binding("g", "accept_invitation"),
        Binding("up,left,shift+tab", "move(-1)"),
        Binding("down,right,tab", "move(1)"),
        Binding("enter", "choose"),
    ]
    HELP = """\
Press a letter, or use the arrows and Enter.

D :: The Daily Deal: the same decks for everyone, ranked by how well you play them.
P :: The Nashville table: full blackjack from one deck, dealt to its last card. An open game \
picks up where you left it.
Z :: Puzzles from thin decks, for a rating.
J :: Shared tables: play Nashville with other callers or two bots, and chat.
T :: The Timex table: five quick hands of stick or twist.
R :: Practice: your own mistakes, counting and the basic chart.
W :: The winners list of each table.
I :: How to play.
S :: Your totals, a chart of your game and your recent hands.
O :: Animation, sound, colours, the coach and your account.
Q :: Leave."""
    FOLLOWS = (Topic.WINNERS,)
    FOLLOWS_SLOWLY = (Topic.COMPANY, Topic.INVITATION, Topic.LADDER)

    def __init__(self) -> None:
        self.board = MenuBoard("sheet")
        super().__init__(self.board)
        self._marked = _GAMES[0]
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
            ("daily deal",): session.config.daily_deal,
            ("in",): session.me.guest,
            ("out",): not session.caller.way_in.has_terminal and not session.me.guest,
        }
        return (
            bool(session.invitation("menu"))
            if action == "accept_invitation"
            else offered.get(parameters, True)
        )

    async def answer(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._marked = next((i for i in self._items() if i.key == event.key), self._marked)
        await super().answer(event)
        if self.app.screen is not self:
            self.session.pass_up_invitations("menu")

    def present(self) -> None:
        super().present()
        session, items = self.session, self._items()
        self.redraw_in(session.deal.next_in.total_seconds() % 1800 + 1)
        self.board.content = Menu(
            house_name=session.config.house_name,
            news=tuple(self._greeting()),
            games=tuple(
                Item(i.key, i.description, self._state(i.key)) for i in items if i in _GAMES
            ),
            others=tuple(Item(i.key, self._label(i)) for i in items if i in _OTHERS),
            marked=items[self._cursor(items)].key,
            notices=self.notices(),
            leaders=Leaders(session.snapshot.winners[NASHVILLE.name], session.me.handle),
            company=tuple(self._company()),
        )

    def action_move(self, by: int) -> None:
        items = self._items()
        self._marked = items[(self._cursor(items) + by) % len(items)]

    async def action_choose(self) -> None:
        items = self._items()
        await self.run_action(items[self._cursor(items)].action)

    async def action_open(self, name: str) -> None:
        from app.ui.screens.destinations import DESTINATIONS  # so that a door starts sooner

        await self.open(DESTINATIONS[name]())

    async def action_account(self, way: str) -> None:
        if way == "in":
            await open_log_in(self)
        else:
            self.app.make_way_for("new call")

    async def action_escape(self) -> None:
        await leave_the_house(self)

    async def action_accept_invitation(self) -> None:
        if invitation := self.session.invitation("menu"):
            await sit_down(self, SHARED, invitation.table)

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

    def _label(self, item: Binding) -> str:
        is_way_back = item.action == "escape" and self.session.caller.way_in.returns_to
        return "Return to the BBS" if is_way_back else item.description

    def _state(self, key: str) -> tuple[str, ...]:
        session, is_narrow = self.session, self.app.size.width < 60
        if key == "d":
            return tuple(deal_standing(session))
        if key == "z":
            return tuple(puzzles_standing(session))
        kind = {"p": NASHVILLE, "j": SHARED, "t": TIMEX}[key]
        return (game_standing(session, kind, brief=is_narrow),)

    def _greeting(self) -> Iterator[Span]:
        session, welcome = self.session, f"Welcome, {self.session.me.handle}."
        if session.me.guest:
            by_key = " or call with an SSH key" if session.caller.way_in.has_keys else ""
            how = f"press N{by_key}" if session.may_sign_up else "ask the sysop"
            yield f"Guest play is not saved. For an account, {how}.", Ink.MUTED
        elif self._news:
            yield " ".join([welcome, *self._news[-2:]]), Ink.TEXT
        elif any(session.state_of(kind).has_played for kind in (*KINDS.values(), DAILY)):
            yield f"{welcome} The deck is ready when you are.", Ink.MUTED
        else:
            yield f"{welcome} New here? Press P, and learn as you play.", Ink.MUTED
        if invitation := session.invitation("menu"):
            yield invitation_words(invitation), Ink.GOOD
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

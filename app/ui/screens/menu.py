"""The main menu's screen. Its items come from the table in `app/wording/menu.py`."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from textual import events
from textual.binding import Binding

from app.house import NASHVILLE, SHARED, GameKind, Topic
from app.toolkit.drawing import Ink, Span
from app.toolkit.screens.cursor_list import CursorList
from app.toolkit.widgets.bars import CHOOSE, MOVE, Hint, buttons_for
from app.toolkit.widgets.buttons import Pad, TouchButton, flowed
from app.ui.screens.accounts import leave_the_house, log_out, open_log_in
from app.ui.screens.base import DrawnGameScreen
from app.ui.screens.confirm import ConfirmScreen
from app.ui.screens.table.screen import open_table, sit_down
from app.ui.widgets.menu import Item, Menu, MenuBoard
from app.ui.widgets.sheet import news_span
from app.wording.accounts import could_bring_an_ssh_key, password_advice
from app.wording.menu import MENU, MenuItem, menu_for
from app.wording.news import News, take_news, week_news
from app.wording.standings import newcomer_words, who_has_played
from app.wording.table import invitation_words, overdue_question, whereabouts

_WIDTH_FOR_LONG_REMARKS = 60
_HALF_AN_HOUR = 1800
"""The time until the next Daily Deal is shown no more exactly than this."""


class MenuScreen(DrawnGameScreen):
    """The first screen of every call, which stays under all the others."""

    TITLE = "Main menu"
    ESCAPE_LABEL = "Leave"
    BINDINGS = [Binding("g", "accept_invitation"), Binding("enter", "choose_marked")]
    FOLLOWS = (Topic.WINNERS,)
    FOLLOWS_SLOWLY = (Topic.COMPANY, Topic.INVITATION, Topic.LADDER)

    def __init__(self) -> None:
        self.board = MenuBoard(name="sheet")
        super().__init__(self.board)
        self._cursor = CursorList(sideways=True)
        self._news: list[News] = []
        self._greeted_handle = ""

    async def load(self) -> None:
        await self.session.refresh()
        self._news = await take_news(self.session)
        if self.session.me.handle != self._greeted_handle:
            self._greeted_handle = self.session.me.handle
            self.app.later(self._return_to_seat, first=True)

    async def follow(self) -> None:
        self._news += await take_news(self.session)

    def hints(self) -> Iterator[Hint]:
        yield MOVE
        yield CHOOSE

    def buttons(self, width: int) -> Pad:
        """Makes buttons of the items that are not games. The Leave button stands for Quit."""
        items = [item for item in self._items() if not item.is_a_game and item.name != "quit"]
        own = [TouchButton(item.label, item.key, item.key.upper()) for item in items]
        if self.session.invitation("menu"):
            own.append(TouchButton("Join", "g", "G"))
        return flowed([*own, *buttons_for(self.usual_hints())], width)

    def help_text(self) -> str:
        items = [item for item in self._items() if item.help]
        if self.app.by_touch:
            return "\n\n".join(f"# {item.label}\n{item.help}" for item in items)
        keys = [f"{item.key.upper()} :: {item.help}" for item in items]
        return "\n".join(["Press a letter, or use the arrows and Enter.", "", *keys])

    async def answer(self, event: events.Event) -> None:
        names_by_key = {item.key: item.name for item in self._items()}
        if isinstance(event, events.Key) and event.key in names_by_key:
            self._cursor.picked = names_by_key[event.key]
            await self.action_choose_marked()
        elif not self._cursor.answer(event):
            await super().answer(event)
        if self.app.screen is not self:
            self.session.pass_up_invitations("menu")

    def present(self) -> None:
        super().present()
        session = self.session
        items = self._items()
        self._cursor.rows = [item.name for item in items]
        self._cursor.suggested = None if session.has_played else "learn"
        marked = self._cursor.marked
        self.redraw_in(session.deal.next_in.total_seconds() % _HALF_AN_HOUR + 1)
        self.board.content = Menu(
            house_name=session.config.house_name,
            news=tuple(self._greeting()),
            games=tuple(self._shown(item, marked) for item in items if item.is_a_game),
            others=tuple(self._shown(item, marked) for item in items if not item.is_a_game),
            notices=self.notices(),
            winners=session.snapshot.winners[NASHVILLE.name],
            own_handle=session.me.handle,
            company=tuple(self._company()),
            by_touch=self.app.by_touch,
        )

    async def action_choose_marked(self) -> None:
        await self.choose(self._cursor.marked)

    async def choose(self, name: str) -> None:
        """Does what the menu's item of that name stands for."""
        kind = next(item.kind for item in MENU if item.name == name)
        if kind is not None and kind.seats == 1:
            await self._sit(kind)
        elif name == "log in":
            await open_log_in(self)
        elif name == "log out":
            await log_out(self)
        elif name == "quit":
            await leave_the_house(self)
        else:
            from app.ui.screens.destinations import DESTINATIONS  # so that a door starts sooner

            await self.open(DESTINATIONS[name]())

    async def action_escape(self) -> None:
        await leave_the_house(self)

    async def action_accept_invitation(self) -> None:
        if invitation := self.session.invitation("menu"):
            await sit_down(self, SHARED, invitation.table)

    async def _return_to_seat(self) -> None:
        if table := await self.session.tables.return_to_seat():
            await open_table(self, table)

    async def _sit(self, kind: GameKind) -> None:
        state = self.session.state_of(kind)
        sit = partial(sit_down, self, kind)
        if state.is_overdue and not state.why_closed:
            await self.open(ConfirmScreen(f"{overdue_question(kind)}?", sit))
        else:
            await sit()

    def _items(self) -> list[MenuItem]:
        return menu_for(self.session, "screens")

    def _shown(self, item: MenuItem, marked: str) -> Item:
        is_narrow = self.room.width < _WIDTH_FOR_LONG_REMARKS
        remarks = item.remarks(self.session, brief=is_narrow)
        return Item(item.key, item.label, remarks, is_marked=item.name == marked)

    def _greeting(self) -> Iterator[Span]:
        yield self._welcome()
        if weeks := list(week_news(self.session)):
            yield news_span(weeks)
        played = who_has_played(self.session)
        if played and self.room.width < _WIDTH_FOR_LONG_REMARKS:  # It will not fit beside the game.
            yield f"{played} today's deal.", Ink.MUTED
        if start := newcomer_words(self.session, by_touch=self.app.by_touch):
            yield start, Ink.TEXT
        if advice := password_advice(self.session):
            yield advice, Ink.ACCENT
        if invitation := self.session.invitation("menu"):
            yield invitation_words(invitation, by_touch=self.app.by_touch), Ink.GOOD
        if self.session.config.motd:
            yield self.session.config.motd, Ink.ACCENT

    def _welcome(self) -> Span:
        session = self.session
        welcome = f"Welcome, {session.me.handle}."
        if session.me.guest:
            return (
                f"Guest play is not saved. For an account, {self._way_to_an_account()}.",
                Ink.MUTED,
            )
        if self._news:
            return news_span([News(welcome), *self._news[-2:]])
        if session.has_played:
            return f"{welcome} The deck is ready when you are.", Ink.MUTED
        return welcome, Ink.MUTED

    def _way_to_an_account(self) -> str:
        if not self.session.may_sign_up:
            return "ask the sysop"
        if could_bring_an_ssh_key(self.session):
            return "press N or call with an SSH key"
        return self.for_keys_or_touch("press N", "tap New account")

    def _company(self) -> Iterator[Span]:
        company = self.session.company
        handles_by_place = defaultdict(list)
        for _, handle, where in company.named:
            handles_by_place[whereabouts(where)].append(handle)
        for place, handles in handles_by_place.items():
            yield f"{', '.join(handles)} {place}", Ink.TEXT
        if company.more:
            yield f"and {company.more:,} more", Ink.TEXT
        if company.last_callers:
            yield f"Lately: {', '.join(company.last_callers[:3])}", Ink.MUTED

"""A stranger's first screen. It is drawn, since a crowd of stock screens would stall the host."""

from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.geometry import Offset, Region

from app.ui.drawing import Canvas, Ink, Look, Panel, Span, paragraphs
from app.ui.screens.accounts import LogInScreen, NewAccountScreen
from app.ui.screens.drawn import DrawnScreen
from app.ui.screens.stock import MOVE
from app.ui.widgets.bars import Hint
from app.ui.widgets.line import EditedLine, draw_field
from app.ui.widgets.menu import draw_masthead
from app.ui.widgets.rows import fitted
from app.ui.widgets.sheet import page_on

_LABEL, _FIELD_WIDTH = "Your handle  ", 24
_LEAVE_THE_FIELD = ("up", "down", "tab", "shift+tab", "escape", "f1", "question_mark")
_UNSAVED = "Nothing is saved, and guests are not listed."
_ABOUT_KEYS = """\
With an SSH key, the key is your account: choose a handle once and you will come straight in. \
Without one, an account has a password. To add this computer's key to an account that you \
already have, choose Log in.

"""


class WayIn(NamedTuple):
    action: str
    label: str
    hint: str = ""


_HANDLE = WayIn("sign_up", _LABEL, "Enter accepts it. This is your name on the winners list.")
_WITH_A_KEY = (
    _HANDLE,
    WayIn("log_in", "Log in to an account I have", "With its password."),
    WayIn("guest", "Play as a guest", _UNSAVED),
)
_WITHOUT = (
    WayIn("guest", "[G]uest        play now, unsaved", _UNSAVED),
    WayIn("log_in", "[L]og in       with a password"),
    WayIn("new_account", "[N]ew account  to join the winners"),
)


class Welcome(NamedTuple):
    house_name: str
    words: tuple[Span, ...]
    ways: tuple[WayIn, ...]
    marked: WayIn
    typed: tuple[str, str]
    notices: tuple[Span, ...]


class WelcomeBoard(Panel[Welcome]):
    def draw(self, canvas: Canvas, content: Welcome, look: Look) -> None:
        left, upper, page = page_on(canvas)
        top = draw_masthead(page, content.house_name, look)
        below = paragraphs(content.notices or [(content.marked.hint, Ink.MUTED)], page.width)
        room = page.height - top - len(content.ways) - 2 - min(len(below), 2)
        y = page.put_lines(0, top, fitted(content.words, page.width, room)) + 1
        for way in content.ways:
            is_marked = way == content.marked
            ink = Ink.SELECTED if is_marked and way != _HANDLE else Ink.TEXT
            x = page.put(0, y, f"{'▸' if is_marked else ' '} {way.label} ", ink) - 1
            if way == _HANDLE:
                place = Region(x, y, min(_FIELD_WIDTH, page.width - x), 1)
                caret = draw_field(page, place, *content.typed)
                self.caret = caret + Offset(left, upper) if is_marked else None
            keys = f"way-{way.action}" + ("" if way == _HANDLE else " enter")
            self.targets.append((Region(left, upper + y, page.width, 1), keys))
            y += 1
        page.put_lines(0, y + 1, below)
        canvas.paste(left, upper, page)


class WelcomeScreen(DrawnScreen):
    TITLE = "Welcome"
    ESCAPE_LABEL = "Leave"
    HINTS = (MOVE, Hint("Enter", "Choose", "enter"))
    BINDINGS = [
        Binding("g", "guest", show=False),
        Binding("l", "log_in", show=False),
        Binding("n", "new_account", show=False),
        Binding("up,shift+tab", "move(-1)", show=False),
        Binding("down,tab", "move(1)", show=False),
    ]
    HELP = """\
An account keeps your game if the line drops, and puts your handle on the winners list.

{keys}\
A handle is 2 to 16 letters, digits, _ or -.

Arrows :: Move between the choices.
Enter :: Take the one marked."""

    def __init__(self) -> None:
        self._board = WelcomeBoard("sheet")
        super().__init__(self._board)
        self._line, self._suggestion = EditedLine(40, "That is too long for a handle."), ""
        self._is_untouched, self._at = True, 0

    def help_text(self) -> str:
        return self.HELP.format(keys=_ABOUT_KEYS if self.session.caller.way_in.has_keys else "")

    async def load(self) -> None:
        session = self.session
        if session.caller.identity and session.may_sign_up and not self._suggestion:
            self._line.before = self._suggestion = await session.call(
                session.sign_in.suggest_handle
            )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "new_account" or self.session.may_sign_up

    async def answer(self, event: events.Event) -> None:
        key = event.key if isinstance(event, events.Key) else ""
        is_typing = self._marked == _HANDLE and key not in _LEAVE_THE_FIELD
        if key.startswith("way-"):
            self._at = [f"way-{way.action}" for way in self._ways].index(key)
        elif key == "enter":
            await self.run_action(self._marked.action)
        elif is_typing and isinstance(event, events.Key | events.Paste):
            if self._is_untouched and key not in ("left", "right", "home", "end"):
                self._line.clear()  # typing replaces the suggestion
            self._is_untouched = False
            self._line.edit(event)
        else:
            await super().answer(event)

    def present(self) -> None:
        super().present()
        session = self.session
        welcome = "Welcome. Sign-ups are closed: ask the sysop for an account."
        if self._suggestion:
            welcome = "Welcome, stranger. Choose a handle, and next time you will come straight in."
        elif session.may_sign_up:
            by_key = " or call again with an SSH key" if session.caller.way_in.has_keys else ""
            welcome = f"Welcome. For an account, press N{by_key}."
        refusal = [(session.caller.key_refusal, Ink.BAD)] if session.caller.key_refusal else []
        self._board.content = Welcome(
            session.config.house_name,
            (*refusal, (welcome, Ink.MUTED if refusal else Ink.TEXT)),
            self._ways,
            self._marked,
            (self._line.before, self._line.after),
            self.notices(),
        )

    def action_move(self, by: int) -> None:
        self._at += by

    async def action_sign_up(self) -> None:
        await self.session.sign_up(self._line.text.strip())
        await self.home()

    async def action_guest(self) -> None:
        await self.session.call(self.session.sign_in.as_guest)
        await self.home()

    async def action_log_in(self) -> None:
        await self.open(LogInScreen())

    async def action_new_account(self) -> None:
        await self.open(NewAccountScreen())

    async def action_escape(self) -> None:
        self.app.hang_up()

    @property
    def _ways(self) -> tuple[WayIn, ...]:
        return _WITH_A_KEY if self._suggestion else _WITHOUT[: 2 + self.session.may_sign_up]

    @property
    def _marked(self) -> WayIn:
        return self._ways[self._at % len(self._ways)]

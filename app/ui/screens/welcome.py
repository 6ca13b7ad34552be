"""A stranger's first screen. It is drawn, since a crowd of stock screens would stall the host."""

from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.geometry import Offset, Region

from app.errors import Refusal
from app.house import HandleTaken
from app.toolkit.drawing import Canvas, ContentPanel, Ink, Look, Span, draw_field, paragraphs
from app.toolkit.screens.cursor_list import CursorList, keys_to_choose, keys_to_mark, with_cursor
from app.toolkit.terminal.line_editor import LineEditor
from app.toolkit.terminal.page import TextBox, Typed
from app.toolkit.widgets.bars import CHOOSE, MOVE
from app.toolkit.widgets.buttons import BUTTON_ROWS, LEADING, Pad, TouchButton, in_one_row
from app.ui.screens.accounts import LogInScreen, NewAccountScreen
from app.ui.screens.base import DrawnGameScreen
from app.ui.widgets.handle_field import LONGEST_TYPED_HANDLE
from app.ui.widgets.masthead import draw_emblem, draw_masthead
from app.ui.widgets.rows import sentences_within
from app.ui.widgets.sheet import page_on
from app.wording.accounts import could_bring_an_ssh_key

_FIELD_WIDTH = 24
_KEYS_NOT_FOR_THE_FIELD = ("escape", "f1", "question_mark")
_UNSAVED = "Nothing is saved, and guests are not listed."
_ABOUT_KEYS = """\
With an SSH key, the key is your account: choose a handle once and you will come straight in. \
Without one, an account has a password. To add this computer's key to an account that you \
already have, choose Log in.

"""
_ABOUT_BROWSERS = """\
Choose a handle once, and this browser will come straight in. To play as an account that you \
already have, choose Log in, and give its password.

"""
_TEXT_BOX = "handle"
_ABOUT_HANDLES = "This is your name on the winners list."


class Way(NamedTuple):
    """One way into the house, as a row that the caller can choose."""

    action: str
    label: str
    hint: str = ""


_HANDLE = Way(
    "sign_up", "Your handle  ", "Enter accepts it. This is your name on the winners list."
)
_WITH_A_KEY = (
    _HANDLE,
    Way("log_in", "Log in to an account I have", "With its password."),
    Way("guest", "Play as a guest", _UNSAVED),
)
_WITHOUT_SIGNING_UP = (
    Way("guest", "[G]uest        play now, unsaved", _UNSAVED),
    Way("log_in", "[L]og in       with a password"),
)
_NEW_ACCOUNT = Way("new_account", "[N]ew account  to join the winners")
_BUTTON_LABELS = {
    "sign_up": "Play",
    "log_in": "Log in",
    "guest": "Play as a guest",
    "new_account": "New account",
}


class Welcome(NamedTuple):
    """All that the Welcome screen shows."""

    house_name: str
    words: tuple[Span, ...]
    ways: tuple[Way, ...]
    marked: Way
    typed: tuple[str, str]
    """The text of the handle's field, before the caret and after it."""
    notices: tuple[Span, ...]
    by_touch: bool
    """The ways in are buttons on the screen's pad, so the board has only the handle's field."""


class WelcomeBoard(ContentPanel[Welcome]):
    """The panel that draws the masthead, the greeting and the ways in."""

    def draw_content(self, canvas: Canvas, content: Welcome, look: Look) -> None:
        if content.by_touch:
            self._draw_for_touch(canvas, content, look)
        else:
            self._draw_for_keys(canvas, content, look)

    def _draw_for_touch(self, canvas: Canvas, content: Welcome, look: Look) -> None:
        """Keeps the field high on the screen, clear of a phone's keyboard."""
        page = Canvas(canvas.width - 2, canvas.height)
        y = draw_masthead(page, content.house_name, look)
        y = page.put_lines(0, y, paragraphs(content.words, page.width)) + 1
        if _HANDLE in content.ways:
            page.put(0, y, "Your handle", Ink.STRONG)
            box = Region(0, y + 1, page.width, BUTTON_ROWS)
            caret = draw_field(page, box.shrink((1, 0, 1, 0)), *content.typed)
            self.caret = caret + Offset(1, 0)
            text = "".join(content.typed)
            self.text_boxes.append(
                TextBox(_TEXT_BOX, "handle", box, text, LONGEST_TYPED_HANDLE).moved_by(1, 0)
            )
            y = box.bottom
        hint = _ABOUT_HANDLES if _HANDLE in content.ways else ""
        y = page.put_lines(0, y, paragraphs(content.notices or [(hint, Ink.MUTED)], page.width))
        draw_emblem(page, Region(0, y, page.width, page.height - y), look)
        canvas.paste(1, 0, page)

    def _draw_for_keys(self, canvas: Canvas, content: Welcome, look: Look) -> None:
        left, upper, page = page_on(canvas)
        top = draw_masthead(page, content.house_name, look)
        below = paragraphs(content.notices or [(content.marked.hint, Ink.MUTED)], page.width)
        room = page.height - top - len(content.ways) - 2 - min(len(below), 2)
        y = page.put_lines(0, top, sentences_within(content.words, page.width, room)) + 1
        for way in content.ways:
            is_marked = way == content.marked
            label = with_cursor(f"{way.label} ", marked=is_marked)
            if way == _HANDLE:
                x = page.put(0, y, label, Ink.TEXT) - 1
                place = Region(x, y, min(_FIELD_WIDTH, page.width - x), 1)
                caret = draw_field(page, place, *content.typed)
                self.caret = caret + Offset(left, upper) if is_marked else None
                keys = keys_to_mark(way.action)  # A click on the field must not accept the handle.
            else:
                page.put(0, y, label, Ink.SELECTED if is_marked else Ink.TEXT)
                keys = keys_to_choose(way.action)
            self.targets.append((Region(left, upper + y, page.width, 1), keys))
            y += 1
        page.put_lines(0, y + 1, below)
        canvas.paste(left, upper, page)


class WelcomeScreen(DrawnGameScreen):
    """The screen on which an unknown caller signs up, logs in or plays as a guest."""

    TITLE = "Welcome"
    ESCAPE_LABEL = "Leave"
    HINTS = (MOVE, CHOOSE)
    BINDINGS = [
        Binding("g", "guest", show=False),
        Binding("l", "log_in", show=False),
        Binding("n", "new_account", show=False),
    ]
    HELP = """\
An account keeps your game if the line drops, and puts your handle on the winners list.

{keys}\
A handle is 2 to 16 letters, digits, _ or -.

Arrows :: Move between the choices.
Enter :: Take the one marked."""

    def __init__(self) -> None:
        self._board = WelcomeBoard(name="sheet")
        super().__init__(self._board)
        self._line = LineEditor(LONGEST_TYPED_HANDLE, "That is too long for a handle.")
        self._asks_for_a_handle = False
        """The caller has a key and may sign up, so a handle is all that they need."""
        self._cursor = CursorList()

    def help_text(self) -> str:
        if could_bring_an_ssh_key(self.session):
            return self.HELP.format(keys=_ABOUT_KEYS)
        return self.HELP.format(keys=_ABOUT_BROWSERS if self.session.caller.identity else "")

    def buttons(self, width: int) -> Pad:
        leading, *others = [
            TouchButton(_BUTTON_LABELS[way.action], keys_to_choose(way.action))
            for way in self._ways
        ]
        usual = self.usual_buttons(width)
        return (leading._replace(paint=LEADING),), in_one_row(others, width), usual

    async def load(self) -> None:
        session = self.session
        if session.caller.identity and session.may_sign_up and not self._asks_for_a_handle:
            self._asks_for_a_handle = True
            if session.caller.way_in.has_terminal:  # A browser brings no user name to go by.
                suggestion = await session.call(session.sign_in.suggest_handle)
                self._line.set_text(suggestion, selected=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "new_account" or self.session.may_sign_up

    async def answer(self, event: events.Event) -> None:
        if isinstance(event, Typed):
            await self._take_handle(event)
            return
        if self._cursor.answer(event):
            return
        key = event.key if isinstance(event, events.Key) else ""
        is_typing = self._marked == _HANDLE and key not in _KEYS_NOT_FOR_THE_FIELD
        if key == "enter":
            await self.run_action(self._marked.action)
        elif is_typing and isinstance(event, events.Key | events.Paste):
            self._line.edit(event)
        else:
            await super().answer(event)

    async def _take_handle(self, typed: Typed) -> None:
        self._line.set_text(typed.text[:LONGEST_TYPED_HANDLE])
        if typed.is_done:
            await self.action_sign_up()

    def present(self) -> None:
        super().present()
        self._cursor.rows = [way.action for way in self._ways]
        self._board.content = Welcome(
            self.session.config.house_name,
            self._words(),
            self._ways,
            self._marked,
            (self._line.before, self._line.after),
            self.notices(),
            self.app.by_touch,
        )

    def _words(self) -> tuple[Span, ...]:
        """Returns the greeting. If the caller's key was refused, the reason comes first."""
        if refusal := self.session.caller.key_refusal:
            return (refusal, Ink.BAD), (self._greeting(), Ink.MUTED)
        return ((self._greeting(), Ink.TEXT),)

    def _greeting(self) -> str:
        if self._asks_for_a_handle:
            return "Welcome, stranger. Choose a handle, and next time you will come straight in."
        if self.session.may_sign_up:
            how = self.for_keys_or_touch("press N", "tap New account")
            if could_bring_an_ssh_key(self.session):
                how += " or call again with an SSH key"
            return f"Welcome. For an account, {how}."
        return "Welcome. Sign-ups are closed: ask the sysop for an account."

    async def action_sign_up(self) -> None:
        handle = self._line.text.strip()
        if not handle:
            raise Refusal("Type a handle first.")
        try:
            await self.session.sign_up(handle)
        except HandleTaken as taken:
            raise Refusal(f"{taken} If it is yours, choose Log in.") from None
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
    def _ways(self) -> tuple[Way, ...]:
        if self._asks_for_a_handle:
            return _WITH_A_KEY
        if self.session.may_sign_up:
            return (*_WITHOUT_SIGNING_UP, _NEW_ACCOUNT)
        return _WITHOUT_SIGNING_UP

    @property
    def _marked(self) -> Way:
        return next((way for way in self._ways if way.action == self._cursor.marked), self._ways[0])

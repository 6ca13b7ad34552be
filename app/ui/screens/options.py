"""A player's own settings, password and keys."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from app.house import THEME_TITLES, KeyView
from app.toolkit.widgets.bars import MOVE, Hint
from app.toolkit.widgets.fields import Words
from app.ui.screens.accounts import PasswordScreen
from app.ui.screens.base import WidgetGameScreen
from app.ui.screens.confirm import ConfirmScreen
from app.wording.accounts import key_words

_SWITCH = {"off": False, "on": True}
_LABEL_WIDTH = 20
_FOR_TERMINALS = ("bell", "colours", "charset", "mouse", "plain")


class _Setting(NamedTuple):
    label: str
    choices: dict[str, Any]
    """As shown, and as stored."""
    hint: str


def _named(*values: str) -> dict[str, str]:
    return {value: value for value in values}


_SETTINGS = {
    "animation": _Setting(
        "Animation",
        _named("normal", "fast", "off", "slow"),
        "How fast the cards arrive. A key always skips ahead.",
    ),
    "bell": _Setting(
        "Bell",
        {"Timex only": "timex"} | _named("on", "off"),
        "A beep for each card, and while the balance counts. Unless it is off, your turn at a "
        "shared table rings too.",
    ),
    "four_colours": _Setting(
        "Four-colour suits", _SWITCH, "Diamonds and clubs get colours of their own."
    ),
    "colours": _Setting(
        "Colour depth",
        _named("auto", "truecolor", "256", "16", "none"),
        "Auto goes by what your terminal says of itself.",
    ),
    "charset": _Setting(
        "Character set",
        {"auto": "auto", "ASCII": "ascii", "UTF-8": "utf-8", "CP437": "cp437"},
        "If suits and boxes look like rubbish, or suits push the rows out of line, choose ASCII.",
    ),
    "coach": _Setting(
        "Coach",
        {"off": "off", "live": "live", "review only": "review"},
        "Live values each move and bet as you play. Review speaks after the round.",
    ),
    "drill": _Setting(
        "Counting drill",
        _SWITCH,
        "Hides the Nashville counter, and asks you the count every few hands.",
    ),
    "theme": _Setting(
        "Theme",
        {"the house's": "house"} | {title: name for name, title in THEME_TITLES.items()},
        "Your own colours, in place of those that the sysop chose.",
    ),
    "mouse": _Setting(
        "Mouse over SSH",
        _SWITCH,
        "Click keys and chips. If your line drops, the mouse stays on: type reset in your shell.",
    ),
    "plain": _Setting(
        "Plain lines",
        _SWITCH,
        "Words alone, for a screen reader, from your next call that needs no password.",
    ),
    "hidden": _Setting(
        "Hide that I am on", _SWITCH, "Other players are not told that you are on, or have called."
    ),
}


class OptionsScreen(WidgetGameScreen):
    TITLE = "Options"
    BINDINGS = [
        Binding("left", "step(-1)", show=False, priority=True),
        Binding("right,space", "step(1)", show=False, priority=True),
    ]
    HELP = """\
Up/Down :: Choose an option.
Left/Right :: Change it. It takes effect at once, and is saved with your account.
Enter :: Set a password, or remove the key marked. Your last way in cannot be removed.

To add another computer, set a password here, connect from there, and choose Log in."""

    _keys: dict[str, KeyView]

    def help_text(self) -> str:
        caller = self.session.caller
        has_no_keys = not caller.way_in.has_keys
        return self.HELP.partition("\nEnter ::")[0] if has_no_keys else self.HELP

    async def load(self) -> None:
        await self.session.refresh()

    def body(self) -> ComposeResult:
        kept = "last for this call" if self.session.me.guest else "are saved with your account"
        yield Words(f"Changes {kept}.", classes="quiet intro")
        yield OptionList(compact=True)

    def fill(self) -> None:
        me, options = self.session.me, self.query_one(OptionList)
        rows = {name: (each.label, f"‹ {self._shown(name)} ›") for name, each in _SETTINGS.items()}
        self._keys = {key.identity: key for key in me.keys}
        if not self.session.caller.way_in.has_terminal:
            rows = {name: row for name, row in rows.items() if name not in _FOR_TERMINALS}
            self._keys = {}
        if not self.session.caller.way_in.has_passwords:
            del rows["mouse"]
        elif not me.guest:
            rows["password"] = ("Password", "set" if me.has_password else "none")
            own = self.session.caller.identity
            rows |= {key: ("Key in use" if key == own else "Key", key) for key in self._keys}
        marked = options.highlighted or 0
        options.set_options(
            Option(Content(f" {label:<{_LABEL_WIDTH}}{value}"), name)
            for name, (label, value) in rows.items()
        )
        options.highlighted = min(marked, len(rows) - 1)

    def hints(self) -> Iterator[Hint]:
        stepped = self._marked in _SETTINGS
        yield from (
            MOVE,
            Hint("←→", "Change", "right") if stepped else Hint("Enter", "Choose", "enter"),
        )

    def current_hint(self) -> str:
        name = self._marked
        if name == "coach" and not self.session.config.live_coach:
            return "The sysop has turned live advice off, so the coach only reviews."
        if key := self._keys.get(name):
            return f"{key_words(key)}. Enter removes it."
        return _SETTINGS[name].hint if name in _SETTINGS else "Enter sets a new one."

    def on_option_list_option_selected(self) -> None:
        self.attempt(self._choose)

    async def action_step(self, by: int) -> None:
        if (name := self._marked) in _SETTINGS:
            session, values = self.session, list(_SETTINGS[name].choices.values())
            now = getattr(session.me.options, name)
            at = values.index(now) if now in values else 0
            await session.call(session.account.set_option, name, values[(at + by) % len(values)])
            self.fill()

    @property
    def _marked(self) -> str:
        option = self.query_one(OptionList).highlighted_option
        return (option and option.id) or ""

    def _shown(self, name: str) -> str:
        stored = getattr(self.session.me.options, name)
        shown = next((t for t, value in _SETTINGS[name].choices.items() if value == stored), stored)
        return f"auto ({getattr(self.app.terminal, name)})" if stored == "auto" else str(shown)

    async def _choose(self) -> None:
        if self._marked == "password":
            await self.open(PasswordScreen())
        elif self._marked in self._keys:
            question = f"Remove the key {self._marked}? It will no longer open this account."
            await self.open(ConfirmScreen(question, partial(self._remove, self._marked)))
        else:
            await self.action_step(1)

    async def _remove(self, identity: str) -> None:
        await self.session.call(self.session.account.remove_key, identity)
        await self.done("The key is removed.")

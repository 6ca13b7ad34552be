"""A player's own options, password and keys. The options come from `app/options.py`."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from app.house import KeyView
from app.options import OFFERS
from app.toolkit.widgets.bars import CHOOSE, MOVE, Hint
from app.toolkit.widgets.fields import Words
from app.ui.screens.accounts import PasswordScreen, log_out
from app.ui.screens.base import WidgetGameScreen
from app.ui.screens.confirm import ConfirmScreen
from app.wording.accounts import key_words

_LABEL_WIDTH = 20
_HELP_FOR_KEYS = """
Enter :: Set a password, or remove the key or browser marked. Your last way in cannot be removed.

To add another computer or phone, set a password here, come in from there, and choose Log in."""
_HELP_BY_TOUCH = """\
Each tap on an option steps to its next choice, which takes effect at once.

Tap Password to set a new one, or a key or a browser to remove it.

To add another computer or phone, set a password here, come in from there, and choose Log in."""


class OptionsScreen(WidgetGameScreen):
    """One list, with a row for each option, one for the password, and one for each key."""

    TITLE = "Options"
    BINDINGS = [
        Binding("left", "step(-1)", show=False, priority=True),
        Binding("right,space", "step(1)", show=False, priority=True),
    ]
    HELP = """\
Up/Down :: Choose an option.
Left/Right :: Change it. It takes effect at once, and is saved with your account."""

    _is_filled_for_touch = False

    def help_text(self) -> str:
        if self.app.by_touch:
            return _HELP_BY_TOUCH
        return self.HELP + _HELP_FOR_KEYS if self.session.caller.way_in.has_keys else self.HELP

    async def load(self) -> None:
        await self.session.refresh()

    def body(self) -> ComposeResult:
        kept = "last until you leave" if self.session.me.guest else "are saved with your account"
        how = "Tap a row to change it. " if self.app.by_touch else ""
        yield Words(f"{how}Changes {kept}.", classes="quiet intro")
        yield OptionList(id="options", compact=True)

    def fill(self) -> None:
        option_list = self.query_one(OptionList)
        marked = option_list.highlighted or 0
        option_list.set_options(
            Option(Content(self._row_text(label, value)), name)
            for name, label, value in self._rows()
        )
        self._is_filled_for_touch = self.app.by_touch
        lines_a_row = 2 if self.app.by_touch else 1
        option_list.styles.max_height = lines_a_row * option_list.option_count
        option_list.highlighted = min(marked, option_list.option_count - 1)

    def present(self) -> None:
        if self.is_mounted and self._is_filled_for_touch != self.app.by_touch:
            self.fill()
        super().present()

    def _row_text(self, label: str, value: str) -> str:
        if self.app.by_touch:  # Two lines make the row tall enough for a finger.
            return f" {label}\n   {value.strip('‹ ›')}"
        return f" {label:<{_LABEL_WIDTH}}{value}"

    def hints(self) -> Iterator[Hint]:
        if self.app.by_touch:
            return  # A tap on a row changes it.
        yield MOVE
        yield Hint("←→", "Change", "right") if self._marked in OFFERS else CHOOSE

    def current_hint(self) -> str:
        name = self._marked
        if name == "coach" and not self.session.config.live_coach:
            return "The sysop has turned live advice off, so the coach only reviews."
        if name in OFFERS:
            return OFFERS[name].hint
        choosing = self.for_keys_or_touch("Enter", "A tap")
        if key := self._keys.get(name):
            return f"{key_words(key)}. {choosing} removes it."
        return f"{choosing} sets a new one."

    def on_option_list_option_selected(self) -> None:
        self.attempt(self._choose)

    async def action_step(self, by: int) -> None:
        name = self._marked
        if name not in OFFERS:
            return
        values = list(OFFERS[name].choices)
        stored = getattr(self.session.me.options, name)
        place = values.index(stored) if stored in values else 0
        next_value = values[(place + by) % len(values)]
        await self.session.call(self.session.account.set_option, name, next_value)
        self.fill()

    @property
    def _marked(self) -> str:
        """Returns the name of the row that the cursor is on."""
        option = self.query_one(OptionList).highlighted_option
        if option is None or option.id is None:
            return ""
        return option.id

    @property
    def _keys(self) -> dict[str, KeyView]:
        if not self.session.caller.way_in.has_keys:
            return {}
        return {key.identity: key for key in self.session.me.keys}

    def _rows(self) -> Iterator[tuple[str, str, str]]:
        """Yields each row's name, label and value."""
        caller = self.session.caller
        for name, offer in OFFERS.items():
            if offer.applies_to(caller.way_in):
                yield name, offer.label, f"‹ {self._shown_value(name)} ›"
        if self.session.me.guest or not caller.way_in.has_passwords:
            return
        yield "password", "Password", "set" if self.session.me.has_password else "none"
        for identity, key in self._keys.items():
            label = f"{key.noun} in use" if identity == caller.identity else key.noun
            yield identity, label.capitalize(), _name_of(key)

    def _shown_value(self, name: str) -> str:
        stored = getattr(self.session.me.options, name)
        if stored == "auto":
            return f"auto ({getattr(self.app.terminal, name)})"
        return OFFERS[name].choices.get(stored, str(stored))

    async def _choose(self) -> None:
        name = self._marked
        if name == "password":
            await self.open(PasswordScreen())
        elif name == self.session.caller.identity and self.app.stream.page:
            await log_out(self, always_asks=True)
        elif key := self._keys.get(name):
            question = (
                f"Remove the {key.noun} {_name_of(key)}? It will no longer open this account."
            )
            await self.open(ConfirmScreen(question, partial(self._remove_key, key)))
        else:
            await self.action_step(1)

    async def _remove_key(self, key: KeyView) -> None:
        await self.session.call(self.session.account.remove_key, key.identity)
        await self.show_change(f"The {key.noun} is removed.")


def _name_of(key: KeyView) -> str:
    return key.label if key.noun == "browser" else key.identity

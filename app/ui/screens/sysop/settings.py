"""The house's settings, a group to a screen."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Switch

from app.errors import Refusal
from app.house import SETTINGS, Topic, Value, changes_for, config_from, warning_for
from app.options import THEME_TITLES
from app.toolkit.drawing import Canvas, Ink, Look, Panel
from app.toolkit.widgets.bars import MOVE, Hint
from app.toolkit.widgets.fields import Choice, Field, Toggle
from app.ui.art.faces import SMALL
from app.ui.inks import TableInk
from app.ui.screens.base import Theme
from app.ui.screens.sysop.base import SysopScreen
from app.ui.widgets.cards import draw_hand


def _shown(value: Value) -> str:
    return f"{value:,}" if isinstance(value, int) else value


class SettingsScreen(SysopScreen):
    """A form for one group of the house's settings. Each setting is saved by itself."""

    HELP = """\
Enter :: Save what you have typed in the marked field. Esc puts the old value back.
Left/Right :: Turn a setting on or off. That is saved at once.

A value that cannot be used is refused beside its field, and nothing is saved. A game that is \
already open keeps its stakes."""
    FOLLOWS = (*SysopScreen.FOLLOWS, Topic.SETTINGS)

    def __init__(self, group: str) -> None:
        super().__init__()
        self.title = group.capitalize()
        values = self.session.config.values()
        keys = [key for key, setting in SETTINGS.items() if setting.group == group]
        self.controls = {key: self.control(key, values[key]) for key in keys}

    def control(self, key: str, value: Value) -> Widget:
        """Returns the widget that edits one setting."""
        meaning = SETTINGS[key].meaning
        if key in self.session.overrides:
            meaning = "This host was started with a flag that overrides the saved value."
        if isinstance(value, bool):
            return Toggle(key, value, meaning)
        return Field(key, _shown(value), meaning)

    def body(self) -> ComposeResult:
        rows = [(SETTINGS[key].label, control) for key, control in self.controls.items()]
        yield self.form(*rows)

    def values(self) -> dict[str, Value]:
        """Returns the value to show for each setting, by key."""
        return self.session.config.values()

    def fill(self) -> None:
        """Shows each setting's value, except in the field that is being typed in."""
        values = self.values()
        for key, control in self.controls.items():
            if isinstance(control, Toggle):
                control.show(bool(values[key]))
            elif isinstance(control, Field) and control is not self.focused:
                control.value = _shown(values[key])

    def hints(self) -> Iterator[Hint]:
        yield MOVE
        if not isinstance(self.focused, Field):
            yield Hint("←→", "Change", "right")
        if not isinstance(self.focused, Toggle):
            yield Hint("Enter", "Save", "enter")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._is_edited(event.input):
            self.attempt(partial(self.save, event.input.name or "", event.value))

    def on_input_blurred(self, event: Input.Blurred) -> None:
        if self.app.screen is self and self._is_edited(event.input):
            self.say(f"{SETTINGS[event.input.name or ''].label} is as it was: Enter saves a value.")
            self.attempt(self.fill)

    def on_switch_changed(self, event: Switch.Changed) -> None:
        self.attempt(partial(self.save, event.switch.name or "", str(event.value)))

    async def save(self, key: str, text: str) -> None:
        try:
            await self.in_thread(self.sysop.configure, key, text)
            await self.session.reload_house()
        finally:
            self.fill()
        self._put_back()
        self.say(f"Saved. {warning_for(key, self.values()[key]) or ''}".strip())

    async def action_escape(self) -> None:
        if self._is_edited(self.focused):
            self._put_back()
        else:
            await self.back()

    def _is_edited(self, field: Widget | None) -> bool:
        return isinstance(field, Field) and field.value != _shown(self.values()[field.name or ""])

    def _put_back(self) -> None:
        """Replaces what is typed in the focused field with the value of its setting."""
        field = self.focused
        if isinstance(field, Field):
            field.value = _shown(self.values()[field.name or ""])
            field.select_all()


class ColoursScreen(SettingsScreen):
    """The house's theme and each of its colours, with a preview that follows what is typed."""

    CSS = """
    #beside { height: 1fr; }
    #beside > Form { width: 1fr; }
    ThemePreview { width: 32; height: 15; }
    ColoursScreen.-narrow ThemePreview { display: none; }
    """
    BINDINGS = [
        Binding("left", "try_theme(-1)", show=False),
        Binding("right,space", "try_theme(1)", show=False),
    ]
    HELP = """\
Left/Right :: On the first row, try each theme. Enter saves the one shown, and resets every colour.
Enter :: On a colour, save the name or six hex digits that you typed. It shows as you type.

A colour that would make anything unreadable is refused. Terminals with 256 or 16 colours get \
the nearest they have. The Timex table keeps its own paper and ink."""

    def __init__(self) -> None:
        self._trying: str | None = None
        """The name of the theme that is on trial: shown, and not yet saved."""
        super().__init__("colours")

    def control(self, key: str, value: Value) -> Widget:
        if key != "theme":
            return super().control(key, value)
        hint = "Left and Right try each theme. Enter saves it, and resets every colour."
        return Choice("", "save_theme", hint)

    def body(self) -> ComposeResult:
        yield Horizontal(*super().body(), ThemePreview(), id="beside")

    def values(self) -> dict[str, Value]:
        if self._trying:
            return config_from({"theme": self._trying}).values()
        return super().values()

    def fill(self) -> None:
        super().fill()
        self.query_one(Choice).label = Content(f"‹ {THEME_TITLES[self._shown_theme()]} ›")

    def present(self) -> None:
        """Ends the trial of a theme once the focus has left the theme's row."""
        if self._trying and not isinstance(self.focused, Choice):
            self._trying = None
            self._put_back()
            self.fill()
        super().present()

    @property
    def theme(self) -> Theme:
        """Returns the colours being tried or typed, even for a sysop with a theme of their own."""
        if self._trying and isinstance(self.focused, Choice):
            return self._trying, ()
        config = self.session.config
        field = self.focused
        if isinstance(field, Field) and not self._trying:
            # A colour that is half typed or unreadable is not previewed. Enter says what is wrong.
            with suppress(Refusal):
                changes = changes_for(config, field.name or "", field.value)
                config = config_from(config.values() | changes)
        return config.theme, config.colours

    def action_try_theme(self, by: int) -> None:
        themes = list(THEME_TITLES)
        index = themes.index(self._shown_theme())
        self._trying = themes[(index + by) % len(themes)]
        self.fill()

    async def action_save_theme(self) -> None:
        theme = self._shown_theme()
        self._trying = None
        await self.save("theme", theme)

    def _shown_theme(self) -> str:
        return str(self.values()["theme"])


class ThemePreview(Panel):
    """A corner of a table, and some text, in the colours that are being tried."""

    def draw(self, canvas: Canvas, look: Look) -> None:
        felt = Canvas(canvas.width - 2, 11, TableInk.FELT)
        felt.box(TableInk.FELT_LINE, "Preview", TableInk.FELT_MUTED)
        felt.put_line(2, 1, [("You have 21 ", TableInk.FELT), (" BLACKJACK ", TableInk.WON)])
        draw_hand(felt, 2, 2, ("AS", "KH", None), SMALL, 26, look)
        felt.put(2, 8, "You won $150.", TableInk.FELT_ACCENT)
        felt.put_line(2, 9, [("Your bet ", TableInk.FELT_STRONG), (" $100 ", Ink.SELECTED)])
        canvas.paste(2, 0, felt)
        canvas.put_line(
            3, 12, [("Text  ", Ink.TEXT), ("Quiet  ", Ink.MUTED), ("Highlight", Ink.ACCENT)]
        )
        canvas.put_line(3, 13, [("+$150  ", Ink.GOOD), ("-$100", Ink.BAD)])

"""The house's settings, a group to a screen."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from app.errors import Refusal
from app.house.settings.colours import THEME_TITLES, THEMES
from app.house.settings.config import COLOUR_PREFIX, SETTINGS, Value, changes_for, config_from
from app.ui.canvas import Canvas
from app.ui.keys import Key, Press
from app.ui.screens.rows import Row, stepped
from app.ui.screens.sysop.base import SysopRows
from app.ui.theme.inks import Ink
from app.ui.widgets.cards import CardSize, draw_hand

if TYPE_CHECKING:
    from app.ui.session import Session

_PREVIEW_WIDTH = 30


class SettingsPage(SysopRows):
    choose_label = "Edit"
    help = """\
Enter :: Edit the marked value; Enter again saves it, and Esc cancels.
Left/Right :: Turn a setting on or off. That is saved at once.

A value that cannot be used is refused beside its field, and nothing is saved. A game that is \
already open keeps its stakes."""

    def __init__(self, session: "Session", group: str) -> None:
        super().__init__(session)
        self.title = group.capitalize()
        self.names = [key for key, setting in SETTINGS.items() if setting.group == group]

    def rows(self) -> list[Row]:
        values = self.session.config.values()
        return [self.row(key, values[key]) for key in self.names]

    def row(self, key: str, value: Value) -> Row:
        label, meaning = SETTINGS[key].label, SETTINGS[key].meaning
        save = partial(self.save, key)
        if key in self.session.lobby.house.overrides:
            meaning = "This host was started with a flag that overrides the saved value."
        if isinstance(value, bool):
            return Row(
                label, "on" if value else "off", meaning, step=lambda _: save(str(not value))
            )
        shown = f"{value:,}" if isinstance(value, int) else value or "(none)"
        return Row(label, shown, meaning, partial(self.edit, str(value), save))

    async def save(self, key: str, text: str) -> None:
        await self.session.call(self.sysop.configure, key, text)
        await self.done("Saved.")


class ColoursPage(SettingsPage):
    help = """\
Left/Right :: On the first row, try each theme. Enter saves the one shown, and resets every colour.
Enter :: On a colour, type a new one as six hex digits. The screen shows it as you type.

A colour that would make anything unreadable is refused. Terminals with 256 or 16 colours get \
the nearest they have. The Timex table keeps its own paper and ink."""

    def __init__(self, session: "Session") -> None:
        super().__init__(session, "colours")
        self._trying: str | None = None

    def row(self, key: str, value: Value) -> Row:
        if key != "theme":
            role = key.removeprefix(COLOUR_PREFIX)
            return super().row(key, THEMES[self._trying][role].rgb if self._trying else value)
        theme = self._trying or str(value)
        hint = "Left and Right try each theme. Enter saves it, and resets every colour."
        step = partial(self._try, theme)
        return Row("Theme", THEME_TITLES[theme], hint, partial(self.save, key, theme), step)

    def keys(self) -> list[Key]:
        self.choose_label = "Edit" if self.cursor else "Save"
        return super().keys()

    async def press(self, key: Press) -> None:
        try:
            await super().press(key)
        finally:
            if self.cursor:
                self._trying = None
            self._preview()

    def draw(self, canvas: Canvas) -> None:
        wide = canvas.width >= 72
        self.draw_rows(canvas, 0, canvas.width - wide * (_PREVIEW_WIDTH + 3))
        if wide:
            canvas.paste(canvas.width - _PREVIEW_WIDTH, 0, self._sample())

    def _try(self, theme: str, by: int) -> None:
        self._trying = stepped(list(THEME_TITLES), theme, by)

    def _preview(self) -> None:
        config = self.session.config
        self.theme = (self._trying, ()) if self._trying else None
        if self.editing:
            with suppress(Refusal):  # half typed or unreadable: Enter will say which
                changes = changes_for(config, self.names[self.cursor], self.editing[0].text)
                draft = config_from(config.values() | changes)
                self.theme = (draft.theme, draft.colours)

    def _sample(self) -> Canvas:
        felt, sample = Canvas(_PREVIEW_WIDTH, 11, Ink.FELT), Canvas(_PREVIEW_WIDTH, 14)
        felt.box(Ink.FELT_LINE, "Preview", Ink.FELT_MUTED)
        felt.put_line(2, 1, [("You have 21 ", Ink.FELT), (" BLACKJACK ", Ink.WON)])
        boxed = self.session.stage.look.boxed
        draw_hand(felt, 2, 2, ("AS", "KH", None), CardSize(7, 5), 26, boxed=boxed)
        felt.put(2, 8, "You won $150.", Ink.FELT_ACCENT)
        felt.put_line(2, 9, [("Your bet ", Ink.FELT_STRONG), (" $100 ", Ink.SELECTED)])
        sample.paste(0, 0, felt)
        sample.put_line(
            1, 12, [("Text  ", Ink.TEXT), ("Quiet  ", Ink.MUTED), ("Highlight", Ink.ACCENT)]
        )
        sample.put_line(1, 13, [("+$150  ", Ink.GOOD), ("-$100", Ink.BAD)])
        return sample

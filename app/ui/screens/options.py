"""A player's own settings, password and keys."""

from functools import partial
from typing import Any

from app.store.records import AccountKey
from app.ui.canvas import Line, paragraph
from app.ui.screens.forms import PasswordPage
from app.ui.screens.page import ConfirmPage
from app.ui.screens.rows import Row, RowsPage, stepped
from app.ui.theme.inks import Ink

_SWITCH = {"off": False, "on": True}


def _named(*values: str) -> dict[str, str]:
    return {value: value for value in values}


# For each option: its label, its choices as shown and as stored, and a hint.
_OPTIONS: dict[str, tuple[str, dict[str, Any], str]] = {
    "animation": (
        "Animation",
        _named("normal", "fast", "off", "slow"),
        "How fast the cards arrive. A key always skips ahead.",
    ),
    "bell": (
        "Bell",
        {"Timex only": "timex"} | _named("on", "off"),
        "A beep for each card, and while the balance counts.",
    ),
    "four_colours": ("Four-colour suits", _SWITCH, "Diamonds and clubs get colours of their own."),
    "colours": (
        "Colour depth",
        _named("auto", "truecolor", "256", "16", "none"),
        "Auto goes by what your terminal says of itself.",
    ),
    "charset": (
        "Character set",
        {"auto": "auto", "ASCII": "ascii", "UTF-8": "utf-8", "CP437": "cp437"},
        "If suits and boxes look like rubbish, choose ASCII.",
    ),
    "coach": (
        "Coach",
        {"off": "off", "live": "live", "review only": "review"},
        "Live values each move as you play. Review speaks after the round.",
    ),
    "drill": (
        "Counting drill",
        _SWITCH,
        "Hides the Nashville counter, and asks you the count every few hands.",
    ),
}


class OptionsPage(RowsPage):
    title = "Options"
    help = """\
Up/Down :: Choose an option.
Left/Right :: Change it. It takes effect at once, and is saved with your account.
Enter :: Set a password, or remove the key marked. Your last way in cannot be removed.

To add another computer, set a password here, connect from there, and choose Log in."""

    async def load(self) -> None:
        await self.session.refresh_standing()

    def intro(self, width: int) -> list[Line]:
        kept = "last for this call" if self.session.visit.guest else "are saved with your account"
        return [*paragraph(f"Changes {kept}.", width, Ink.MUTED), []]

    def rows(self) -> list[Row]:
        standing = self.session.standing
        assert standing is not None
        rows = [self._option_row(name) for name in _OPTIONS]
        if standing.guest:
            return rows
        password = "set" if standing.has_password else "none"
        change = self.opens(PasswordPage(self.session))
        rows.append(Row("Password", password, "Enter sets a new one.", change))
        return rows + [self._key_row(key) for key in standing.keys]

    def _option_row(self, name: str) -> Row:
        label, choices, hint = _OPTIONS[name]
        stored = getattr(self.session.options, name)
        shown = next(text for text, value in choices.items() if value == stored)

        async def step(by: int) -> None:
            await self.session.set_option(name, choices[stepped(list(choices), shown, by)])

        if name == "coach" and not self.session.config.live_coach:
            hint = "The sysop has turned live advice off, so the coach only reviews."
        detected = f" ({getattr(self.session.terminal, name)})" if stored == "auto" else ""
        return Row(label, shown + detected, hint, step=step)

    def _key_row(self, key: AccountKey) -> Row:
        in_use = key.identity == self.session.visit.caller.identity
        question = f"Remove the key {key.identity}? It will no longer open this account."
        confirm = ConfirmPage(self.session, question, partial(self._remove, key))
        hint = f"{key.label}, added {key.added_at:%Y-%m-%d}. Enter removes it."
        return Row("Key in use" if in_use else "Key", key.identity, hint, self.opens(confirm))

    async def _remove(self, key: AccountKey) -> None:
        await self.session.call(self.session.visit.remove_key, key.identity)
        await self.load()
        self.say("The key is removed.")

"""A player's own options, in one table. The store saves it, and both front ends show it.

Each field gives an option's stored type and default, and says how the option is offered.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal

THEME_TITLES = {
    "felt": "Green felt",
    "ansi": "1990 ANSI",
    "amber": "Amber monitor",
    "contrast": "High contrast",
    "paper": "White paper",
}
_SWITCH = {False: "off", True: "on"}


@dataclass(frozen=True, slots=True)
class Offer:
    """How one option is shown: its label, its hint and its choices."""

    label: str
    hint: str
    choices: Mapping[Any, str] = field(default_factory=_SWITCH.copy)
    """Each value that can be stored, and the words that stand for it."""
    needs: str = ""
    """An attribute of `WayIn`, such as "has_terminal", that must be true for it to be shown."""
    plain_key: str = ""
    """The letter that turns the option on and off in plain lines, if it matters there."""
    spoken_label: str = ""
    """The label in plain lines."""

    def applies_to(self, way_in: object) -> bool:
        return not self.needs or bool(getattr(way_in, self.needs))


def _option(default: Any, label: str, hint: str, **more: Any) -> Any:
    return field(default=default, metadata={"offer": Offer(label, hint, **more)})


def _as_they_are(*values: str) -> dict[str, str]:
    return {value: value for value in values}


@dataclass(frozen=True, slots=True)
class Options:
    """What one player has chosen. The Options screen lists these in this order."""

    animation: Literal["normal", "fast", "slow", "off"] = _option(
        "normal",
        "Animation",
        "How fast the cards arrive. A key or a tap always skips ahead.",
        choices=_as_they_are("normal", "fast", "off", "slow"),
    )
    bell: Literal["timex", "on", "off"] = _option(
        "timex",
        "Bell",
        "A beep for each card, and as the balance ticks up or down. Unless it is off, your turn "
        "at a shared table rings too.",
        choices={"timex": "Timex only", "on": "on", "off": "off"},
        needs="has_terminal",
    )
    four_colours: bool = _option(
        False, "Four-colour suits", "Diamonds and clubs get colours of their own."
    )
    colours: Literal["auto", "truecolor", "256", "16", "none"] = _option(
        "auto",
        "Colour depth",
        "Auto goes by what your terminal says of itself.",
        choices=_as_they_are("auto", "truecolor", "256", "16", "none"),
        needs="has_terminal",
    )
    charset: Literal["auto", "utf-8", "cp437", "ascii"] = _option(
        "auto",
        "Character set",
        "If suits and boxes look like rubbish, or suits push the rows out of line, choose ASCII.",
        choices={"auto": "auto", "ascii": "ASCII", "utf-8": "UTF-8", "cp437": "CP437"},
        needs="has_terminal",
    )
    coach: Literal["off", "live", "review"] = _option(
        "review",
        "Coach",
        "Live gives advice before each move and bet. Review only speaks after the round.",
        choices={"off": "off", "live": "live", "review": "review only"},
    )
    drill: bool = _option(
        False,
        "Counting drill",
        "Hides the Nashville counter, and asks you the count every few hands.",
        plain_key="d",
        spoken_label="counting drill",
    )
    theme: str = _option(
        "house",
        "Theme",
        "Your own colours, in place of those that the sysop chose.",
        choices={"house": "the house's", **THEME_TITLES},
    )
    mouse: bool = _option(
        False,
        "Mouse over SSH",
        "Click keys and chips. If your line drops, the mouse stays on: type reset in your shell.",
        needs="may_add_pointer",
    )
    plain: bool = _option(
        False,
        "Plain lines",
        "Text only, for a screen reader. It starts on your next call, unless you use a password.",
        needs="has_terminal",
        plain_key="l",
        spoken_label="plain lines on every call",
    )
    hidden: bool = _option(
        False,
        "Hide that I am on",
        "Other players are not told that you are on, or have called.",
        plain_key="h",
        spoken_label="hiding that you are on",
    )

    # These two are changed by commands in the chat, and are not offered.
    chat: bool = True
    ignored: tuple[str, ...] = ()
    """The players whose chat is hidden. Each is a handle, a colon and that account's id."""


OFFERS: dict[str, Offer] = {
    option.name: option.metadata["offer"] for option in fields(Options) if option.metadata
}
"""Every option that a player is offered, by its name in `Options`."""

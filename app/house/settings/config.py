"""The house's settings: the default of each, its meaning and what it accepts.

`Config` is the one table of them. `SETTINGS` is derived from that table, and adds a setting for
each colour. A stored value goes through the same parser as a typed value.
"""

import difflib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from datetime import date, datetime, tzinfo
from typing import Any, TypeAlias

from app.errors import Refusal
from app.game.money import DOLLAR
from app.game.tables import RULES, Stakes, Table
from app.house.settings.address import address_warning, ssh_address
from app.house.settings.colours import ROLES, THEMES, check_readable
from app.house.settings.values import (
    MACHINE_ZONE,
    bare,
    clearable,
    colour,
    folded,
    line,
    means_nothing,
    switch,
    theme,
    time_zone,
    whole_number,
    zone_warning,
)
from app.house.settings.web_address import web_address, web_address_warning
from app.store.setting_values import zone_named

Value: TypeAlias = bool | int | str
COLOUR_PREFIX = "colour."

_ORIGINAL = RULES[Table.NASHVILLE].stakes


@dataclass(frozen=True, slots=True)
class Setting:
    """How one setting is shown to the sysop, and how the text typed for it is parsed."""

    group: str
    label: str
    meaning: str
    parse: Callable[[str], Value]


def _setting(
    default: Value, group: str, label: str, meaning: str, parse: Callable[[str], Value] = switch
) -> Any:
    """Declares a field of `Config`. A setting without a parser is true or false."""
    return field(default=default, metadata={"setting": Setting(group, label, meaning, parse)})


def _season_length(text: str) -> str:
    spellings = {
        "off": "off never no none false",
        "weekly": "weekly week",
        "monthly": "monthly month",
    }
    for length, words in spellings.items():
        if folded(text) in words.split():
            return length
    raise Refusal("Use off, weekly or monthly.")


def _message(text: str) -> str:
    if means_nothing(text) or not bare(text):  # `config show` prints an empty message as ""
        return ""
    return line(0, 140)(text)


def _number_or_none(highest: int) -> Callable[[str], int]:
    """Makes the parser for a cap or a minimum that 0 lifts. It reads `none` and `off` as 0."""
    return clearable(whole_number(0, highest), 0)


def _limit(default: int, label: str, meaning: str, lowest: int, highest: int = 100_000) -> Any:
    """Declares a field of `Config` that is a number in the "limits" group."""
    parse = whole_number(lowest, highest) if lowest else _number_or_none(highest)
    return _setting(default, "limits", label, meaning, parse)


# fmt: off
@dataclass(frozen=True, slots=True)
class Config:
    """The value of every setting of the house.

    A row gives the default, the group, the label, the meaning and the parser. A `_limit` row gives
    the default, the label, the meaning and the range.
    """

    house_name: str = _setting("The Midnight Exchange", "house", "House name",
        "Shown on the title screen and the winners list.", line(1, 36))
    motd: str = _setting("", "house", "Message of the day",
        "Shown on the menu. Type none for no message.", _message)
    address: str = _setting("", "house", "Address",
        "Where callers reach this house, such as cards.example.org:2222, or none.", ssh_address)
    web_address: str = _setting("", "house", "Web address",
        "The link to this house's page, such as https://cards.example.org, or none.", web_address)
    timezone: str = _setting("UTC", "house", "Time zone",
        "Its midnight brings a new Daily Deal. Use a name such as America/Chicago.", time_zone)
    winners_size: int = _setting(10, "house", "Winners listed",
        "Places on each list. Lowering it only hides places.", whole_number(1, 100))
    live_coach: bool = _setting(True, "house", "Live coach",
        "When off, the coach only reviews moves after the round.")
    daily_deal: bool = _setting(True, "house", "Daily Deal",
        "The same decks for everyone each day, ranked by skill.")
    chat: bool = _setting(True, "house", "Chat",
        "Whether players at a shared table may talk.")
    bots: bool = _setting(True, "house", "Bots",
        "Two play beside anyone who sits alone at a shared table.")
    seasons: str = _setting("off", "house", "Seasons end",
        "off, weekly or monthly. The lists then start afresh at midnight.", _season_length)

    once_per_day: bool = _setting(False, "access", "Once a day",
        "One new game a table each calendar day. Guests cannot play.")
    min_level: int = _setting(0, "access", "Minimum level",
        "The level needed to play. Guests have 0 and sysops 255.", _number_or_none(255))
    new_level: int = _setting(10, "access", "New accounts' level",
        "The level that a new account starts with.", whole_number(0, 254))
    signups_open: bool = _setting(True, "access", "Sign-ups open",
        "When off, only a sysop adds accounts.")
    guests_allowed: bool = _setting(True, "access", "Guests allowed",
        "Guests play unsaved and are never listed.")

    starting_money: int = _setting(_ORIGINAL.starting_cents // DOLLAR, "stakes", "Starting money",
        "Dollars that a new Nashville game starts with.", whole_number(1, 9_999_999))
    house_limit: int = _setting(_ORIGINAL.limit_cents // DOLLAR, "stakes", "House limit",
        "The highest bet, in dollars.", whole_number(1, 1_000_000))
    hands_per_game: int = _setting(0, "stakes", "Hands a game",
        "A game closes after this many hands; 0 for no cap.", _number_or_none(100_000))
    carry_over: bool = _setting(False, "stakes", "Carry-over",
        "Start from the last cashed-out balance when that is more.")

    max_connections: int = _limit(300, "Connections",
        "Callers at once. A sysop is let in even so.", 1)
    per_address: int = _limit(10, "From one address",
        "Callers at once from one address; 0 lifts every per-address limit.", 0)
    max_pending: int = _limit(250, "Not yet signed in",
        "Connections in the handshake. The oldest from the busiest address goes.", 1)
    connects_per_minute: int = _limit(60, "Calls a minute",
        "New connections a minute from one address.", 1)
    signups_per_hour: int = _limit(10, "Sign-ups an hour",
        "New accounts an hour from one address.", 1)
    login_seconds: int = _limit(120, "Login seconds",
        "Time to finish the SSH handshake, or to sign in on the page.", 1)
    idle_seconds: int = _limit(1800, "Idle seconds",
        "Time without a key before a caller is warned, then dropped.", 2)
    keepalive_seconds: int = _limit(60, "Keepalive seconds",
        "Time between probes of a silent peer. Three misses end the call.", 1)
    input_rate: int = _limit(40, "Keys a second",
        "Sustained typing speed. Ten seconds' worth may come at once.", 5)
    paste_bytes: int = _limit(4096, "Paste size",
        "The longest paste, in bytes.", 16, 16_384)
    max_columns: int = _limit(250, "Window columns",
        "A wider window is drawn at this width.", 80, 1000)
    max_rows: int = _limit(80, "Window rows",
        "A taller window is drawn at this height.", 24, 500)
    unread_kb: int = _limit(512, "Unread output",
        "Kilobytes waiting for a caller who does not read, before the call ends.", 64)
    channels: int = _limit(4, "Channels",
        "Windows and commands open at once on one connection.", 1, 100)

    theme: str = _setting("felt", "colours", "Theme",
        "Choosing a theme also resets every colour.", theme)
    colours: tuple[tuple[str, str], ...] = ()
    """The roles whose colour differs from the theme's."""
    # fmt: on

    @property
    def zone(self) -> tzinfo:
        return zone_named(self.timezone)

    @property
    def palette(self) -> dict[str, str]:
        """Returns the hex colour of each role: the theme's, unless the sysop has changed it."""
        themed = {role: shade.rgb for role, shade in THEMES[self.theme].items()}
        return themed | dict(self.colours)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def local_time(self, moment: datetime | None) -> str:
        return f"{moment.astimezone(self.zone):%Y-%m-%d %H:%M}" if moment else "never"

    def stakes(self, table: Table, carried_cents: int = 0) -> Stakes:
        """Returns the stakes of a new game. The settings change only the Nashville table's."""
        if table is not Table.NASHVILLE:
            return RULES[table].stakes
        start = self.starting_money * DOLLAR
        if self.carry_over:
            start = max(start, carried_cents)
        return Stakes(start, self.house_limit * DOLLAR, self.hands_per_game)

    def values(self) -> dict[str, Value]:
        """Returns the value for every key of `SETTINGS`."""
        own = {key: getattr(self, key) for key in SETTINGS if not key.startswith(COLOUR_PREFIX)}
        return own | {COLOUR_PREFIX + role: rgb for role, rgb in self.palette.items()}
# fmt: on


SETTINGS: dict[str, Setting] = {
    **{each.name: each.metadata["setting"] for each in fields(Config) if each.metadata},
    **{
        COLOUR_PREFIX + role: Setting("colours", label, "Six hex digits, or a name.", colour)
        for role, label in ROLES.items()
    },
}


def config_from(stored: Mapping[str, object], *, skip_bad: bool = False) -> Config:
    """Parses stored settings. It skips unknown keys and, with `skip_bad`, bad values too."""
    values, faults = _parsed(stored)
    if faults and not skip_bad:
        raise Refusal(faults[0])
    base = THEMES[values.get("theme", Config().theme)]
    chosen = {role: values.pop(COLOUR_PREFIX + role, base[role].rgb) for role in ROLES}
    edited = tuple((role, rgb) for role, rgb in chosen.items() if rgb != base[role].rgb)
    return Config(**values, colours=edited)


def bad_values(stored: Mapping[str, object]) -> list[str]:
    """Returns a sentence for each stored value that cannot be used."""
    _, faults = _parsed(stored)
    return [f"{fault}." for fault in faults]


def unknown_keys(stored: Mapping[str, object]) -> list[str]:
    """Returns a sentence for each stored key that looks mistyped."""
    return [_no_such_setting(key) for key in stored if key not in SETTINGS]


def setting_named(typed: str) -> str:
    """Returns the key meant by `once-per-day`, `color.felt` or a label such as `Once a day`."""
    wanted = folded(typed).replace("color", "colour")
    for key, setting in SETTINGS.items():
        if wanted in (folded(key), folded(setting.label)):
            return key
    raise Refusal(_no_such_setting(typed))


def changes_for(config: Config, key: str, text: str) -> dict[str, Value]:
    """Returns what to store in order to set one key, or refuses."""
    if key not in SETTINGS:
        raise Refusal(_no_such_setting(key))
    # The machine's zone cannot be chosen, though a house that has it stored still opens.
    if key == "timezone" and folded(text) == MACHINE_ZONE:
        raise Refusal(str(zone_warning(MACHINE_ZONE)))
    if key == "house_name" and means_nothing(text):
        raise Refusal(f"A house needs a name. It began as {Config().house_name}.")
    changes = {key: SETTINGS[key].parse(text)}
    if key == "theme":
        for role, shade in THEMES[str(changes[key])].items():
            changes[COLOUR_PREFIX + role] = shade.rgb
    if SETTINGS[key].group == "colours":
        check_readable(config_from(config.values() | changes).palette)
    return changes


def warning_for(key: str, value: Value) -> str | None:
    """Returns what to say beside a saved value that may not do what was meant."""
    if key == "timezone":
        return zone_warning(str(value))
    if key == "address":
        return address_warning(str(value))
    if key == "web_address":
        return web_address_warning(str(value))
    return None


def _parsed(stored: Mapping[str, object]) -> tuple[dict[str, Any], list[str]]:
    """Returns the stored values that parse, and a fault for each value that does not."""
    values = {}
    faults = []
    for key, value in stored.items():
        if key not in SETTINGS:
            continue
        mend = f"Mend it with 'blackjack config set {key} VALUE'"
        if not isinstance(value, int | float | str):
            faults.append(f"{key} cannot be {json.dumps(value)[:40]}. {mend}")
            continue
        try:
            values[key] = SETTINGS[key].parse(str(value))
        except Refusal as refusal:
            faults.append(f"{key} cannot be {str(value)[:40]!r}. {refusal} {mend}")
    return values, faults


def _no_such_setting(key: str) -> str:
    close = difflib.get_close_matches(key.lower(), SETTINGS, n=1)
    hint = f"did you mean {close[0]}?" if close else "'config show' lists them."
    return f"There is no setting called {key[:40]!r}: {hint}"

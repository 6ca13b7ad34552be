"""The house's settings: each one's default, its meaning and what it accepts."""

import difflib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any, TypeAlias
from zoneinfo import ZoneInfo, available_timezones

from app.errors import Refusal
from app.game.money import DOLLAR
from app.game.tables import RULES, Stakes, Table
from app.house.settings.colours import ROLES, THEMES, check_readable, parse_colour
from app.text import plain

Value: TypeAlias = bool | int | str
COLOUR_PREFIX = "colour."

_ORIGINAL = RULES[Table.NASHVILLE].stakes


@dataclass(frozen=True, slots=True)
class Setting:
    group: str
    label: str
    meaning: str
    parse: Callable[[str], Value]


def _switch(text: str) -> bool:
    word = text.strip().lower()
    if word not in ("true", "on", "yes", "1", "false", "off", "no", "0"):
        raise Refusal("Use true or false.")
    return word in ("true", "on", "yes", "1")


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        match = re.fullmatch(r"\$?(\d{1,12}|\d{1,3}(,\d{3}){1,3})", text.strip(), re.ASCII)
        if match is None or not lowest <= (number := int(match[1].replace(",", ""))) <= highest:
            raise Refusal(f"Use a whole number from {lowest:,} to {highest:,}.")
        return number

    return parse


def _line(shortest: int, longest: int) -> Callable[[str], str]:
    def parse(text: str) -> str:
        line = plain(text).strip()
        if not shortest <= len(line) <= longest:
            raise Refusal(f"Use {shortest} to {longest} characters.")
        return line

    return parse


def _time_zone(text: str) -> str:
    name = text.strip().replace(" ", "_")
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        for known in available_timezones():
            if known.lower() == name.lower():
                return known
    raise Refusal("Use a time zone's name, such as America/Chicago or UTC.")


def _theme(text: str) -> str:
    if (name := text.strip().lower()) not in THEMES:
        raise Refusal(f"The themes are {', '.join(THEMES)}.")
    return name


def _setting(
    default: Value, group: str, label: str, meaning: str, parse: Callable[[str], Value] = _switch
) -> Any:
    return field(default=default, metadata={"setting": Setting(group, label, meaning, parse)})


def _limit(default: int, label: str, meaning: str, lowest: int, highest: int = 100_000) -> Any:
    return _setting(default, "limits", label, meaning, whole_number(lowest, highest))


# fmt: off
@dataclass(frozen=True, slots=True)
class Config:
    house_name: str = _setting("The Midnight Exchange", "house", "House name",
        "Shown on the title screen and the winners list.", _line(1, 36))
    motd: str = _setting("", "house", "Message of the day",
        "Shown on the menu. Leave it empty for none.", _line(0, 140))
    winners_size: int = _setting(10, "house", "Winners listed",
        "Places on each list. Places cut off are dropped at the next score.", whole_number(1, 100))
    live_coach: bool = _setting(True, "house", "Live coach",
        "When off, the coach only reviews moves after the round.")

    once_per_day: bool = _setting(False, "access", "Once a day",
        "One new game a table each calendar day. Guests cannot play.")
    timezone: str = _setting("UTC", "access", "Time zone",
        "Where midnight falls, such as America/Chicago.", _time_zone)
    min_level: int = _setting(0, "access", "Minimum level",
        "The level needed to play. Guests have 0 and sysops 255.", whole_number(0, 255))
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
        "A game closes after this many hands; 0 for no cap.", whole_number(0, 100_000))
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
    login_seconds: int = _limit(60, "Login seconds",
        "Time to finish the SSH handshake and ask for a terminal.", 1)
    idle_seconds: int = _limit(1800, "Idle seconds",
        "Time without a key before a caller is warned, then dropped.", 2)
    keepalive_seconds: int = _limit(60, "Keepalive seconds",
        "Time between probes of a silent peer. Three misses end the call.", 1)
    input_rate: int = _limit(40, "Keys a second",
        "Sustained typing speed. Ten seconds' worth may come at once.", 5)
    paste_bytes: int = _limit(1024, "Paste size",
        "The longest paste, in bytes.", 16, 16_384)
    max_columns: int = _limit(250, "Window columns",
        "A wider window is drawn at this width.", 80, 1000)
    max_rows: int = _limit(80, "Window rows",
        "A taller window is drawn at this height.", 24, 500)
    unread_kb: int = _limit(512, "Unread output",
        "Kilobytes waiting for a caller who does not read, before the call ends.", 64)
    env_requests: int = _limit(64, "Environment requests",
        "Variables that a client may send.", 1, 1000)
    channels: int = _limit(4, "Channels",
        "Open channels on one connection. Only one of them gets a game.", 1, 100)

    theme: str = _setting("felt", "colours", "Theme",
        "Choosing a theme also resets every colour.", _theme)
    colours: tuple[tuple[str, str], ...] = ()
    """The roles whose colour differs from the theme's."""
    # fmt: on

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def palette(self) -> dict[str, str]:
        return {role: c.rgb for role, c in THEMES[self.theme].items()} | dict(self.colours)

    def local_time(self, moment: datetime | None) -> str:
        return f"{moment.astimezone(self.zone):%Y-%m-%d %H:%M}" if moment else "never"

    def stakes(self, table: Table, carried_cents: int = 0) -> Stakes:
        if table is not Table.NASHVILLE:
            return RULES[table].stakes
        start = max(self.starting_money * DOLLAR, carried_cents if self.carry_over else 0)
        return Stakes(start, self.house_limit * DOLLAR, self.hands_per_game)

    def values(self) -> dict[str, Value]:
        own = {key: getattr(self, key) for key in SETTINGS if not key.startswith(COLOUR_PREFIX)}
        return own | {COLOUR_PREFIX + role: rgb for role, rgb in self.palette.items()}
# fmt: on


SETTINGS: dict[str, Setting] = {
    **{each.name: each.metadata["setting"] for each in fields(Config) if each.metadata},
    **{
        COLOUR_PREFIX + role: Setting("colours", label, "Six hex digits.", parse_colour)
        for role, label in ROLES.items()
    },
}


def config_from(stored: Mapping[str, Value]) -> Config:
    """Keys that this version does not know are left alone."""
    values: dict[str, Any] = {}
    for key in stored.keys() & SETTINGS.keys():
        try:
            values[key] = SETTINGS[key].parse(str(stored[key]))
        except Refusal:
            raise Refusal(f"{key} is invalid") from None
    theme = THEMES[values.get("theme", Config().theme)]
    chosen = {role: values.pop(COLOUR_PREFIX + role, theme[role].rgb) for role in ROLES}
    edited = tuple((role, rgb) for role, rgb in chosen.items() if rgb != theme[role].rgb)
    return Config(**values, colours=edited)


def changes_for(config: Config, key: str, text: str) -> dict[str, Value]:
    """What to store in order to set one key, or a refusal."""
    if key not in SETTINGS:
        close = difflib.get_close_matches(key, SETTINGS, n=1)
        hint = f"did you mean {close[0]}?" if close else "'config show' lists them."
        raise Refusal(f"There is no setting called {key!r}: {hint}")
    changes = {key: SETTINGS[key].parse(text)}
    if key == "theme":
        changes |= {COLOUR_PREFIX + role: c.rgb for role, c in THEMES[str(changes[key])].items()}
    if SETTINGS[key].group == "colours":
        check_readable(config_from(config.values() | changes).palette)
    return changes

"""Who may play, and when."""

from datetime import datetime, time, timedelta

from app.house.settings.config import Config
from app.store.records import Account, TableRecord

SYSOP_LEVEL = 255
BANNED = "This account is banned from play."


def bar_on_play(account: Account, config: Config, *, guest: bool) -> str | None:
    """Why this player's games are frozen. A sysop is never barred."""
    if account.banned:
        return BANNED
    if guest and not config.guests_allowed:
        return "Guests cannot play here: it takes an account."
    if guest and config.once_per_day:
        return "Play is once a day here, so it takes an account."
    if account.level < config.min_level:
        return f"Play needs level {config.min_level}, and yours is {account.level}."
    return None


def same_day(one: datetime, other: datetime, config: Config) -> bool:
    return one.astimezone(config.zone).date() == other.astimezone(config.zone).date()


def bar_on_new_game(record: TableRecord, config: Config, now: datetime) -> str | None:
    if not (config.once_per_day and record.charged_at and same_day(record.charged_at, now, config)):
        return None
    tomorrow = now.astimezone(config.zone).date() + timedelta(days=1)
    # Through timestamps, because subtracting local times ignores a change of the clocks.
    reopens = datetime.combine(tomorrow, time(), config.zone).timestamp()
    hours, minutes = divmod(int(-((now.timestamp() - reopens) // 60)), 60)
    return (
        f"You have had today's game. Play reopens at midnight {config.timezone}, "
        f"in {hours}h {minutes:02}m."
    )

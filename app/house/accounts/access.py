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


def bar_on_new_game(record: TableRecord, config: Config, now: datetime) -> str | None:
    """A clock that is set back reopens nothing: the day must be later than the one charged."""
    charged = config.once_per_day and record.charged_at and config.day_of(record.charged_at)
    if not charged or charged < config.day_of(now):
        return None
    # Through timestamps, because subtracting local times ignores a change of the clocks.
    reopens = datetime.combine(charged + timedelta(days=1), time(), config.zone).timestamp()
    hours, minutes = divmod(int(-((now.timestamp() - reopens) // 60)), 60)
    return (
        f"You have had today's game. Play reopens at midnight {config.timezone}, "
        f"in {hours}h {minutes:02}m."
    )


def is_overdue(record: TableRecord, config: Config, now: datetime) -> bool:
    """Whether the open game is from an earlier day, so that going back to it ends it."""
    if not (config.once_per_day and record.game and record.journal):
        return False
    return config.day_of(record.journal.opened_at) < config.day_of(now)

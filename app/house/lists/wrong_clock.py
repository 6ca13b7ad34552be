"""Finds out that the wall clock ran ahead, and undoes what was dealt under that clock.

A clock that goes back has either been put right or has just gone wrong, and one reading cannot
tell which. So a date that lies in the future is at first only set aside: see `days.has_begun`.
Its deals become void in one of two ways.

1. The clock leapt forward within the last few hours, and has now leapt back by as much.
2. The day is in doubt, and the clock then runs steadily through midnight into it.

A day in the future is in doubt if the clock has undone an older leap forward, or if the house
may have begun under a fast clock. Any other step back is taken for a clock that has fallen
behind, so it takes no result away.
"""

from datetime import date, datetime, timedelta

from app.errors import log, logging_errors
from app.house.house import House
from app.house.kinds import DAILY
from app.house.lists.days import ONE_DAY, closing_time, has_begun, is_past, void
from app.house.runtime.bus import Topic, player_topic
from app.house.settings.config import Config
from app.store.clock_file import ClockLog, Leap, read_clock_log, write_clock_log
from app.store.day_file import day_file_name, edit_day, stored_day, stored_days
from app.store.errors import Damaged
from app.store.player_file import PlayerFile, edit_player, stored_handles

_CHECK_EVERY = timedelta(minutes=1)
_NOTE_EVERY = timedelta(minutes=5)
_LONGEST_STEADY_STEP = 2 * _NOTE_EVERY
_SHORTEST_LEAP = timedelta(hours=2)
"""A host that was off for this long counts as a leap too, since the two look the same."""
_SLACK = timedelta(hours=1)
"""Two leaps cancel out if they differ by less than this, which allows for a restart."""
_LEAPS_KEPT = 5
_RECENT_LEAP = timedelta(hours=6)
"""A leap older than this may well have been an outage, which a step back matches by chance."""


def watch_clock(house: House) -> None:
    """Notes the time, and acts on any proof that the clock was wrong. Hold no lock.

    A failure is logged, keeps nobody from playing, and is tried again a minute later.
    """
    config = house.snapshot().config
    now = house.clock()
    if house.clock_checked_at and _is_close(house.clock_checked_at, now, _CHECK_EVERY, config):
        return
    with logging_errors("watching the clock"), house.folder.lock("_clock"):
        _check(house, config)
    house.clock_checked_at = now


def _check(house: House, config: Config) -> None:
    """Compares the clock with its log, and voids the days that prove to have been dealt early."""
    # The clock is read under the lock, so that the log never holds a later reading than this.
    now = house.clock()
    clock_log = read_clock_log(house.folder)
    if clock_log is None:
        in_doubt = _days_not_begun(house, config, now)
        write_clock_log(house.folder, ClockLog(now, days_in_doubt=in_doubt))
        return
    if not _is_close(clock_log.seen, now, _NOTE_EVERY, config):
        _judge_step(house, config, clock_log, now)
        clock_log.seen = now
        write_clock_log(house.folder, clock_log)
    if clock_log.void_days:
        _void_days(house, clock_log.void_days)
        clock_log.void_days = []
        write_clock_log(house.folder, clock_log)


def _is_close(earlier: datetime, now: datetime, within: timedelta, config: Config) -> bool:
    """Says whether the clock has hardly moved. Passing midnight always counts as moving."""
    return abs(now - earlier) < within and config.day_of(now) <= config.day_of(earlier)


def _judge_step(house: House, config: Config, clock_log: ClockLog, now: datetime) -> None:
    """Notes in the log which days the clock's latest step makes void, or puts in doubt."""
    today = config.day_of(now)
    went_back_a_day = clock_log.seen - now > ONE_DAY - _SLACK
    if undone := _undone_leap_forward(clock_log, now):
        log.warning("the clock had run ahead to %s, and is right again", clock_log.seen)
        _reopen_days(house, config, now)
        _return_daily_plays(house, config, now)
        if now - undone.left_at < _RECENT_LEAP:
            clock_log.void_days += _days_not_begun(house, config, now)
        else:
            clock_log.days_in_doubt += _days_not_begun(house, config, now)
    elif went_back_a_day:
        early = _days_not_begun(house, config, now)
        if early == stored_days(house.folder):  # The house has only dealt at later dates.
            clock_log.days_in_doubt += early
    elif today in clock_log.days_in_doubt:
        ran_steadily = _ran_steadily_through_midnight(config, clock_log.seen, now)
        if ran_steadily and _was_dealt_in_this_zone(house, config, today):
            clock_log.void_days.append(today)
    clock_log.days_in_doubt = sorted({day for day in clock_log.days_in_doubt if day > today})


def _undone_leap_forward(clock_log: ClockLog, now: datetime) -> Leap | None:
    """Adds the step to the log's leaps, or strikes out the latest leaps if it cancels them.

    Returns the first leap that was struck out, if the step that cancelled it went back.
    """
    step = now - clock_log.seen
    if abs(step) < _SHORTEST_LEAP:
        return None
    leaps = [*clock_log.leaps, Leap(clock_log.seen, step.total_seconds())]
    for first in reversed(range(len(leaps))):
        net_seconds = sum(leap.seconds for leap in leaps[first:])
        if abs(net_seconds) < _SLACK.total_seconds():
            clock_log.leaps = leaps[:first]
            return leaps[first] if step < timedelta(0) else None
    clock_log.leaps = leaps[-_LEAPS_KEPT:]
    return None


def _ran_steadily_through_midnight(config: Config, seen: datetime, now: datetime) -> bool:
    return config.day_of(seen) < config.day_of(now) and now - seen <= _LONGEST_STEADY_STEP


def _was_dealt_in_this_zone(house: House, config: Config, day: date) -> bool:
    """Says whether the day was dealt under the house's present time zone.

    A day that was dealt in a zone further east had really begun, so it was not dealt early.
    """
    try:
        dealt = stored_day(house.folder, day)
    except Damaged:  # `blackjack check` reports the file.
        return False
    return dealt is not None and dealt.closes_at == closing_time(day, config)


def _days_not_begun(house: House, config: Config, now: datetime) -> list[date]:
    """Returns the days that have been dealt although, by this clock, they have not begun."""
    early = []
    for day in stored_days(house.folder):
        with logging_errors("watching the clock"):
            dealt = stored_day(house.folder, day)
            if dealt and not has_begun(day, dealt.closes_at, config, now):
                early.append(day)
    return early


def _reopen_days(house: House, config: Config, now: datetime) -> None:
    """Reopens the days that a replay closed too early. Whoever saw the replay stays barred."""
    for day in stored_days(house.folder):
        with logging_errors("reopening a day"), edit_day(house.folder, day) as file:
            stored = file.day()
            if stored.closed and not is_past(day, stored.closes_at, config, now):
                stored.closed = False
                file.put_day(stored)


def _return_daily_plays(house: House, config: Config, now: datetime) -> None:
    """Gives back each once-a-day play that was charged to a time which has not come."""
    if not config.once_per_day:
        return
    for handle in stored_handles(house.folder):
        with logging_errors("returning a daily play"), edit_player(house.folder, handle) as file:
            for record in file.records():
                if record.charged_at and record.charged_at > now:
                    record.charged_at = None
                    file.put_table(record)
        house.feed.publish(player_topic(handle))


def _void_days(house: House, days: list[date]) -> None:
    """Takes the days' deals out of every account, and then removes their decks and rankings."""
    for handle in stored_handles(house.folder):
        try:
            with edit_player(house.folder, handle) as file:
                has_changed = _void_attempts(file, days)
        except Damaged:  # `blackjack check` reports the file. It must not hold up the others.
            continue
        if has_changed:
            house.feed.publish(player_topic(handle))
    for day in days:
        with house.folder.lock("_daily"):
            house.folder.remove(day_file_name(day))
        log.warning("the Daily Deal of %s was dealt too early, and is void", day)
    house.feed.publish(Topic.RANKING)


def _void_attempts(file: PlayerFile, days: list[date]) -> bool:
    """Voids the player's tries on the given days, and returns whether there were any."""
    record = file.at_table(DAILY.name)
    early = [attempt for attempt in record.attempts if attempt.day in days]
    for attempt in early:
        void(record, attempt, was_early=True)
        file.put_table(record)
    return bool(early)

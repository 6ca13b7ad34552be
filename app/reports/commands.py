"""Commands that only print. Each takes the visit of whoever asks, and returns its text."""

import json
from dataclasses import asdict
from itertools import takewhile

import click

from app.errors import Refusal
from app.game.money import dollars
from app.game.winners import Order
from app.house import DAILY, KINDS, Report
from app.house.accounts.visit import Visit
from app.house.lists import days
from app.house.lists.company import shown
from app.house.lists.lists import Lists
from app.house.lists.weeks import week_of
from app.house.runtime.presence import Presence, everyone_on
from app.house.settings.config import Config
from app.reports.dates import read_day
from app.reports.listing import (
    FORMATS,
    daily_bulletin,
    ladder_bulletin,
    week_bulletin,
    winners_bulletin,
    winners_listing,
)
from app.text import plural
from app.wording.own_edge import edge_figure

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
table_option = click.option(
    "--table",
    type=click.Choice(list(KINDS), case_sensitive=False),
    default="nashville",
    show_default=True,
)
format_option = click.option(
    "--format",
    "form",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    default="text",
    show_default=True,
)


class DatedCommand(click.Command):
    """A command whose --date may be several words, since ssh drops the quotes around "Dec 31"."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if "--date" in args[:-1]:
            start = args.index("--date") + 1
            more = list(takewhile(lambda word: not word.startswith("-"), args[start + 1 :]))
            end = start + 1 + len(more)
            args = [*args[:start], " ".join(args[start:end]), *args[end:]]
        return super().parse_args(ctx, args)


@click.command()
@table_option
@click.option(
    "--by", type=click.Choice(Order, case_sensitive=False), default="balance", show_default=True
)
@click.option("--season", type=click.IntRange(1, 10**6), help="An earlier one. They count from 1.")
@format_option
@json_option
def winners(
    visit: Visit, table: str, by: Order, season: int | None, form: str, as_json: bool
) -> str:
    """Print a winners list."""
    if as_json:
        form = "json"
    snapshot = visit.house.snapshot()
    if season is None or season == snapshot.seasons[table].number:
        return winners_bulletin(snapshot, table, form, by)
    past = Lists(visit.house).past_season(table, season)
    title = f"{KINDS[table].title} winners of season {season}"
    return FORMATS[form](winners_listing(snapshot.config, title, past.entries, past.record, by))


@click.command(cls=DatedCommand)
@click.option("--date", "day", metavar="DAY", help="Such as 2026-12-31, yesterday or monday.")
@click.option("--week", is_flag=True, help="The table of that day's week, from Monday to Sunday.")
@format_option
@json_option
def daily(visit: Visit, day: str | None, week: bool, form: str, as_json: bool) -> str:
    """Print the Daily Deal's ranking, for today or an earlier day, or a week's table."""
    if as_json:
        form = "json"
    config = visit.house.snapshot().config
    today = visit.house.today(config)
    asked = today if day is None else read_day(day, today)
    if week:
        return week_bulletin(config, week_of(visit.house, asked), form)
    days_ago = (today - asked).days
    if not -1 <= days_ago <= days.DAYS_KEPT:
        raise Refusal(f"Today is {today} here, and {days.DAYS_KEPT} earlier days are kept.")
    return daily_bulletin(config, days.results(visit.house, asked, visit.record(DAILY.name)), form)


@click.command()
@format_option
@json_option
def puzzles(visit: Visit, form: str, as_json: bool) -> str:
    """Print the puzzle ladder."""
    house = visit.house
    return ladder_bulletin(house.snapshot().config, house.ladder(), "json" if as_json else form)


@click.command()
@json_option
def who(visit: Visit, as_json: bool) -> str:
    """Print who is on, and where."""
    is_sysop = visit.is_sysop()
    config = visit.house.snapshot().config
    everyone = everyone_on(visit.house.feed)
    if not is_sysop:
        everyone = shown(everyone)
    if as_json:
        return json.dumps([_caller_record(each, for_sysop=is_sysop) for each in everyone])
    lines = [_caller_line(each, config, for_sysop=is_sysop) for each in everyone]
    return "\n".join(lines) or "Nobody is on."


def _caller_record(caller: Presence, *, for_sysop: bool) -> dict[str, object]:
    record: dict[str, object] = {
        "handle": caller.handle,
        "where": _whereabouts(caller, for_sysop=for_sysop),
        "since": caller.since.isoformat(timespec="seconds"),
    }
    if for_sysop:
        record["address"] = caller.address
    return record


def _caller_line(caller: Presence, config: Config, *, for_sysop: bool) -> str:
    handle = caller.handle or "(signing in)"
    where = _whereabouts(caller, for_sysop=for_sysop)
    time_of_day = config.local_time(caller.since)[-len("HH:MM") :]
    line = f"{handle:<16}  {where:<10}  since {time_of_day}"
    return f"{line}  {caller.address}" if for_sysop else line


def _whereabouts(caller: Presence, *, for_sysop: bool) -> str:
    """Returns where a caller is. Only a sysop is told that someone is configuring the house."""
    if caller.where == "configure" and not for_sysop:
        return "menus"
    return caller.where


@click.command()
@json_option
def stats(visit: Visit, as_json: bool) -> str:
    """Print your own totals."""
    if visit.handle is None:
        raise Refusal(
            visit.caller.key_refusal or "Stats are an account's own: call with its SSH key."
        )
    if as_json:
        return json.dumps(_stats_record(visit))
    return "\n".join([visit.handle, *_stats_lines(visit)])


def _stats_record(visit: Visit) -> dict[str, object]:
    tables = {}
    for name in KINDS:
        record = visit.record(name)
        open_cents = record.game.balance if record.game else None
        tables[name] = asdict(record.totals) | {"open_cents": open_cents}
    finished, streak = _deals_and_streak(visit)
    rating = visit.rating
    edge = _report(visit).edge
    return {
        "handle": visit.handle,
        "edge": {"percent": round(edge.share * 100, 2) + 0.0, "hands": edge.hands}
        if edge
        else None,
        "tables": tables,
        "daily": {"finished": finished, "streak": streak},
        "puzzles": {"rating": rating.points, "answered": rating.answered, "streak": rating.streak},
    }


def _stats_lines(visit: Visit) -> list[str]:
    lines = [f"Your edge  {edge_figure(_report(visit))}"]
    for name, kind in KINDS.items():
        totals = visit.record(name).totals
        best = "" if totals.best_cents is None else f", best {dollars(totals.best_cents)}"
        hands = f"{totals.wins:,} won, {totals.ties:,} tied, {totals.losses:,} lost"
        lines.append(f"{kind.title:<11}{plural(totals.games, 'game')}{best}; hands: {hands}")
    finished, streak = _deals_and_streak(visit)
    rating = visit.rating
    lines.append(f"Daily Deal {finished:,} finished; streak {plural(streak, 'day')}")
    lines.append(f"Puzzles    {rating.answered:,} answered; rating {rating.points}")
    return lines


def _report(visit: Visit) -> Report:
    file, _ = visit.read()
    return Report.of(file)


def _deals_and_streak(visit: Visit) -> tuple[int, int]:
    """Returns how many Daily Deals the player has finished, and their streak in days."""
    record = visit.record(DAILY.name)
    state = days.deal_state(record, visit.house.snapshot().config, visit.house.clock())
    return record.totals.games, state.streak

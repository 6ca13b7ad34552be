"""Commands that only print. Each takes the visit of whoever asks, and returns its text."""

import json
from dataclasses import asdict
from itertools import takewhile

import click

from app.errors import Refusal
from app.game.money import dollars
from app.game.winners import Order
from app.house import DAILY, KINDS
from app.house.accounts.visit import Visit
from app.house.lists import days
from app.house.lists.company import shown
from app.house.lists.lists import Lists
from app.house.runtime.presence import everyone_on
from app.reports.dates import read_day
from app.reports.listing import (
    FORMATS,
    daily_bulletin,
    ladder_bulletin,
    winners_bulletin,
    winners_listing,
)
from app.text import plural

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
list_option = click.option(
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
@list_option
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
    snapshot, form = visit.house.snapshot(), "json" if as_json else form
    if season in (None, snapshot.seasons[table].number):
        return winners_bulletin(snapshot, table, form, by)
    past = Lists(visit.house).past_season(table, season or 0)
    title = f"{KINDS[table].title} winners of season {season}"
    return FORMATS[form](winners_listing(snapshot.config, title, past.entries, past.record, by))


@click.command(cls=DatedCommand)
@click.option("--date", "day", metavar="DAY", help="Such as 2026-12-31, yesterday or monday.")
@format_option
@json_option
def daily(visit: Visit, day: str | None, form: str, as_json: bool) -> str:
    """Print the Daily Deal's ranking, for today or an earlier day."""
    config = visit.house.snapshot().config
    today = visit.house.today(config)
    asked = today if day is None else read_day(day, today)
    if not -1 <= (today - asked).days <= days.DAYS_KEPT:
        raise Refusal(f"Today is {today} here, and {days.DAYS_KEPT} earlier days are kept.")
    return daily_bulletin(config, days.results(visit.house, asked), "json" if as_json else form)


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
    sysop, config = visit.is_sysop(), visit.house.snapshot().config
    everyone = everyone_on(visit.house.feed)
    callers, lines = [], []
    for each in everyone if sysop else shown(everyone):
        where = each.where if sysop or each.where != "configure" else "menus"
        since = each.since.isoformat(timespec="seconds")
        record = {"handle": each.handle, "where": where, "since": since}
        handle, time = each.handle or "(signing in)", config.local_time(each.since)[-5:]
        line = f"{handle:<16}  {where:<10}  since {time}"
        callers.append(record | {"address": each.address} if sysop else record)
        lines.append(f"{line}  {each.address}" if sysop else line)
    return json.dumps(callers) if as_json else "\n".join(lines) or "Nobody is on."


@click.command()
@json_option
def stats(visit: Visit, as_json: bool) -> str:
    """Print your own totals."""
    if visit.handle is None:
        raise Refusal(
            visit.caller.key_refusal or "Stats are an account's own: call with its SSH key."
        )
    house = visit.house
    totals = {name: visit.record(name).totals for name in KINDS}
    deals, rating = visit.record(DAILY.name), visit.rating
    streak = days.deal_state(deals, house.snapshot().config, house.clock()).streak
    if as_json:
        tables = {
            name: asdict(each) | {"open_cents": (game := visit.record(name).game) and game.balance}
            for name, each in totals.items()
        }
        daily_deal = {"finished": deals.totals.games, "streak": streak}
        solved = {"rating": rating.points, "answered": rating.answered, "streak": rating.streak}
        record = {"handle": visit.handle, "tables": tables, "daily": daily_deal, "puzzles": solved}
        return json.dumps(record)
    lines = [visit.handle]
    for name, each in totals.items():
        best = "" if each.best_cents is None else f", best {dollars(each.best_cents)}"
        hands = f"{each.wins:,} won, {each.ties:,} tied, {each.losses:,} lost"
        lines.append(f"{KINDS[name].title:<11}{plural(each.games, 'game')}{best}; hands: {hands}")
    lines.append(f"Daily Deal {deals.totals.games:,} finished; streak {plural(streak, 'day')}")
    lines.append(f"Puzzles    {rating.answered:,} answered; rating {rating.points}")
    return "\n".join(lines)

"""Commands that list, add and change accounts."""

from pathlib import Path
from typing import Any

import click

from app.cli.common import data_option, keys_in, open_or_create, open_readonly, print_result
from app.errors import Refusal
from app.game.money import dollars
from app.house.identity.key_line import PublicKey
from app.house.settings.config import Config
from app.house.sysop.changes import Change
from app.house.sysop.players import PlayerCard
from app.reports.commands import json_option
from app.text import plural


def _all_keys(
    _context: click.Context, _option: click.Parameter, sources: tuple[list[PublicKey], ...]
) -> list[PublicKey]:
    """Joins the keys from every --key into one list."""
    return [key for keys in sources for key in keys]


key_option = click.option(
    "--key",
    "keys",
    type=keys_in,
    metavar="FILE",
    multiple=True,
    callback=_all_keys,
    help="A public key file, or the key in quotes; - is standard input.",
)


@click.group()
def players() -> None:
    """List, add and change accounts."""


@players.command("list")
@click.argument("search", default="")
@json_option
@data_option
def list_players(search: str, as_json: bool, data: Path) -> None:
    """List the accounts, or those whose handle contains SEARCH."""
    console = open_readonly(data)
    config = console.house.snapshot().config
    cards = []
    for found in console.players.search(search).found:
        if isinstance(found, PlayerCard):
            cards.append(found)
        else:
            click.echo(found.reason, err=True)
    lines = [f"{'handle':<16}  level  last visit"]
    for card in cards:
        line = f"{card.handle:<16}  {card.level:>5}  {config.local_time(card.last_visit)}"
        if card.banned:
            line += "  banned"
        if card.muted:
            line += "  muted"
        lines.append(line)
    print_result(cards, lines, as_json=as_json)


@players.command("show")
@click.argument("handle")
@json_option
@data_option
def show_player(handle: str, as_json: bool, data: Path) -> None:
    """Print one account."""
    console = open_readonly(data)
    card = console.players.card(handle)
    facts = _facts_of(card, console.house.snapshot().config)
    print_result(card, (f"{name:<11} {value}" for name, value in facts), as_json=as_json)


def _facts_of(card: PlayerCard, config: Config) -> list[tuple[str, str]]:
    """Returns what `players show` prints, as pairs of a name and a value."""
    facts = [
        ("handle", card.handle),
        ("level", str(card.level)),
        ("banned", "yes" if card.banned else "no"),
        ("muted", "yes" if card.muted else "no"),
        ("joined", config.local_time(card.created_at)),
        ("last visit", config.local_time(card.last_visit)),
        ("password", "set" if card.has_password else "none"),
    ]
    for key in card.keys:
        origin = "  (added by a password)" if key.by_password else ""
        facts.append((key.noun, f"{key.identity}  {key.label}{origin}"))
    for table, totals in card.totals.items():
        story = f"{plural(totals.games, 'game')} finished"
        if totals.best_cents is not None:
            story += f", best {dollars(totals.best_cents)}"
        if table in card.open_games:
            story += f", one open at {dollars(card.open_games[table])}"
        facts.append((table, story))
    return facts


@players.command("add")
@click.argument("handle")
@key_option
@data_option
def add_player(handle: str, keys: list[PublicKey], data: Path) -> None:
    """Add an account, even with sign-ups closed. Without --key it gets a password."""
    password = open_or_create(data).players.add(handle, keys).password
    if password:
        click.echo(f"Added {handle}. Their password is {password}")
    else:
        click.echo(f"Added {handle}.")


@players.command("set")
@click.argument("handle")
@click.option("--level", type=click.IntRange(0, 254), help="Only the allowlist gives 255.")
@click.option("--ban/--unban", default=None, help="A ban ends their calls and freezes their games.")
@click.option("--give-back-today", is_flag=True, help="Let them start another game today.")
@click.option(
    "--reset-password",
    is_flag=True,
    help="Make up a new password and print it. Keys that a password added are removed.",
)
@click.option("--keep-keys", is_flag=True, help="With --reset-password, remove no key.")
@click.option("--remove-key", metavar="FINGERPRINT", help="Take a key off the account.")
@click.option("--rename", metavar="NEW", help="It keeps its games, keys and places.")
@click.option(
    "--mute/--unmute", default=None, help="A muted player can read the chat, but not talk."
)
@click.option("--link", metavar="IDENTITY", help="Move a board's caller here from another account.")
@key_option
@data_option
def set_player(handle: str, rename: str | None, data: Path, **flags: Any) -> None:
    """Change an account: every change is made, or none. --key adds a key to it."""
    if rename is not None:
        rename = rename.strip()
    change = Change(rename=rename, **flags)
    changes_nothing = change == Change(keys=[])
    if changes_nothing:
        raise Refusal(
            "Say what to change, such as --level 20: 'players set --help' lists the rest."
        )
    if change.keep_keys and not change.reset_password:
        raise Refusal("--keep-keys goes with --reset-password.")
    reset = open_or_create(data).players.change(handle, change)
    handle = change.rename or handle
    if reset is None:
        click.echo(f"Changed {handle}.")
        return
    # The keys go to standard error, so that a script still finds the password as the last word.
    for key in reset.removed:
        click.echo(f"Removed {key.identity} ({key.label}), which a password added.", err=True)
    for key in reset.kept:
        click.echo(f"{key.identity} ({key.label}) still opens the account.", err=True)
    click.echo(f"Changed {handle}. Their password is {reset.password}")


@players.command("delete")
@click.argument("handle")
@click.option("--yes", is_flag=True, help="Confirm it: this cannot be undone.")
@data_option
def delete_player(handle: str, yes: bool, data: Path) -> None:
    """Delete an account, with its games and winners entries."""
    if not yes:
        raise Refusal(f"Deleting {handle} cannot be undone: add --yes if you mean it.")
    blocked = open_or_create(data).handles.delete(handle)
    note = " It was banned, so its handle is now blocked." if blocked else ""
    click.echo(f"Deleted {handle}.{note}")


@players.command("block")
@click.argument("handle", required=False)
@json_option
@data_option
def block_handle(handle: str | None, as_json: bool, data: Path) -> None:
    """Keep a handle from new accounts. With none, list those that are blocked."""
    if handle:
        open_or_create(data).handles.set_blocked(handle, True)
        click.echo(f"Blocked {handle}. An account that has it keeps it until renamed or deleted.")
    else:
        blocked = sorted(open_readonly(data).house.snapshot().blocked_handles)
        print_result(blocked, blocked or ["No handle is blocked."], as_json=as_json)


@players.command("unblock")
@click.argument("handle")
@data_option
def unblock_handle(handle: str, data: Path) -> None:
    """Let a handle be taken again."""
    open_or_create(data).handles.set_blocked(handle, False)
    click.echo(f"Unblocked {handle}.")

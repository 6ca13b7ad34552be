"""Commands for the allowlist, the settings and the audit log."""

from pathlib import Path

import click

from app.cli.common import data_option, keys_in, open_or_create, open_readonly, print_result
from app.errors import Refusal
from app.house.identity.key_line import PublicKey
from app.house.settings.config import SETTINGS, Value, setting_named, unknown_keys, warning_for
from app.reports.commands import json_option
from app.store.house_file import HOUSE_FILE, HouseFile
from app.text import plain


@click.group()
def sysop() -> None:
    """Edit the allowlist of sysop keys."""


@sysop.command("add", context_settings={"ignore_unknown_options": True})
@click.argument("keys", metavar="FILE", type=keys_in)
@data_option
def add_key(keys: list[PublicKey], data: Path) -> None:
    """Allow the OpenSSH or PuTTY public keys in FILE, or in quotes; - is standard input."""
    added = open_or_create(data).keys.allow(keys)
    for key in keys:
        verdict = "Added" if key in added else "Already there:"
        click.echo(" ".join(filter(None, (verdict, key.fingerprint, key.options, key.comment))))


@sysop.command("list")
@json_option
@data_option
def list_keys(as_json: bool, data: Path) -> None:
    """List the allowed keys, and warn of lines that are skipped."""
    allowlist = open_readonly(data).house.allowlist()
    for problem in allowlist.problems:
        click.echo(problem, err=True)
    fields = ("fingerprint", "type", "options", "comment")
    keys = [{name: getattr(entry.key, name) for name in fields} for entry in allowlist.keys]
    print_result(keys, ("  ".join(filter(None, key.values())) for key in keys), as_json=as_json)
    if not (keys or as_json):
        click.echo("There are no sysop keys. 'blackjack sysop add FILE' adds one.", err=True)


@sysop.command("remove")
@click.argument("fingerprint")
@data_option
def remove_key(fingerprint: str, data: Path) -> None:
    """Take a key off the allowlist. It stops working at once."""
    open_or_create(data).keys.revoke(fingerprint)
    click.echo("Removed.")


@click.group()
def config() -> None:
    """Show and change the house's settings."""


@config.command("show")
@json_option
@data_option
def show_config(as_json: bool, data: Path) -> None:
    """Print every setting."""
    house = open_readonly(data).house
    values = house.snapshot().config.values()
    for mistyped in unknown_keys(HouseFile.read(house.folder, HOUSE_FILE).settings()):
        click.echo(f"{HOUSE_FILE}: {mistyped}", err=True)
    lines = (f"{key:<20} {_shown(values[key]):<22} {SETTINGS[key].meaning}" for key in values)
    print_result(values, lines, as_json=as_json)


@config.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("key")
@click.argument("value")
@data_option
def set_config(key: str, value: str, data: Path) -> None:
    """Change one setting. A running host follows at once."""
    key = setting_named(key)
    console = open_or_create(data, mending=True)
    try:
        console.configure(key, value)
    except Refusal as refusal:
        if type(refusal) is not Refusal:
            raise
        raise Refusal(f"{key} cannot be {value[:40]!r}. {refusal}") from None
    saved = SETTINGS[key].parse(value)
    click.echo(f"{key} = {_shown(saved)}")
    if warning := warning_for(key, saved):
        click.echo(warning, err=True)


@click.command()
@json_option
@data_option
def audit(as_json: bool, data: Path) -> None:
    """Print what sysops have done, oldest first."""
    console = open_readonly(data)
    entries, config = console.audit_log(), console.house.snapshot().config
    lines = (f"{config.local_time(entry.at)}  {entry.who} {entry.what}" for entry in entries)
    print_result(entries, ["\n".join(map(plain, lines))], as_json=as_json)


def _shown(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value) or '""'

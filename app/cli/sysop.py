"""Commands for the allowlist, the settings and the audit log."""

from pathlib import Path

import click

from app.cli.common import data_option, keys_in, open_or_create, open_readonly, print_result
from app.errors import Refusal
from app.house.identity.key_line import PublicKey
from app.house.settings.config import SETTINGS, Value, setting_named, unknown_keys, warning_for
from app.reports.commands import json_option
from app.store.house_file import HOUSE_FILE, HouseFile
from app.text import printable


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
        parts = (verdict, key.fingerprint, key.options, key.comment)
        click.echo(" ".join(part for part in parts if part))


@sysop.command("list")
@json_option
@data_option
def list_keys(as_json: bool, data: Path) -> None:
    """List the allowed keys, and warn of lines that are skipped."""
    allowlist = open_readonly(data).house.allowlist()
    for problem in allowlist.problems:
        click.echo(problem, err=True)
    keys = [_fields_of(entry.key) for entry in allowlist.keys]
    lines = ["  ".join(filter(None, fields.values())) for fields in keys]
    print_result(keys, lines, as_json=as_json)
    if not keys and not as_json:
        click.echo("There are no sysop keys. 'blackjack sysop add FILE' adds one.", err=True)


def _fields_of(key: PublicKey) -> dict[str, str]:
    return {
        "fingerprint": key.fingerprint,
        "type": key.type,
        "options": key.options,
        "comment": key.comment,
    }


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
        if type(refusal) is not Refusal:  # a subclass, such as NotSaved, is not the value's fault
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
    entries = console.audit_log()
    config = console.house.snapshot().config
    lines = (f"{config.local_time(entry.at)}  {entry.who} {entry.what}" for entry in entries)
    print_result(entries, ["\n".join(map(printable, lines))], as_json=as_json)


def _shown(value: Value) -> str:
    """Returns a setting's value as it would be typed."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if value == "":
        return '""'
    return str(value)

"""A question with a few answers."""

from collections.abc import Awaitable, Callable, Mapping
from typing import TypeAlias

from app.terminal.keys import key_for
from app.terminal.lines import HungUp, LineSession

Item: TypeAlias = tuple[str, Callable[[], Awaitable[None]]]
"""Its label, and what it does."""


async def hang_up() -> None:
    raise HungUp


def offered(choices: Mapping[str, str]) -> str:
    """For example "H hit, S stand"."""
    return ", ".join(f"{key.upper()} {label}" for key, label in choices.items())


def meant(answer: str, choices: Mapping[str, str]) -> str | None:
    """A choice is made by its letter or by its words, in either case."""
    said = key_for(answer).key if len(answer) == 1 else " ".join(answer.lower().split())
    keys = [
        key
        for key, label in choices.items()
        if said in (key, label.lower()) or (len(said) > 2 and said in label.lower().split())
    ]
    return keys[0] if len(keys) == 1 else None


async def choose(lines: LineSession, lead: str, choices: Mapping[str, str]) -> str:
    """Enter alone chooses nothing, so holding it down is harmless."""
    while True:
        if key := meant(await lines.ask(f"{lead}: {offered(choices)}?"), choices):
            return key
        lines.say("Type one of the letters, then Enter.")


async def act(lines: LineSession, lead: str, items: Mapping[str, Item]) -> None:
    key = await choose(lines, lead, {key: label for key, (label, _) in items.items()})
    await items[key][1]()


async def confirm(lines: LineSession, lead: str) -> bool:
    return await choose(lines, lead, {"y": "yes", "n": "no"}) == "y"

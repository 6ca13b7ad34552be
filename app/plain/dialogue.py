"""Questions with a few answers."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TypeAlias

from app.house import Session
from app.toolkit.terminal.keyboard import key_for
from app.toolkit.terminal.lines import HungUp, LineSession

Choice: TypeAlias = tuple[str, Callable[[], Awaitable[None]]]
"""An answer's label, and what choosing it does."""


async def hang_up() -> None:
    raise HungUp


async def stay() -> None:
    """For an item that only leads back."""


def offered(choices: Mapping[str, str]) -> str:
    """For example "H hit, S stand"."""
    return ", ".join(f"{key.upper()} {label}".strip() for key, label in choices.items())


def meant(answer: str, choices: Mapping[str, str]) -> str | None:
    """A choice is made by its letter or by its words, in either case."""
    is_letter = len(answer) == 1 and answer.isalpha()
    said = key_for(answer).key if is_letter else " ".join(answer.lower().split())
    keys = [
        key
        for key, label in choices.items()
        if said in (key, label.lower()) or (len(said) > 2 and said in label.lower().split())
    ]
    return keys[0] if len(keys) == 1 else None


class Dialogue:
    """One part of a call."""

    def __init__(self, session: Session, lines: LineSession) -> None:
        self.session, self.lines = session, lines
        self.say, self.ask = lines.say, lines.ask

    async def choose(
        self, lead: str, choices: Mapping[str, str], help_lines: Sequence[str] = ()
    ) -> str:
        """Asks until one of the choices is made, and returns its key.

        Enter alone chooses nothing, so holding it down is harmless. A question mark asks for help.
        """
        while True:
            answer = await self.ask(f"{lead}: {offered(choices)}?")
            if key := meant(answer, choices):
                return key
            if answer == "?":
                self.say(*help_lines)
            self.say("Type one of the letters, then Enter.")

    async def act(
        self, lead: str, choices: Mapping[str, Choice], help_lines: Sequence[str] = ()
    ) -> None:
        """Asks until one of the choices is made, and then does it."""
        labels = {key: label for key, (label, _) in choices.items()}
        _, action = choices[await self.choose(lead, labels, help_lines)]
        await action()

    async def confirm(self, lead: str) -> bool:
        return await self.choose(lead, {"y": "yes", "n": "no"}) == "y"

"""Questions with a few answers, of which every part of a call in plain lines is made.

A question's choices map each key to its label, as in `{"h": "hit", "s": "stand"}`. The caller
types the key or the label, and then Enter.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TypeAlias

from app.house import Session
from app.toolkit.terminal.keyboard import key_for
from app.toolkit.terminal.lines import HungUp, LineSession

Choice: TypeAlias = tuple[str, Callable[[], Awaitable[None]]]
"""An answer's label, and what choosing it does."""

_SHORTEST_WORD = 3
"""The fewest letters in a word that may stand for its whole label."""


async def hang_up() -> None:
    raise HungUp


async def stay() -> None:
    """Does nothing, which is the action of a choice that only leads back."""


def offered(choices: Mapping[str, str]) -> str:
    """Returns the choices as they are read out, such as "H hit, S stand"."""
    return ", ".join(f"{key.upper()} {label}".strip() for key, label in choices.items())


def meant(answer: str, choices: Mapping[str, str]) -> str | None:
    """Returns the key of the choice that the answer means, or None unless exactly one fits.

    A choice is made by its key, its label or one word of its label, in capitals or not.
    """
    if not answer:  # It would match a choice that has no label.
        return None
    is_letter = len(answer) == 1 and answer.isalpha()
    said = key_for(answer).key if is_letter else " ".join(answer.lower().split())
    keys = [key for key, label in choices.items() if _fits(said, key, label.lower())]
    return keys[0] if len(keys) == 1 else None


def _fits(said: str, key: str, label: str) -> bool:
    if said in (key, label):
        return True
    return len(said) >= _SHORTEST_WORD and said in label.split()


class Dialogue:
    """The base of each part of a call. It holds the caller's session and the ways to talk."""

    def __init__(self, session: Session, lines: LineSession) -> None:
        self.session = session
        self.lines = lines
        self.say = lines.say
        self.ask = lines.ask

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
        """Asks until one of the choices is made, and then runs that choice's action."""
        labels = {key: label for key, (label, _) in choices.items()}
        _, action = choices[await self.choose(lead, labels, help_lines)]
        await action()

    async def confirm(self, lead: str) -> bool:
        return await self.choose(lead, {"y": "yes", "n": "no"}) == "y"

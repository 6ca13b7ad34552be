"""What a table's face is given to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.game.state import Hand, Status
from app.toolkit.drawing import Line, Span
from app.ui.widgets.animation import Frame, Moving
from app.ui.widgets.cards import hand_labels

MOTTO = "BLACKJACK PAYS 3 TO 2"


class Plate(NamedTuple):
    """Who sits at one seat of a shared table."""

    handle: str
    note: str = ""
    """Why the seat is not playing, if it is not."""
    clock: str | None = None
    """The time left, or None unless this seat is to play. It is empty if nobody is kept waiting."""
    net: int = 0
    """The cents that the player has won so far, or lost if negative.

    For a player in a match, this counts from the start of the match.
    """
    rank: int | None = None
    """The player's place in the match, or None if they are in no match."""


class Prompt(NamedTuple):
    """A table's last row, which asks for a bet or a move."""

    line: tuple[Span, ...] = ()
    shorter_lines: tuple[tuple[Span, ...], ...] = ()
    """Ever shorter forms of the line, which leave room for the chips beside it."""
    tray: tuple[int, ...] = ()
    """The chips that can be bet, in cents."""
    is_betting: bool = False
    """The player may put a bet together now."""
    has_pointer: bool = False
    """The player can click the chips."""


NO_PROMPT = Prompt()


@dataclass(frozen=True, slots=True)
class Scene:
    """Everything that is on a table at one moment."""

    frame: Frame
    own: int | None = 0
    """The player's seat. A watcher has none."""
    plates: tuple[Plate | None, ...] = ()
    """Who sits at each seat. A table of one seat has no plates."""
    wagers: tuple[int, ...] = (0,)
    """Each seat's bet that is being put together, or waits for the deal."""
    headline: str = ""
    """The words across the middle of the table."""
    words: tuple[Span, ...] = ()
    """The sentences under the table, above the prompt."""
    prompt: Prompt = NO_PROMPT
    money: bool = True
    """Bets and results are shown."""
    animated: bool = False
    """The last change was animated, so a blackjack gets its ribbon."""
    notes: tuple[str, ...] = ()
    """What the Timex machine shows between hands, in place of the cards."""
    is_total: bool = False
    """The Timex machine shows the balance in place of the cards."""

    @property
    def own_hands(self) -> tuple[Hand, ...]:
        return () if self.own is None else self.frame.cards.hands[self.own]

    @property
    def moving(self) -> Moving | None:
        """Returns the kind of thing that is in flight, if anything is."""
        return self.frame.motion.what if self.frame.motion else None

    def labels(self, place: int, index: int, name: str | None) -> Sequence[Line]:
        """Returns the forms of one hand's label. A hand with no name is the player's own."""
        all_hands = self.frame.cards.hands
        hands = all_hands[place]
        earlier = [hand for own in all_hands[:place] for hand in own] + list(hands[:index])
        is_reached = all(hand.status is not Status.OPEN for hand in earlier)
        active = is_reached and hands[index].status is Status.OPEN
        number = index + 1 if len(hands) > 1 else 0
        return hand_labels(hands[index], name, number, active=active, money=self.money)

"""A table as it is to be shown: the house's view of it, together with the screen's own state."""

import math
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from app.house import Bet, Invitation, MatchView, Session, TableView
from app.toolkit.drawing import Regions
from app.ui.screens.table.entry import BetEntry
from app.ui.screens.table.style import TableStyle
from app.ui.widgets.animation import Frame
from app.wording.table import IDLE_WARNING_SECONDS


@dataclass(slots=True)
class Stage:
    """All that decides what a table's widgets show.

    The screen makes a new stage every turn. Between turns, an animation replaces only `frame`.
    """

    session: Session
    view: TableView
    style: TableStyle
    frame: Frame
    """The cards and balances to draw. During an animation they lag behind the view's."""
    is_still: bool
    """No animation is running."""
    is_pausing: bool
    """The last round's result waits for Enter."""
    entry: BetEntry
    is_chatting: bool
    by_touch: bool
    shown: Regions
    """The regions of the panels that there is room for, by the panels' names."""
    width: int
    """The width of the window."""
    match: MatchView | None
    """The table's match. During an animation it lags behind the view's."""

    @property
    def match_key_label(self) -> str:
        """Names what M does now at a shared table's seat. Anywhere else it is ""."""
        view = self.view
        if view.own is None or view.chat is None:
            return ""
        if view.has_a_running_match:
            return "Standings"
        if view.offer:
            return "" if view.offer.has_accepted else "Accept"
        return "" if view.game.in_round else "Match"

    @property
    def lesson(self) -> Literal["", "keys", "counter"]:
        """Returns what a newcomer is being taught.

        The keys are taught until the first decision. The counter is pointed out from the end of
        that round until the next deal.
        """
        view = self.view
        if not (self.style.teaches and view.is_newcomer and self.is_still):
            return ""
        rounds = view.story.rounds if view.story else ()
        had_a_decision = [bool(result.hands[0].moves) for result in rounds]
        if not any(had_a_decision):
            return "keys"
        if any(had_a_decision[:-1]) or view.game.in_round:
            return ""
        return "counter"

    @property
    def invitation(self) -> Invitation | None:
        """Returns an invitation to a shared table, but only between the hands of a solo game."""
        kind = self.view.kind
        is_between_hands = self.is_still and isinstance(self.view.prompt, Bet)
        if is_between_hands and kind.listed and kind.seats == 1:
            return self.session.invitation("table")
        return None

    def clock(self) -> str:
        """Returns the time left on the table's clock, such as " 0:25", or "" if none is running."""
        left = self._seconds_until(self.view.deadline)
        if left is None:
            return ""
        minutes, seconds = divmod(math.ceil(left), 60)
        return f" {minutes}:{seconds:02}"

    def seconds_until_idled_out(self) -> float | None:
        """Returns how long the player may stay idle before the house cashes their seat out."""
        if self.view.own is None:
            return None
        return self._seconds_until(self.view.seat.expires_at)

    def seconds_to_redraw(self) -> float | None:
        """Returns the time until a countdown next changes or appears, if any is running."""
        waits = []
        if left := self._seconds_until(self.view.deadline):
            waits.append(_until_next_tick(left))
        if left := self.seconds_until_idled_out():
            waits.append(
                left - IDLE_WARNING_SECONDS
                if left > IDLE_WARNING_SECONDS
                else _until_next_tick(left)
            )
        return min(waits, default=None)

    def _seconds_until(self, moment: datetime | None) -> float | None:
        if moment is None:
            return None
        return max(0.0, (moment - self.session.now()).total_seconds())


def _until_next_tick(seconds_left: float) -> float:
    """Returns the time until a countdown in whole seconds shows its next number."""
    return seconds_left % 1 or 1

"""A closed day's final place, and each mistake drawn as cards."""

from datetime import date

from textual.binding import Binding

from app.house.coach.coaching import describe
from app.house.kinds import DAILY
from app.house.lists import days, scoring
from app.house.session import Session
from app.text import ordinal
from app.ui.screens.base import GameScreen
from app.ui.screens.practice.position import Exhibit, PositionScreen, worths
from app.ui.theme.inks import Ink
from app.ui.widgets.bars import Title
from app.ui.widgets.notes import GAP, Note
from app.wording.daily import given


async def look_back(origin: GameScreen, day: date) -> None:
    session, live = origin.session, origin.session.live
    slips = await scoring.slips_of(live.solver, session.visit, day)
    results = await session.in_thread(days.results, live.house, day)
    await session.in_thread(scoring.note_reviewed, session.visit)
    own = results.row_of(session.handle)
    outcome = f"You came {ordinal(own.place)} of {len(results):,}" if own else "You played"
    if slips:
        cost = given(sum(slip.mistake.cost_cents for slip in slips))
        await origin.open(SlipsScreen(session, f"{outcome} on {day}, giving away {cost}.", slips))
    else:
        origin.say(f"{outcome} on {day}, with no mistake.")


class SlipsScreen(PositionScreen):
    TITLE = "Daily Deal mistakes"
    BINDINGS = [
        Binding("enter,right,space,down", "turn(1)", "Next"),
        Binding("left,up", "turn(-1)", show=False),
    ]
    HELP = """\
Each move of a closed Daily Deal that gave value away, with the cards that were then unseen. They \
are in Practice too, until you get them right twice.

Enter :: The next one. Left goes back."""
    where = DAILY.name

    def __init__(self, session: Session, outcome: str, slips: list[scoring.Slip]) -> None:
        super().__init__(session)
        self._outcome, self._slips, self._at = outcome, slips, 0

    def heading(self) -> Title:
        return super().heading()._replace(hand=f"{self._at + 1} of {len(self._slips)}")

    def exhibit(self) -> Exhibit:
        slip = self._slips[self._at]
        outcome = ((self._outcome, Ink.STRONG), GAP) if self._at == 0 else ()
        said = describe(slip.mistake)
        words = *outcome, (f"{said[0].upper()}{said[1:]}.", Ink.TEXT)
        values = tuple(worths(slip.advice, slip.decision.bet))
        return Exhibit(
            slip.decision,
            Note(f"Mistake {self._at + 1} of {len(self._slips)}", words, values),
            headline=f"Hand {slip.decision.hand_number}: {slip.mistake.best} was best",
            last_line=(("Mistakes also go to Practice.", Ink.MUTED),),
        )

    async def action_turn(self, by: int) -> None:
        if self._at + by == len(self._slips):
            await self.back()
        else:
            self._at = max(0, self._at + by)

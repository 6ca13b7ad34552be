"""The coach at one seat: asks the solver in the background, and grades moves once made."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from app.errors import Refusal
from app.game.money import dollars
from app.game.tables import Move, Table
from app.house.play.grades import Decision, Grade, grade
from app.house.play.seat import Seat, Update
from app.odds.advice import Advice
from app.store.records import Skill
from app.text import plural
from app.ui.canvas import Line
from app.ui.screens.page import hanging
from app.ui.screens.rows import stepped
from app.ui.widgets.coach import Counsel

if TYPE_CHECKING:
    from app.ui.session import Session

_ANNOUNCEMENTS = {
    "off": "The coach is off.",
    "live": "The coach is live.",
    "review": "The coach will review each round.",
}


class Coaching:
    def __init__(self, session: "Session", seat: Seat) -> None:
        self._session = session
        self._seat = seat
        self.skill = Skill()
        self._decision: Decision | None = None
        self._asked: asyncio.Task[Advice | None] | None = None
        self._reviews: dict[int, list[Grade | None]] = {}

    @property
    def mode(self) -> str:
        chosen = self._session.options.coach if self._seat.table is Table.NASHVILLE else "off"
        return "review" if chosen == "live" and not self._session.config.live_coach else chosen

    async def cycle(self) -> str:
        live = self._session.config.live_coach
        modes = ["off", "live", "review"] if live else ["off", "review"]
        await self._session.set_option("coach", stepped(modes, self.mode, 1))
        self.ask()
        return _ANNOUNCEMENTS[self.mode]

    def follow(self, update: Update, move: Move | None = None) -> None:
        """Grade the move just made, if any, and start on the next decision."""
        if (
            self._decision
            and self._asked
            and move
            and move is not Move.LEAVE
            and self.mode != "off"
        ):
            self._session.spawn(self._grade(self._decision, move, self._asked))
        self._note(update.skill)
        self._decision, self._asked = update.decision, None
        self.ask()

    def ask(self) -> None:
        if self._decision and self._asked is None and self.mode != "off":
            self._asked = self._session.spawn(
                self._session.lobby.coach.advise(self._decision.position)
            )
            self._asked.add_done_callback(lambda _task: self._session.show())

    def counsel(self, *, dealing: bool) -> Counsel:
        """Advice is read from the current decision's own task, so it is never stale."""
        if self._decision is None and not dealing:
            return Counsel(None, excuse="Each move's worth in dollars will show here.")
        if dealing or not (self._decision and self._asked and self._asked.done()):
            return Counsel(None)
        return Counsel(
            self._asked.result(), self._decision.bet, "The coach is too busy for this one."
        )

    def review(self, hand_number: int) -> str:
        """One line about a finished round."""
        grades = self._reviews.get(hand_number)
        if not grades or self.mode == "off":
            return ""
        mistakes = [each.mistake for each in grades if each and each.mistake]
        if not mistakes:
            return (
                "Coach: That was best play." if all(grades) else "Coach: That could not be graded."
            )
        worst = max(mistakes, key=lambda mistake: mistake.cost_cents)
        cost = dollars(worst.cost_cents, always_cents=True) if worst.cost_cents else "under a cent"
        return f"Coach: {worst.best.capitalize()} was {cost} better."

    async def _grade(
        self, decision: Decision, move: Move, asked: asyncio.Task[Advice | None]
    ) -> None:
        advice = await asked
        graded = grade(decision, move, advice) if advice else None
        self._reviews.setdefault(decision.hand_number, []).append(graded)
        self._reviews = {n: g for n, g in self._reviews.items() if n >= decision.hand_number - 1}
        self._session.show()
        if graded:
            with suppress(Refusal):  # a grade that cannot be saved is not worth interrupting for
                self._note(await self._session.call(self._seat.record_grade, graded))
                self._session.show()

    def _note(self, skill: Skill | None) -> None:
        if skill and skill.decisions >= self.skill.decisions:
            self.skill = skill


def skill_report(skill: Skill, net: int, width: int) -> list[Line]:
    """Splits a game's gain, before any forfeit for leaving, into choices and cards."""
    if not skill.decisions:
        return []
    facts = {
        "Skill": f"{skill.best} of {plural(skill.decisions, 'move')} best "
        f"({skill.best / skill.decisions:.0%}), {dollars(skill.given_cents)} given away",
        "Luck": f"the cards {'gave' if net + skill.given_cents >= 0 else 'took'} "
        f"{dollars(abs(net + skill.given_cents))}",
    }
    if worst := skill.costliest:
        facts["Costliest"] = (
            f"hand {worst.hand_number}, {worst.chosen} on {worst.situation}: "
            f"{worst.best} was {dollars(worst.cost_cents)} better"
        )
    return [[], *(line for term, text in facts.items() for line in hanging(term, text, width, 11))]

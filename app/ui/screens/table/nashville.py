"""The Nashville table: the felt, with the counter, the coach and the list beside it."""

from collections.abc import Iterator

from textual import events
from textual.binding import Binding

from app.game.tables import Move
from app.game.words import money_result, result_sentence
from app.house.coach.coaching import AWAY
from app.house.runtime.topics import Topic
from app.house.session import Session
from app.house.tables.live import SoloTable
from app.odds.outlook import suggested_bet
from app.ui.art.chips import TRAY, tray_for
from app.ui.canvas import Span
from app.ui.layout import Arrangement, regions
from app.ui.screens.table import lesson
from app.ui.screens.table.closing import NashvilleClosing, SitDown
from app.ui.screens.table.sidelines import leaders_for, story_of
from app.ui.screens.table.solo import BETTING, SoloScreen
from app.ui.theme.inks import Ink
from app.ui.widgets.bars import Hint
from app.ui.widgets.coach import CoachPanel, Counsel
from app.ui.widgets.counter import Counter, Deck
from app.ui.widgets.felt import Felt, Scene, chip_key
from app.ui.widgets.this_game import ThisGame
from app.ui.widgets.winners import WinnersPanel

NASHVILLE_MOVES = (
    Binding("h", "move('hit')", "Hit"),
    Binding("s", "move('stand')", "Stand"),
    Binding("d", "move('double')", "Double"),
    Binding("p", "move('split')", "Split"),
    Binding("r", "move('surrender')", "Surrender"),
)
MOVE_KEYS = {binding.key: Move(binding.description.lower()) for binding in NASHVILLE_MOVES}
_COACH_MODES = {
    "off": "The coach is off.",
    "live": "The coach is live.",
    "review": "The coach will review each round.",
}


class NashvilleScreen(SoloScreen):
    BINDINGS = [
        *BETTING,
        *NASHVILLE_MOVES,
        *(Binding(chip_key(cents), f"add_chip({cents})", show=False) for cents in TRAY),
        Binding("a", "cycle_coach", show=False),
        Binding("w", "deck", show=False),
        Binding("tab", "peek", show=False),
    ]

    def __init__(self, session: Session, table: SoloTable, sit_down: SitDown) -> None:
        self.felt, self.counter, self.coach = Felt("felt"), Counter("counter"), CoachPanel("coach")
        self.winners, self.game = WinnersPanel("winners"), ThisGame("game")
        panels = self.felt, self.counter, self.coach, self.winners, self.game
        super().__init__(session, table, sit_down, *panels)
        totals = table.update.record.totals
        self._newcomer = not (totals.wins or totals.ties or totals.losses)
        self._peeking = False

    def on_mount(self) -> None:
        self.listen(Topic.WINNERS, min_interval=0.1)

    async def answer(self, event: events.Event) -> None:
        self._peeking &= not isinstance(event, events.Key | events.Paste)
        await super().answer(event)

    async def unbound(self, event: events.Key | events.Paste) -> None:
        """A move that is not legal is put to the house all the same, which says why."""
        if isinstance(event, events.Key) and event.key in MOVE_KEYS:
            await self.make(MOVE_KEYS[event.key])
        else:
            await super().unbound(event)

    def hints(self) -> Iterator[Hint]:
        yield from super().hints()
        if not (
            self._shows("winners") or self.projector.running or self.table.update.view.in_round
        ):
            yield Hint("W", "Winners", "w")

    def usual_hints(self) -> tuple[Hint, ...]:
        return Hint("A", "Coach", "a"), *super().usual_hints()

    def action_add_chip(self, cents: int) -> None:
        self.bet.add(self.table.update.view, cents)

    async def action_cycle_coach(self) -> None:
        self.say(_COACH_MODES[await self.table.cycle_coach()])

    def action_peek(self) -> None:
        self._peeking = True

    @property
    def arrangement(self) -> Arrangement:
        live = self.table.update.coach == "live"
        return Arrangement.COACHED_TABLE if live else Arrangement.TABLE

    def present(self) -> None:
        super().present()
        update, frame = self.table.update, self.projector.frame
        self.felt.content = self._felt_scene()
        self.counter.content = Deck(
            (frame.known or frame.view).unseen,
            frame.shuffled,
            covered=update.drill and not self._peeking,
            pointed_out=self._teaching and update.view.hands_played > 0,
        )
        if update.coach == "live":
            self.coach.content = self._counsel()
        if not self.projector.running:  # or they would tell how the round ends
            session = self.session
            others = session.live.company.in_brief(session.visit.id, hidden=session.options.hidden)
            keys = lesson.keys_taught(update.view) if self._teaching else ()
            self.winners.content = leaders_for(self.session, self.table)
            self.game.content = story_of(self.table, others, keys)

    @property
    def _teaching(self) -> bool:
        """From sitting down until the second bet."""
        view = self.table.update.view
        first = view.hands_played + view.in_round <= 1
        return self._newcomer and first and not self.projector.running

    def _shows(self, panel: str) -> bool:
        return panel in regions(self.app.size, self.arrangement)

    def _felt_scene(self) -> Scene:
        frame, update = self.projector.frame, self.table.update
        view = frame.view
        result = None if view.in_round else view.last_result
        betting = not (self.projector.running or view.in_round or view.ending or update.count_due)
        return Scene(
            view,
            frame.shuffled,
            headline=result_sentence(result, view.rules) if result else "",
            words=tuple(self._words()),
            prompt=self.prompt(),
            tray=tray_for(view.stakes.limit_cents or view.highest_bet),
            wager=self.bet.so_far(view) if betting else 0,
            animated=self.animated,
            motion=frame.motion,
        )

    def _words(self) -> Iterator[Span]:
        view = self.projector.frame.view
        if self.notice:
            yield self.notice, Ink.BAD if self.notice_is_bad else Ink.TEXT
        elif not view.in_round and (review := self.table.coaching.review):
            yield review, Ink.MUTED
        elif self._teaching and not self.table.update.drill:
            yield lesson.remark(view), Ink.GOOD
        elif view.in_round and view.last_result and not self._shows("game"):
            yield f"Last hand: {money_result(view.last_result.net)}", Ink.MUTED

    def closing_screen(self) -> NashvilleClosing:
        return NashvilleClosing(self.session, self.table, self.sit_down)

    def _counsel(self) -> Counsel:
        update, coaching = self.table.update, self.table.coaching
        if self.projector.running:
            return Counsel()
        if coaching.is_away:
            return Counsel(review=AWAY)
        if outlook := coaching.outlook:
            bet = suggested_bet(outlook.edge, update.view.balance, update.view.highest_bet)
            return Counsel(bet=bet, outlook=outlook)
        return Counsel(coaching.advice, update.decision.bet if update.decision else 0)

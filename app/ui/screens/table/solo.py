"""A table for one. It sends the house commands, and draws what comes back."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding

from app.errors import Refusal
from app.game.money import dollars
from app.game.tables import Move
from app.house.session import Session
from app.house.tables.live import SoloTable, TableEvent, Unseated
from app.house.tables.solo import Update
from app.terminal.app import TerminalApp
from app.ui.animation import PACE, Frame, Projector
from app.ui.canvas import Span
from app.ui.screens.drawn import DrawnScreen
from app.ui.screens.table.betting import BetEntry, CountEntry
from app.ui.screens.table.cash_out import CashOutScreen
from app.ui.screens.table.closing import ClosingScreen, SitDown
from app.ui.screens.table.guard import SkipGuard, check_not_repeated
from app.ui.screens.table.help import TABLE_HELP
from app.ui.screens.table.pacing import Pacing
from app.ui.screens.table.sidelines import DeckScreen
from app.ui.theme.inks import Ink
from app.ui.widgets.bars import Hint, Title, what_to_press
from app.ui.widgets.panel import Panel

BETTING = (
    Binding("up,right", "step(1)", "Step", key_display="↑↓"),
    Binding("down,left", "step(-1)", show=False),
    Binding("enter", "deal", "Deal"),
)
_BELL_GAP = 0.1


class SoloScreen(DrawnScreen):
    LAST_LOOK: ClassVar[float | None] = 1.6
    """Seconds at the final hand of a game, before the total."""

    def __init__(
        self, session: Session, table: SoloTable, sit_down: SitDown, *panels: Panel[Any]
    ) -> None:
        super().__init__(session, *panels)
        self.table, self.kind, self.sit_down = table, table.kind, sit_down
        self.title, self.where = f"{self.kind.title} table", self.kind.name
        self.projector = Projector(_still(table.update), self._frame_shown, self.app.later)
        self.bet, self._count = BetEntry(), CountEntry()
        self.animated = False
        """Whether the last move was."""
        self._guard, self._pacing = SkipGuard(self.app), Pacing(self.app.stream)
        self._last_bell = 0.0
        table.listener = partial(self._heard, self.app)
        if table.update.overdue:
            self.say("This game is from an earlier day, so this round is its last.")
        elif table.update.opened:
            self.say("Your game is as you left it.")

    @property
    def result_waits(self) -> bool:
        """The last round stays until the player goes on."""
        return False

    async def entered(self) -> None:
        await super().entered()
        self._measure_latency()

    def on_unmount(self) -> None:
        self.projector.finish()
        if not self.table.update.closing:  # the closing screen waits for the last grades
            self.table.get_up()

    def help_text(self) -> str:
        return TABLE_HELP[self.kind.rules]

    async def answer(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste):
            return
        update = self.table.update
        key = event.key if isinstance(event, events.Key) else ""
        skipping = self.projector.running
        if skipping:
            self.projector.finish()
            self._guard.note_last_frame()
        entry = self._count if update.count_due else self.bet
        if update.closing and not self.result_waits:
            await self.show_closing()
        elif not (update.view.in_round or update.closing) and entry.take(event):
            return
        elif (
            key == "enter"
            and not entry.text
            and self._guard.key_was_a_skip(staking=not update.view.in_round)
        ):
            return  # so impatience never places a bet, or sticks on cards not yet seen
        elif not (key and await self.app.run_binding(key)) and not skipping:
            await self.unbound(event)

    async def unbound(self, event: events.Key | events.Paste) -> None:
        betting = not self.table.update.view.in_round
        self.say("Type a number, then Enter." if betting else what_to_press(*self.hints()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        update = self.table.update
        if action == "move":
            return parameters[0] in update.view.legal
        if action in ("step", "add_chip", "deal"):
            return Move.BET in update.view.legal and (action == "deal" or not update.count_due)
        return True

    def hints(self) -> Iterator[Hint]:
        update = self.table.update
        if update.count_due and not self.projector.running:
            yield Hint("Enter", "Answer", "enter")
        elif not self.projector.running:
            yield from (Hint("0-9", "Bet"),) if Move.BET in update.view.legal else ()
            yield from super().hints()

    def usual_hints(self) -> tuple[Hint, ...]:
        help_key, escape = super().usual_hints()
        return help_key, escape._replace(label="Cash out" if self.table.update.opened else "Menu")

    def action_step(self, by: int) -> None:
        self.bet.step(self.table.update.view, by)

    async def action_deal(self) -> None:
        if self.table.update.count_due:
            count = self._count.number()
            self.say(self._count.verdict(await self.table.answer_count(count)))
        else:
            await self.make(Move.BET, self.bet.cents(self.table.update.view))
            self.bet = BetEntry()

    async def action_move(self, move: str) -> None:
        await self.make(Move(move))

    async def action_deck(self) -> None:
        await self.open(DeckScreen(self.session, self.table))

    async def action_escape(self) -> None:
        if self.table.update.closing:
            await self._open_closing()
        elif self.table.update.opened:
            await self.open(CashOutScreen(self.session, self.table, partial(self.make, Move.LEAVE)))
        else:
            await self.back()

    async def make(self, move: Move, bet: int = 0) -> None:
        check_not_repeated(self.app)
        unwanted = move is Move.LEAVE or self.session.options.animation == "off"
        animate = not (unwanted or self.session.strained())
        update = await self.table.move(move, bet, at_once=not animate)
        if not self.session.visit.guest:
            self.session.parting_words[self.kind.name] = self.what_waits(update)
        self._play_frames(move, wanted=animate)
        await (self._open_closing() if move is Move.LEAVE else self.show_closing())

    def what_waits(self, update: Update) -> str:
        return f"Your {self.kind.title} game is waiting, at {dollars(update.view.balance)}."

    async def show_closing(self) -> None:
        if self.table.update.closing and not (self.projector.running or self.result_waits):
            await self._open_closing()

    async def _open_closing(self) -> None:
        if self.is_attached:
            await self.open(self.closing_screen(), replacing=self.above_home)

    def heading(self) -> Title:
        frame = self.projector.frame
        view, cap = frame.view, frame.view.stakes.hand_cap
        lingering = self.projector.running or self.result_waits or view.ending
        number = view.hands_played + (view.in_round or not lingering)
        hand = f"hand {number}" + (f" of {cap}" if cap else "")
        return Title(self.kind.title, self.session.handle, hand, dollars(frame.balance))

    def present(self) -> None:
        if not self.table.update.opened:  # new stakes apply until the first bet
            self.projector.frame = _still(self.table.update)
        super().present()

    def closing_screen(self) -> ClosingScreen:
        raise NotImplementedError

    def move_prompt(self) -> str:
        view = self.table.update.view
        hand = f" on hand {(view.active or 0) + 1}" if len(view.hands) > 1 else ""
        return f"Your move{hand}."

    def prompt(self) -> tuple[Span, ...]:
        update = self.table.update
        if self.projector.running or update.view.ending:
            return ()
        if update.count_due:
            return self._count.prompt()
        if update.view.active is None:
            return self.bet.prompt(update.view)
        return ((self.move_prompt(), Ink.TEXT),)

    def _heard(self, app: TerminalApp, event: TableEvent) -> None:
        async def leave(refusal: Refusal) -> None:
            if self.is_attached:
                await self.home(str(refusal))

        app.later(partial(leave, event.refusal) if isinstance(event, Unseated) else lambda: None)

    def _play_frames(self, move: Move, *, wanted: bool) -> None:
        update, speed = self.table.update, self.session.options.animation
        before = self.projector.frame
        # A shuffle stays announced until the next bet, so that a quick key cannot hide it.
        before = replace(before, shuffled=before.shuffled and move is not Move.BET)
        frames = self._pacing.frames(update.steps, before, update.view, wanted=wanted)
        self.animated = len(frames) > 1
        if wanted and update.closing and self.LAST_LOOK:
            frames.append(replace(frames[-1], pause=self.LAST_LOOK, bell=False))
        self.projector.play(frames, PACE.get(speed, 1))
        self._frame_shown()

    def _frame_shown(self) -> None:
        self._ring()
        if self.session.options.animation != "off":  # even if it was left out, it is expected
            self._guard.note_last_frame()
        if not self.projector.running:
            self._measure_latency()
            if self.table.update.closing:
                self.app.later(self.show_closing)

    def _measure_latency(self) -> None:
        if self.session.options.animation != "off":
            self.app.measure_latency()

    def _ring(self) -> None:
        wanted = self.session.options.bell in ("on", self.kind.name)
        now = time.monotonic()
        if wanted and self.projector.frame.bell and now - self._last_bell >= _BELL_GAP:
            self._last_bell = now
            self.app.bell()


def _still(update: Update) -> Frame:
    return Frame(update.view, update.view.balance, shuffled=not update.opened)

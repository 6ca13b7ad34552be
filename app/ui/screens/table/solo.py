"""A table for one. It sends the house commands, and draws what comes back."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from textual import events
from textual.binding import Binding

from app.errors import Refusal
from app.game.events import Dealt, Turned
from app.game.money import dollars
from app.game.tables import Move, Table
from app.game.words import money_result, result_sentence
from app.house.kinds import GameKind
from app.house.live import winners_topic
from app.house.play.seat import Seat, Update
from app.house.play.table import SoloTable, TableEvent, Unseated
from app.odds.outlook import suggested_bet
from app.terminal.app import TerminalApp
from app.ui.animation import PACE, Frame, Projector, frames_of
from app.ui.canvas import Span
from app.ui.layout import Arrangement
from app.ui.screens.base import GameScreen, Theme
from app.ui.screens.drawn import DrawnScreen
from app.ui.screens.table.betting import BetEntry, CountEntry
from app.ui.screens.table.cash_out import CashOutScreen, ClosingScreen
from app.ui.screens.table.guard import SkipGuard, check_not_repeated
from app.ui.screens.table.help import TABLE_HELP
from app.ui.session import Session
from app.ui.theme.inks import Ink
from app.ui.widgets.bars import Hint, Title
from app.ui.widgets.coach import CoachPanel, Counsel
from app.ui.widgets.counter import Counter, Deck
from app.ui.widgets.felt import Felt, Scene
from app.ui.widgets.winners import Leaders, WinnersPanel

BETTING = (
    Binding("up,right", "step(1)", "Step", key_display="↑↓"),
    Binding("down,left", "step(-1)", show=False),
    Binding("enter", "deal", "Deal"),
)
NASHVILLE_MOVES = (
    Binding("h", "move('hit')", "Hit"),
    Binding("s", "move('stand')", "Stand"),
    Binding("d", "move('double')", "Double"),
    Binding("p", "move('split')", "Split"),
    Binding("r", "move('surrender')", "Surrender"),
)
_COACH_MODES = {
    "off": "The coach is off.",
    "live": "The coach is live.",
    "review": "The coach will review each round.",
}
_BELL_GAP = 0.1
_LAST_LOOK = 1.6  # at the final hand of a game, before the total


async def sit_down(origin: GameScreen, kind: GameKind) -> None:
    """Whatever lies above the menu makes way."""
    session = origin.session
    table = SoloTable(session.live, Seat(session.visit, kind))
    await table.sit()
    screen = (TimexScreen if kind.rules is Table.TIMEX else NashvilleScreen)(session, table)
    await origin.open(screen, replacing=origin.above_home)
    await screen.show_closing()


class SoloScreen(DrawnScreen):
    def __init__(self, session: Session, table: SoloTable) -> None:
        self.felt, self.counter = Felt("felt"), Counter("counter")
        self.coach, self.winners = CoachPanel("coach"), WinnersPanel("winners")
        super().__init__(session, self.felt, self.counter, self.coach, self.winners)
        self.table, self.kind = table, table.kind
        self.title, self.where = f"{self.kind.title} table", self.kind.name
        self._projector = Projector(_still(table.update), self._frame_shown, self.app.later)
        self._guard = SkipGuard(self.app)
        self._bet, self._count = BetEntry(), CountEntry()
        self._peeking = False
        self._last_bell = 0.0
        table.listener = partial(self._heard, self.app)
        if table.update.overdue:
            self.say("This game is from an earlier day, so this round is its last.")
        elif table.update.opened:
            self.say("Your game is as you left it.")

    def on_mount(self) -> None:
        self.listen(winners_topic(self.kind.name))

    def on_unmount(self) -> None:
        self._projector.finish()
        if not self.table.update.closing:  # the closing screen waits for the last grades
            self.table.get_up()

    def help_text(self) -> str:
        return TABLE_HELP[self.kind.rules]

    async def answer(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste):
            return
        update, self._peeking = self.table.update, False
        key = event.key if isinstance(event, events.Key) else ""
        skipping = self._projector.running
        if skipping:
            self._projector.finish()
            self._guard.note_last_frame()
        entry = self._count if update.count_due else self._bet
        if update.closing:
            await self.show_closing()
        elif not update.view.in_round and entry.take(event):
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
        keys = [f"{hint.cap} to {hint.label.lower()}" for hint in self.hints() if hint.key]
        betting = not self.table.update.view.in_round
        self.say("Type a number, then Enter." if betting else f"Press {', '.join(keys)}.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        update = self.table.update
        if action == "move":
            return parameters[0] in update.view.legal
        if action in ("step", "deal"):
            return not update.view.in_round and (action == "deal" or not update.count_due)
        return True

    def hints(self) -> Iterator[Hint]:
        update = self.table.update
        if update.count_due and not self._projector.running:
            yield Hint("Enter", "Answer", "enter")
        elif not self._projector.running:
            yield from () if update.view.in_round else (Hint("0-9", "Bet"),)
            yield from super().hints()

    def usual_hints(self) -> tuple[Hint, ...]:
        help_key, escape = super().usual_hints()
        return help_key, escape._replace(label="Cash out" if self.table.update.opened else "Menu")

    def action_step(self, by: int) -> None:
        self._bet.step(self.table.update.view, by)

    async def action_deal(self) -> None:
        if self.table.update.count_due:
            count = self._count.number()
            self.say(self._count.verdict(await self.table.answer_count(count)))
        else:
            await self.make(Move.BET, self._bet.cents(self.table.update.view))
            self._bet = BetEntry()

    async def action_move(self, move: str) -> None:
        await self.make(Move(move))

    async def action_escape(self) -> None:
        if self.table.update.opened:
            await self.open(CashOutScreen(self.session, self.table, partial(self.make, Move.LEAVE)))
        else:
            await self.back()

    async def make(self, move: Move, bet: int = 0) -> None:
        check_not_repeated(self.app)
        update = await self.table.move(move, bet)
        waiting = f"Your {self.kind.title} game is waiting, at {dollars(update.view.balance)}."
        self.session.parting_words[self.kind.name] = "" if self.session.visit.guest else waiting
        self._play_frames(move)
        await self.show_closing()

    async def show_closing(self) -> None:
        if self.table.update.closing and not self._projector.running and self.is_attached:
            closing = ClosingScreen(self.session, self.table, self.theme, sit_down)
            await self.open(closing, replacing=self.above_home)

    @property
    def arrangement(self) -> Arrangement:
        live = self.table.update.coach == "live"
        return Arrangement.COACHED_TABLE if live else Arrangement.TABLE

    def heading(self) -> Title:
        frame = self._projector.frame
        view, cap = frame.view, frame.view.stakes.hand_cap
        number = view.hands_played + (view.in_round or not (self._projector.running or view.ending))
        hand = f"hand {number}" + (f" of {cap}" if cap else "")
        return Title(self.kind.title, self.session.handle, hand, dollars(frame.balance))

    def present(self) -> None:
        update, session = self.table.update, self.session
        if not update.opened:  # new stakes apply until the first bet
            self._projector.frame = _still(update)
        super().present()
        frame = self._projector.frame
        self.felt.content = Scene(frame.view, frame.shuffled, self._words(), self._prompt())
        self.counter.content = Deck(
            frame.view.unseen, frame.shuffled, update.drill and not self._peeking
        )
        self.winners.content = Leaders(
            session.live.snapshot.winners[self.kind.name], session.handle
        )
        if update.coach == "live":
            self.coach.content = self._counsel()

    def move_prompt(self) -> str:
        view = self.table.update.view
        return (
            f"Your move on hand {(view.active or 0) + 1}." if len(view.hands) > 1 else "Your move."
        )

    def _heard(self, app: TerminalApp, event: TableEvent) -> None:
        async def leave(refusal: Refusal) -> None:
            if self.is_attached:
                await self.home(str(refusal))

        app.later(partial(leave, event.refusal) if isinstance(event, Unseated) else lambda: None)

    def _counsel(self) -> Counsel:
        update, coaching = self.table.update, self.table.coaching
        if self._projector.running:
            return Counsel()
        if outlook := coaching.outlook:
            bet = suggested_bet(outlook.edge, update.view.balance, update.view.highest_bet)
            return Counsel(bet=bet, outlook=outlook)
        return Counsel(coaching.advice, update.decision.bet if update.decision else 0)

    def _play_frames(self, move: Move) -> None:
        update, speed = self.table.update, self.session.options.animation
        before = self._projector.frame
        # A shuffle stays announced until the next bet, so that a quick key cannot hide it.
        shuffled = before.shuffled and move is not Move.BET
        frames = frames_of(update.steps, update.view, before.balance, shuffled=shuffled)
        if move is Move.LEAVE or speed == "off" or self.session.strained():
            cards = any(isinstance(step.event, Dealt | Turned) for step in update.steps)
            frames = [replace(frames[-1], bell=cards)]
        elif update.closing:
            frames.append(replace(frames[-1], pause=_LAST_LOOK, bell=False))
        self._projector.play(frames, PACE.get(speed, 1))
        self._ring()
        if (
            speed != "off"
        ):  # even where it was left out, the player expects it, and may be skipping it
            self._guard.note_last_frame()
            self.app.stream.measure_round_trip()

    def _frame_shown(self) -> None:
        self._ring()
        self._guard.note_last_frame()
        if self.table.update.closing and not self._projector.running:
            self.app.later(self.show_closing)

    def _ring(self) -> None:
        wanted = self.session.options.bell in ("on", self.kind.name)
        now = time.monotonic()
        if wanted and self._projector.frame.bell and now - self._last_bell >= _BELL_GAP:
            self._last_bell = now
            self.app.bell()

    def _words(self) -> tuple[Span, ...]:
        view = self._projector.frame.view
        words: list[Span] = []
        if view.last_result and view.in_round:
            words.append((f"Last hand: {money_result(view.last_result.net)}", Ink.FELT_MUTED))
        elif view.last_result:
            words.append((result_sentence(view.last_result, view.rules), Ink.FELT_ACCENT))
        if self.notice:
            words.append((self.notice, Ink.LOST if self.notice_is_bad else Ink.FELT))
        elif not view.in_round and (review := self.table.coaching.review):
            words.append((review, Ink.FELT_MUTED))
        return tuple(words)

    def _prompt(self) -> tuple[Span, ...]:
        update = self.table.update
        if self._projector.running or update.view.ending:
            return ()
        if update.count_due:
            return self._count.prompt()
        if update.view.active is None:
            return self._bet.prompt(update.view)
        return ((self.move_prompt(), Ink.FELT_STRONG),)


class NashvilleScreen(SoloScreen):
    BINDINGS = [
        *BETTING,
        *NASHVILLE_MOVES,
        Binding("a", "cycle_coach", show=False),
        Binding("tab", "peek", show=False),
    ]

    def usual_hints(self) -> tuple[Hint, ...]:
        return Hint("A", "Coach", "a"), *super().usual_hints()

    async def unbound(self, event: events.Key | events.Paste) -> None:
        """A move that is not legal is put to the house all the same, which says why."""
        for binding in NASHVILLE_MOVES:
            if isinstance(event, events.Key) and event.key == binding.key:
                await self.make(Move(binding.description.lower()))
                return
        await super().unbound(event)

    async def action_cycle_coach(self) -> None:
        self.say(_COACH_MODES[await self.table.cycle_coach()])

    def action_peek(self) -> None:
        self._peeking = True


class TimexScreen(SoloScreen):
    BINDINGS = [
        *BETTING,
        Binding("enter,s", "move('stand')", "Stick"),
        Binding("space", "move('hit')", "Twist"),
    ]

    @property
    def theme(self) -> Theme:
        return "paper", ()

    def move_prompt(self) -> str:
        return "Stick or twist?"

    async def answer(self, event: events.Event) -> None:
        types = isinstance(event, events.Key) and (event.character or "").isalnum()
        if types and self.app.key.key != "s" and self.table.update.view.in_round:
            event = events.Key("space", " ")
        await super().answer(event)


def _still(update: Update) -> Frame:
    return Frame(update.view, update.view.balance, shuffled=not update.opened)

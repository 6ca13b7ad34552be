"""Either table. What differs between them is in `app.game.tables` and in the theme."""

import time
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from app.game.events import Dealt, Turned
from app.game.money import dollars
from app.game.tables import Move, Table
from app.game.view import leaving_terms
from app.game.words import money_result, result_sentence
from app.house.play.seat import Seat, Update
from app.ui.animation import PACE, Frame, Projector, frames_of
from app.ui.canvas import Span
from app.ui.keys import Key, Press
from app.ui.layout import Arrangement
from app.ui.screens.betting import BetEntry, Drill
from app.ui.screens.cash_out import CashOutPage, ClosingPage
from app.ui.screens.coaching import Coaching
from app.ui.screens.page import Page
from app.ui.screens.table_help import TABLE_HELP
from app.ui.stage import Stage
from app.ui.theme.inks import Ink
from app.ui.widgets.bars import Title
from app.ui.widgets.counter import Deck
from app.ui.widgets.felt import Scene
from app.ui.widgets.winners import Leaders

if TYPE_CHECKING:
    from app.ui.session import Session

NASHVILLE_KEYS = {
    "h": Move.HIT,
    "s": Move.STAND,
    "d": Move.DOUBLE,
    "p": Move.SPLIT,
    "r": Move.SURRENDER,
}
_BELL_GAP = 0.1
_LAST_LOOK = 1.6  # at the final hand of a game, before the total
_UNANIMATED_GUARD = 0.5


async def sit_down(session: "Session", table: Table) -> None:
    """Whatever lies above the menu makes way."""
    seat = Seat(session.visit, table)
    page = TablePage(session, seat, await session.call(seat.sit))
    await session.open(page, replacing=len(session.pages) - 1)
    await page.show_closing()


class TablePage(Page):
    def __init__(self, session: "Session", seat: Seat, update: Update) -> None:
        super().__init__(session)
        self.seat, self.update = seat, update
        self.seated_at = seat.table
        self.title = f"{update.view.rules.title} table"
        self.help = TABLE_HELP[seat.table]
        self.theme = ("paper", ()) if seat.table is Table.TIMEX else None
        self.coaching = Coaching(session, seat)
        self.coaching.follow(update)
        self._projector = Projector(_still(update), self._on_frame)
        self._bet, self._drill = BetEntry(), Drill(update.view)
        self.forfeited = 0
        self._peeking = False
        self._last_bell = self._no_bets_before = 0.0
        if update.overdue:
            self.say("This game is from an earlier day, so this round is its last.")
        elif update.opened:
            self.say("Your game is as you left it.")

    async def house_changed(self) -> None:
        self.coaching.ask()
        if not self.update.opened:  # new stakes apply until the first bet
            self.update = await self.session.call(self.seat.look)
            self._projector.frame = _still(self.update)

    def close(self) -> None:
        self._projector.finish()
        self.session.visit.table = None

    async def press(self, key: Press) -> None:
        view, self._peeking = self.update.view, False
        ending_round = not view.in_round and (
            self._projector.running or time.monotonic() < self._no_bets_before
        )
        self._projector.finish()
        self._no_bets_before = 0
        if self.update.closing:
            await self.show_closing()
        elif ending_round and key.name != "escape":
            return  # it only skips, so impatience never places a bet
        elif move := self._move_for(key):
            await self.make(move)
        elif view.in_round or not (self._drill if self._asking_count else self._bet).press(key):
            await super().press(key)

    def keys(self) -> list[Key]:
        view = self.update.view
        if self._projector.running:
            return []
        if self._asking_count:
            return [Key("enter", self._answer_drill, "Enter", "Answer")]
        if not view.in_round:
            return [
                Key("", None, "0-9", "Bet"),
                Key("up right", partial(self._bet.step, view, 1), "↑↓", "Step"),
                Key("down left", partial(self._bet.step, view, -1)),
                Key("enter", self._deal, "Enter", "Deal"),
            ]
        if view.table is Table.TIMEX:
            return [Key("", None, "Enter", "Stick"), Key("", None, "Space", "Twist")]
        legal = [(key, move) for key, move in NASHVILLE_KEYS.items() if move in view.legal]
        return [Key("", None, key.upper(), move.capitalize()) for key, move in legal]

    def standard_keys(self) -> list[Key]:
        self.escape_label = "Cash out" if self.update.opened else "Menu"
        keys = super().standard_keys()
        if self.seat.table is Table.NASHVILLE:
            keys.insert(0, Key("a", self._cycle_coach, "A", "Coach"))
        return [*keys, Key("tab", partial(setattr, self, "_peeking", True))]

    async def escape(self) -> None:
        if self.update.opened:
            await self.session.open(CashOutPage(self))
        else:
            await self.session.back()

    async def make(self, move: Move, bet: int = 0) -> None:
        before = self.update.view
        self.update = await self.session.call(self.seat.move, move, bet)
        self.forfeited = leaving_terms(before).forfeited if move is Move.LEAVE else 0
        self.coaching.follow(self.update, move)
        self._animate(move)
        await self.show_closing()

    async def show_closing(self) -> None:
        session = self.session
        if self.update.closing and not self._projector.running and self in session.pages:
            again = partial(sit_down, session, self.seat.table)
            await session.open(ClosingPage(self, again), replacing=len(session.pages) - 1)

    @property
    def arrangement(self) -> Arrangement:
        return Arrangement.COACHED_TABLE if self.coaching.mode == "live" else Arrangement.TABLE

    def heading(self) -> Title:
        frame = self._projector.frame
        view, cap = frame.view, frame.view.stakes.hand_cap
        number = view.hands_played + (view.in_round or not (self._projector.running or view.ending))
        hand = f"hand {number}" + (f" of {cap}" if cap else "")
        return Title(view.rules.title, self.session.handle, hand, dollars(frame.balance))

    def present(self, stage: Stage) -> None:
        frame, session = self._projector.frame, self.session
        covered = self._drilling and not self._peeking
        stage.felt.content = Scene(frame.view, frame.shuffled, self._words(), self._prompt())
        stage.counter.content = Deck(frame.view.unseen, frame.shuffled, covered)
        stage.winners.content = Leaders(
            session.lobby.board.winners[self.seat.table], session.handle
        )
        if self.coaching.mode == "live":
            stage.coach.content = self.coaching.counsel(dealing=self._projector.running)

    @property
    def _drilling(self) -> bool:
        return self.session.options.drill and self.seat.table is Table.NASHVILLE

    @property
    def _asking_count(self) -> bool:
        return self._drilling and self._drill.is_due(self.update.view)

    def _move_for(self, key: Press) -> Move | None:
        if self.seat.table is Table.NASHVILLE:
            return NASHVILLE_KEYS.get(key.name)  # an illegal one is refused, with the reason
        if not self.update.view.in_round or key.name == "paste":
            return None
        if key.name in ("enter", "s"):
            return Move.STAND
        return Move.HIT if key.name == "space" or key.text.isalnum() else None

    async def _deal(self) -> None:
        await self.make(Move.BET, self._bet.cents(self.update.view))
        self._bet = BetEntry()

    def _answer_drill(self) -> None:
        self.say(self._drill.answer(self.update.view))

    async def _cycle_coach(self) -> None:
        self.say(await self.coaching.cycle())

    def _animate(self, move: Move) -> None:
        update, speed = self.update, self.session.options.animation
        before = self._projector.frame
        # A shuffle stays announced until the next bet, so that a quick key cannot hide it.
        shuffled = before.shuffled and move is not Move.BET
        frames = frames_of(update.steps, update.view, before.balance, shuffled=shuffled)
        if move is Move.LEAVE or speed == "off" or self.session.strained():
            cards = any(isinstance(step.event, Dealt | Turned) for step in update.steps)
            frames = [replace(frames[-1], bell=cards)]
            if speed != "off":  # the player expects a dealer's draw, and may be skipping it
                self._no_bets_before = time.monotonic() + _UNANIMATED_GUARD
        elif update.closing:
            frames.append(replace(frames[-1], pause=_LAST_LOOK, bell=False))
        self._projector.play(frames, PACE.get(speed, 1))
        self._ring()

    def _on_frame(self) -> None:
        self._ring()
        self.session.show()
        if self.update.closing and not self._projector.running:
            self.session.soon(self.show_closing)

    def _ring(self) -> None:
        wanted = self.session.options.bell in ("on", self.seat.table)
        now = time.monotonic()
        if wanted and self._projector.frame.bell and now - self._last_bell >= _BELL_GAP:
            self._last_bell = now
            self.session.app.bell()

    def _words(self) -> tuple[Span, ...]:
        view = self._projector.frame.view
        words: list[Span] = []
        if view.last_result and view.in_round:
            words.append((f"Last hand: {money_result(view.last_result.net)}", Ink.FELT_MUTED))
        elif view.last_result:
            words.append((result_sentence(view.last_result, view.rules), Ink.FELT_ACCENT))
        if self.notice:
            words.append((self.notice, Ink.LOST if self.notice_ink is Ink.BAD else Ink.FELT))
        elif not view.in_round and (review := self.coaching.review(view.hands_played)):
            words.append((review, Ink.FELT_MUTED))
        return tuple(words)

    def _prompt(self) -> tuple[Span, ...]:
        view = self.update.view
        if self._projector.running or view.ending:
            return ()
        if self._asking_count:
            return self._drill.prompt()
        if view.active is None:
            return self._bet.prompt(view)
        if view.table is Table.TIMEX:
            return (("Stick or twist?", Ink.FELT_STRONG),)
        hand = f" on hand {view.active + 1}" if len(view.hands) > 1 else ""
        return ((f"Your move{hand}.", Ink.FELT_STRONG),)


def _still(update: Update) -> Frame:
    return Frame(update.view, update.view.balance, shuffled=not update.opened)

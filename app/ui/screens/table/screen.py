"""The screen of every table. It sends the house commands, and draws what comes back."""

import math
import time
from collections.abc import Awaitable, Iterable, Iterator
from functools import partial

from textual import events
from textual.binding import Binding
from textual.geometry import Region

from app.errors import Refusal
from app.game.tables import Move
from app.house import SHARED, Bet, Count, Decide, GameKind, Gone, LiveTable, Over, Topic, read_count
from app.toolkit.drawing import Ink, Regions, bars_and_body
from app.toolkit.screens.base import ARROW_KEYS
from app.toolkit.widgets.bars import Hint, Title
from app.ui.art.furniture import TRAY
from app.ui.screens.base import DrawnGameScreen, GameScreen, Theme
from app.ui.screens.chart import ChartScreen
from app.ui.screens.table.amounts import AmountKeys
from app.ui.screens.table.cash_out import CashOutScreen
from app.ui.screens.table.deck import DeckScreen
from app.ui.screens.table.ending import EndingScreen
from app.ui.screens.table.entry import BetEntry
from app.ui.screens.table.footer import CHAT_HINTS, chat_hint, hints_around, way_out
from app.ui.screens.table.guard import Guard
from app.ui.screens.table.sides import Sides
from app.ui.screens.table.stage import Stage
from app.ui.screens.table.style import MOVE_KEYS, bindings_for, style_of, timex_key, what_would_do
from app.ui.screens.table.talking import Talking
from app.ui.widgets.animation import Animator, Frame
from app.ui.widgets.card_table import CardTable
from app.ui.widgets.machine import Machine
from app.ui.widgets.prompt_row import chip_key
from app.wording.grades import COACH_MODES
from app.wording.outcomes import IDLED_OUT
from app.wording.practice import drill_verdict
from app.wording.table import GUEST_MUST_STAY, arrival_words, bots_words, table_name

_BELL_GAP = 0.1
_LAST_LOOK = 1.6
"""Seconds at the final hand of a game, before the total."""


async def sit_down(origin: GameScreen, kind: GameKind, number: int | None = None) -> None:
    await open_table(origin, await origin.session.tables.sit(kind, number))


async def open_table(origin: GameScreen, table: LiveTable) -> None:
    """A game that can be cashed out replaces whatever lies above the menu."""
    screen = TableScreen(table)
    replaces = screen.view.kind.listed and screen.view.own is not None
    await origin.open(screen, replacing=origin.above_home if replaces else 0)
    await screen.follow()


class TableScreen(DrawnGameScreen):
    MOVE_KEYS = MOVE_KEYS
    ADDING_KEYS = (*ARROW_KEYS, *map(chip_key, TRAY))
    FOLLOWS = (Topic.WINNERS,)
    FOLLOWS_SLOWLY = (Topic.INVITATION,)

    def __init__(self, table: LiveTable) -> None:
        self.table, self.view = table, table.view
        self._style = style = style_of(self.view)
        self._face = Machine(name="felt") if style.is_machine else CardTable(name="felt")
        self._sides = Sides(style)
        super().__init__(self._face, *self._sides.panels.values())
        self.title, self.where = table_name(self.view), table.where
        self._animator = Animator(self.app, self._on_frame, self._face.show_motion)
        self._guard = Guard(self.app)
        self._guard.expect_decision(may_type_ahead=len(self.view.seated) == 1)
        self._entry = BetEntry()
        self._talking = Talking(self, table, self._sides.chat)
        self._line = self._talking.line
        self._amounts = AmountKeys(self, table)
        self._results_read = 0.0 if self.view.own is None else self.view.game.hands_played
        self._peeking, self._last_bell = False, 0.0
        table.on_change = partial(self.app.later, self.follow)
        self.say(arrival_words(self.view))

    @property
    def theme(self) -> Theme | None:
        return self._style.theme

    def help_text(self) -> str:
        return self._style.help

    def regions(self, body: Region) -> Regions:
        return self._sides.regions(body, self.view)

    async def entered(self) -> None:
        await super().entered()
        self._on_still()

    def on_unmount(self) -> None:
        self._animator.finish()
        self.table.leave()

    async def follow(self, *, own_doing: bool = False) -> None:
        self._catch_up(own_doing=own_doing)
        if self._animator.frame or self._is_pausing or self not in self.app.screen_stack:
            return
        is_typing = self._line.is_open or self._entry.text
        if isinstance(self.view.prompt, Over | Gone) and is_typing and not own_doing:
            self.app.ignore_keys_until_a_pause()
        match self.view.prompt:
            case Gone(reason):
                await self._go_back(reason, bad=True)
            case Over(None, idle) if self.view.kind.listed or self.view.kind.ranked:
                await self._go_back(f"{IDLED_OUT} Your seat is given up." if idle else "")
            case Over():
                again = partial(sit_down, kind=self.view.kind)
                await self.open(EndingScreen(self.table, again), replacing=self.above_home)

    async def answer(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste):
            return None
        key, self._peeking = event.key if isinstance(event, events.Key) else "", False
        if await self._talking.answer(event, self._entry):
            return None
        if skipping := self._animator.frame is not None:
            self._animator.finish()
            self._guard.note_frame()
            self._on_still()
        match self.view.prompt:
            case Over() | Gone() if not self._is_pausing:
                return await self.follow()
            case Bet() | Count() if not self.view.kind.is_set_deal and await self._answer_amount(
                event
            ):
                return None
            case Decide() if self._style.is_machine and isinstance(event, events.Key):
                key = timex_key(event)
        if key == "g" and (invitation := self._stage.invitation):
            self.session.pass_up_invitations("table")
            return await sit_down(self, SHARED, invitation.table)
        staking = self._is_animated and not self.view.cards.in_round
        if key == "enter" and not self._entry.text and self._guard.key_was_a_skip(staking=staking):
            return None  # so impatience never places a bet, or sticks on cards not yet seen
        for binding in (*self.offered(), *self._style.any_time):
            if key in binding.key.split(","):
                await self.run_action(binding.action)
                return None
        if not await self.app.run_binding(key):
            self._talking.note_stray_key(event)
            if not (skipping or self._is_pausing):
                self.say(what_would_do(self.view, (*self.hints(), *chat_hint(self.view))))
        return None

    async def _answer_amount(self, event: events.Key | events.Paste) -> bool:
        commands = {binding.key for binding in (*self.offered(), *self._style.any_time)}
        commands.add("question_mark")
        if self._stage.invitation:
            commands.add("g")
        return await self._amounts.answer(event, self._entry, commands, is_pausing=self._is_pausing)

    def offered(self) -> Iterable[Binding]:
        return bindings_for(self.view, self._style, pausing=self._is_pausing)

    def hints(self) -> Iterator[Hint]:
        if self._line.is_open:
            yield from CHAT_HINTS
        elif self._animator.frame is None:
            yield from hints_around(super().hints(), self._stage)

    def usual_hints(self) -> tuple[Hint, ...]:
        if self._line.is_open:
            return (Hint("Esc", "Close chat", "escape"),)
        help_key, escape = super().usual_hints()
        escape = escape._replace(label=way_out(self.view))
        return *self._style.usual_hints, *chat_hint(self.view), help_key, escape

    def heading(self) -> Title:
        return self._stage.title()

    def present(self) -> None:
        self._catch_up()
        view, moving = self.view, self._animator.frame
        stage = self._stage = Stage(
            self.session,
            view,
            self._style,
            frame=moving or Frame.of(view),
            is_still=moving is None,
            is_pausing=self._is_pausing,
            entry=self._entry,
            is_chatting=self._line.is_open,
            shown=self.regions(bars_and_body(self.app.size)[1]),
        )
        super().present()
        self.redraw_in(stage.seconds_to_redraw())
        scene = stage.scene(
            self.notices(Ink.TEXT),
            animated=self._animator.was_animated,
            has_pointer=self.app.mouse_is_on,
        )
        self._face.show(scene)
        self._sides.present(stage, self._line, peeking=self._peeking)

    def action_step(self, by: int) -> None:
        self._entry.step(self._bet, by)

    def action_add_chip(self, cents: int) -> None:
        self._entry.add(self._bet, cents)

    async def action_deal(self) -> None:
        if self._entry.text or not self.view.seat.bet:
            self.app.guard.check_not_repeated()
            if self._stage.invitation:
                self.session.pass_up_invitations("table")
            await self._command(self.table.bet(self._entry.cents(self._bet)))
            self._entry = BetEntry()

    async def action_move(self, move: str) -> None:
        if not self._guard.key_was_out_of_turn():
            self.app.guard.check_not_repeated()
            await self._command(self.table.move(Move(move), self.view.version))

    async def action_answer_count(self) -> None:
        self._entry.is_selected = True  # if this is refused, the next digit starts anew
        count = int(read_count(self._entry.text, whole=True)) if self._entry.text else None
        self._entry = BetEntry()
        self.say(drill_verdict(count, await self.table.answer_count(count)))

    async def action_continue(self) -> None:
        self.app.guard.check_not_repeated()
        self._results_read = self.view.game.hands_played
        await self.follow()

    async def action_cycle_coach(self) -> None:
        await self._command(self.table.cycle_coach())
        self.say(COACH_MODES[self.view.coach.mode] if self.view.coach else "")

    def action_take_coachs_bet(self) -> None:
        if not (self.view.coach and self.view.coach.bet):
            raise Refusal("The coach has no bet for you yet.")
        self._entry.set(self.view.coach.bet)

    async def action_toggle_bots(self) -> None:
        await self._command(self.table.toggle_bots())
        self.say(bots_words(self.view))

    async def action_chart(self) -> None:
        await self.open(ChartScreen())

    def action_peek(self) -> None:
        self._peeking = True

    async def action_deck(self) -> None:
        await self.open(DeckScreen(self.table))

    def action_chat(self) -> None:
        self._talking.open(lead="/")

    async def action_sit(self) -> None:
        await sit_down(self, self.view.kind, self.view.number)

    async def action_escape(self) -> None:
        view = self.view
        if view.own is None or not view.kind.listed:
            await self.back()
        elif view.seat.leaving and self.session.me.guest:
            raise Refusal(GUEST_MUST_STAY)
        elif view.seat.leaving:
            await self.back("Your game closes when that round is over.")
        elif view.story and not isinstance(view.prompt, Over):
            await self.open(CashOutScreen(self.table, self._cash_out))
        else:
            await self._cash_out()

    async def _cash_out(self) -> None:
        self._results_read = math.inf
        if isinstance(self.view.prompt, Over):
            await self.follow()
        else:
            await self._command(self.table.cash_out())

    async def _command(self, command: Awaitable[None]) -> None:
        try:
            await command
        except Refusal:
            self.app.later(self.follow)  # somebody else may have changed the table meanwhile
            raise
        await self.follow(own_doing=True)

    def _catch_up(self, *, own_doing: bool = False) -> None:
        """A remark or a bet is no new version, so it does not cut an animation short."""
        before, self.view = self.view, self.table.view
        view = self.view
        if view.own is not None and len(before.seated) == 1 < len(view.seated):
            self._ring()
        if view.version == before.version:
            return
        if not own_doing:
            self._guard.note_frame()
            self.say(self.notice if self.notice_is_bad else "", bad=True)  # its moment has passed
        if not isinstance(view.prompt, Bet | Count):  # a half-typed bet has missed its round
            self._entry = BetEntry()
        is_undisturbed = before.turn == view.own or len(view.seated) == 1
        self._guard.expect_decision(may_type_ahead=own_doing and is_undisturbed)
        is_watched = self.app.screen is self and not self.app.strained(self._is_animated)
        speed = self.session.me.options.animation if is_watched else "off"
        has_ended = isinstance(view.prompt, Over) and not self._is_pausing
        self._animator.play(before, view, speed, _LAST_LOOK if has_ended else 0)

    def _on_frame(self, has_bell: bool) -> None:
        now, wanted = time.monotonic(), self.session.me.options.bell in ("on", self.view.kind.name)
        if has_bell and wanted and now - self._last_bell >= _BELL_GAP:
            self._last_bell = now
            self.app.bell()
        if self._is_animated:  # even if the animation was left out, it is expected
            self._guard.note_frame()
        if self._animator.frame is None:
            self._on_still()

    def _on_still(self) -> None:
        if self._is_animated:
            self.app.frames.measure_latency()
        match self.view.prompt:
            case Over() | Gone():
                self.app.later(self.follow)
            case Decide() if self._guard.call():
                self._ring()
                if self.app.screen is not self:
                    self.app.notify("It is your move.")

    def _ring(self) -> None:
        if self.session.me.options.bell != "off":
            self.app.bell()

    async def _go_back(self, notice: str, *, bad: bool = False) -> None:
        stack = self.app.screen_stack
        await self.back(notice, steps=len(stack) - stack.index(self), bad=bad)

    @property
    def _bet(self) -> Bet:
        assert isinstance(self.view.prompt, Bet)
        return self.view.prompt

    @property
    def _is_animated(self) -> bool:
        return self.session.me.options.animation != "off"

    @property
    def _is_pausing(self) -> bool:
        """A bet typed over the pause ends it."""
        view = self.view
        has_no_total = isinstance(view.prompt, Over) and not view.kind.listed
        if not (self._style.is_machine or has_no_total) or isinstance(view.prompt, Gone):
            return False
        is_unread = view.game.hands_played > self._results_read
        return is_unread and not (view.game.in_round or self._entry.text)

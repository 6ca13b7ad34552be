"""The screen of every table. It sorts the player's keys, and sends the house their commands.

The same key can be a letter of chat, part of a bet, a wish to skip an animation, or a move that
costs money. `TableScreen.answer` tries those meanings in a fixed order, with the harmless ones
first. That order guards the player's money, so do not change it lightly.
"""

import math
from collections.abc import Awaitable
from functools import partial

from textual import events

from app.errors import Refusal
from app.game.money import CHIPS
from app.game.tables import Move
from app.house import SHARED, Bet, Count, Decide, GameKind, Gone, LiveTable, Over, read_count
from app.toolkit.screens.base import ARROW_KEYS
from app.toolkit.terminal.page import Typed
from app.ui.screens.base import GameScreen
from app.ui.screens.chart import ChartScreen
from app.ui.screens.table.amounts import AmountKeys
from app.ui.screens.table.bars import chat_hint
from app.ui.screens.table.cash_out import CashOutScreen
from app.ui.screens.table.deck import DeckScreen
from app.ui.screens.table.display import TableDisplay
from app.ui.screens.table.ending import EndingScreen
from app.ui.screens.table.entry import BetEntry
from app.ui.screens.table.pad import KEYPAD_KEYS
from app.ui.screens.table.style import MOVE_KEYS, timex_key, what_would_do
from app.ui.screens.working import WorkingScreen
from app.ui.widgets.prompt_row import chip_key
from app.wording.grades import COACH_MODES
from app.wording.outcomes import IDLED_OUT
from app.wording.quizzes import drill_verdict
from app.wording.table import GUEST_MUST_STAY, bots_words


async def sit_down(origin: GameScreen, kind: GameKind, number: int | None = None) -> None:
    await open_table(origin, await origin.session.tables.sit(kind, number))


async def open_table(origin: GameScreen, table: LiveTable) -> None:
    """Opens the table's screen. A game that can be cashed out replaces all but the menu."""
    screen = TableScreen(table)
    can_cash_out = screen.view.kind.listed and screen.view.own is not None
    await origin.open(screen, replacing=origin.above_home if can_cash_out else 0)
    await screen.follow()


class TableScreen(TableDisplay):
    """The screen on which any kind of game is played or watched."""

    MOVE_KEYS = MOVE_KEYS
    ADDING_KEYS = (*ARROW_KEYS, *map(chip_key, CHIPS), *KEYPAD_KEYS)

    def __init__(self, table: LiveTable) -> None:
        super().__init__(table)
        self._amounts = AmountKeys(self, table)

    async def answer(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste):
            await self._answer_key(event)
        elif isinstance(event, Typed):
            await self._talking.take_typed(event)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self._talking.scroll(back=isinstance(event, events.MouseScrollUp))
        elif isinstance(event, events.MouseDown) and self.app.by_touch:
            self._skip_animation()

    async def _answer_key(self, event: events.Key | events.Paste) -> None:
        self._is_peeking = False
        if await self._talking.answer(event, self._entry):
            return
        if self._match_watch.is_asked_for:
            self._match_watch.is_asked_for = False
            return
        has_skipped = self._skip_animation()
        if isinstance(self.view.prompt, Over | Gone) and not self._is_pausing:
            await self.follow()
            return
        if await self._answer_amount(event):
            self._match_watch.dismiss_podium(self.view)
            return
        key = self._key_meant(event)
        if key == "g" and await self._accept_invitation():
            return
        if key == "enter" and self._enter_was_a_skip():
            return
        if not await self._run_binding(key):
            self._answer_stray_key(event, has_skipped=has_skipped)

    async def _answer_amount(self, event: events.Key | events.Paste) -> bool:
        """Returns whether the key or paste was taken as part of a bet or a count."""
        if not isinstance(self.view.prompt, Bet | Count) or self.view.kind.is_set_deal:
            return False
        commands = {binding.key for binding in (*self.offered(), *self._style.any_time)}
        commands.add("question_mark")
        if not self.view.to_explain:
            commands.discard("e")
        if self._stage.invitation:
            commands.add("g")
        is_pausing = self._is_pausing and self._style.is_machine
        return await self._amounts.answer(event, self._entry, commands, is_pausing=is_pausing)

    def _key_meant(self, event: events.Key | events.Paste) -> str:
        """Returns the name to look up in the bindings. A paste has no name."""
        if not isinstance(event, events.Key):
            return ""
        if self._style.is_machine and isinstance(self.view.prompt, Decide):
            return timex_key(event)
        return event.key

    async def _accept_invitation(self) -> bool:
        """Goes to the shared table that the player is invited to. Returns False if none invites."""
        invitation = self._stage.invitation
        if not invitation:
            return False
        self.session.pass_up_invitations("table")
        await sit_down(self, SHARED, invitation.table)
        return True

    def _enter_was_a_skip(self) -> bool:
        """Returns whether Enter was pressed only to hurry an animation.

        Impatience must never place a bet, or stick on cards that the player has not yet seen.
        """
        if self._entry.text:
            return False
        would_stake = self._is_animated and not self.view.cards.in_round
        return self._guard.key_was_a_skip(staking=would_stake)

    async def _run_binding(self, key: str) -> bool:
        """Runs the table's binding for the key, or else the app's. Returns whether one was run."""
        for binding in (*self.offered(), *self._style.any_time):
            if key in binding.key.split(","):
                await self.run_action(binding.action)
                return True
        return await self.app.run_binding(key)

    def _answer_stray_key(self, event: events.Key | events.Paste, *, has_skipped: bool) -> None:
        """Answers a key that has no binding, by saying which keys would do something."""
        self._talking.note_stray_key(event)
        if not has_skipped and not self._is_pausing:
            self.say(what_would_do(self.view, (*self.hints(), *chat_hint(self.view))))

    def action_step(self, by: int) -> None:
        self._entry.step(self._bet_prompt, by)

    def action_add_chip(self, cents: int) -> None:
        self._entry.add(self._bet_prompt, cents)

    async def action_deal(self) -> None:
        if self.view.seat.bet and not self._entry.text:
            return  # A bet already waits for the deal, and a bare Enter must not replace it.
        self.app.guard.check_not_repeated()
        if self._stage.invitation:
            self.session.pass_up_invitations("table")
        await self._command(self.table.bet(self._entry.cents(self._bet_prompt)))
        self._entry = BetEntry()

    async def action_move(self, move: str) -> None:
        if not self._guard.key_was_out_of_turn():
            self.app.guard.check_not_repeated()
            await self._command(self.table.move(Move(move), self.view.version))

    async def action_answer_count(self) -> None:
        self._entry.is_selected = True  # If the count is refused, the next digit starts a new one.
        count = int(read_count(self._entry.text, whole=True)) if self._entry.text else None
        self._entry = BetEntry()
        self.say(drill_verdict(count, await self.table.answer_count(count)))

    async def action_continue(self) -> None:
        self.app.guard.check_not_repeated()
        self._results_read = self.view.game.hands_played
        self._match_watch.dismiss_podium(self.view)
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

    async def action_match(self) -> None:
        """Shows the standings of a match that is being played, or else offers or accepts one."""
        if self.view.has_a_running_match:
            self._match_watch.is_asked_for = True
            return
        await self._command(self.table.enter_match())
        self._match_watch.dismiss_podium(self.view)

    async def action_chart(self) -> None:
        await self.open(ChartScreen())

    async def action_explain(self) -> None:
        await self.open(WorkingScreen(await self.table.explain()))

    def action_peek(self) -> None:
        self._is_peeking = True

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

    @property
    def _bet_prompt(self) -> Bet:
        assert isinstance(self.view.prompt, Bet)
        return self.view.prompt

    async def _cash_out(self) -> None:
        self._results_read = math.inf  # No result waits for Enter once the player is leaving.
        if isinstance(self.view.prompt, Over):
            await self.follow()
        else:
            await self._command(self.table.cash_out())

    async def _command(self, command: Awaitable[None]) -> None:
        """Waits for the house to carry out the player's command, and shows what came of it."""
        try:
            await command
        except Refusal:
            self.app.later(self.follow)  # Somebody else may have changed the table meanwhile.
            raise
        await self.follow(own_doing=True)

    async def follow(self, *, own_doing: bool = False) -> None:
        """Takes in the table's latest view, and leaves the table if there is no more to see.

        `own_doing` says that the player's own command made the change.
        """
        self._catch_up(own_doing=own_doing)
        if self._animator.frame or self._is_pausing or self not in self.app.screen_stack:
            return
        prompt = self.view.prompt
        if not isinstance(prompt, Over | Gone):
            return
        is_typing = self._chat_line.is_open or self._entry.text
        if is_typing and not own_doing:
            # The rest of what the player is typing must not act on the next screen.
            self.app.ignore_keys_until_a_pause()
        await self._leave(prompt)

    async def _leave(self, prompt: Over | Gone) -> None:
        """Opens the game's ending, or goes back if there is no ending to show here."""
        kind = self.view.kind
        if isinstance(prompt, Gone):
            await self._go_back(prompt.reason, bad=True)
        elif prompt.closing is None and (kind.listed or kind.ranked):
            await self._go_back(f"{IDLED_OUT} Your seat is given up." if prompt.idle else "")
        else:
            play_again = partial(sit_down, kind=kind)
            await self.open(EndingScreen(self.table, play_again), replacing=self.above_home)

    async def _go_back(self, notice: str, *, bad: bool = False) -> None:
        """Closes this screen, and any screens that lie above it."""
        stack = self.app.screen_stack
        await self.back(notice, steps=len(stack) - stack.index(self), bad=bad)

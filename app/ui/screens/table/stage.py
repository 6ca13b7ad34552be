"""From a table's view, and the screen's state, to what each of its widgets shows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from app.game.grades import Skill
from app.game.money import dollars, signed_dollars
from app.game.state import Result
from app.game.tables import Move
from app.game.view import View
from app.game.words import money_result, result_sentence
from app.house import Bet, CoachView, Count, Decide, Invitation, Session, TableView, Wait
from app.toolkit.drawing import AnyInk, Ink, Line, Regions, Span
from app.toolkit.widgets.bars import Title
from app.ui.art.furniture import tray_for
from app.ui.screens.table.entry import BetEntry
from app.ui.screens.table.style import TableStyle
from app.ui.widgets.animation import Frame
from app.ui.widgets.coach import Counsel, reason_words
from app.ui.widgets.scene import Plate, Prompt, Scene
from app.ui.widgets.this_game import GameSoFar, in_brief
from app.wording.daily import given
from app.wording.grades import coach_remark
from app.wording.table import IDLE_WARNING, invitation_words, table_name, waiting_words

_BOXED = 12
"""In fewer rows, a panel has no room for the coach's longer words."""
_TIMEX_RULES = "Five hands, at even money. Get nearer to 21 than the house, without going over."
_BETTING = (("0-9", "type a bet"), ("Arrows", "step it up or down"), ("Enter", "deal the cards"))
_MOVES = {
    Move.HIT: ("H", "hit: take a card"),
    Move.STAND: ("S", "stand: take no more"),
    Move.DOUBLE: ("D", "double the bet, for one card"),
    Move.SPLIT: ("P", "split the pair in two"),
    Move.SURRENDER: ("R", "surrender: get half back"),
}


@dataclass(slots=True)
class Stage:
    session: Session
    view: TableView
    style: TableStyle
    frame: Frame
    is_still: bool
    """No animation is running."""
    is_pausing: bool
    """The last round's result waits for Enter."""
    entry: BetEntry
    is_chatting: bool
    shown: Regions
    """Of the panels that there is room for."""

    @property
    def lesson(self) -> Literal["", "keys", "counter"]:
        """A newcomer is shown the keys until their first decision, and then the counter."""
        view = self.view
        if not (self.style.teaches and view.is_newcomer and self.is_still):
            return ""
        decided = [bool(each.hands[0].moves) for each in (view.story.rounds if view.story else ())]
        if not any(decided):
            return "keys"
        return "" if any(decided[:-1]) or view.game.in_round else "counter"

    @property
    def invitation(self) -> Invitation | None:
        """Only between the hands of a solo game."""
        kind = self.view.kind
        is_between_hands = self.is_still and isinstance(self.view.prompt, Bet)
        return (
            self.session.invitation("table")
            if is_between_hands and kind.listed and kind.seats == 1
            else None
        )

    def title(self) -> Title:
        view, handle = self.view, self.session.me.handle
        name = table_name(view) if view.number else view.kind.title
        if view.watchers:
            name += f" · {view.watchers} watching"
        if view.own is None:
            return Title(name, handle)
        game, cap = view.game, view.game.stakes.hand_cap
        lingering = self.is_pausing or game.ending or not self.is_still
        shows_last = lingering and view.cards.hands[view.own] and not game.in_round
        hand = f"hand {game.hands_played + (not shows_last)}" + (f" of {cap}" if cap else "")
        if view.kind.is_set_deal:
            skill = view.story.skill + view.story.advised if view.story else Skill()
            score = f"{given(skill.given_cents)} given away"
            if view.story and view.story.is_behind:
                score = "not scored yet"
            return Title(name, handle, hand, score)
        return Title(name, handle, hand, dollars(self.frame.balances[view.own]), "balance")

    def scene(self, notices: tuple[Span, ...], *, animated: bool, has_pointer: bool) -> Scene:
        view, frame, wagers = self.view, self.frame, tuple(self._wagers())
        is_alone = view.kind.seats == 1
        if not is_alone and any(wagers):  # a bet for the next round takes the last one's place
            hands = tuple(
                () if w else own for w, own in zip(wagers, frame.cards.hands, strict=True)
            )
            frame = replace(frame, cards=replace(frame.cards, hands=hands))
        own, headline = () if view.own is None else frame.cards.hands[view.own], ""
        if own and own[0].outcome:
            result = Result(own, tuple(filter(None, frame.cards.dealer)))
            headline = result_sentence(result, view.game.rules)
        tray: tuple[int, ...] = ()
        if view.own is not None and not view.kind.is_set_deal:
            tray = tray_for(view.game.stakes.limit_cents or view.game.highest_bet)
        is_asked = isinstance(view.prompt, Bet) and self.is_still and not self.is_pausing
        return Scene(
            frame,
            view.own,
            plates=() if is_alone else tuple(map(self._plate, range(len(view.seats)))),
            wagers=wagers,
            headline=headline,
            words=notices or tuple(self._words()),
            prompt=Prompt(
                self._prompt() if self.is_still else (),
                shorter_lines=self._bet_prompts()[1:],
                tray=tray,
                is_betting=is_asked and bool(tray),
                has_pointer=has_pointer,
            ),
            animated=animated,
            notes=self._ledger(),
        )

    def counsel(self) -> Counsel:
        coach, view = self.view.coach, self.view
        if coach is None or not self.is_still:
            return Counsel()
        if coach.outlook:
            return Counsel(bet=0 if view.kind.is_set_deal else coach.bet, outlook=coach.outlook)
        remark = coach_remark(coach) if coach.is_away else ""
        return Counsel(coach.advice, coach.decision.bet if coach.decision else 0, remark=remark)

    def game_so_far(self) -> GameSoFar:
        story, company = self.view.story, self.session.company
        others = ""
        if company.named:
            first, more = company.named[0][1], len(company.named) - 1 + company.more
            others = f"{first} and {more:,} more are on" if more else f"{first} is on"
        aside = (
            (invitation_words(self.invitation), Ink.GOOD)
            if self.invitation
            else (others, Ink.MUTED)
        )
        keys = _keys_taught(self.view.game) if self.lesson == "keys" else ()
        if story is None:
            return GameSoFar((), (), aside, keys)
        hands = tuple(zip(range(story.hands, 0, -1), reversed(story.rounds), strict=False))
        return GameSoFar(story.balances, hands, aside, keys)

    def seconds_to_redraw(self) -> float | None:
        """Until a countdown next changes."""
        waits = []
        if left := self._seconds_until(self.view.deadline):
            waits.append(left % 1 or 1)
        if left := self._idle_seconds():
            waits.append(left - IDLE_WARNING if left > IDLE_WARNING else left % 1 or 1)
        return min(waits, default=None)

    def _wagers(self) -> Iterator[int]:
        """Until something is typed, the last round's chips stay on the felt."""
        view, prompt = self.view, self.view.prompt
        for place, seat in enumerate(view.seats):
            wager = seat.bet if seat and self.is_still else 0
            if place == view.own and self.is_still and isinstance(prompt, Bet):
                is_first = view.kind.seats == 1 and not view.cards.on_table
                usual = prompt.usual if is_first else wager
                wager = self.entry.so_far(prompt) if self.entry.text else usual
            yield wager

    def _plate(self, place: int) -> Plate | None:
        seat, to_play = self.view.seats[place], self.is_still and place == self.view.turn
        if seat is None:
            return None
        untold = 0 if self.is_still else sum(hand.net for hand in self.view.cards.hands[place])
        note = "away" if seat.away else "sits out" if seat.sits_out else ""
        return Plate(seat.handle, note, self._clock() if to_play else None, seat.net - untold)

    def _words(self) -> Iterator[Span]:
        view, coach, idle = self.view, self.view.coach, self._idle_seconds()
        if self.invitation and "game" not in self.shown:
            yield invitation_words(self.invitation), Ink.GOOD
        if view.own is None or self.style.is_machine:
            return
        game, panel_says_it = view.game, coach and coach.is_away and coach.mode == "live"
        if idle is not None and idle <= IDLE_WARNING:
            yield f"Bet within {math.ceil(idle)} s, or you are cashed out.", Ink.BAD
        elif view.turn is not None and not (game.in_round or view.seat.sits_out or view.seat.bet):
            yield "You can bet when this round is over.", Ink.TEXT
        elif coach and (coach.marks_each_move or (self.is_still and not game.in_round)):
            if (
                remark := coach_remark(coach, brief=self.shown["felt"].height < _BOXED)
            ) and not panel_says_it:
                yield remark, _ink_of_a_remark(coach)
        elif coach and coach.advice and coach.advice.reason.overrules_the_chart and self.is_still:
            yield from reason_words(coach.advice) if self.shown["coach"].height < _BOXED else ()
        elif game.in_round and game.last_result and self.style.teaches and "game" not in self.shown:
            yield f"Last hand: {money_result(game.last_result.net)}", Ink.MUTED
        if self.lesson and not (coach and (coach.drill or (coach.review and coach.review.worst))):
            yield _lesson(self.lesson, game), Ink.GOOD

    def _prompt(self) -> tuple[Span, ...]:
        view, typed, clock = self.view, self.entry.text, (self._clock(), Ink.ACCENT)
        match view.prompt:
            case _ if self.is_pausing:
                return (self.style.pause_prompt,)
            case Bet(usual) if view.kind.is_set_deal:
                number = view.game.hands_played + 1
                return ((f"Enter deals hand {number}, at {dollars(usual)}.", Ink.TEXT),)
            case Bet() if prompts := self._bet_prompts():
                return prompts[0]
            case Count():
                return ("What is the running count? ", Ink.TEXT), (f" {typed:<3} ", Ink.SELECTED)
            case Decide(_, index):
                hand = f" on hand {index + 1}" if len(view.game.hands) > 1 else ""
                words = self.style.move_prompt.format(hand=hand)
                chatting = " Esc closes the chat." if self.is_chatting else ""
                return (words, Ink.ACCENT if view.chat else Ink.TEXT), clock, (chatting, Ink.TEXT)
            case Bet() | Wait():
                return (waiting_words(view), Ink.MUTED), clock
        return ()

    def _bet_prompts(self) -> tuple[tuple[Span, ...], ...]:
        """Returns the question for a bet in full, and then ever shorter. None may be asked."""
        view = self.view
        typed = self.entry.text
        if not isinstance(view.prompt, Bet) or not (typed or view.awaits_bet):
            return ()
        amount = f"${typed.removeprefix('$')}" if typed else dollars(view.prompt.usual)
        label = ("Your bet ", Ink.TEXT)
        field = (f" {amount:<6} ", Ink.SELECTED)
        limits = (f" $1 to {dollars(view.prompt.highest)}", Ink.MUTED)
        clock = (self._clock() if view.turn is None else "", Ink.ACCENT)
        return (
            (label, field, limits, clock),
            (label, field, clock),
            (("Bet ", Ink.TEXT), field, clock),
            (field, clock),
        )

    def _ledger(self) -> tuple[str, ...]:
        view = self.view
        if not self.style.is_machine or view.cards.in_round or self.is_pausing or not self.is_still:
            return ()
        return tuple(
            f"Hand {number} {signed_dollars(result.net):>7}  {in_brief(result, view.game.rules)}"
            for number, result in enumerate(view.story.rounds if view.story else (), 1)
        ) or (_TIMEX_RULES,)

    def _clock(self) -> str:
        left = self._seconds_until(self.view.deadline)
        return "" if left is None else " {}:{:02}".format(*divmod(math.ceil(left), 60))

    def _idle_seconds(self) -> float | None:
        return None if self.view.own is None else self._seconds_until(self.view.seat.expires_at)

    def _seconds_until(self, moment: datetime | None) -> float | None:
        return max(0.0, (moment - self.session.now()).total_seconds()) if moment else None


def _keys_taught(view: View) -> tuple[Line, ...]:
    keys = [_MOVES[move] for move in view.legal if move in _MOVES] if view.in_round else _BETTING
    width = max(len(key) for key, _ in keys) + 1
    return tuple(((key.ljust(width), Ink.ACCENT), (meaning, Ink.TEXT)) for key, meaning in keys)


def _lesson(lesson: str, view: View) -> str:
    if lesson == "counter":
        return "The counter shows the cards to come."
    if view.in_round:
        return "Beat the dealer without passing 21."
    return (
        "No move was needed. Enter deals again." if view.hands_played else "Welcome. Enter deals."
    )


def _ink_of_a_remark(coach: CoachView) -> AnyInk:
    if coach.review is None:
        return Ink.MUTED
    return Ink.BAD if coach.review.worst else Ink.GOOD if coach.marks_each_move else Ink.MUTED

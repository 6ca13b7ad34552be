"""The sentences under a table's cards, above the prompt.

They come in three parts, and any part may be missing: an invitation to a shared table, the one
piece of news that matters most, and a lesson for a newcomer.
"""

import math
from typing import TypeAlias

from app.game.words import money_result
from app.house import CoachView, TableView
from app.odds.advice import Advice
from app.toolkit.drawing import AnyInk, Ink, Span
from app.ui.screens.table.stage import Stage
from app.ui.widgets.coach import ROWS_FOR_THE_REASON, reason_words
from app.wording.bets import rare_edge_words
from app.wording.grades import coach_remark
from app.wording.match import offer_words
from app.wording.table import IDLE_WARNING_SECONDS, invitation_words

_Words: TypeAlias = tuple[Span, ...]

_ROWS_FOR_LONG_WORDS = 12
"""In fewer rows than this, the felt has no room for the coach's longer words."""


def words_of(stage: Stage) -> _Words:
    if stage.view.own is None and stage.view.offer:
        return offer_news(stage)
    if stage.view.own is None or stage.style.is_machine:
        return _invitation(stage)
    return _invitation(stage) + _news(stage) + _lesson(stage)


def offer_news(stage: Stage) -> _Words:
    """Returns how the offer of a match stands, if there is one."""
    view = stage.view
    if view.offer is None:
        return ()
    how = "Tap Accept." if stage.by_touch else "M accepts."
    return ((offer_words(view.offer, how="" if view.own is None else how), Ink.GOOD),)


def _invitation(stage: Stage) -> _Words:
    """Returns the invitation, unless the "game" panel is there to show it."""
    invitation = stage.invitation
    if invitation and "game" not in stage.shown:
        return ((invitation_words(invitation, by_touch=stage.by_touch), Ink.GOOD),)
    return ()


def _news(stage: Stage) -> _Words:
    """Returns the words for the first case that applies. The most urgent case comes first."""
    seconds_left = stage.seconds_until_idled_out()
    if seconds_left is not None and seconds_left <= IDLE_WARNING_SECONDS:
        return ((f"Bet within {math.ceil(seconds_left)} s, or you are cashed out.", Ink.BAD),)
    if _has_missed_the_round(stage.view):
        return (("You can bet when this round is over.", Ink.TEXT),)
    if stage.view.offer and stage.is_still and not stage.view.game.in_round:
        return offer_news(stage)
    if coach := stage.view.coach:
        is_between_rounds = stage.is_still and not stage.view.game.in_round
        if is_between_rounds and not stage.view.kind.is_set_deal and rare_edge_words(coach):
            return ((rare_edge_words(coach), Ink.ACCENT),)
        if coach.marks_each_move or is_between_rounds:
            return _coachs_remark(stage, coach)
        if stage.is_still and coach.advice:
            return _coachs_reason(stage, coach.advice)
    return _last_hand(stage)


def _has_missed_the_round(view: TableView) -> bool:
    """Returns whether others are playing a round, while the player waits to bet on the next."""
    if view.turn is None or view.game.in_round:
        return False
    return not view.seat.sits_out and not view.seat.bet


def _coachs_remark(stage: Stage, coach: CoachView) -> _Words:
    if coach.is_away and coach.mode == "live":
        return ()  # The coach's own panel says that the coach is away.
    remark = coach_remark(coach, brief=stage.shown["felt"].height < _ROWS_FOR_LONG_WORDS)
    if stage.view.to_explain and not stage.by_touch:
        remark += " E explains."
    return ((remark, _ink_of_a_remark(coach)),) if remark else ()


def _ink_of_a_remark(coach: CoachView) -> AnyInk:
    if coach.review is None:
        return Ink.MUTED
    if coach.review.grade.mistake:
        return Ink.BAD
    return Ink.GOOD if coach.marks_each_move else Ink.MUTED


def _coachs_reason(stage: Stage, advice: Advice) -> _Words:
    """Returns the coach's reason, unless the coach's own panel has room for it."""
    has_room = stage.shown["felt"].height >= _ROWS_FOR_LONG_WORDS
    if has_room and stage.shown["coach"].height < ROWS_FOR_THE_REASON:
        return reason_words(advice)
    return ()


def _last_hand(stage: Stage) -> _Words:
    """Returns the last round's result during a round, if the "game" panel has no room to."""
    game = stage.view.game
    lacks_game_panel = stage.style.teaches and "game" not in stage.shown
    if lacks_game_panel and game.in_round and game.last_result:
        return ((f"Last hand: {money_result(game.last_result.net)}", Ink.MUTED),)
    return ()


def _lesson(stage: Stage) -> _Words:
    lesson = stage.lesson
    if not lesson or _coach_is_teaching(stage.view.coach):
        return ()
    if lesson == "counter":
        return (("The counter shows the cards to come.", Ink.GOOD),)
    return ((_first_steps(stage), Ink.GOOD),)


def _coach_is_teaching(coach: CoachView | None) -> bool:
    """Returns whether the coach is running the counting drill, or pointing out a better move."""
    if coach is None:
        return False
    knows_a_better_move = coach.review is not None and coach.review.grade.cost_cents > 0
    return coach.drill or knows_a_better_move


def _first_steps(stage: Stage) -> str:
    """Returns the lesson for a newcomer who has yet to make a decision."""
    game = stage.view.game
    if game.in_round:
        return "Beat the dealer without passing 21."
    if stage.by_touch:
        return "Tap chips to set your bet, then tap Deal."
    if game.hands_played:
        return "No move was needed. Enter deals again."
    return "Welcome. Enter deals."

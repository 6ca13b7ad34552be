"""A table's last row, which asks for a bet, a count or a move, or says who is awaited."""

from typing import TypeAlias

from app.game.money import dollars
from app.house import Bet, Count, Decide, TableView, Wait
from app.toolkit.drawing import Ink, Span
from app.ui.art.furniture import tray_for
from app.ui.screens.table.stage import Stage
from app.ui.widgets.scene import Prompt
from app.wording.table import waiting_words

_Row: TypeAlias = tuple[Span, ...]

_TAP_TO_CONTINUE = ("Tap Continue.", Ink.ACCENT)


def prompt_of(stage: Stage, *, has_pointer: bool) -> Prompt:
    tray = () if stage.by_touch else tray_of(stage.view)  # The pad has larger chips.
    bet_rows = _bet_rows(stage)
    is_asked_to_bet = isinstance(stage.view.prompt, Bet) and stage.is_still and not stage.is_pausing
    return Prompt(
        _row(stage, bet_rows),
        shorter_lines=bet_rows[1:],
        tray=tray,
        is_betting=is_asked_to_bet and bool(tray),
        has_pointer=has_pointer,
    )


def tray_of(view: TableView) -> tuple[int, ...]:
    """Returns the chips that the player can bet with. A watcher or a set deal has none."""
    if view.own is None or view.kind.is_set_deal:
        return ()
    return tray_for(view.game.stakes.limit_cents or view.game.highest_bet)


def _row(stage: Stage, bet_rows: tuple[_Row, ...]) -> _Row:
    if not stage.is_still:
        return ()
    if stage.is_pausing:
        return (_TAP_TO_CONTINUE if stage.by_touch else stage.style.pause_prompt,)
    view = stage.view
    match view.prompt:
        case Bet(usual) if view.kind.is_set_deal:
            return _set_deal_row(stage, usual)
        case Bet() if bet_rows:
            return bet_rows[0]
        case Count():
            return _count_row(stage.entry.text)
        case Decide(hand=index):
            return _move_row(stage, index)
        case Bet() | Wait():
            return (waiting_words(view), Ink.MUTED), (stage.clock(), Ink.ACCENT)
    return ()


def _set_deal_row(stage: Stage, bet: int) -> _Row:
    number = stage.view.game.hands_played + 1
    if stage.by_touch:
        return ((f"Tap Deal for hand {number}, at {dollars(bet)}.", Ink.TEXT),)
    return ((f"Enter deals hand {number}, at {dollars(bet)}.", Ink.TEXT),)


def _bet_rows(stage: Stage) -> tuple[_Row, ...]:
    """Returns the question for a bet in full, and then in ever shorter forms.

    A player whose bet is already placed is not asked, unless they begin to type another.
    """
    view = stage.view
    typed = stage.entry.text
    if not isinstance(view.prompt, Bet) or not (typed or view.awaits_bet):
        return ()
    amount = f"${typed.removeprefix('$')}" if typed else dollars(view.prompt.usual)
    label = ("Your bet ", Ink.TEXT)
    field = (f" {amount:<6} ", Ink.SELECTED)
    limits = (f" $1 to {dollars(view.prompt.highest)}", Ink.MUTED)
    clock = (stage.clock() if view.turn is None else "", Ink.ACCENT)
    return (
        (label, field, limits, clock),
        (label, field, clock),
        (("Bet ", Ink.TEXT), field, clock),
        (field, clock),
    )


def _count_row(typed: str) -> _Row:
    return ("What is the running count? ", Ink.TEXT), (f" {typed:<3} ", Ink.SELECTED)


def _move_row(stage: Stage, hand_index: int) -> _Row:
    view = stage.view
    which_hand = f" on hand {hand_index + 1}" if len(view.game.hands) > 1 else ""
    question = stage.style.move_prompt.format(hand=which_hand)
    return (
        (question, Ink.ACCENT if view.chat else Ink.TEXT),
        (stage.clock(), Ink.ACCENT),
        (" Esc closes the chat." if stage.is_chatting else "", Ink.TEXT),
    )

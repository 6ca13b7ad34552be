"""A table's buttons, for a player who plays by touch.

Every move has a place of its own, which stays the same from prompt to prompt and which no other
move takes. So a tap that comes a moment late can never make another move. The chips borrow those
places between rounds, and the guard on clicks keeps a late tap from them.

| Row | At a decision | At a bet |
|---|---|---|
| First | Double, Split, Surrender | The chips |
| Second | Hit, Stand, and Explain | Clear, the coach's bet or Explain or Match, and Deal |
| Third | The coach, the deck, the chart, the help, and the way out | The same |
"""

from collections.abc import Iterable

from app.game.money import dollars
from app.house import Bet, Count
from app.toolkit.terminal.keyboard import key_that_types
from app.toolkit.widgets.bars import Hint, buttons_for
from app.toolkit.widgets.buttons import LEADING, ButtonRow, Pad, Paint, TouchButton, in_one_row
from app.ui.art.furniture import chip_pigment
from app.ui.inks import BLENDS
from app.ui.screens.table.prompts import tray_of
from app.ui.screens.table.stage import Stage
from app.ui.widgets.prompt_row import CLEAR_KEY, chip_key

_UPPER_MOVES = ("Double", "Split", "Surrender")
_LOWER_MOVES = ("Hit", "Stand")
_TIMEX_MOVES = ("Twist", "Stick")
_EMPTY = TouchButton("")
_EXPLAIN = TouchButton("Explain", "e", "E")

_KEYPAD = "1234567890-."
KEYPAD_KEYS = (*map(key_that_types, _KEYPAD), "backspace")


def table_pad(stage: Stage, answers: Iterable[Hint], usual: Iterable[Hint], width: int) -> Pad:
    """Returns the buttons. `answers` are the hints for the keys that answer the prompt now."""
    view = stage.view
    offered = {button.label: button for button in buttons_for(answers)}
    is_asked = stage.is_still and not stage.is_pausing
    if "podium" in stage.shown and view.own is not None:
        going_on = offered.get("Continue", TouchButton("Cards", "m", paint=LEADING))
        rows: Pad = (
            (_EMPTY,),
            (_EMPTY, _match_button(stage) if stage.is_pausing else _EMPTY, going_on),
        )
    elif is_asked and isinstance(view.prompt, Count):
        rows = keypad(offered["Answer"])
    elif is_asked and isinstance(view.prompt, Bet) and tray_of(view):
        rows = betting_rows(tray_of(view), offered["Deal"], _beside_the_deal(stage))
    elif view.own is None:
        rows = (tuple(offered.values()) or (_EMPTY,),)
    elif stage.style.is_machine:
        rows = (_EMPTY,), _lower_row(_TIMEX_MOVES, offered)
    else:
        rows = move_rows(offered.values(), _EXPLAIN if is_asked and view.to_explain else _EMPTY)
    return *rows, in_one_row([*_extras(stage), *buttons_for(usual)], width)


def move_rows(on_offer: Iterable[TouchButton], spare: TouchButton = _EMPTY) -> Pad:
    """Returns the places of Nashville's moves, and the place of the button that presses Enter.

    `spare` takes that place while no button presses Enter.
    """
    offered = {button.label: button for button in on_offer}
    upper = tuple(offered.get(move, TouchButton(move)) for move in _UPPER_MOVES)
    return upper, _lower_row(_LOWER_MOVES, offered, spare)


def keypad(answer: TouchButton) -> Pad:
    """Returns buttons that type a count, and the button that gives the answer."""
    keys = [TouchButton(character, key_that_types(character)) for character in _KEYPAD]
    keys.append(TouchButton("Del", "backspace"))
    return tuple(keys[:7]), (*keys[7:], answer._replace(share=2))


def _lower_row(
    moves: tuple[str, ...], offered: dict[str, TouchButton], spare: TouchButton = _EMPTY
) -> ButtonRow:
    own_places = [offered.get(move, TouchButton(move))._replace(paint=LEADING) for move in moves]
    others = (button for label, button in offered.items() if label not in moves)
    going_on = next((button for button in others if button.key == "enter"), spare)
    return *own_places, going_on


def betting_rows(
    tray: Iterable[int], deal: TouchButton, middle: TouchButton = _EMPTY, *, takes_bets: bool = True
) -> Pad:
    """Returns the chips, over Clear and the button that deals. Without bets, only that shows."""
    if not takes_bets:
        return (_EMPTY,), (_EMPTY, middle, deal)
    return tuple(map(_chip, tray)), (TouchButton("Clear", CLEAR_KEY), middle, deal)


def _match_button(stage: Stage) -> TouchButton:
    return TouchButton(stage.match_key_label, "m", "M") if stage.match_key_label else _EMPTY


def _beside_the_deal(stage: Stage) -> TouchButton:
    view = stage.view
    if view.coach and view.coach.mode == "live" and view.coach.bet:
        return TouchButton("Coach's bet", "k", "K")
    return _EXPLAIN if view.to_explain else _match_button(stage)


def _chip(cents: int) -> TouchButton:
    pigment = chip_pigment(cents)
    face = BLENDS[pigment, "v"]
    return TouchButton(
        dollars(cents), chip_key(cents), paint=Paint(face, face, BLENDS[" ", pigment])
    )


def _extras(stage: Stage) -> list[TouchButton]:
    """Returns a button for each key that works at any prompt, and that the key bar leaves out."""
    view = stage.view
    keys = {binding.action: binding.key for binding in stage.style.any_time}
    extras = []
    if "cycle_coach" in keys:
        extras.append(TouchButton("Coach", "a", "A"))
    if "toggle_bots" in keys and len(view.seated) == 1 and stage.session.config.bots:
        extras.append(TouchButton("Bots", "b", "B"))
    if "peek" in keys and view.coach and view.coach.drill:
        extras.append(TouchButton("Peek", "tab", "Tab"))
    else:
        extras.append(TouchButton("Deck", keys["deck"], keys["deck"].capitalize()))
    if stage.invitation:
        extras.append(TouchButton("Join", "g", "G"))
    if "chart" in keys:
        extras.append(TouchButton("Chart", "c", "C"))
    return extras

"""What a table's face is given to draw: the cards, the chips, the players' names and the words."""

from dataclasses import replace

from app.game.money import signed_dollars
from app.game.state import Result
from app.game.words import result_sentence
from app.house import Bet, TableView
from app.toolkit.drawing import Span
from app.ui.screens.table.prompts import prompt_of
from app.ui.screens.table.stage import Stage
from app.ui.screens.table.words import words_of
from app.ui.widgets.animation import Frame
from app.ui.widgets.scene import Plate, Scene
from app.ui.widgets.this_game import in_brief

_TIMEX_RULES = "Five hands, at even money. Get nearer to 21 than the house, without going over."


def scene_of(
    stage: Stage, notices: tuple[Span, ...], *, animated: bool, has_pointer: bool
) -> Scene:
    """Returns the scene for the table's face. A notice takes the place of the usual words."""
    view = stage.view
    places = range(len(view.seats))
    wagers = tuple(_wager(stage, place) for place in places)
    frame = stage.frame
    plates: tuple[Plate | None, ...] = ()
    if view.kind.seats > 1:
        frame = _cleared_for_bets(frame, wagers)
        plates = tuple(_plate(stage, place) for place in places)
    return Scene(
        frame,
        view.own,
        plates=plates,
        wagers=wagers,
        headline=_headline(view, frame),
        words=notices or words_of(stage),
        prompt=prompt_of(stage, has_pointer=has_pointer),
        animated=animated,
        notes=_timex_ledger(stage),
    )


def _wager(stage: Stage, place: int) -> int:
    """Returns the bet that a seat is putting together, or has placed for the next deal.

    With no such bet the result is 0, and the last round's chips stay on the felt.
    """
    view = stage.view
    if not stage.is_still:
        hands = view.cards.hands[place]
        awaits_its_first_card = place == view.own and not stage.frame.cards.hands[place]
        return hands[0].bet if hands and awaits_its_first_card else 0
    if place == view.own and isinstance(view.prompt, Bet):
        if stage.entry.text:
            return stage.entry.so_far(view.prompt)
        if view.kind.seats == 1 and not view.cards.on_table:
            return view.prompt.usual
    seat = view.seats[place]
    return seat.bet if seat else 0


def _cleared_for_bets(frame: Frame, wagers: tuple[int, ...]) -> Frame:
    """Takes the last round's hands away from each seat that has a bet for the next round."""
    if not any(wagers):
        return frame
    hands = tuple(
        () if wager else held for wager, held in zip(wagers, frame.cards.hands, strict=True)
    )
    return replace(frame, cards=replace(frame.cards, hands=hands))


def _headline(view: TableView, frame: Frame) -> str:
    """Returns the player's result, once the frame shows their hands as settled."""
    if view.own is None:
        return ""
    hands = frame.cards.hands[view.own]
    if not hands or not hands[0].outcome:
        return ""
    face_up = tuple(filter(None, frame.cards.dealer))
    return result_sentence(Result(hands, face_up), view.game.rules)


def _plate(stage: Stage, place: int) -> Plate | None:
    view = stage.view
    seat = view.seats[place]
    if seat is None:
        return None
    note = ""
    if seat.away:
        note = "away"
    elif seat.sits_out:
        note = "sits out"
    net = seat.net
    if not stage.is_still:  # The plate must not tell the result before the animation does.
        net -= sum(hand.net for hand in view.cards.hands[place])
    is_to_play = stage.is_still and place == view.turn
    plate = Plate(seat.handle, note, stage.clock() if is_to_play else None, net)
    match = stage.match
    if match and not match.is_over and (standing := match.at_seat(place)):
        return plate._replace(
            net=standing.gain_cents, rank=standing.place if match.rounds_played else None
        )
    return plate


def _timex_ledger(stage: Stage) -> tuple[str, ...]:
    """Returns what the Timex machine shows between hands: the results so far, or else the rules."""
    view = stage.view
    is_between_hands = stage.is_still and not stage.is_pausing and not view.cards.in_round
    if not stage.style.is_machine or not is_between_hands:
        return ()
    if not view.story or not view.story.rounds:
        return (_TIMEX_RULES,)
    return tuple(
        f"Hand {number} {signed_dollars(result.net):>7}  {in_brief(result, view.game.rules)}"
        for number, result in enumerate(view.story.rounds, 1)
    )

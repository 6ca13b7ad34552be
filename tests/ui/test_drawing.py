"""The table's widgets, drawn straight from their content."""

from dataclasses import replace
from functools import partial
from itertools import product

import pytest
from textual.geometry import Size

from app.game.cards import DECK, RANKS
from app.game.engine import new_game, play
from app.game.replay import StackedDeck
from app.game.state import Hand, Status
from app.game.table_view import Cards
from app.game.tables import Move
from app.game.view import view_of
from app.house.kinds import NASHVILLE, TIMEX
from app.house.settings.colours import THEMES
from app.house.tables.view import SeatView, TableView
from app.toolkit.drawing import bars_and_body
from app.toolkit.terminal.capabilities import Terminal
from app.ui.art.faces import LARGE, MEDIUM, SMALL, card_face
from app.ui.art.furniture import chips_for
from app.ui.layout import table_regions
from app.ui.looks import look_for
from app.ui.widgets.animation import Frame, Moving, frames_between
from app.ui.widgets.card_table import CardTable
from app.ui.widgets.deck_counter import DeckCounter
from app.ui.widgets.machine import Machine
from app.ui.widgets.scene import Plate, Prompt, Scene

LOOK = look_for(Terminal())
WINDOWS = [(40, 16), (50, 20), (60, 24), (79, 40), (80, 24), (100, 18), (120, 40), (200, 60)]
WINDOWS += [(80, 66), (220, 17), (95, 64)]  # tall and narrow, or wide and low
LONG_SPLIT = "AS 2D AH 2C AD 2S 2H 3S 3H 4S 4H AC 3D 3C 4D 4C 5S 5H 5D 5C 6S"
MOVES = {"b": Move.BET, "h": Move.HIT, "s": Move.STAND, "p": Move.SPLIT}


def drawn(face, scene, size, look=LOOK):
    panel = face()
    panel.show(scene)
    return text_of(panel, size, look)


def text_of(panel, size, look=LOOK):
    canvas = panel.drawn(Size(*size), look)
    assert all(
        len(text) == len(inks) == size[0]
        for text, inks in zip(canvas.text, canvas.inks, strict=True)
    )
    assert set("".join(canvas.inks)) <= set(look.styles)
    return "\n".join(map(look.spell, canvas.text))


def room(window, *panels):
    return table_regions(bars_and_body(Size(*window))[1], panels)["felt"].size


def frames(cards, moves="", kind=NASHVILLE, motion=True, stock=52):
    def seen(events=()):
        view = view_of(game)
        table = Cards((view.hands,), view.dealer, view.unseen)
        return TableView(kind, 0, events, table, False, (SeatView("sevens", view),), own=0)

    deck = StackedDeck(cards.split())
    game = new_game(kind.rules, deck)
    game.stock, game.discards = game.stock[:stock], game.stock[stock:]
    shown = [Frame.of(before := seen())]
    for move in (Move.BET, *map(MOVES.get, moves)):
        after = seen(tuple(play(game, move, deck, 100_00)))
        shown += frames_between(before, after, motion=motion)
        before = after
    return shown


@pytest.mark.parametrize("size", [SMALL, MEDIUM, LARGE], ids=str)
def test_a_card_has_as_many_pips_as_its_rank(size):
    for count, rank in enumerate(RANKS[1:10], 2):
        below_index = card_face(rank + "H", size, size.width, False, LOOK).text[1:]
        assert "".join(below_index).count("♥") == count


def test_chips_add_up_to_the_bet():
    assert chips_for(1631_00) == (1000_00, 500_00, 100_00, 25_00, 5_00, 1_00)


@pytest.mark.parametrize("charset", ["ascii", "cp437", "cp437-letters"])
def test_every_glyph_has_a_stand_in(charset):
    shown = frames("AS 9D KH TC") + frames("8S QD 8H JC 3S 9S 9H", "phs")
    for colours in ("16", "none"):
        look = look_for(Terminal(colours, charset))
        text = look.spell("•▁▂▃▄▅▆▇█▉▊▋▌▍▎▏")
        for frame in shown:
            scene = Scene(frame, prompt=Prompt(tray=(5_00,)), animated=True)
            text += drawn(CardTable, scene, (46, 22), look)
        assert "?" not in text
        assert ("♠" in text) == (charset == "cp437")


@pytest.mark.parametrize("window", WINDOWS, ids=str)
def test_every_frame_of_a_long_split_can_be_drawn(window):
    size = room(window, "counter", "winners", "game")
    for frame in frames(LONG_SPLIT, "phhhhhhshhhhs"):
        text = drawn(CardTable, Scene(frame), size)
    assert "1: " in text or "Hand 1" in text
    assert "2: " in text or "Hand 2" in text


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_can_draw_a_court_card_at_each_depth(theme):
    view = frames("QS KD JH TC")[-1]
    for colours in ("truecolor", "256", "16", "none"):
        text = drawn(CardTable, Scene(view), (46, 22), look_for(Terminal(colours), theme))
        assert all(name in text for name in ("Q♠", "K♦", "J♥", "You have 20 · bet $100"))


def test_a_table_without_money_shows_none():
    text = drawn(CardTable, Scene(frames("TS 9D 6H TC", "s")[-1], money=False), (46, 22))
    assert "You have 16" in text
    assert "$" not in text


def beside_three_free_seats(frame):
    cards = replace(frame.cards, hands=(*frame.cards.hands, (), (), ()))
    plates = (Plate("sevens"), None, None, None)
    return Scene(replace(frame, cards=cards), plates=plates, wagers=(0,) * 4)


@pytest.mark.parametrize("scene_of", [partial(Scene, animated=True), beside_three_free_seats])
@pytest.mark.parametrize(
    ("cards", "keys", "stock", "motion"),
    [
        ("AS 9D KH TC", "", 52, Moving.SPARKLE),
        ("8S QD 8H JC 3S 9S 9H", "phss", 52, Moving.TURN),
        ("TS 9D 6H TC", "sb", 52, Moving.SWEEP),
        ("TS 9D 6H TC 2S", "h", 4, Moving.SHUFFLE),
    ],
)
def test_a_frame_drawn_over_a_kept_backdrop_is_the_same_as_one_drawn_afresh(
    cards, keys, stock, motion, scene_of
):
    def picture(table, frame):
        table.show(scene_of(frame))
        canvas = table.drawn(Size(80, 30), LOOK)
        return canvas.text, canvas.inks

    kept = CardTable()
    shown = frames(cards, keys, stock=stock)
    assert motion in {frame.motion.what for frame in shown if frame.motion}
    pictures = [picture(kept, frame) for frame in shown]
    assert pictures == [picture(CardTable(), frame) for frame in shown]
    flights = [at for at, frame in enumerate(shown) if frame.motion and frame.motion.card]
    assert flights
    assert all(pictures[at] != pictures[at + 1] for at in flights)


def test_a_card_is_not_told_while_it_is_moving():
    moving = [f for f in frames("TS 9D 6H TC 5S", "h") if f.motion and f.motion.what is Moving.CARD]
    assert "5S" in moving[-1].cards.unseen
    assert "You have 16" in drawn(CardTable, Scene(moving[-1]), (46, 22))


@pytest.mark.parametrize(("cards", "steps"), [("TS 9D TH TC", 4), ("TS 9D 6H TC", 2)])
def test_chips_slide_briskly_when_there_is_no_pay_to_count(cards, steps):
    motions = [frame.motion.what for frame in frames(cards, "s") if frame.motion]
    assert motions.count(Moving.CHIPS) == steps


@pytest.mark.parametrize("window", [(80, 24), (120, 40), (80, 66)], ids=str)
@pytest.mark.parametrize("cards", ["TS 9D TH TC", "TS 9D 6H TC"])
def test_sliding_chips_never_cover_the_result(window, cards):
    size = room(window, "counter", "winners", "game")
    result = "Dealer's 19 beats 16. You lost $100."
    sliding = [f for f in frames(cards, "s") if f.motion and f.motion.what is Moving.CHIPS]
    assert sliding
    assert all(result in drawn(CardTable, Scene(frame, headline=result), size) for frame in sliding)


def test_the_balance_is_counted_only_after_the_cards():
    shown = frames("TS 6D TH 5C 2S 3S TD", "s", motion=False)[5:]
    assert [frame.pause > 0 for frame in shown] == [True] * 9
    assert [len(frame.cards.dealer) for frame in shown[:4]] == [2, 3, 4, 5]
    assert [frame.balances[0] // 100 for frame in shown] == [4900] * 4 + [
        4940,
        4980,
        5020,
        5060,
        5100,
    ]


@pytest.mark.parametrize(("unseen", "said"), [(20, "true "), (19, "thin deck")])
def test_a_thin_deck_has_no_true_count(unseen, said):
    assert said in text_of(DeckCounter(DECK[:unseen]), (34, 8))


@pytest.mark.parametrize("window", WINDOWS, ids=str)
def test_the_timex_shows_a_bust_in_any_window(window):
    view = frames("TS KH 8D", "h", TIMEX)[-1]
    for terminal in (Terminal(), Terminal("none", "ascii")):
        size, look = room(window), look_for(terminal, "paper")
        text = drawn(Machine, Scene(view), size, look)
        assert all(words in text for words in ("You have 28", "bet $100", "BUST", "49 unseen"))


def shared(own, turn):
    def hand(cards, place):
        return Hand(tuple(cards.split()), 25_00, Status.OPEN if place >= turn else Status.STOOD)

    hands = (
        (hand("2S 2H 2D 2C AS AH AD AC 3S 3H", 0),),
        (hand("8S 3D", -1), hand("8H TC", 1)),
        (),
        (),
    )
    plates = [Plate("nightowl"), Plate("sevens"), Plate("W" * 16, "away"), None]
    plates[turn] = plates[turn]._replace(clock=" 0:14")
    frame = Frame(Cards(hands, ("9D", None), frozenset(DECK[:21])), (6250_00, 5050_00, 10**9, 0))
    return Scene(frame, own, tuple(plates), wagers=(0, 0, 135_00, 0))


@pytest.mark.parametrize("window", WINDOWS, ids=str)
def test_a_shared_table_says_whose_turn_it_is(window):
    size = room(window, "counter", "winners", "chat")
    for own, turn in product((1, None), (0, 1)):
        text = drawn(CardTable, shared(own, turn), size)
        who = "YOUR MOVE" if own == turn else ("nightowl", "sevens")[turn]
        rows = ("▸Hand 2", "▸2:") if own == turn else (f"▸{who[:4]}",)  # in a small window
        assert any(mark in text for mark in (f"▸ {who} 0:14", *rows))
        assert all(words in text for words in ("Dealer shows 9", "bet $135"))
        assert own is None or ("11" in text and "18" in text)

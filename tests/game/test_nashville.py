"""One test or more for each clause of the Nashville rules."""

import random

import pytest

from app.errors import Refusal
from app.game.cards import DECK, running_count, total, true_count
from app.game.engine import new_game, play
from app.game.events import Shuffled
from app.game.replay import StackedDeck
from app.game.state import Ending, Status
from app.game.tables import Move, Stakes, Table
from app.game.view import leaving_terms, view_of
from tests.support import played


def game_with_stock(cards):
    """Returns a game whose stock is these cards, and whose other cards are all discards."""
    game = new_game(Table.NASHVILLE, list.sort)
    game.stock = cards.split()
    game.discards = [card for card in DECK if card not in game.stock]
    return game


def test_n1_a_game_starts_with_5000_and_the_limit_is_1000():
    assert played("", "").balance == 5000_00
    assert played("TS 9D 6H 5C", "bet 1000").balance == 4000_00
    with pytest.raises(Refusal, match=r"house limit is \$1,000"):
        played("TS 9D 6H 5C", "bet 1001")
    with pytest.raises(Refusal, match="Place a bet first"):
        played("TS", "hit")


@pytest.mark.parametrize(
    ("bet", "reason"), [("2.50", "whole dollars"), ("0", "smallest bet"), ("38", r"only \$37.50")]
)
def test_n2_bets_are_whole_dollars_up_to_the_balance(bet, reason):
    with pytest.raises(Refusal, match=reason):
        played("TS 9D 6H 5C", f"bet {bet}", balance=37.5)


def test_n2_under_a_dollar_the_game_is_over():
    view = played("TS 9D 6H 5C", "bet 1, surrender", balance=1)
    assert (view.balance, view.ending, view.legal) == (50, Ending.BROKE, ())


def test_n3_the_deal_is_player_up_player_down():
    view = played("TS 9D 6H 5C", "bet 1")
    assert (view.hands[0].cards, view.dealer) == (("TS", "6H"), ("9D", None))


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("AS 6H", (17, True)),
        ("AS 6H KD", (17, False)),
        ("AS AH 9D", (21, True)),
        ("JS QH 2D", (22, False)),
    ],
)
def test_n4_an_ace_is_1_or_11_and_a_court_card_10(cards, expected):
    assert total(cards.split()) == expected


def test_n4_a_bust_loses_and_a_tie_returns_the_stake():
    assert played("TS 6D 6H TC KD", "bet 100, hit").balance == 4900_00
    assert played("TS 9D 9H TC", "bet 100, stand").balance == 5000_00


def test_n5_a_natural_pays_3_to_2_and_ties_with_another():
    assert played("AS 5D KH 6C", "bet 1").balance == 5001_50
    assert played("AS AD KH KC", "bet 1").balance == 5000_00


@pytest.mark.parametrize("dealer", [("AD", "KC"), ("KC", "AD")])
def test_n6_a_dealer_natural_ends_the_round_at_once(dealer):
    view = played(f"5S {dealer[0]} 6H {dealer[1]}", "bet 100")
    assert (view.balance, view.legal, view.dealer) == (4900_00, (Move.BET,), dealer)


def test_n7_at_21_the_hand_stands_by_itself():
    assert Move.HIT in played("TS 9D TH 9C", "bet 100").legal
    assert played("5S 9D 6H 9C TD", "bet 100, hit").balance == 5100_00


@pytest.mark.parametrize(
    ("cards", "held"),
    [("TS TD TH 6C 2S", 3), ("TS 6D TH AC 2S", 3), ("TS TD TH 7C", 2), ("TS 7D TH AC", 2)],
)
def test_n8_the_dealer_hits_16_and_soft_17_only(cards, held):
    assert len(played(cards, "bet 1, stand").dealer) == held


def test_n8_the_dealer_does_not_draw_against_bust_and_surrendered_hands():
    assert played("8S 2D 8H 3C 7D KS 7C", "bet 10, split, hit, surrender").dealer == ("2D", "3C")


def test_n9_a_double_takes_one_card_and_may_pass_the_limit():
    view = played("2S TD 3H 7C 2D", "bet 1000, double")
    assert (view.balance, len(view.hands[0].cards)) == (3000_00, 3)


def test_n9_a_double_needs_two_cards_and_the_money():
    assert Move.DOUBLE not in played("2S TD 3H 7C 2D", "bet 10, hit").legal
    assert Move.DOUBLE not in played("2S TD 3H 7C", "bet 10", balance=19.5).legal
    assert Move.DOUBLE in played("2S TD 3H 7C", "bet 10", balance=20).legal
    assert Move.DOUBLE in played("8S TD 8H 7C 3D", "bet 10, split").legal


def test_n10_surrender_costs_half_at_any_point():
    assert played("2S TD 3H 7C 2D 4S", "bet 5, hit, hit, surrender").balance == 4997_50
    assert played("8S TD 8H 7C 3D 4D", "bet 10, split, surrender, surrender").balance == 4990_00
    with pytest.raises(Refusal):
        played("2S TD 3H 7C 2D", "bet 5, double, surrender")


def test_n11_one_split_of_one_rank_with_the_money():
    assert Move.SPLIT not in played("KS 9D QH 9C", "bet 10").legal
    assert Move.SPLIT not in played("8S 9D 8H 9C", "bet 10", balance=19).legal
    assert Move.SPLIT not in played("8S 9D 8H 9C 8D", "bet 10, split").legal


def test_n11_the_first_hand_is_played_out_before_the_second_gets_its_card():
    view = played("AS 9D AH 9C 2D 3D", "bet 10, split, hit")
    assert [hand.cards for hand in view.hands] == [("AS", "2D", "3D"), ("AH",)]
    assert view.active == 0


def test_n11_21_on_a_split_hand_pays_even_money_and_the_dealer_plays():
    assert played("AS 9D AH 9C KS KH", "bet 10, split").balance == 5020_00
    assert played("AS 9D AH 2C KS KH TD", "bet 10, split").balance == 5000_00


def test_n12_the_discards_are_shuffled_in_mid_round_without_the_table():
    game = game_with_stock("8S 9D 8H 9C 7D KS")
    for move in (Move.BET, Move.SPLIT):
        play(game, move, list.sort, 100)
    events = play(game, Move.HIT, list.sort)  # The hit busts, and the second hand needs a card.
    assert Shuffled(46) in events
    assert not {"8S", "7D", "KS", "9C"} & set(game.stock)


def test_n12_a_deck_that_is_empty_when_the_round_ends_is_shuffled_then():
    game = game_with_stock("TS 9D TH 9C")
    assert not any(isinstance(event, Shuffled) for event in play(game, Move.BET, list.sort, 100))
    assert play(game, Move.STAND, list.sort)[-1] == Shuffled(52)


def test_n13_the_face_down_card_is_unseen_until_the_round_ends():
    assert "5C" in played("TS 9D 6H 5C", "bet 1").unseen
    assert "5C" not in played("TS 9D 6H 5C", "bet 1, surrender").unseen


def test_n13_the_running_count_is_minus_the_unseen_cards_sum():
    unseen = played("2S 3D 6H KC", "bet 1").unseen
    assert running_count(unseen) == 3
    assert true_count(3, 26) == 6


def test_n14_leaving_plays_out_stood_hands_and_surrenders_the_rest():
    script = "TS 6D TH TC KD 2S"
    terms = leaving_terms(played(script, "bet 100, split, stand"))
    view = played(script + " 9H", "bet 100, split, stand, leave")
    assert [hand.status for hand in view.hands] == [Status.STOOD, Status.SURRENDERED]
    assert (view.balance, view.ending) == (5050_00, Ending.CASHED_OUT)
    assert (terms.assured, terms.forfeited, terms.at_stake) == (4850_00, 50_00, 100_00)


def test_a_hand_cap_closes_the_game():
    game = new_game(Table.NASHVILLE, StackedDeck(["AS", "9D", "KH", "9C"]), Stakes(1000, 0, 1))
    play(game, Move.BET, random.shuffle, 100)
    assert view_of(game).ending is Ending.LAST_HAND

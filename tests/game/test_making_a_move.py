"""A move is made when it is called for, whether or not anyone reads its events."""

import copy

import pytest

from app.errors import Refusal
from app.game.engine import act, deal, new_game, new_seat, new_table, play
from app.game.events import Dealt, Settled, Turned
from app.game.replay import StackedDeck, replay, replay_shared
from app.game.state import Ending
from app.game.tables import Move, Stakes, Table

STAKES = Stakes(1000_00)


def solo_game():
    """Returns a game in which the player will have 20 against the dealer's 18, and its deck."""
    deck = StackedDeck(["TS", "9D", "TH", "9C"])
    return new_game(Table.NASHVILLE, deck, STAKES), deck


def table_for_two():
    """Returns a table whose seats will have 20 and 17 against the dealer's 18, and its deck."""
    deck = StackedDeck(["TS", "TD", "9D", "TH", "7C", "9C"])
    return new_table(Table.NASHVILLE, deck, [new_seat(STAKES), new_seat(STAKES)]), deck


def test_play_makes_its_move_though_the_events_are_ignored():
    game, deck = solo_game()
    play(game, Move.BET, deck, 100_00)
    assert game.round.hands[0].cards == ("TS", "TH")
    play(game, Move.STAND, deck)
    assert game.balance == 1100_00
    play(game, Move.LEAVE, deck)
    assert game.ending is Ending.CASHED_OUT


def test_deal_and_act_make_their_moves_though_the_events_are_ignored():
    table, deck = table_for_two()
    deal(table, [100_00, 50_00], deck)
    assert [seat.hands[0].cards for seat in table.seats] == [("TS", "TH"), ("TD", "7C")]
    act(table, 0, Move.STAND, deck)
    act(table, 1, Move.STAND, deck)
    assert [seat.balance for seat in table.seats] == [1100_00, 950_00]
    assert act(table, 0, Move.LEAVE, deck) == ()


def test_the_events_are_a_tuple_in_order():
    game, deck = solo_game()
    dealt = play(game, Move.BET, deck, 100_00)
    assert dealt == (Dealt("TS", 0), Dealt("9D", None), Dealt("TH", 0), Dealt(None, None))
    assert play(game, Move.STAND, deck) == (Turned("9C"), Settled(game.last_result))


def test_a_refused_move_changes_nothing_and_is_not_watched():
    game, deck = solo_game()
    before = copy.deepcopy(game)
    watched = []
    with pytest.raises(Refusal, match="only"):
        play(game, Move.BET, deck, 2000_00, watch=watched.append)
    assert game == before
    assert watched == []


def test_a_watcher_sees_the_game_as_it_is_just_after_each_event():
    game, deck = solo_game()
    play(game, Move.BET, deck, 100_00)
    balances = []
    play(game, Move.STAND, deck, watch=lambda event: balances.append(game.balance))
    assert balances == [900_00, 1100_00]


def test_a_watcher_sees_the_table_as_it_is_just_after_each_event():
    table, deck = table_for_two()
    stocks = []
    deal(table, [100_00, 50_00], deck, watch=lambda event: stocks.append(len(table.stock)))
    assert stocks == [51, 50, 49, 48, 47, 46]
    watched = []
    assert act(table, 0, Move.HIT, deck, watch=watched.append) == tuple(watched) != ()


def test_a_replay_keeps_the_cards_as_they_were_at_each_event():
    (turn,), _ = replay(Table.NASHVILLE, "TS 9D TH 9C", "bet 1", STAKES)
    assert [len(step.view.unseen) for step in turn.steps] == [51, 50, 49, 49]
    (turn,), _ = replay_shared("TS 9D TH 9C", "bet 1", STAKES)
    assert [len(cards.unseen) for _, cards in turn.steps] == [51, 50, 49, 49]


def test_a_replay_names_the_first_card_that_the_script_cannot_supply():
    with pytest.raises(Refusal, match="Card 2, TS, is not in the stock"):
        replay(Table.NASHVILLE, "TS TS TH 9C", "bet 1", STAKES)

"""What holds after every move of any legal play."""

import copy
import random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from app.game.cards import DECK
from app.game.engine import new_game, play
from app.game.events import Settled
from app.game.position import position_of
from app.game.state import Game
from app.game.tables import Move, Table
from app.game.view import leaving_terms, view_of

for_any_game = given(st.sampled_from(Table), st.integers())
quick = settings(max_examples=40)


def watched(game, move, shuffle, bet):
    """Makes a move, and returns each event with the view just after it."""
    steps = []
    play(game, move, shuffle, bet, watch=lambda event: steps.append((event, view_of(game))))
    return steps


def random_play(table, seed):
    """Yields the game after each move, with the move's events and their views."""
    chance = random.Random(seed)
    game = new_game(table, chance.shuffle)
    for _ in range(120):
        view = view_of(game)
        if not view.legal:
            return
        move = Move.SPLIT if Move.SPLIT in view.legal else chance.choice(view.legal)
        bet = chance.randint(1, max(1, min(300, view.highest_bet // 100))) * 100
        yield game, watched(game, move, chance.shuffle, bet)


@quick
@for_any_game
def test_there_are_always_52_distinct_cards(table, seed):
    for game, _ in random_play(table, seed):
        assert sorted(game.stock + game.discards + game.cards_on_table()) == sorted(DECK)


@quick
@for_any_game
def test_money_is_conserved(table, seed):
    won = 0
    for game, steps in random_play(table, seed):
        won += sum(event.result.net for event, _ in steps if isinstance(event, Settled))
        staked = sum(hand.bet for hand in game.round.hands) if game.round else 0
        assert game.balance + staked == game.stakes.starting_cents + won
        assert game.balance >= 0


@quick
@for_any_game
def test_saving_and_loading_changes_nothing(table, seed):
    for game, _ in random_play(table, seed):
        loaded = msgspec.json.decode(msgspec.json.encode(game), type=Game)
        assert loaded == game
        assert loaded.is_whole()


@quick
@given(st.integers())
def test_the_view_and_the_coach_cannot_tell_which_unseen_card_is_face_down(seed):
    for game, _ in random_play(Table.NASHVILLE, seed):
        if game.round and game.stock:
            swapped = copy.deepcopy(game)
            at = seed % len(game.stock)
            swapped.round.dealer[1], swapped.stock[at] = swapped.stock[at], swapped.round.dealer[1]
            assert view_of(swapped) == view_of(game)
            assert game.round.face_down_known or position_of(swapped) == position_of(game)


@quick
@for_any_game
def test_no_step_counts_a_card_as_seen_before_showing_it(table, seed):
    unseen = frozenset(DECK)
    for _, steps in random_play(table, seed):
        for event, view in steps:
            shown = getattr(event, "card", None)
            assert unseen - view.unseen == ({shown} if shown else set())
            unseen = view.unseen


@quick
@for_any_game
def test_cashing_out_gives_what_was_promised(table, seed):
    for game, _ in random_play(table, seed):
        if not game.ending:
            terms = leaving_terms(view_of(game))
            leaving = copy.deepcopy(game)
            play(leaving, Move.LEAVE, list.sort)
            assert leaving.balance - terms.assured in (0, terms.at_stake, 2 * terms.at_stake)

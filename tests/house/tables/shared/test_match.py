"""A match is only a score over the ordinary game."""

import random

import pytest

from app.errors import Refusal
from app.game.tables import Move
from app.house import MATCH_ROUNDS, SHARED, Over
from app.house.tables.shared.ledger import Ledger
from app.store.table_file import read_table
from app.wording.match import match_result, parting_from_match
from app.wording.outcomes import company_words
from tests.support import console, eventually, listed, rig, win_and_cash_out


def view(seat):
    return seat.view_of(seat._ledger.look(1))


def play_round(*seats, bet=100_00):
    """Each of these seats bets, and then stands on whatever it is dealt."""
    for seat in seats:
        seat.move(Move.BET, bet)
    stand(*seats)


def stand(*seats):
    for seat in seats:
        while view(seat).game.active is not None:
            seat.move(Move.STAND)


def places(seat):
    return [(row.place, row.handle, row.exit) for row in view(seat).match.standings]


def leave(seat):
    seat.move(Move.LEAVE)
    view(seat)
    return seat.view_of(seat.collect())


@pytest.fixture
def rivals(sit):
    ann, bob = sit("ann"), sit("bob")
    ann.enter_match()
    bob.enter_match()
    return ann, bob


def test_s13_twelve_rounds_are_scored_from_the_first_deal_and_the_rest_play_on(house, sit):
    house.shuffle = random.Random(3).shuffle
    ann, bob, cy = sit("ann"), sit("bob"), sit("cy")
    ann.enter_match()
    play_round(ann, bob, cy)
    assert (view(bob).offer, view(bob).match) == ((("ann",), False), None)
    bob.enter_match()
    before = {seat: view(seat).game.balance for seat in (ann, bob)}
    for played in range(1, MATCH_ROUNDS + 1):
        play_round(ann, bob, cy)
        match = view(cy).match
        assert (match.rounds_played, match.is_over) == (played, played == MATCH_ROUNDS)
        assert match.own is None
        if played == 1:
            with pytest.raises(Refusal, match="being played"):
                cy.enter_match()
    gains = {seat: view(seat).game.balance - start for seat, start in before.items()}
    assert {seat: view(seat).match.own.gain_cents for seat in gains} == gains
    assert [row.gain_cents for row in match.standings] == sorted(gains.values(), reverse=True)
    play_round(ann, bob, cy)
    assert read_table(house.folder, 1).match is None


def test_an_offer_takes_company_comes_between_rounds_and_lapses(house, sit):
    rig(house, "TS 9H 7D 9S 9C QD")
    ann = sit("ann")
    with pytest.raises(Refusal, match="takes two"):
        ann.enter_match()
    bob = sit("bob")
    for seat in (ann, bob):
        seat.move(Move.BET, 100)
    with pytest.raises(Refusal, match="between rounds"):
        ann.enter_match()
    stand(ann, bob)
    ann.enter_match()
    for _ in range(4):
        assert view(bob).offer
        play_round(ann, bob)
    assert view(bob).offer is None
    ann.enter_match()
    leave(ann)
    assert view(bob).offer is None


def test_a_leaver_is_last_however_far_ahead_and_a_waiting_bet_loses_no_podium(house, sit):
    rig(house, "TS 2H 7D 9S 3C QD")
    ann, bob = sit("ann"), sit("bob")
    ann.enter_match()
    bob.enter_match()
    play_round(ann, bob)
    assert places(ann) == [(1, "ann", ""), (2, "bob", "")]
    bob.move(Move.BET, 100)
    parting = leave(ann)
    assert parting_from_match(parting.match) == (
        "You left, so you are ranked last in the match. bob wins the match after 1 round."
    )
    assert company_words(parting) == "You did best at the table: you +$100, bob -$100."
    assert places(bob) == [(1, "bob", ""), (2, "ann", "left")]
    assert listed(house, "shared") == [("ann", 5100_00)]


def test_whoever_goes_broke_is_last(house, sit):
    console(house).configure("starting_money", "100")
    rig(house, "2S 9H TS 7D 3S 9C 9D QD")
    seats = sit("ann"), sit("bob"), sit("cy")
    for seat in seats:
        seat.enter_match()
    for seat in seats:
        seat.move(Move.BET, 100_00)
    for seat in seats:
        seat.move(Move.STAND)
    assert places(seats[1]) == [(1, "bob", ""), (1, "cy", ""), (3, "ann", "broke")]
    assert not view(seats[1]).match.is_over


def test_someone_who_plays_no_round_cannot_win(rivals):
    ann, bob = rivals
    bob.drop()
    for _ in range(MATCH_ROUNDS):
        play_round(ann)
    assert view(ann).match.own.gain_cents < 0
    assert places(ann) == [(1, "ann", ""), (2, "bob", "absent")]


def test_a_cap_on_hands_ends_a_match_with_nobody_last(house, sit):
    console(house).configure("hands_per_game", "1")
    rig(house, "TS 2H 7D 9S 3C QD")
    ann, bob = sit("ann"), sit("bob")
    for seat in (ann, bob):
        seat.enter_match()
    for seat in (ann, bob):
        seat.move(Move.BET, 100_00)
    for seat in (ann, bob):
        seat.move(Move.STAND)
    match = ann._ledger.look(1).view.match
    assert match_result(match) == "ann wins the match after 1 round."


def test_a_match_outlives_a_dropped_line_and_its_process(house, sit, rivals):
    ann, bob = rivals
    play_round(ann, bob)
    before = places(ann)
    bob.drop()
    restarted = Ledger(house, "a new host")
    restarted.tend(1)
    ann, bob = sit("ann", ledger=restarted), sit("bob", ledger=restarted)
    assert places(bob) == before
    for _ in range(MATCH_ROUNDS - 1):
        play_round(ann, bob)
    bob.drop()
    play_round(ann)
    assert view(ann).match is None
    assert view(sit("bob", ledger=restarted)).match.is_over


def test_the_bots_accept_and_their_leaving_is_no_win(house, sit):
    console(house).configure("bots", "true")
    ann = sit("ann")
    ann.enter_match()
    play_round(ann)
    assert {handle for _, handle, _ in places(ann)} == {"ann", "bot Chip", "bot Pip"}
    sit("bob")
    match = view(ann).match
    assert match_result(match) == "The match stops after 1 round, since the bots have left."
    assert match.winners == []


async def test_only_those_in_a_match_see_its_shares_of_best_moves(house, caller_of):
    console(house).configure("bots", "false")
    rig(house, "TS 2H 9D 7D 9S 3C 9H QD")  # ann stands on 19, and bob on 5
    tables = [await (await caller_of(each)).tables.sit(SHARED) for each in ("ann", "bob", "cy")]
    ann, bob, cy = tables
    rail = await (await caller_of("rail")).tables.watch(1)
    for table in (ann, bob):
        await table.enter_match()
    for table in tables:
        await table.bet(100_00)
    for table in tables:
        await table.move(Move.STAND, table.view.version)
    await eventually(lambda: ann.view.match.is_graded)
    for table, shares in ((ann, [100, 0]), (bob, [100, 0]), (cy, [None] * 2), (rail, [None] * 2)):
        assert [row.best_percent for row in table.view.match.standings] == shares


@pytest.mark.parametrize(("beside", "place"), [("bob", None), ("bots", 1)])
async def test_first_place_is_not_praised_while_a_person_at_the_table_is_ahead(
    house, caller_of, beside, place
):
    win_and_cash_out(house, "zed", 1)
    with house.edit() as lists:
        lists.put_winners("shared", lists.winners("nashville"))
    rig(house, "TS TH 7D 9S 9C QD" if beside == "bob" else "TS TH TC 7D 9S 9C 9H QD")
    tables = [await (await caller_of("ann")).tables.sit(SHARED)]
    if beside == "bob":
        tables.append(await (await caller_of("bob")).tables.sit(SHARED))
    for table, cents in zip(tables, (10_00, 800_00), strict=False):
        await table.bet(cents)
    for table in tables:
        await table.move(Move.STAND, table.view.version)
    await tables[0].cash_out()
    ending = tables[0].view
    assert isinstance(ending.prompt, Over)
    assert (ending.prompt.closing.place, ending.place_earned) == (1, place)
    assert company_words(ending).endswith("you +$10.")

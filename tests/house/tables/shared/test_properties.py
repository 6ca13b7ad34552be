"""Joins, leaves, drops, restarts, clocks and moves, in any order."""

import random
from dataclasses import replace

import msgspec
import pytest

from app.errors import Refusal
from app.game.cards import DECK
from app.game.state import Outcome, Status
from app.game.table_view import unfold
from app.game.tables import Move, Stakes
from app.house.tables.shared.croupier import Croupier, empty_table
from app.house.tables.shared.state import state_of
from app.store.records import Journal
from app.store.table_file import Occupant, SavedTable
from app.ui.widgets.animation import Frame, frames_between
from tests.drills.match import assert_match_follows_the_money
from tests.support import NOON, Clock

START = 300_00
MOVES = [Move.HIT, Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SPLIT, Move.SURRENDER]
PAYS = {Outcome.BLACKJACK: 1.5, Outcome.WIN: 1, Outcome.TIE: 0, Outcome.LOSS: -1}


def do_something(croupier, chance, step, busy):
    table, process = croupier.table, chance.choice("ab")
    seated = list(table.seated())
    present = [place for place in seated if not table.occupants[place].away_since]
    deed = chance.choices(
        ["sit", "return", "restart", "wait", "drop", "leave", "bet", "move", "bots", "match"],
        [busy, 3, 0.5, 4, 1, 1, 15, 25, 0.5, 3],
    )[0]
    if deed == "sit":
        journal = Journal("", NOON, [START], START)
        occupant = Occupant(f"p{step}", f"1/{step}", journal, croupier.now, "", process)
        croupier.seat(occupant, Stakes(START, 200_00))
    elif deed == "return" and seated:
        croupier.welcome_back(chance.choice(seated), "", process)
    elif deed in ("restart", "wait") or not present:
        croupier.restart_clocks({process} if deed == "restart" else "ab", process)
        croupier.keep_time()
    elif deed == "bots":
        croupier.toggle_bots(present[0])
    elif deed == "match":
        croupier.enter_match(chance.choice(present))
    elif deed == "drop":
        croupier.lose(chance.choice(present))
    elif deed == "bet":
        croupier.bet(chance.choice(present), chance.choice([1, 5, 75, 150, 201]) * 100)
    else:
        croupier.move(
            chance.choice(present), Move.LEAVE if deed == "leave" else chance.choice(MOVES)
        )


def assert_tells_no_secret(table, chance):
    """Dealing the hidden cards another way changes nothing that is sent."""
    state = table.state
    hidden = state.stock + state.dealer[1:]
    chance.shuffle(hidden)
    down = len(state.dealer[1:])
    other = replace(state, dealer=state.dealer[:1] + hidden[:down], stock=hidden[down:])
    assert state_of(replace(table, state=other)) == state_of(table)


def assert_not_stuck(table, now):
    """Whoever is kept waiting has a clock, and whoever is away has a time to be back by."""
    view, due = state_of(table).view, state_of(table).due
    present = {at: seat for at, seat in enumerate(view.seats) if seat in view.seated}
    present = {at: seat for at, seat in present.items() if not (seat.away or seat.sits_out)}
    assert view.turn not in table.bots()
    assert view.turn is not None or len(view.seated) == 1 or not table.bots()
    if view.turn is None:
        waits = any(seat.bet for seat in present.values())
        assert not (present and all(seat.bet for seat in present.values()))
    else:
        waits = bool(present.keys() - {view.turn})
    assert waits == (view.deadline is not None)
    assert due or view.turn in present or not view.seated
    assert not view.deadline or (view.deadline - now).total_seconds() <= 20


def assert_events_lead_here(before, after):
    if after.version == before.version + 1 and after.events:
        *_, (_, cards) = unfold(before.cards, after.events, after.cards)
        assert (cards.on_table, cards.unseen) == (after.cards.on_table, after.cards.unseen)
        assert frames_between(before, after, motion=True)[-1].balances == Frame.of(after).balances


@pytest.mark.parametrize("seed", range(8))
def test_the_table_stays_whole(seed):
    chance, clock = random.Random(seed), Clock()
    table, owed = empty_table(1, chance.shuffle), {}
    for step in range(700):
        clock.advance(seconds=chance.choices([0, 3, 21, 130], [20, 10, 3, 0.3])[0])
        stored = msgspec.json.encode(table)
        table = msgspec.json.decode(stored, type=SavedTable)
        before = state_of(table).view
        try:
            do_something(
                Croupier(table, clock(), chance.shuffle, bots=True), chance, step, 1 + seed % 2 * 2
            )
        except Refusal:
            assert table == msgspec.json.decode(stored, type=SavedTable)
        state = table.state
        assert table.is_whole()
        assert sorted(state.stock + state.discards + state.cards_on_table()) == sorted(DECK)
        games = [(each, state.seats[at]) for at, each in table.seated().items()]
        for occupant, seat in games + [(each.occupant, each.seat) for each in table.leavers]:
            rounds = owed.setdefault(occupant.claim, {0: START})
            if seat.last_result:
                rounds[seat.hands_played] = sum(
                    hand.bet * (-0.5 if hand.status is Status.SURRENDERED else PAYS[hand.outcome])
                    for hand in seat.last_result.hands
                )
            assert seat.balance + sum(hand.bet for hand in seat.hands) == sum(rounds.values())
        table.leavers.clear()
        for at, bot in table.bots().items():
            seat = state.seats[at]
            assert seat.balance + sum(hand.bet for hand in seat.hands) == bot.journal.latest_cents
        assert_match_follows_the_money(table)
        assert_tells_no_secret(table, chance)
        assert_not_stuck(table, clock())
        assert_events_lead_here(before, state_of(table).view)
    assert table.rounds > 15

    for place in table.seated():
        table.occupants[place].process = "gone"
    for _ in range(3):
        croupier = Croupier(table, clock(), chance.shuffle, bots=True)
        croupier.restart_clocks("a", "a")
        croupier.keep_time()
        clock.advance(minutes=2)
    assert not table.seated() and not table.state.in_round

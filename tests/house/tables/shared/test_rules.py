"""S1 to S11, without a screen."""

from datetime import timedelta

import pytest

from app.errors import Refusal
from app.game.state import Status
from app.game.tables import Move
from app.house.lists.closing import list_waiting_scores
from app.house.tables.backend import TakenOver
from app.house.tables.shared.backend import SeatedElsewhere
from app.house.tables.shared.croupier import TableFull
from app.house.tables.shared.ledger import Ledger
from app.store.errors import Damaged
from app.store.table_file import verify_table
from tests.support import console, file_of, listed, rig

TWO_SEATS = "TS 9H 7D 9S 9C TD"  # 19 and 18, against 17


@pytest.fixture
def after(ledger, clock):
    def after(seconds):
        clock.advance(seconds=seconds)
        ledger.tend(1)
        return ledger.close_abandoned(1)

    return after


@pytest.fixture
def dealt(house, sit):
    rig(house, TWO_SEATS)
    seats = sit("ann"), sit("bob")
    for seat in seats:
        seat.move(Move.BET, 100_00)
    return seats


def handles(state):
    return [seat.handle for seat in state.view.seated] if state else []


def test_s1_four_seats_one_for_each_account_and_an_empty_table_closes(house, ledger, sit):
    seats = [sit(handle) for handle in ("ann", "bob", "cat", "dan")]
    with pytest.raises(TableFull):
        sit("eve")
    with pytest.raises(SeatedElsewhere):
        sit("ann", 2)
    again = sit("ann")
    with pytest.raises(TakenOver):
        seats[0].move(Move.BET, 100)
    assert not seats[0].drop().view.seats[0].away
    for seat in (again, *seats[1:]):
        seat.move(Move.LEAVE)
        seat.collect()
    assert house.folder.names("tables") == [] and listed(house, "shared") == []
    assert file_of(again.visit).at_table("shared").seat == ""


def test_s1_a_newcomer_bets_in_the_next_round(dealt, sit):
    cat = sit("cat")
    with pytest.raises(Refusal, match="when this round is over"):
        cat.move(Move.BET, 100)
    for seat in dealt:
        seat.move(Move.STAND)
    assert cat.move(Move.BET, 100).view.seats[2].bet == 100


def test_s2_leaving_lists_the_game_and_spends_the_day(house, dealt, sit, clock):
    console(house).configure("once_per_day", "on")
    ann = dealt[0]
    for seat in dealt:
        seat.move(Move.STAND)
    ann.move(Move.LEAVE)
    ann.collect()
    assert listed(house, "shared") == [("ann", 5100_00)]
    assert file_of(ann.visit).at_table("shared").totals.wins == 1
    with pytest.raises(Refusal, match="today's game"):
        sit("ann")
    clock.advance(days=1)
    assert sit("ann").claim


def test_s6_the_deal_waits_fifteen_seconds_and_a_decision_twenty(house, sit, after, clock):
    rig(house, "TS 7D 9S TD")
    ann, _ = sit("ann"), sit("bob")
    assert ann.move(Move.BET, 100_00).view.deadline == clock() + timedelta(seconds=15)
    assert after(14).view.turn is None
    assert (state := after(1)).view.turn == 0 and state.view.cards.hands[1] == ()
    sit("cat")
    assert after(19).view.turn == 0
    assert after(1).view.seats[0].game.balance == 5100_00


def test_s6_someone_alone_has_no_clock_until_company_comes(house, sit, after, clock):
    rig(house, "TS 7D 9S TD")
    assert (state := sit("ann").move(Move.BET, 100)).view.turn == 0 and state.due is None
    assert after(600).view.turn == 0
    sit("bob")
    assert after(0).view.deadline == clock() + timedelta(seconds=20)


def test_s6_nobody_waits_for_the_bet_of_a_dropped_line(house, sit):
    rig(house, "TS 7D 9S TD")
    ann, bob = sit("ann"), sit("bob")
    ann.move(Move.BET, 100)
    assert bob.drop().view.turn == 0


def test_s7_a_move_out_of_turn_or_for_an_earlier_decision_does_nothing(dealt, ledger, after):
    before = ledger.look(1)
    with pytest.raises(Refusal, match="not your turn"):
        dealt[1].move(Move.HIT)
    assert ledger.look(1) == before
    after(20)
    with pytest.raises(Refusal, match="moved on"):
        dealt[1].move(Move.HIT, version=before.view.version)


def test_s8_a_dropped_line_has_two_minutes_and_its_hand_stands(house, dealt, sit, after):
    dealt[0].drop()
    after(20)
    dealt[1].move(Move.STAND)
    assert handles(after(99)) == ["ann", "bob"]
    ann = sit("ann")
    assert ann.claim == dealt[0].claim
    ann.drop()
    dealt[1].drop()
    assert after(120) is None
    assert dict(listed(house, "shared")) == {"ann": 5100_00, "bob": 5100_00}


def test_s8_three_idle_minutes_cash_a_seat_out(sit, after, ledger):
    ann = sit("ann")
    assert handles(after(179)) == ["ann"]
    assert handles(after(1)) == []
    assert ann.view_of(ledger.look(1)) is None
    assert ann.view_of(ann.collect()).prompt.idle


def test_s8_after_a_restart_every_clock_begins_again(house, dealt, sit, clock):
    dealt[1].drop()
    clock.advance(hours=5)
    restarted = Ledger(house, "the next host")
    assert restarted.tend(1).due == clock() + timedelta(minutes=2)
    sit("bob", ledger=restarted)
    view = restarted.look(1).view
    assert (view.turn, view.deadline) == (0, clock() + timedelta(seconds=20))


def test_s9_cashing_out_surrenders_an_open_hand_and_waits_for_one_that_stood(house, dealt, after):
    ann, bob = dealt
    ann.move(Move.STAND)
    assert ann.move(Move.LEAVE).view.seats[0].leaving
    assert bob.move(Move.LEAVE).view.cards.hands[1][0].status is Status.SURRENDERED
    after(10)
    assert dict(listed(house, "shared")) == {"ann": 5100_00, "bob": 4950_00}


def test_a_deleted_or_banned_account_holds_nobody_up(house, dealt, sit, after):
    sit("cat")
    console(house).handles.delete("ann")
    console(house).players.set_banned("bob", True)
    after(20)
    with pytest.raises(Refusal, match="banned"):
        dealt[1].move(Move.STAND)
    assert after(20).view.turn is None
    after(180)
    assert after(10) is None and "ann" not in dict(listed(house, "shared"))


def test_a_ban_frees_the_seat_and_holds_the_score_back_until_it_is_lifted(house, dealt, after):
    console(house).players.set_banned("ann", True)
    for seat in dealt:
        seat.drop()
    after(120)
    assert after(120) is None
    console(house).handles.rename("ann", "anne")
    list_waiting_scores(house)
    assert listed(house, "shared") == [("bob", 5100_00)]
    assert house.folder.names("closing") == []
    console(house).players.set_banned("anne", False)
    list_waiting_scores(house)
    assert dict(listed(house, "shared")) == {"anne": 5100_00, "bob": 5100_00}
    assert console(house).players.card("anne").totals["shared"].games == 1


def test_a_seat_follows_a_player_who_is_banned_and_renamed(cli, house, dealt, after):
    assert cli("players", "set", "ann", "--ban", "--rename", "anne").status == 0
    for seat in dealt:
        seat.drop()
    assert [seat.handle for seat in after(0).view.seated] == ["anne", "bob"]
    after(120)
    assert after(120) is None
    console(house).players.set_banned("anne", False)
    list_waiting_scores(house)
    assert dict(listed(house, "shared")) == {"anne": 5100_00, "bob": 5100_00}


def test_s11_chat_is_plain_text_within_its_limits(house, sit, clock):
    ann = sit("ann")
    assert ann.say(" [b]hi\x1b[2J\u202e\tthere ").view.chat.remarks[-1].text == "[b]hi[2J there"
    with pytest.raises(Refusal, match="200 characters"):
        ann.say("x" * 201)
    for _ in range(4):
        ann.say("x" * 200)
    with pytest.raises(Refusal, match="five lines"):
        ann.say("more")
    for number in range(50):
        clock.advance(seconds=10)
        state = ann.say(str(number))
    assert [remark.text for remark in state.view.chat.remarks] == [
        str(number) for number in range(50)
    ]
    with ann.visit.edit() as (file, account):
        account.muted = True
        file.put_account(account)
    with pytest.raises(Refusal, match="muted"):
        ann.say("hello?")
    console(house).configure("chat", "off")
    with pytest.raises(Refusal, match="turned chat off"):
        sit("bob").say("hello?")


def test_a_table_that_is_not_whole_is_named_and_passed_over(house, dealt, ledger):
    content = house.folder.read("tables/1.json")
    verify_table("tables/1.json", content)
    house.folder.write("tables/1.json", content.replace(b'"TS"', b'"9S"'))
    with pytest.raises(Damaged, match=r"tables/1\.json is damaged"):
        dealt[0].move(Move.LEAVE)
    assert ledger.survey() == {1: None}

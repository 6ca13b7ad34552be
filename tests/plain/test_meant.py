"""In plain lines too, input acts only when it was meant, and what is said is true."""

import re

import pytest

from app.game.money import parse_dollars
from app.game.tables import Move
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.identity.caller import Caller
from app.house.kinds import DAILY
from app.house.lists.scoring import grade_deal
from app.house.tables.daily import DailyBackend
from app.store.day_file import read_day
from app.store.player_file import read_player
from tests.support import WIN, console, eventually, play_deal, rig, visit_of


async def test_a_bet_is_understood_whole_or_refused(house, listen):
    rig(house, WIN)
    caller = await listen()
    await caller.types("p", "Hand 1")
    for typed in ("10%", "5o", "all", "max", "10²"):
        await caller.types(typed, f"'{typed}' is not an amount")
    await caller.types("١k l", "for a bet of $1,000")


@pytest.mark.hurried
async def test_an_answer_typed_ahead_of_its_puzzle_does_not_count(house, listen, key_clock):
    caller = await listen()
    await caller.types("z s", "did not count", "Q stop?")
    assert read_player(house.folder, "sevens").rating().answered == 0
    key_clock.now += 1
    await caller.types("s", "On average")


async def test_the_chat_takes_no_bare_bet_and_can_be_repeated(clock, listen):
    ann, bob = await listen("ann"), await listen("bob")
    await ann.types("j /50", "Not sent. To bet that")
    await bob.types("j s /hello", "bob says: hello")
    await ann.hears("bob says: hello")
    clock.set_by(hours=-1)
    await bob.types("/again", "bob says: again")
    await ann.hears("bob says: again")
    await ann.types("e", "ann sits down", "bob says: hello", "bob says: again")
    assert "says: 50" not in ann.words


async def test_a_return_to_the_deal_tells_the_true_score(house, live, listen):
    seat = DailyBackend(visit := visit_of(house, "sevens"), DAILY)
    view = seat.sit().game
    while view.hands_played < 10:
        view = seat.move(Move.HIT if view.in_round else Move.BET).game
    (attempt,) = visit.read()[0].at_table("daily").attempts
    secret = read_day(house.folder, attempt.day).day().secret
    journal, _ = await grade_deal(live.solver, secret, attempt.moves)
    caller = await listen()
    await caller.types("d", "given away $", "Hand 11")
    told = re.search(r"given away (\S+)\.", caller.words)[1]
    assert parse_dollars(told) == journal.skill.given_cents > 0


async def test_the_text_to_share_keeps_its_lines(house, listen):
    console(house).configure("address", "cards.example.org")
    play_deal(visit_of(house, "sevens"))
    caller = await listen()
    await caller.types("d q", "Thanks for calling.", "ssh cards.example.org")
    shared = "\r\nDaily Deal .*streak 1(\r\n[🟩🟨🟥⬜]{5}){5}\r\nssh cards.example.org\r\n"
    assert re.search(shared, caller.raw.decode())


async def test_a_guest_is_asked_before_quitting_and_can_sign_up_first(house, listen):
    rig(house, WIN)
    guest = await listen(None)
    await guest.types("g p 100 s q y", "You cashed out")
    await guest.types("q n", "Leaving loses your score for the winners list", "Menu:")
    await guest.types("q s zed longenough longenough", "Your score is 1st on the Nashville")
    await guest.types("q")
    await eventually(lambda: guest.status == 0)


@pytest.mark.parametrize(("answer", "keys_left"), [("", 1), ("k", 2)])
async def test_a_new_password_reads_out_the_other_keys(house, listen, answer, keys_left):
    OwnAccount(visit_of(house, "sevens")).set_password("old password")
    other = Visit(house, Caller("198.51.100.7", identity="SHA256:borrowed"))
    SignIn(other).by_password("sevens", "old password", remember_key=True)
    caller = await listen()
    await caller.types("o p longenough longenough", "SHA256:borrowed", "Enter does")
    await caller.types(answer, "Your password is set.")
    assert len(console(house).players.card("sevens").keys) == keys_left

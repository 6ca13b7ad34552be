"""Large targets, for an SSH app in a tall, narrow window with the mouse on, and for a page."""

import os
import random
from collections import defaultdict
from itertools import combinations, product
from types import SimpleNamespace

import pytest
from textual import events
from textual.geometry import Offset

from app.house.lists.daily_deal import DailyDeal
from app.toolkit.inputs import target_at
from app.toolkit.terminal.capabilities import Terminal
from tests.support import SIXTEEN, WIN, eventually, play_deal, rate, rig, visit_of
from tests.titles import MENU_TITLE

UPRIGHT = (43, 42)
PHONES = [UPRIGHT, (40, 26), (43, 33), (93, 19), (76, 16)]
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "0"))
PAIR = "8S 9D 8H TC 2S 3D"


def targets_of(player):
    """The cells of each target on the screen."""
    cells = defaultdict(set)
    for x, y in product(range(player.screen.columns), range(player.screen.lines)):
        if (target := target_at(player.app, Offset(x, y))).keys:
            cells[target].add((x, y))
    return cells


async def tap_at(player, x, y):
    for kind in (events.MouseDown, events.MouseUp):
        player.app.receive(kind(None, x, y, 0, 0, 1, False, False, False))
    await player.caught_up()


async def tap(player, label, *texts, without=None):
    await player.sees(label)
    await tap_at(player, *player.button_at(label))
    await player.sees(*texts, without=without)


async def give_a_touch_screen(player):
    """Stands for a page, which lays its own inputs over the text boxes."""
    ignored = dict.fromkeys(("show_text_boxes", "keep_bookmark", "share"), lambda _: None)
    player.page = SimpleNamespace(has_touch_screen=True, **ignored)
    await player.caught_up()


async def test_buttons_need_the_mouse_and_a_phones_shape(pilot):
    async with pilot(size=UPRIGHT) as player:
        await player.sees("Enter Choose")
        await player.press("o down down down down down down down down enter")
        await tap(player, "Back", MENU_TITLE, without="Enter Choose")
        await player.resize(80, 24)
        await player.sees("Enter Choose")


@pytest.mark.parametrize(
    "terminal",
    [Terminal(), Terminal("16"), Terminal("none", "ascii")],
    ids=lambda each: each.colours,
)
async def test_each_move_has_a_place_that_no_other_move_takes(house, pilot, terminal):
    rig(house, PAIR)
    places = defaultdict(set)

    def note_moves():
        for target, cells in targets_of(player).items():
            if target.is_a_move:
                assert places[target.keys] in (set(), cells)
                places[target.keys] = cells

    async with pilot(size=UPRIGHT, mouse=True, terminal=terminal) as player:
        await player.press("p", "Your bet")
        note_moves()
        await player.press("enter", "Your move")
        note_moves()
        player.app.notify("A notice that is long enough to take two lines moves no button.")
        await player.sees("A notice")
        note_moves()
        await player.press("p h", "1: 13")
        note_moves()
    assert places.keys() == {"enter", *"hsdpr"}
    assert all(first.isdisjoint(second) for first, second in combinations(places.values(), 2))
    assert {len({y for _, y in cells}) for cells in places.values()} == {3}


async def test_a_bet_is_made_of_chips_and_the_coach_can_fill_it_in(house, pilot):
    rig(house, WIN)
    async with pilot(size=UPRIGHT, mouse=True) as player:
        await tap(player, "Nashville", "Tap chips")
        await tap(player, "$500", "Your bet $500")
        await tap(player, "Clear", "Your bet $100")
        await tap(player, "Coach", "Coach's bet")
        await tap(player, "Coach's bet", "Your bet $4 ")
        await tap(player, "$5", "Your bet $9 ")
        await tap(player, "Deal", "bet $9")


@pytest.mark.hurried
async def test_a_double_tap_counts_once_wherever_on_the_button_it_lands(house, pilot, key_clock):
    rig(house, SIXTEEN)
    async with pilot(size=UPRIGHT, mouse=True) as player:
        await player.press("p enter", "You have 16")
        x, y = player.button_at("Hit")
        await tap_at(player, x - 3, y - 1)
        key_clock.now += 0.3
        await tap_at(player, x + 4, y + 1)
        await player.sees("You have 18", "Your move")


@pytest.mark.hurried
async def test_a_late_tap_on_a_move_adds_no_chip(house, pilot, key_clock):
    rig(house, SIXTEEN)
    async with pilot(size=UPRIGHT, mouse=True) as player:
        await player.press("p enter", "You have 16")
        x, y = player.button_at("Surrender")
        for slip in (8, 0, 7):
            key_clock.now += 0.7
            await tap_at(player, x + slip, y)
        await player.sees("only just appeared", "Your bet $100")
        key_clock.now += 2
        await tap(player, "$500", "Your bet $500")


async def test_next_stays_next_through_a_review(house, live, pilot):
    play_deal(visit := visit_of(house, "sevens"))
    await DailyDeal(live.solver, visit).last_result()
    async with pilot(size=UPRIGHT, mouse=True) as player:
        await tap(player, "Daily Deal", "Next deal")
        await tap(player, "Review", "1 of")
        place = player.button_at("Next")
        for page in (2, 3):
            await tap_at(player, *place)
            await player.sees(f"· {page} of")


@pytest.mark.parametrize("size", [UPRIGHT, (93, 19), (40, 16)], ids=str)
@pytest.mark.parametrize(("keys", "last_row"), [("o", "Key in use"), ("w z", "rated39")])
async def test_a_drag_reaches_the_last_row_of_a_list(house, pilot, size, keys, last_row):
    for number in range(40 if "z" in keys else 0):
        rate(visit_of(house, f"rated{number}", address=f"192.0.2.{number}"), 2000 - number)
    async with pilot(size=size) as player:
        await give_a_touch_screen(player)
        await player.press(keys)
        for _ in range(35):
            player.app.receive(events.MouseScrollDown(None, 10, 8, 0, 0, 1, False, False, False))
        await player.sees(last_row)


async def test_a_count_is_typed_on_a_keypad(pilot, monkeypatch):
    monkeypatch.setattr("app.ui.screens.learn.counting.CountingScreen._await_card", deal_all)
    async with pilot(size=UPRIGHT, mouse=True) as player:
        await tap(player, "Learn")
        await tap(player, "3 The count")
        await tap(player, "Begin")
        await tap(player, "Deal", "What is the running count?")
        for key in ("-", "1", "1", "9", "Del"):
            await tap(player, key)
        await player.sees("running count? -11 ")
        await tap(player, "Answer", "Tap Deal")


def deal_all(screen):
    while screen.counting.dealing:
        screen.counting.deal()


async def test_an_ssh_app_opens_the_chat_with_a_tap_and_types_on_its_own_keyboard(pilot):
    async with pilot(size=UPRIGHT, mouse=True) as player:
        await tap(player, "Shared tables")
        await tap(player, "Take a seat", "Your bet")
        await tap_at(player, *player.cell_at("sits down"))
        await player.press("'hi'")
        await tap(player, "Send", "sevens: hi")
        await tap(player, "Close chat", "Deal")


@pytest.mark.fuzz
@pytest.mark.parametrize("way_in", ["p", "t", "d", "d r", "j enter", "z", "r", "w", "s", "o"])
async def test_every_target_is_large_and_no_run_of_taps_ends_the_call(house, live, pilot, way_in):
    chance = random.Random(way_in)
    play_deal(visit := visit_of(house, "sevens"))
    await DailyDeal(live.solver, visit).last_result()
    async with pilot(size=UPRIGHT) as player:
        await give_a_touch_screen(player)
        for _ in range(max(15, EXAMPLES // 100)):
            if len(player.app.screen_stack) == 1:
                await player.press(way_in)
            if chance.random() < 0.3:
                await player.resize(*chance.choice(PHONES))
                await player.caught_up()
            targets = await eventually(lambda: targets_of(player))
            for target, cells in targets.items():
                columns, rows = (len(set(axis)) for axis in zip(*cells, strict=True))
                assert columns >= 4, (target, player.text)
                assert rows >= (3 if target.is_a_move else 2), (target, player.text)
            await tap_at(player, *min(chance.choice(list(targets.values()))))
            assert player.app.return_code is None, (player.app.return_value, player.text)

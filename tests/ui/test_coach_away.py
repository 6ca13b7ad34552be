"""With no solver, each player is told in a sentence and play goes on."""

import os
import signal

import pytest

from tests.support import SIXTEEN, play_deal, rig, visit_of
from tests.titles import MENU_TITLE

pytestmark = pytest.mark.own_solver


async def test_play_goes_on_and_the_grades_come_when_the_coach_is_back(house, pilot, broken_numpy):
    rig(house, SIXTEEN)
    async with pilot(coach="live") as player:
        await player.press("p '100' enter", "Your move", "The coach is away just now")
        await player.press("s escape enter", "the coach is away, and will grade this later")
        broken_numpy.unlink()
        await player.sees("0 of 1 move")
        await player.press("p", "Next hand:", without="away")


async def test_a_puzzle_is_refused_and_its_keys_still_work(pilot, broken_numpy):
    async with pilot() as player:
        await player.press("r 5 enter", "The coach is away just now")
        await player.press("escape escape", MENU_TITLE)


async def test_a_finished_deal_waits_to_be_scored(house, pilot, broken_numpy):
    play_deal(visit_of(house, "sevens"))
    async with pilot() as player:
        await player.press("d", "Your finished deal is saved, and will be scored later.")
        broken_numpy.unlink()
        await player.sees("moves were best")


async def test_a_puzzle_outlasts_a_stopped_solver(pilot, solver, monkeypatch):
    async with pilot() as player:
        await solver.outlook("ATTT")
        monkeypatch.setattr("app.house.coach.solver._STUCK_SECONDS", 1)
        os.kill(solver._child.process.pid, signal.SIGSTOP)
        await player.press("r 5 enter", "Your move?")
        await player.press("escape escape", MENU_TITLE)

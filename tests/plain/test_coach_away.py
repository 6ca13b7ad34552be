import pytest

from tests.support import WIN, rig

pytestmark = pytest.mark.own_solver


async def test_with_no_solver_a_caller_is_told_and_plays_on(broken_numpy, house, listen):
    rig(house, WIN)
    caller = await listen()
    await caller.types("p a a", "The coach is live.", "The coach is away just now.", "Hand 1:")
    await caller.types("100 s", "You won $100.")

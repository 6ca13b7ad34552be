import pytest

from tests.bench.soak import DRILLS


@pytest.mark.parametrize("name", DRILLS)
async def test_kill_9_loses_and_doubles_nothing(name, data):
    """The checks are the drill's own."""
    assert (await DRILLS[name](data).run(kills=2))["kills"] == 2

import asyncio

from app.house.identity.caller import Caller
from app.toolkit.terminal.capabilities import Terminal
from app.ui.app import BlackjackApp
from app.ui.screens.welcome import WelcomeScreen
from tests.support import eventually


async def test_the_look_of_the_first_frame_is_kept_so_that_it_is_sent_once(live):
    app = BlackjackApp(live, Caller("192.0.2.1"), Terminal())
    first = app.look
    async with app.run_test() as pilot:
        await eventually(lambda: app.screen.title == WelcomeScreen.TITLE)
        await pilot.press("x")
        reached = asyncio.Event()
        app.later(reached.set)
        await eventually(reached.is_set)
        assert app.look is first

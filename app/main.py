"""The game for Textual's own tools: `textual run app.main` and `textual serve app.main`."""

import asyncio
import os
from typing import NoReturn

from app import not_on_windows  # noqa: F401
from app.call import run_call
from app.errors import Refusal
from app.house import Caller, RunningHouse
from app.house.house import House
from app.house.identity.caller import PREVIEW, local_caller
from app.logs import print_errors_at_exit
from app.store.folder import Folder, default_path
from app.toolkit.terminal.browser import BrowserStream, is_served
from app.toolkit.terminal.capabilities import Terminal, detect
from app.toolkit.terminal.stdio import StdioStream
from app.ui.app import BlackjackApp


class Launcher(BlackjackApp):
    """The app that Textual's tools ask for. Running it starts a call, as every way in does."""

    def __init__(self, running: RunningHouse, caller: Caller, terminal: Terminal) -> None:
        super().__init__(running, caller, terminal)
        self._house = running

    def run(self, **_options: object) -> NoReturn:
        raise SystemExit(asyncio.run(self._call()))

    async def _call(self) -> int:
        """Plays one call, in a browser or on this terminal, and returns its exit status."""
        stream = BrowserStream() if is_served() else StdioStream()
        await run_call(self._house, self.session.caller, stream, self.terminal)
        if isinstance(stream, BrowserStream):
            await stream.show_last_words()
        return stream.status


def app() -> BlackjackApp:
    """Returns the app for the default data folder. Textual's tools look for this name."""
    try:
        running = RunningHouse(House(Folder(default_path())))
    except Refusal as refusal:
        raise SystemExit(str(refusal)) from None
    print_errors_at_exit()
    if is_served():  # A visitor must not be signed in as the user who ran `textual serve`.
        # A tab's address is not known. With a name of its own, it uses up no other tab's limits.
        return Launcher(running, Caller(f"preview-{os.getpid()}", way_in=PREVIEW), Terminal())
    return Launcher(running, local_caller(), detect(os.environ.get("TERM", ""), os.environ))


def main() -> None:
    app().run()


if __name__ == "__main__":
    main()

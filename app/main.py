"""The game for Textual's own tools: `textual run app.main` and `textual serve app.main`."""

import os

from app.errors import Refusal
from app.house import House, RunningHouse, local_caller
from app.logs import print_errors_at_exit
from app.store.folder import Folder, default_path
from app.terminal.capabilities import Terminal, detect
from app.ui.app import BlackjackApp


def app() -> BlackjackApp:
    try:
        running = RunningHouse(House(Folder(default_path())))
    except Refusal as refusal:
        raise SystemExit(str(refusal)) from None
    in_browser = "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")
    terminal = Terminal() if in_browser else detect(os.environ.get("TERM", ""), os.environ)
    print_errors_at_exit()
    return BlackjackApp(running, local_caller(), terminal)


def main() -> None:
    game = app()
    game.run()
    raise SystemExit(game.return_code)


if __name__ == "__main__":
    main()

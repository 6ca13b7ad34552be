"""The game in this terminal: `textual run app.main`."""

import os
from pathlib import Path

from app.errors import Refusal
from app.house.house import House
from app.house.identity.caller import local_caller
from app.house.running import RunningHouse
from app.logs import print_errors_at_exit
from app.store.folder import Folder, default_path
from app.terminal.capabilities import Terminal, detect
from app.ui.app import BlackjackApp


def local_app(data: Path, *, console: bool = False) -> BlackjackApp:
    in_browser = "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")
    terminal = Terminal() if in_browser else detect(os.environ.get("TERM", ""), os.environ)
    live = RunningHouse(House(Folder(data)))
    print_errors_at_exit()
    return BlackjackApp(live, local_caller(console=console), terminal)


def app() -> BlackjackApp:
    try:
        return local_app(default_path())
    except Refusal as refusal:
        raise SystemExit(str(refusal)) from None


def main() -> None:
    game = app()
    game.run()
    raise SystemExit(game.return_code)


if __name__ == "__main__":
    main()

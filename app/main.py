"""The game in this terminal: `textual run app.main`."""

import os
from pathlib import Path

from app.errors import Refusal
from app.house.house import House, local_caller
from app.house.lobby import Lobby
from app.store.folder import Folder, default_path
from app.terminal.capabilities import detect
from app.ui.app import BlackjackApp


def local_app(data: Path, *, console: bool = False) -> BlackjackApp:
    terminal = detect(os.environ.get("TERM", ""), os.environ)
    return BlackjackApp(Lobby(House(Folder(data))), local_caller(console=console), terminal)


def app() -> BlackjackApp:
    try:
        return local_app(default_path())
    except Refusal as refusal:
        raise SystemExit(str(refusal)) from None

"""What `ssh HOST COMMAND` prints."""

from app.game.winners import Order
from app.house.caller import Caller
from app.house.kinds import KINDS
from app.house.live import LiveHouse
from app.house.play.bulletin import as_text

USAGE = "usage: ssh HOST (to play), or ssh HOST winners [--table timex]"
_COMMANDS = {"winners": "nashville"} | {f"winners --table {name}": name for name in KINDS}


async def run_command(live: LiveHouse, caller: Caller, command: str) -> tuple[str, int]:
    """The text, and the exit status."""
    if table := _COMMANDS.get(" ".join(command.split())):
        await live.reload()
        return as_text(live.snapshot, table, Order.BALANCE), 0
    return USAGE, 2

"""One call from a board, on the line that it hands to a door."""

import hashlib
import logging
import time
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from app.call import run_call
from app.door.accounts import inherit_account
from app.door.bulletins import keeping_bulletins
from app.door.dropfile import DropFile
from app.door.line import Line
from app.door.stream import BoardStream
from app.house import RunningHouse
from app.house.accounts.own_account import prefers_plain_lines
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.runtime.bus import hang_up_topic
from app.toolkit.internals import ignore_server_environment
from app.toolkit.terminal.capabilities import Terminal


async def answer(
    house: House,
    line: Line,
    drop: DropFile,
    caller: Caller,
    board: str,
    charset: str | None,
    bulletins: Path | None,
) -> int:
    """Plays one call, and returns the exit status. With no `charset`, the terminal is tested."""
    ignore_server_environment()  # the environment is the board's, and says nothing of the caller
    logging.captureWarnings(True)
    running = RunningHouse(house)
    stream = BoardStream(line, drop, partial(house.log_refusal, caller.username, caller.address))
    # In CP437 the suits are control bytes, so they are letters until the terminal passes a test.
    first_charset = charset if charset in ("ascii", "utf-8") else "cp437-letters"
    terminal = Terminal("16", first_charset, has_small_font=True)
    posting = keeping_bulletins(running, bulletins) if bulletins else nullcontext()
    async with running, posting:
        inherit_account(house, drop, caller, board)
        _replace_earlier_calls(running, caller, stream)
        plain = not drop.ansi or prefers_plain_lines(house, caller)
        if not plain:
            stream.test_terminal(charset)
            running.tasks.spawn(stream.watch())
        await run_call(running, caller, stream, terminal, plain=plain)
    return stream.status


def _replace_earlier_calls(running: RunningHouse, caller: Caller, stream: BoardStream) -> None:
    """Ends the caller's earlier calls, and ends this call if a later one begins.

    Each door tells the same caller's other doors when it began, and only the latest goes on.
    """
    topic = hang_up_topic(hashlib.sha256(str(caller.identity).encode()).hexdigest())
    began = time.monotonic_ns()

    def on_other_call(news: str) -> None:
        other_began = int(news)
        if other_began > began:
            running.tasks.spawn(stream.end("You have called again, so this call has ended."))
        elif other_began < began:  # that door may not have been listening when this door spoke
            running.house.feed.publish(topic, str(began))

    running.bus.subscribe(topic, on_other_call)
    running.house.feed.publish(topic, str(began))

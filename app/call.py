"""Starts one call on a stream, whether it comes by SSH, from a board or from this terminal."""

import gc
import time
from collections.abc import Callable

from app.house import Caller, Config, RunningHouse, Session, in_thread, prefers_plain_lines
from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.lines import LineSession
from app.toolkit.terminal.stream import Limits, Stream


async def run_call(
    running: RunningHouse,
    caller: Caller,
    stream: Stream,
    terminal: Terminal,
    *,
    plain: bool = False,
    strained: Callable[[bool], bool] = lambda _animating: False,
    clock: Callable[[], float] = time.monotonic,
) -> None:
    """Plays the call to its end: in plain lines if `plain` or the account asks, or else on screens.

    When the screens end, their `sequel` says what follows: nothing, fresh screens, or plain lines
    with the same session. `strained` tells the screens whether the host is too busy for extras.

    Only the front end that is used is imported, as a door pays for its imports at every call.
    """
    plain = plain or await in_thread(prefers_plain_lines, running.house, caller)
    if not stream.is_local:
        stream.limits = lambda: limits_of(running.config)
    session = None
    while stream.is_open and not plain:  # The caller may have left while the account was read.
        from app.ui.app import BlackjackApp

        _resume_garbage_collection()
        app = BlackjackApp(running, caller, terminal, strained, clock)
        await app.run_on(stream)
        if app.sequel is None:
            return
        if app.sequel == "plain lines":
            plain = True
            session = app.session
    if stream.is_open:
        from app.plain.call import PlainCall

        _resume_garbage_collection()
        lines = LineSession(stream, terminal, *stream.window_size(), clock)
        stream.attach(lines)
        await PlainCall(session or Session(running, caller), lines).run()


def limits_of(config: Config) -> Limits:
    """Returns the settings that bound a stranger's stream."""
    window = (config.max_columns, config.max_rows)
    return Limits(config.paste_bytes, config.input_rate, config.idle_seconds, window)


def _resume_garbage_collection() -> None:
    """Turns the garbage collector back on, if a command turned it off in order to load faster.

    The objects that imports make are never garbage, so they are frozen out of later collections.
    """
    if not gc.isenabled():
        gc.freeze()
        gc.enable()

"""Commands that play one call in this process."""

import gc
import os
import sys
from pathlib import Path

import click

from app.cli.common import announce_new_house, data_option, house_in
from app.errors import Refusal
from app.house.accounts.own_account import prefers_plain_lines
from app.house.house import House
from app.house.identity.caller import Caller, console_caller, local_caller
from app.store.folder import Folder, default_path
from app.toolkit.terminal.capabilities import detect, is_too_plain

_NO_TERMINAL = "This needs a terminal. For the other commands, see 'blackjack --help'."


@click.command()
@click.option("--plain", is_flag=True, help="Print lines and read answers, as for a screen reader.")
@data_option
def play(plain: bool, data: Path) -> int:
    """Play in this terminal."""
    house = house_in(data)
    caller = local_caller()
    can_play_here = plain or _on_a_terminal() or prefers_plain_lines(house, caller)
    if not can_play_here:
        raise Refusal(_NO_TERMINAL)
    return _call_here(house, caller, plain=plain or is_too_plain(os.environ.get("TERM", "")))


class _DoorCommand(click.Command):
    """The `door` command. A board runs it, so no sysop is there to read a usage error."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Shows and logs a mistake in the board's command line, like any other refusal."""
        try:
            return super().parse_args(ctx, args.copy())
        except click.UsageError as error:
            from app.door.outcome import run_door

            # A second, lenient parse finds --data and --log, which say where to log the mistake.
            lenient = {"resilient_parsing": True, "ignore_unknown_options": True}
            given = self.make_context(ctx.info_name, args, None, **lenient).params
            message = error.format_message()

            def refuse(_line: object) -> int:
                raise Refusal(message)

            ctx.exit(run_door(refuse, given["data"] or default_path(), given["log"]))


@click.command(cls=_DoorCommand)
@click.argument("dropfile", type=click.Path(path_type=Path, readable=False), envvar="BBSDEV_DRP")
@click.option(
    "--board",
    default="bbs",
    show_default=True,
    metavar="NAME",
    help="Part of each caller's identity. Boards that share a data folder need different names.",
)
@click.option(
    "--sysop-level",
    type=click.IntRange(1),
    metavar="N",
    help="The board's level from which a caller may configure the house. [default: none]",
)
@click.option(
    "--charset",
    type=click.Choice(["cp437", "ascii", "utf-8"], case_sensitive=False),
    help="[default: the caller's own, or else cp437]",
)
@click.option(
    "--bulletins",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Keep score files there, as .ans and .asc.",
)
@click.option(
    "--log",
    type=click.Path(path_type=Path, dir_okay=False, readable=False),
    metavar="FILE",
    help="Where refusals and errors go. [default: door.log in the data folder]",
)
@data_option
def door(
    dropfile: Path,
    board: str,
    sysop_level: int | None,
    charset: str | None,
    bulletins: Path | None,
    log: Path | None,
    data: Path,
) -> int:
    """Play one BBS caller, on standard input and output or the board's socket.

    DROPFILE is DOOR32.SYS, BBSDEV.DRP or DOOR.SYS, or the folder that holds it. Without it,
    $BBSDEV_DRP names the file.
    """
    _pause_garbage_collection()
    from app.door.dropfile import read_drop_file
    from app.door.line import Line
    from app.door.outcome import run_door

    def call(line: Line) -> int:
        drop = read_drop_file(dropfile)
        if drop.socket is not None:
            line.use_socket(drop.socket)
        caller = drop.caller(board, sysop_level)
        house = house_in(data, sysop_keys=False)
        import asyncio

        from app.door.call import answer

        known_charset = charset or drop.charset
        return asyncio.run(answer(house, line, drop, caller, board, known_charset, bulletins))

    return run_door(call, data, log)


@click.command()
@data_option
def configure(data: Path) -> int:
    """Open the sysop's screen in this terminal."""
    if not _on_a_terminal():
        raise Refusal(_NO_TERMINAL)
    if is_too_plain(os.environ.get("TERM", "")):
        raise Refusal("This needs a terminal that can move its cursor, such as TERM=vt100.")
    return _call_here(House(Folder(data)), console_caller(), plain=False)


def _on_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _pause_garbage_collection() -> None:
    """Spares the first screen a search for garbage among imports. `run_call` ends the pause."""
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)


def _call_here(house: House, caller: Caller, *, plain: bool) -> int:
    """Plays one call in this terminal, and returns the exit status."""
    _pause_garbage_collection()
    import asyncio

    from app.call import run_call
    from app.house import RunningHouse
    from app.logs import print_errors_at_exit
    from app.toolkit.terminal.stdio import StdioStream

    running = RunningHouse(house)
    stream = StdioStream()
    announce_new_house(house.folder)
    print_errors_at_exit()
    terminal = detect(os.environ.get("TERM", ""), os.environ)
    asyncio.run(run_call(running, caller, stream, terminal, plain=plain))
    return stream.status

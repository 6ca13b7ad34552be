"""However a door ends, the caller can read why, and the sysop can find it in a log."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from app.door.line import Line
from app.errors import CRASHED, Refusal, log, log_error
from app.logs import LogFile
from app.store.errors import cause_of
from app.store.folder import Folder
from app.text import plain

LOG_FILE = "door.log"


def run_door(call: Callable[[Line], int], data: Path, log_file: Path | None) -> int:
    """Makes the call, and returns the exit status."""
    line, handler = Line(), LogFile(partial(_log_files, data, log_file), Folder(data))
    handler.addFilter(_is_refusal_or_error)
    with line.without_echo(), ExitStack() as logging_to_file:
        logging.getLogger().addHandler(handler)  # stderr may reach the caller
        logging_to_file.callback(logging.getLogger().removeHandler, handler)
        logging_to_file.callback(log.setLevel, log.level)
        log.setLevel(logging.INFO)
        try:
            status = call(line)
        except Refusal as refusal:
            status = _refuse(line, str(refusal))
        except OSError as error:
            status = _refuse(line, f"{error.filename or 'The line'}: {cause_of(error)}.")
        except Exception as error:
            log_error(error, "the door")
            status = _tell(line, CRASHED, 1)
        line.wait_for_key()
    return status


def _refuse(line: Line, reason: str) -> int:
    log.error("the door did not open: %s", reason)
    return _tell(line, f"blackjack: {reason}", 2)


def _tell(line: Line, words: str, status: int) -> int:
    line.drop_typed_ahead()
    with suppress(OSError):  # the caller has gone, and the log has it
        print(" ".join(plain(words).split()), file=sys.stderr, flush=True)
    return status


def _is_refusal_or_error(record: logging.LogRecord) -> bool:
    return record.levelno >= logging.WARNING or record.getMessage().startswith("refusal:")


def _log_files(data: Path, named: Path | None) -> Iterator[Path]:
    """The last is for a board that is shut out of the data folder, or names none that exists."""
    if named:
        yield named
    yield data / LOG_FILE
    from platformdirs import user_state_path

    yield user_state_path("ssh-blackjack") / LOG_FILE

"""However a door ends, the caller can read why, and the sysop can find it in a log."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from app.door.line import Line
from app.errors import CRASHED, Refusal, log, log_error
from app.logs import LogFile
from app.store.errors import cause_of
from app.store.folder import Folder
from app.text import printable

LOG_FILE = "door.log"


def run_door(call: Callable[[Line], int], data: Path, log_file: Path | None) -> int:
    """Runs the call, reports any failure to the caller and the log, and returns the exit status."""
    line = Line()
    with line.without_echo(), _logging_to_file(data, log_file):
        try:
            status = call(line)
        except Refusal as refusal:
            status = _refuse(line, str(refusal))
        except OSError as error:
            status = _refuse(line, f"{error.filename or 'The line'}: {cause_of(error)}.")
        except Exception as error:
            log_error(error, "the door")
            _tell(line, CRASHED)
            status = 1
        line.wait_for_key()
    return status


@contextmanager
def _logging_to_file(data: Path, log_file: Path | None) -> Iterator[None]:
    """Sends refusals and errors to a file, since standard error may reach the caller."""
    handler = LogFile(partial(_log_files, data, log_file), Folder(data))
    handler.addFilter(_is_refusal_or_error)
    level_before = log.level
    logging.getLogger().addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.setLevel(level_before)
        logging.getLogger().removeHandler(handler)


def _refuse(line: Line, reason: str) -> int:
    """Logs and shows why the door did not open, and returns the exit status."""
    log.error("the door did not open: %s", reason)
    _tell(line, f"blackjack: {reason}")
    return 2


def _tell(line: Line, words: str) -> None:
    line.drop_typed_ahead()  # an earlier key would end the time to read the words
    with suppress(OSError):  # the caller has gone, and the log has the reason
        print(" ".join(printable(words).split()), file=sys.stderr, flush=True)


def _is_refusal_or_error(record: logging.LogRecord) -> bool:
    return record.levelno >= logging.WARNING or record.getMessage().startswith("refusal:")


def _log_files(data: Path, named: Path | None) -> Iterator[Path]:
    """Yields the files to try for the log, in order.

    The last is for a board that is shut out of the data folder, or names a folder that is missing.
    """
    if named:
        yield named
    yield data / LOG_FILE
    from platformdirs import user_state_path

    yield user_state_path("ssh-blackjack") / LOG_FILE

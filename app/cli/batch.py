"""Answers JSON lines from standard input, each as it arrives."""

import json
import sys
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import TypeVar

import click
import msgspec

from app.errors import Refusal

Question = TypeVar("Question", bound=msgspec.Struct)

_TYPO_SIMILARITY = 0.65
_LONGEST_LINE = 2**20


def answer_lines(shape: type[Question], answer: Callable[[Question], object]) -> None:
    """Prints an answer to each line, and stops at the first line that must be refused."""
    lines = iter(partial(sys.stdin.buffer.readline, _LONGEST_LINE + 1), b"")
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            raise Refusal(f"Line {number} is over 1 MB: give one JSON object a line.")
        try:
            if text := line.decode("utf-8-sig").strip():
                click.echo(json.dumps(answer(_parse(text, shape))))
        except (Refusal, msgspec.ValidationError) as error:
            raise Refusal(f"Line {number}: {error}") from None
        except UnicodeDecodeError:
            raise Refusal(f"Line {number} is not UTF-8 text: save the file as UTF-8.") from None
        except RecursionError:
            raise Refusal(f"Line {number} is nested too deeply.") from None


def _parse(text: str, shape: type[Question]) -> Question:
    """Parses a line. An unknown key is ignored, unless it looks like a typo for a missing key."""
    try:
        fields = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    except msgspec.DecodeError as error:
        raise Refusal(f"{error}. Give one JSON object a line, and nothing else.") from None
    lacking = [name for name in shape.__struct_fields__ if name not in fields]
    for key in fields:
        if meant := get_close_matches(key.lower().strip(), lacking, cutoff=_TYPO_SIMILARITY):
            raise Refusal(f"The key {key!r} should be {meant[0]!r}.")
    return msgspec.json.decode(text, type=shape)

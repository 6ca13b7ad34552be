"""Finds the cells that differ between two pictures, without a Python loop over the cells.

A window has thousands of cells, and such a loop would be slow. So each string becomes one huge
integer, with 16 bits for each cell, and each operation on those integers works on every cell at
once, in C. The outcome is a byte of flags for each cell. A regular expression then picks the runs
to send out of those bytes.

    old text   a  b  c  d  e  f
    new text   a  X  Y  d  Z  W
    new inks   t  t  t  t  t  g
    flags      40 80 80 00 80 c0      0x80: the cell has changed. 0x40: an ink starts at the cell.
    runs          X  Y  d  Z, W       The "d" is sent again, as that is cheaper than a jump over it.
"""

import re
from codecs import utf_16_le_encode
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from app.toolkit.terminal.cells import SECOND_HALF

Cells: TypeAlias = tuple[str, str]
"""Some cells, as two strings of one length: their characters, and an ink for each."""

_BITS_PER_CELL = 16
_BYTES_PER_CELL = 2
_LOW_BITS = 0x7FFF
_TOP_BIT = 0x8000

_CHANGED_RUN = re.compile(
    rb"""
    [\x80\xc0]      # A run begins at any changed cell.
    \x80*+          # It goes on over the changed cells in the same ink,
    (?:
        \x00{1,4}+  # and over a gap in that ink that is cheaper to write than to jump,
        \x80++      # if more changed cells follow the gap.
    )*+
    """,
    re.VERBOSE,
)


def is_irregular(text: str) -> bool:
    """Says whether the text has a wide character, or a character that does not fit in 16 bits.

    A row with either is sent whole, and must not be given to `changed_runs`.
    """
    return SECOND_HALF in text or len(utf_16_le_encode(text)[0]) > _BYTES_PER_CELL * len(text)


def changed_runs(new: Cells, old: Cells) -> Iterator[tuple[int, int]]:
    """Yields the start and the end of each run of cells to send. A run is all in one ink."""
    return map(re.Match.span, _CHANGED_RUN.finditer(_flags(new, old)))


def _flags(new: Cells, old: Cells) -> bytes:
    """Returns a byte for each cell: 0x80 if it has changed, plus 0x40 if an ink starts there."""
    text, inks = map(_as_integer, new)
    old_text, old_inks = map(_as_integer, old)
    count = len(new[0])

    # XOR leaves a cell at zero where both sides agree. So this mask has some bit set in each cell
    # whose character or ink has changed.
    differs_from_old = (text ^ old_text) | (inks ^ old_inks)
    # The shift moves each ink into the next cell. So this mask has some bit set in each cell whose
    # ink is not the ink of the cell on its left.
    differs_from_left = inks ^ (inks << _BITS_PER_CELL)

    changed = _top_bit_where_not_zero(differs_from_old, count)  # Each cell is 0x8000 or 0.
    starts_ink = _top_bit_where_not_zero(differs_from_left, count) >> 1  # Each is 0x4000 or 0.

    # Both flags are in a cell's high byte, which is the second of the cell's two bytes.
    both_bytes = (changed | starts_ink).to_bytes(_BYTES_PER_CELL * count, "little")
    return both_bytes[1::_BYTES_PER_CELL]


def _as_integer(characters: str) -> int:
    """Returns an integer with 16 bits for each character. The first character is the lowest."""
    return int.from_bytes(utf_16_le_encode(characters)[0], "little")


def _top_bit_where_not_zero(cells: int, count: int) -> int:
    """Turns each of the first `count` cells into 0x8000 if any of its bits is set, or else 0."""
    low_bits, top_bits = _masks(count)
    # Adding 0x7FFF to a cell's low 15 bits carries into its top bit, unless all 15 are zero. The
    # sum is at most 0xFFFE, so nothing carries into the next cell.
    carried = (cells & low_bits) + low_bits
    # The OR finds the cells in which only the top bit was set. The AND clears all the low bits.
    return (carried | cells) & top_bits


@lru_cache(maxsize=64)
def _masks(count: int) -> tuple[int, int]:
    """Returns a mask of the low 15 bits of every cell, and a mask of the top bit of every cell."""
    one_in_each_cell = _as_integer("\1" * count)
    return one_in_each_cell * _LOW_BITS, one_in_each_cell * _TOP_BIT

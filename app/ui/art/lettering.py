"""Large letters, five pixels high."""

from functools import lru_cache

from app.toolkit.drawing import Canvas, Look
from app.ui.art.pixels import Pixels, coloured, enlarged, overlaid, painted, sheet

_FONT = sheet(
    "0123456789,.",
    """
    ### .#. ### ### #.# ### ### ### ### ### . .
    #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# . .
    #.# .#. ### .## ### ### ### ..# ### ### . .
    #.# .#. #.. ..# ..# ..# #.# .#. #.# ..# # .
    ### ### ### ### ..# ### ### .#. ### ### # #
    """,
) | sheet(
    "ABCDEHJKLNPQRSTU ",
    """
    .#. ##. .## ##. ### #.# ..# #..# #.. #..# ##. .##. ##. .## ### #.# .
    #.# #.# #.. #.# #.. #.# ..# #.#. #.. ##.# #.# #..# #.# #.. .#. #.# .
    ### ##. #.. #.# ##. ### ..# ##.. #.. #.## ##. #..# ##. .#. .#. #.# .
    #.# #.# #.. #.# #.. #.# #.# #.#. #.. #..# #.. #.#. #.# ..# .#. #.# .
    #.# ##. .## ##. ### #.# .#. #..# ### #..# #.. .#.# #.# ##. .#. ### .
    """,
)


def stencil(text: str) -> Pixels:
    """Returns the text in large letters whose pixels are "#", for `coloured` to fill in."""
    letters = [_FONT[letter] for letter in text]
    return [".".join(row) for row in zip(*letters, strict=True)]


@lru_cache(maxsize=256)
def lettering(
    text: str, pigment: str, ground: str, look: Look, times: int = 1, drop: int = 0
) -> Canvas:
    """Returns the text enlarged `times`, and lowered `drop` pixels. The look must have pictures."""
    pixels = enlarged(coloured(stencil(text), pigment), times)
    blank_rows = ["." * len(pixels[0])] * drop
    return painted(blank_rows + pixels, ground, look)


@lru_cache(maxsize=32)
def ribbon(text: str, width: int, look: Look, times: int = 1) -> Canvas:
    """Returns the text in gold letters, on a band of the rail's wood."""
    word = enlarged(coloured(stencil(text), "y"), times)
    band = ["w" * width] * (len(word) + 2 * times)
    return painted(overlaid(band, (width - len(word[0])) // 2, times, word), "f", look)

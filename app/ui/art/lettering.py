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
    letters = [_FONT[letter] for letter in text]
    return [".".join(row) for row in zip(*letters, strict=True)]


@lru_cache(maxsize=256)
def lettering(
    text: str, pigment: str, ground: str, look: Look, times: int = 1, drop: int = 0
) -> Canvas:
    """Enlarged that many times, and lowered by `drop` pixels. Only for a look with pictures."""
    pixels = enlarged(coloured(stencil(text), pigment), times)
    return painted(["." * len(pixels[0])] * drop + pixels, ground, look)


@lru_cache(maxsize=32)
def ribbon(text: str, width: int, look: Look, times: int = 1) -> Canvas:
    """Gold letters on a dark band."""
    word = enlarged(coloured(stencil(text), "y"), times)
    band = ["w" * width] * (len(word) + 2 * times)
    return painted(overlaid(band, (width - len(word[0])) // 2, times, word), "f", look)

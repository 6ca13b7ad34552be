import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.terminal.keyboard import Keyboard, Stroke

PIECES = [b"\x1b", b"[", b"O", b"]", b"M", b"D", b"200~", b"201~", b"\x1b[200~", b"\x1b[201~"]
PIECES += [b"\r", b"\n", b"\x07", b"\x03", b"9" * 70, b";", b"h", "é♠".encode(), b"\xff", b"\xe2"]
noise = st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=40).map(b"".join)


def names(*chunks):
    """None stands for a pause long enough to give up on a sequence."""
    keyboard, strokes = Keyboard(longest_paste=16), []
    for chunk in (*chunks, None):
        strokes += keyboard.give_up(0) if chunk is None else keyboard.feed(chunk, 0)
    return [text if name == "paste" else name for name, text in strokes]


@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        ([b"\x1b"], ["escape"]),
        ([b"\x1b\x1b\r"], ["escape", "escape", "enter"]),
        ([b"\x1bb"], ["escape", "b"]),
        ([b"\x1b", b"[D", b"\x1bOA"], ["left", "up"]),
        ([b"\x1b", None, b"[Dh"], ["escape", "h"]),
        ([b"\x1b", None, b"[", None, b"D"], ["escape"]),
        ([b"\x1b[", None, b"D"], []),
        ([b"\x1b", None, b"d"], ["escape", "d"]),
        ([b"\r\n\r", b"\n\n", b"\r\0"], ["enter"] * 4),
        ([b"\xc3", b"\xa9\xff\xfeh"], ["é", "h"]),
        ([b"\x1b[9999999uh"], ["h"]),
        ([b"\x1b[48;2000;2000;0;0t\x1b[<0;1;1M\x1b[Mddd\x1b]11;rgb:d/d/d\x07"], []),
        ([b"\x1b[200~h\x1b[Ds\x1b[2", b"01~h"], ["h\x1b[Ds", "h"]),
        ([b"\x1b[200~" + b"d" * 17 + b"\x1b[201~"], ["long paste"]),
        ([b"\x1b[200~never ends", None, b"h"], ["h"]),
        ([b"\x1b[200~never ends\x03"], ["ctrl+c"]),
    ],
)
def test_bytes_become_keys(chunks, expected):
    assert names(*chunks) == expected


@settings(max_examples=400)
@given(st.lists(noise | st.none(), max_size=8))
def test_arbitrary_bytes_in_arbitrary_chunks_give_only_keys_and_never_wedge(chunks):
    keyboard = Keyboard(longest_paste=16)
    for chunk in chunks:
        for name, text in keyboard.give_up(0) if chunk is None else keyboard.feed(chunk, 0):
            assert name.isprintable()
            assert len(text or "") <= 16
    keyboard.give_up(0)
    assert keyboard.patience is None
    assert keyboard.feed(b"h", 60) == [Stroke("h", "h")]


@settings(max_examples=400)
@given(noise, st.integers(1, 7))
def test_how_the_bytes_are_cut_makes_no_difference(data, size):
    assert names(*(data[at : at + size] for at in range(0, len(data), size))) == names(data)

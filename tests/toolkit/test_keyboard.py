import pytest
from hypothesis import strategies as st
from textual import events

from app.toolkit.screens.drawn_screen import DrawnScreen
from app.toolkit.terminal.keyboard import Keyboard, LongPaste
from tests.fuzz import fuzz

PIECES = [
    b"\x1b",
    b"[",
    b"O",
    b"]",
    b"P",
    b"\\",
    b"M",
    b"D",
    b"200~",
    b"201~",
    b"\x1b[200~",
    b"\x1b[201~",
]
PIECES += [b"\r", b"\n", b"\x07", b"\x03", b"9" * 70, b";", b"h", "é♠".encode(), b"\xff", b"\xe2"]
noise = st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=40).map(b"".join)


def names(*chunks):
    """None stands for a pause long enough to give up on a sequence."""
    keyboard, strokes = Keyboard(longest_paste=16), []
    for chunk in (*chunks, None):
        strokes += keyboard.flush(0) if chunk is None else keyboard.feed(chunk, 0)
    return list(map(name_of, strokes))


def name_of(event):
    if isinstance(event, events.MouseEvent):
        return f"{type(event).__name__} {event.x},{event.y}"
    return (
        "long paste" if isinstance(event, LongPaste) else getattr(event, "key", None) or event.text
    )


@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        ([b"\x1b"], ["escape"]),
        ([b"\x1b", None, b"\x1b", None, b"\r"], ["escape", "escape", "enter"]),
        *(([b"\x1b" + key + b"h"], ["h"]) for key in (b"\r", b"\r\n", b"x", b"\x7f", b"\x1b[A")),
        (["\x1bы".encode(), b"\x1b\x1b", None], []),
        ([b"\x1b\t"], ["shift+tab"]),
        ([b"\x1b\x03"], ["ctrl+c"]),
        ([b"\x1bOr\x1bOu\x1bOp\x1bOM"], ["2", "5", "0", "enter"]),
        (["HРрσΣіы? ".encode()], [*"hhhssss", "question_mark", "space"]),
        ([b"\x1bP>|unfinished", None, b"hit\x1b\\s"], ["s"]),
        ([b"\x1b]never ends\x03"], ["ctrl+c"]),
        ([b"\x1b", b"[D", b"\x1bOA"], ["left", "up"]),
        ([b"\x1b", None, b"[Dh"], ["escape", "h"]),
        ([b"\x1b", None, b"[", None, b"D"], ["escape"]),
        ([b"\x1b[", None, b"D"], []),
        ([b"\x1b", None, b"d"], ["escape", "d"]),
        ([b"\r\n\r", b"\n\n", b"\r\0"], ["enter"] * 4),
        ([b"\xc3", b"\xa9\xff\xfeh"], ["é", "h"]),
        ([b"\x1b[9999999uh"], ["h"]),
        ([b"\x1b[48;2000;2000;0;0t\x1b[<0;1;1M\x1b[Mddd\x1b]11;rgb:d/d/d\x07"], ["MouseDown 0,0"]),
        ([b"\x1b[200~h\x1b[Ds\x1b[2", b"01~h"], ["h\x1b[Ds", "h"]),
        ([b"\x1b[200~" + b"d" * 17 + b"\x1b[201~"], ["long paste"]),
        ([b"\x1b[200~never ends", None, b"h"], ["h"]),
        ([b"\x1b[200~never ends\x03"], ["ctrl+c"]),
    ],
)
def test_bytes_become_keys(chunks, expected):
    assert names(*chunks) == expected


@fuzz(st.lists(noise | st.none(), max_size=8))
def test_arbitrary_bytes_in_arbitrary_chunks_give_only_keys_and_never_wedge(chunks):
    keyboard = Keyboard(longest_paste=16)
    for chunk in chunks:
        for event in keyboard.flush(0) if chunk is None else keyboard.feed(chunk, 0):
            assert len(name_of(event)) <= len("right_square_bracket")
            assert isinstance(event, events.Paste) or name_of(event).isprintable()
    keyboard.flush(0)
    assert keyboard.timeout is None
    assert list(map(name_of, keyboard.feed(b"h", 60))) == ["h"]


@fuzz(noise, st.integers(1, 7))
def test_how_the_bytes_are_cut_makes_no_difference(data, size):
    assert names(*(data[at : at + size] for at in range(0, len(data), size))) == names(data)


REPLIES = [
    b"\x1bP>|XTerm(379)\x1b\\",
    b"\x1b]11;rgb:dd/dd/dd\x07",
    b"\x1b_Gi=1;OK\x1b\\",
    b"\x1b[?62;4c",
]


@pytest.mark.parametrize("reply", REPLIES)
def test_a_reply_split_anywhere_by_a_fifth_of_a_second_is_no_key(reply):
    for cut in range(1, len(reply)):
        keyboard = Keyboard(16)
        keyboard.escape_seconds = DrawnScreen.ESCAPE_SECONDS
        assert keyboard.feed(reply[:cut], 0) == []
        assert keyboard.timeout > 0.2
        assert list(map(name_of, keyboard.feed(reply[cut:] + b"h", 0.2))) == ["h"]


def test_a_real_esc_and_the_key_after_it_both_count_while_a_reply_is_awaited():
    keyboard = Keyboard(16)
    keyboard.escape_seconds = 0.25
    found = keyboard.feed(b"\x1b", 0) + keyboard.feed(b"\r", 0.1)
    assert list(map(name_of, found)) == ["escape", "enter"]


def test_a_bbs_terminals_delete_key_deletes_forwards():
    assert list(map(name_of, Keyboard(16, bbs=True).feed(b"\x7f\b", 0))) == ["delete", "backspace"]

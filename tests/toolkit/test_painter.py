import re

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.house.settings.colours import THEMES, contrast
from app.toolkit.drawing import Canvas, Ink
from app.toolkit.terminal.capabilities import Terminal, detect
from app.toolkit.terminal.painter import ENTER, Painter
from app.ui.inks import RECIPES
from app.ui.looks import VGA, look_for

marks = st.tuples(
    st.integers(0, 11), st.integers(0, 2), st.text("a ♠·\x1b", max_size=8), st.sampled_from(Ink)
)


def shown(*frames, look):
    screen, painter = pyte.Screen(12, 3), Painter(12, 3)
    stream = pyte.ByteStream(screen)
    stream.feed(ENTER)
    for canvas in frames:
        painter.put([(0, y, canvas.text[y], canvas.inks[y]) for y in range(3)])
        stream.feed(painter.frame(look))
    cells = (screen.buffer[y][x] for y in range(3) for x in range(12))
    return [c if c.data != " " or c.reverse or c.underscore else c.bg for c in cells]


@given(
    st.lists(st.lists(marks, max_size=6), min_size=2, max_size=4),
    st.sampled_from(["truecolor", "16", "none"]),
)
def test_sending_only_changes_ends_in_the_same_screen(drawings, colours):
    look, frames = look_for(Terminal(colours)), []
    for drawing in drawings:
        frames.append(canvas := Canvas(12, 3))
        for mark in drawing:
            canvas.put(*mark)
    assert shown(*frames, look=look) == shown(frames[-1], look=look)


def test_an_unchanged_row_costs_nothing_and_one_cell_little():
    painter, look = Painter(80, 1), look_for(Terminal())
    row = (0, 0, "x" * 80, Ink.TEXT * 80)
    frames = [
        painter.put([patch]) or painter.frame(look) for patch in (row, row, (40, 0, "y", Ink.TEXT))
    ]
    assert frames[1:] == [b"", b"\x1b[1;41Hy"]


def test_a_colour_that_two_grounds_share_is_sent_once():
    painter, look = Painter(4, 1), look_for(Terminal())
    painter.put([(0, 0, "abcd", Ink.MUTED + Ink.ACCENT + Ink.GOOD + Ink.BAR_KEY)])
    accent = ";".join(look.styles[Ink.ACCENT].color.get_ansi_codes())
    assert painter.frame(look).count(accent.encode()) == 1


def test_bold_comes_before_its_colour_which_syncterm_would_otherwise_discard():
    painter = Painter(2, 1)
    painter.put([(0, 0, "ab", Ink.TEXT + Ink.STRONG)])
    assert re.search(rb"a\x1b\[1;38;5;\d+mb", painter.frame(look_for(Terminal("256"))))


def test_half_of_a_wide_character_is_never_left():
    canvas = Canvas(5, 1)
    canvas.put(0, 0, "日本語")
    canvas.put(1, 0, "xy")
    assert canvas.text == [" xy  "]


@pytest.mark.parametrize("theme", THEMES)
def test_every_ink_can_be_read_in_sixteen_colours(theme):
    styles = look_for(Terminal("16"), theme, (), True).styles
    for ink in RECIPES:
        assert styles[ink].bgcolor.number < 8
        assert contrast(VGA[styles[ink].color.number], VGA[styles[ink].bgcolor.number]) >= 2


@pytest.mark.parametrize(
    ("term", "variables", "expected"),
    [
        ("xterm-256color", {}, ("256", "utf-8")),
        ("xterm-256color", {"COLORTERM": "truecolor"}, ("truecolor", "utf-8")),
        ("xterm-kitty", {"NO_COLOR": "1"}, ("none", "utf-8")),
        ("xterm", {"LANG": "en_US.UTF-8", "LC_ALL": "C"}, ("256", "ascii")),
        ("screen", {"LANG": "de_DE.ISO-8859-1"}, ("16", "ascii")),
        ("xterm", {"LANG": "en_US"}, ("256", "ascii")),
        ("linux", {}, ("16", "utf-8", False, True)),
        ("rio", {}, ("truecolor", "utf-8")),
        ("contour", {"LANG": "C"}, ("truecolor", "utf-8")),
        ("ansi", {}, ("16", "ascii", False, True)),
        ("ansi-bbs", {"LANG": "C.UTF-8"}, ("16", "cp437", True)),
        ("vt100", {"LANG": "C.UTF-8", "COLORTERM": "truecolor"}, ("none", "ascii")),
    ],
)
def test_the_terminal_is_judged_by_what_the_client_sends(term, variables, expected):
    assert detect(term, variables) == Terminal(*expected)


@pytest.mark.parametrize("variables", [{}, {"LANG": "en_US.UTF-8"}], ids=["no locale", "UTF-8"])
def test_a_terminal_with_utf8_gets_emoji_whatever_its_name(variables):
    for term in (
        "rio",
        "contour",
        "screen",
        "screen.xterm-new",
        "st",
        "rxvt-unicode",
        "new",
    ):
        assert detect(term, variables).is_modern, term
    for term in ("linux", "screen.linux", "linux-16color", "vt100", "syncterm", "dumb", ""):
        assert not detect(term, variables).is_modern, term
    assert not detect("screen", {"LANG": "de_DE.ISO-8859-1"}).is_modern

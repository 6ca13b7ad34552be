from contextlib import contextmanager

from app.errors import Refusal
from app.game.replay import replay, replay_shared
from app.game.tables import RULES, Table
from tests.fuzz import fuzz, mangled

CARDS = mangled([b"8S 9D 8H 9C 3d,2c 10h AS KD 5H 6C 7D"], [b" ", b",", b"10", b"8S", b"A"])
MOVES = mangled(
    [b"bet 1,000, split, double, hit, stand", b"bet $37.50 0 5\nstand\nsurrender", b"bet 5, twist"],
    [b" ", b",", b"\n", b"0", b".", b"bet ", b", hit", b", leave"],
)


@contextmanager
def refusing_in_one_line():
    try:
        yield
    except Refusal as refusal:
        assert str(refusal).isprintable()


@fuzz(CARDS, MOVES)
def test_a_mangled_script_is_played_or_refused_in_one_line(cards, moves):
    cards = cards.decode(errors="replace")
    moves = moves.decode(errors="replace")
    for table in Table:
        with refusing_in_one_line():
            _, view = replay(table, cards, moves, RULES[table].stakes)
            assert view.balance >= 0
    with refusing_in_one_line():
        _, shared = replay_shared(cards, moves, RULES[Table.NASHVILLE].stakes)
        assert shared.is_whole()

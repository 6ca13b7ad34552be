"""The basic chart, ready to read. Importing this does not load NumPy."""

from collections.abc import Collection, Sequence

from app.game.cards import RANKS, total
from app.game.position import Position
from app.game.tables import Move
from app.odds.lessons import UP_CARDS, Chart, Row

_MOVES = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}
# A hand that may not double hits where the chart has "D", and stands where it has "d".
_UNDOUBLED = str.maketrans("Dd", "HS")
_FIRST_SOFT_TOTAL = 13


def _rows(text: str) -> tuple[Row, ...]:
    """Reads lines that each have a label, and a letter for each of `UP_CARDS`."""

    def moves(letters: str) -> tuple[Move, ...]:
        return tuple(_MOVES[letter] for letter in letters.upper())

    return tuple(
        Row(label, moves(letters), moves(letters.translate(_UNDOUBLED)))
        for label, letters in map(str.split, text.strip().splitlines())
    )


# This is a copy of `basic.basic_chart()`, which takes seconds. A test checks that they agree.
CHART = Chart(
    hard=_rows("""
        5-7   HHHHHHHHHH
        8     HHHDDHHHHH
        9     DDDDDHHHHH
        10    DDDDDDDDHH
        11    DDDDDDDDDD
        12    HHSSSHHHHH
        13-14 SSSSSHHHHH
        15    SSSSSHHHHR
        16    SSSSSHHHRR
        17    SSSSSSSSSR
        18-20 SSSSSSSSSS"""),
    soft=_rows("""
        A,2   HHDDDHHHHH
        A,3   HHDDDHHHHH
        A,4   HHDDDHHHHH
        A,5   HHDDDHHHHH
        A,6   DDDDDHHHHH
        A,7   SddddSSHHH
        A,8   SSSSdSSSSS
        A,9   SSSSSSSSSS"""),
    pairs=_rows("""
        2,2   PPPPPPHHHH
        3,3   PPPPPPPHHH
        4,4   HHPPPHHHHH
        5,5   DDDDDDDDHH
        6,6   PPPPPPHHHH
        7,7   PPPPPPPHRR
        8,8   PPPPPPPPPP
        9,9   PPPPPSPPSP
        T,T   SSSSSSSSSS
        A,A   PPPPPPPPPP"""),
)


def chart_move(position: Position) -> Move:
    """Returns the chart's move. The chart knows only a hand's total, and whether it can split."""
    return look_up(position.hand, position.up, position.moves)


def look_up(hand: Sequence[int], up: int, legal: Collection[Move]) -> Move:
    """Returns the chart's move for a hand of these values, where an ace is 1."""
    points, is_soft = total(RANKS[value - 1] for value in hand)
    if Move.SPLIT in legal:
        row = CHART.pairs[UP_CARDS.index(hand[0])]
    elif is_soft:
        row = CHART.soft[max(0, points - _FIRST_SOFT_TOTAL)]  # Two aces play like A,2.
    else:
        row = next(row for row in CHART.hard if points <= _highest_total(row))
    moves = row.moves if Move.DOUBLE in legal else row.undoubled
    return moves[UP_CARDS.index(up)]


def _highest_total(row: Row) -> int:
    """Reads the last number of a hard row's label, such as "5-7" or "8"."""
    return int(row.label.rpartition("-")[2])

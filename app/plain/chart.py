"""Reads out the basic chart, a part at a time."""

from collections.abc import Iterator
from itertools import groupby

from app.game.cards import RANKS
from app.game.tables import Move
from app.odds.chart import CHART
from app.odds.lessons import UP_CARDS, Row
from app.plain import speech
from app.plain.dialogue import Dialogue

_UP_CARD_NAMES = [speech.RANK_NAMES[RANKS[up - 1]] for up in UP_CARDS]


class ChartReader(Dialogue):
    """The dialogue that asks which part of the chart is wanted, and reads that part."""

    async def read_chart(self) -> None:
        parts = {"h": CHART.hard, "s": CHART.soft, "p": CHART.pairs}
        key = await self.choose(
            "Which part", {"h": "hard totals", "s": "soft totals", "p": "pairs", "q": "none"}
        )
        self.say(*(f"{row.label}: {'; '.join(_runs(row))}." for row in parts.get(key, ())))


def _runs(row: Row) -> Iterator[str]:
    """Yields a phrase for each run of up cards with one move, such as "stand against 2 to 6"."""
    advice = map(_cell_words, row.moves, row.undoubled)
    cells = zip(advice, _UP_CARD_NAMES, strict=True)
    for words, run in groupby(cells, key=lambda cell: cell[0]):
        first, *rest = (up_card for _, up_card in run)
        yield f"{words} against {first} to {rest[-1]}" if rest else f"{words} against {first}"


def _cell_words(move: Move, undoubled: Move) -> str:
    return f"double or else {undoubled}" if move is Move.DOUBLE else f"{move}"

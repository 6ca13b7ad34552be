"""The Timex game as its machine showed it: 32 columns of paper, inside a border."""

from dataclasses import replace
from functools import lru_cache

from textual.geometry import Region

from app.game.cards import SUIT_SYMBOLS, Card, total
from app.game.money import dollars
from app.game.table_view import Cards
from app.toolkit.drawing import Canvas, ContentPanel, Ink, Line, Look, length
from app.ui.art.faces import suit_pigment
from app.ui.art.figures import ACES, PIPS
from app.ui.art.lettering import lettering, stencil
from app.ui.art.pixels import coloured, enlarged, overlaid, painted
from app.ui.inks import BLENDS, CARD_INKS, TableInk
from app.ui.widgets.animation import Frame
from app.ui.widgets.prompt_row import draw_prompt_row
from app.ui.widgets.rows import fitted
from app.ui.widgets.scene import Scene

COLUMNS = 32
# For each width of the machine's column, in cells: the paper's rows, and a card's.
_SCALES = {5: (50, 16), 3: (30, 8), 2: (20, 5), 1: (13, 3)}


class Machine(ContentPanel[Scene]):
    """The face of the Timex table. It takes the same scenes as a `CardTable`."""

    def show(self, scene: Scene) -> None:
        self.content = scene

    def show_motion(self, frame: Frame) -> None:
        if self.content is not None:
            self.content = replace(self.content, frame=frame)

    def draw_content(self, canvas: Canvas, content: Scene, look: Look) -> None:
        scale, area = _paper_in(canvas.width, canvas.height)
        canvas.cover(_border(canvas.width, canvas.height, area, look))
        paper = Canvas(*area.size)
        top = _draw_heading(paper, content, scale, look)
        margin = scale // 2
        if content.is_total:
            top = _draw_total(paper, top, content.frame.balances[0], scale, look)
        elif content.notes:
            notes = [(note, Ink.TEXT) for note in content.notes]
            lines = fitted(notes, paper.width - 2 * margin, paper.height)
            top = paper.put_lines(margin, top + 1, lines)
            if scale > 1 and look.pictures:
                suits = _suits(1 + scale // 3, look)
                paper.paste(
                    (paper.width - suits.width) // 2,
                    paper.height * 2 // 3 - suits.height // 2,
                    suits,
                )
        else:
            top = _draw_hands(paper, top, content.frame.cards, scale, look)
        words = [(content.headline, Ink.TEXT)] if content.headline and not content.notes else []
        lines = fitted([*words, *content.words], paper.width - 2 * margin, paper.height - 1 - top)
        paper.put_lines(margin, top if content.is_total else paper.height - 1 - len(lines), lines)
        canvas.paste(area.x, area.y, paper)
        last_row = Region(area.x + margin, area.bottom - 1, area.width - 2 * margin, 1)
        self.targets += draw_prompt_row(canvas, last_row, content.prompt, look, centred=False)


def _paper_in(width: int, height: int) -> tuple[int, Region]:
    scale = next(
        (n for n, (rows, _) in _SCALES.items() if COLUMNS * n + 4 <= width and rows + 2 <= height),
        1,
    )
    columns, rows = COLUMNS * scale, min(height, _SCALES[scale][0] + 3 * (scale == 1))
    return scale, Region((width - columns) // 2, (height - rows) // 2, columns, rows)


@lru_cache(maxsize=16)
def _border(width: int, height: int, paper: Region, look: Look) -> Canvas:
    canvas = Canvas(width, height)
    for y in range(height):
        fill = ":" if look.terminal.colours == "none" else " "
        canvas.stamp(0, y, fill * width, BLENDS["w", "w"] * width)
        if fill != " " and y in paper.line_range:
            canvas.put(paper.x - 1, y, " " * (paper.width + 2))
    return canvas


def _draw_heading(paper: Canvas, scene: Scene, scale: int, look: Look) -> int:
    """Returns the first free row, as the other parts do."""
    cash: Line = [("Cash ", Ink.TEXT), (dollars(scene.frame.balances[0]), Ink.STRONG)]
    unseen, margin = f"{len(scene.frame.cards.unseen)} unseen", scale // 2
    right = paper.width - margin
    if scale == 1 or not look.pictures:
        title = " BLACK JACK " if scale == 1 else " B L A C K   J A C K "
        paper.put(margin, margin, title, Ink.SELECTED)
        paper.put_line(right - length(cash), margin, cash)
        paper.put(right - len(unseen), margin + 1, unseen)
        return 2 if scale == 1 else 4
    times = 1 + scale // 5
    black, jack = (
        lettering(*word, " ", look, times, 1) for word in (("BLACK", "k"), ("JACK", "r"))
    )
    paper.paste(margin, margin - 1, black)
    paper.paste(margin + black.width + 3 * times, margin - 1, jack)
    paper.put_line(right - length(cash), margin, cash)
    paper.put(right - len(unseen), margin + 1, unseen, Ink.MUTED)
    return margin + black.height + (scale > 2)


@lru_cache(maxsize=16)
def _suits(times: int, look: Look) -> Canvas:
    aces = [coloured(ACES[suit], suit_pigment(suit, look)) for suit in "SHCD"]
    return painted(
        enlarged(["....".join(row) for row in zip(*aces, strict=True)], times), " ", look
    )


def _draw_hands(paper: Canvas, top: int, table: Cards, scale: int, look: Look) -> int:
    hand, margin, rows = table.hands[0][0], scale // 2, _SCALES[scale][1]
    house = tuple(card for card in table.dealer if card)
    for name, cards in (("You have", hand.cards), ("House has", house)):
        if cards:
            points = total(cards).points
            label: Line = [(f"{name} ", Ink.TEXT), (str(total(cards)), Ink.STRONG)]
            bet = [(f" · bet {dollars(hand.bet)}", Ink.TEXT)] * (cards is hand.cards)
            bust = [(" ", Ink.TEXT), (" BUST ", Ink.SELECTED)] * (points > 21)
            paper.put_line(margin, top, [*label, *bet, *bust])
            room = paper.width - 2 * margin
            if scale > 1 and look.pictures:
                room -= _draw_figure(paper, top + 1, rows, points, scale, look) + 1
            _draw_cards(paper, margin, top + 1, cards, rows, room, look)
        top += rows + 1 + (scale > 2)
    return top


def _draw_figure(paper: Canvas, top: int, rows: int, points: int, scale: int, look: Look) -> int:
    """A hand's total at the right, in large figures. Returns their width."""
    times = {2: 1, 3: 2, 5: 3}[scale]
    art = _bust(times, look) if points > 21 else lettering(str(points), "b", " ", look, times)
    paper.paste(paper.width - scale // 2 - art.width, top + (rows - art.height + 1) // 2, art)
    return art.width


@lru_cache(maxsize=16)
def _bust(times: int, look: Look) -> Canvas:
    word = enlarged(coloured(stencil("BUST"), "c"), times)
    plate = ["k" * (len(word[0]) + 2 * times)] * (len(word) + 2 * times)
    return painted(overlaid(plate, times, times, word), " ", look)


def _draw_cards(
    paper: Canvas, x: int, y: int, cards: tuple[Card, ...], rows: int, room: int, look: Look
) -> None:
    boxes = [_boxed(card, rows, look) for card in cards]
    width = boxes[0].width
    step = min(width + (rows > 5), (room - width) // max(1, len(cards) - 1))
    for index, box in enumerate(boxes):
        paper.paste(x + index * step, y, box)


@lru_cache(maxsize=256)
def _boxed(card: Card, rows: int, look: Look) -> Canvas:
    rank, suit = card[0], card[1]
    if rows > 5 and look.pictures:
        pigment = suit_pigment(suit, look)
        pixels = ["k" * 12, *["k" + "c" * 10 + "k"] * 14, "k" * 12]
        pixels = overlaid(pixels, 2, 2, coloured(stencil(rank), pigment))
        pixels = overlaid(pixels, 5, 8, coloured(PIPS[suit], pigment))
        return painted(enlarged(pixels, rows // 8), " ", look)
    box, ink = Canvas(4 if rows == 3 else rows * 7 // 5 | 1, rows), CARD_INKS[suit]
    box.box(TableInk.CARD_EDGE)
    if rows == 3:
        box.put(1, 1, rank + SUIT_SYMBOLS[suit], ink)
    else:
        box.put(1, 1, rank, ink)
        box.centre(rows // 2, SUIT_SYMBOLS[suit], ink)
        box.put(box.width - 2, rows - 2, rank, ink)
    return box


def _draw_total(paper: Canvas, top: int, balance: int, scale: int, look: Look) -> int:
    if scale == 1 or not look.pictures:
        return top + (scale > 1)
    art = lettering(dollars(balance)[1:], "b", " ", look, 1 + scale // 2)
    x = (paper.width - art.width) // 2
    paper.paste(x, top + 1, art)
    paper.put(x - 2, top + 1, "$", Ink.STRONG)
    return top + 2 + art.height

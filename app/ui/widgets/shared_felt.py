"""A shared table: the dealer, the piles, the counter and four seats."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from textual.geometry import Region

from app.game.cards import Card, total
from app.game.money import dollars
from app.game.state import Hand
from app.ui.art.chips import chips_for, stack
from app.ui.art.faces import FLAT, LARGE, MEDIUM, SMALL, TINY, CardSize
from app.ui.art.furniture import outline, pile, table_top
from app.ui.canvas import Canvas, Line, Span, first_that_fits
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.cards import draw_hand, draw_inline, least_width, width_of
from app.ui.widgets.counter import Deck, draw_counter
from app.ui.widgets.felt import MOTTO
from app.ui.widgets.labels import dealer_labels, hand_labels, verdict
from app.ui.widgets.panel import Panel
from app.ui.widgets.rows import draw_row, draw_words, fitted

_COUNTER = (34, 8)


@dataclass(frozen=True, slots=True)
class Sitter:
    handle: str
    balance: int
    hands: tuple[Hand, ...] = ()
    active: int | None = None
    waiting_bet: int = 0
    """For the next round."""
    away: bool = False


@dataclass(frozen=True, slots=True)
class SharedScene:
    dealer: tuple[Card | None, ...]
    stock: int
    discards: int
    unseen: frozenset[Card]
    places: tuple[Sitter | None, ...]
    own: int | None = None
    """None for a watcher."""
    turn: int | None = None
    seconds: int | None = None
    shuffled: bool = False
    words: tuple[Span, ...] = ()
    prompt: tuple[Span, ...] = ()

    @property
    def clock(self) -> str:
        return "" if self.seconds is None else f" {self.seconds // 60}:{self.seconds % 60:02}"


class SharedFelt(Panel[SharedScene]):
    GROUND = Ink.FELT

    def draw(self, canvas: Canvas, content: SharedScene, look: Look) -> None:
        if canvas.width < 80 or canvas.height < 16:
            _draw_rows(canvas, content, look)
            return
        rail, seat_width = canvas.height - 2, (canvas.width - 4) // len(content.places)
        size = next(
            size
            for size in (LARGE, MEDIUM, SMALL)
            if size == SMALL
            or (2 * size.height + 9 <= canvas.height and 3 * size.width < seat_width)
        )
        canvas.cover(table_top(canvas.width, canvas.height, rail + 1, size.height - 3, look))
        seats_y = rail - 1 - size.height - (canvas.height - 2 * size.height - 6) // 3
        _draw_dealer(
            canvas, Region(2, 0, canvas.width - 3 - _COUNTER[0], seats_y), content, size, look
        )
        canvas.paste(canvas.width - _COUNTER[0], 0, _counter(content.unseen, *_COUNTER, look))
        for place, sitter in enumerate(content.places):
            area = Region(2 + place * seat_width, seats_y, seat_width, size.height + 1)
            if sitter:
                _draw_seat(canvas, area, sitter, place == content.turn, size, look)
            canvas.centre_line(rail, _plate(content, place, seat_width - 1), area.x, area.width)
        clock = [(content.clock, Ink.ACCENT)] if content.turn is None else []
        canvas.centre_line(canvas.height - 1, [*content.prompt, *clock])


@lru_cache(maxsize=64)
def _counter(unseen: frozenset[Card], width: int, height: int, look: Look) -> Canvas:
    canvas = Canvas(width, height)
    draw_counter(canvas, Deck(unseen), look)
    return canvas


def _draw_dealer(
    canvas: Canvas, area: Region, scene: SharedScene, size: CardSize, look: Look
) -> None:
    y, top = 1 + (area.height - size.height - 3) // 3, TINY if size < LARGE else MEDIUM
    for name, x, cards in (
        ("discards", area.x + 2, scene.discards),
        ("stock", area.right - top.width - 1, scene.stock),
    ):
        canvas.centre_line(y - 1, [(name, Ink.FELT_MUTED)], x, top.width)
        canvas.paste(x, y, pile(cards, top, size.height - top.height, look))
    middle = Region(area.x + top.width + 4, y, area.width - 2 * top.width - 7, size.height)
    label = first_that_fits(middle.width - 2, *dealer_labels(scene.dealer))
    canvas.centre_line(y - 1, label, middle.x, middle.width)
    _draw_centred(canvas, middle, scene.dealer, size, look)
    on_felt = [(text, _ON_FELT.get(ink, Ink.FELT)) for text, ink in scene.words]
    lines = fitted(on_felt, area.width, 2 - scene.shuffled) or [[(MOTTO, Ink.FELT_MUTED)]]
    lines += [[(" SHUFFLED ", Ink.ROYAL)]] * scene.shuffled
    first = middle.bottom + (area.height - middle.bottom - len(lines)) // 2
    for row, line in enumerate(lines, first):
        canvas.centre_line(row, line, area.x, area.width)


_ON_FELT = {Ink.MUTED: Ink.FELT_MUTED, Ink.ACCENT: Ink.FELT_ACCENT, Ink.BAD: Ink.LOST}


def _draw_centred(
    canvas: Canvas, area: Region, cards: Sequence[Card | None], size: CardSize, look: Look
) -> None:
    """As large as the area holds them, and by name alone if it must be."""
    count = max(1, len(cards))
    sizes = (s for s in (size, MEDIUM, SMALL, TINY, FLAT) if s.height <= area.height)
    fitting = next((s for s in sizes if least_width(count, s) <= area.width), None)
    if fitting is None:
        each = area.width // 2
        for row in range(0, count, each):
            draw_inline(
                canvas, area.x, area.y + row // each, cards[row : row + each], area.width, look
            )
        return
    x = area.x + (area.width - width_of(count, fitting, area.width)) // 2
    if cards:
        draw_hand(canvas, x, area.bottom - fitting.height, cards, fitting, area.width, look)
    else:
        canvas.paste(x, area.bottom - fitting.height, outline(fitting))


def _draw_seat(
    canvas: Canvas, area: Region, sitter: Sitter, to_play: bool, size: CardSize, look: Look
) -> None:
    if sitter.waiting_bet and not any(hand.outcome is None for hand in sitter.hands):
        chips = stack(chips_for(sitter.waiting_bet), size.height, look)
        canvas.paste(
            area.x + (area.width - chips.width) // 2, area.bottom - 1 - chips.height, chips
        )
        bet = [(f"bet {dollars(sitter.waiting_bet)}", Ink.FELT)]
        canvas.centre_line(area.bottom - 1, bet, area.x, area.width)
        return
    hands = sitter.hands or (Hand((), 0),)
    rows = area.height // len(hands)
    for index, hand in enumerate(hands):
        cards = Region(area.x + 1, area.y + index * rows, area.width - 1, rows - 1)
        _draw_centred(canvas, cards, hand.cards, size, look)
        if hand.cards:
            labels = _labels(hand, "", active=to_play and index == sitter.active)
            canvas.centre_line(
                cards.bottom, first_that_fits(cards.width, *labels), cards.x, cards.width
            )


def _labels(hand: Hand, name: str, *, active: bool) -> Sequence[Line]:
    ink, strong = (Ink.ROYAL, Ink.ROYAL) if active else (Ink.FELT, Ink.FELT_STRONG)
    lead, count = ("▸" * active + name, ink), total(hand.cards)
    bet = [(f" · bet {dollars(hand.bet)}", ink)]
    tag = verdict(hand)
    return [
        *(
            [lead, (str(amount), strong), *rest]
            for rest in ([*bet, *tag], tag or bet)
            for amount in (count, count.points)
        ),
        [lead, (str(count.points), strong)],
    ]


def _plate(scene: SharedScene, place: int, width: int) -> Line:
    """A name on the rail. Whoever is to play has theirs in gold, with the clock."""
    sitter = scene.places[place]
    if sitter is None:
        return [("free seat", Ink.RAIL)]
    name = sitter.handle
    if place == scene.turn:
        who = "YOUR MOVE" if place == scene.own else name[: width - 2 - len(scene.clock)]
        return [(f"▸ {who}{scene.clock}".center(width), Ink.ROYAL)]
    ink = Ink.ACCENT if place == scene.own else Ink.MUTED if sitter.away else Ink.TEXT
    note = "away" if sitter.away else dollars(sitter.balance)
    return first_that_fits(
        width,
        [(f" {name} ", ink), (f"{note} ", Ink.MUTED)],
        [(f"{name[: width - 1 - len(note)]} ", ink), (note, Ink.MUTED)],
    )


def _draw_rows(canvas: Canvas, scene: SharedScene, look: Look) -> None:
    """The others get a row each, and the player's own hands what is left."""
    counter = 3 if canvas.height >= 13 else 1
    canvas.paste(0, 0, _counter(scene.unseen, canvas.width, counter, look))
    draw_row(canvas, counter, scene.dealer, dealer_labels(scene.dealer), None, look)
    y, own = counter + 1, None if scene.own is None else scene.places[scene.own]
    for place, sitter in enumerate(scene.places):
        if sitter and place != scene.own:
            _draw_neighbour(canvas, y, sitter, place == scene.turn, look)
            y += 1
    for index, hand in enumerate(own.hands if own else ()):
        assert own is not None
        rows = (canvas.height - 2 - y) // (len(own.hands) - index)
        size = next((s for s in (SMALL, TINY, FLAT) if s.height < rows), None)
        active = scene.turn == scene.own and index == own.active
        labels = hand_labels(hand, (index + 1) * (len(own.hands) > 1), active=active, money=True)
        draw_row(canvas, y + bool(size), hand.cards, labels, size, look)
        y += 1 + (size.height if size else 0)
    words = [*scene.words, *[("The deck was shuffled.", Ink.MUTED)] * scene.shuffled]
    turn = [] if scene.turn is None else _plate(scene, scene.turn, 23)
    prompt = turn or [*scene.prompt, (scene.clock, Ink.ACCENT)]
    draw_words(canvas, canvas.height - 2, words, prompt, max(1, canvas.height - 1 - y))


def _draw_neighbour(canvas: Canvas, y: int, sitter: Sitter, to_play: bool, look: Look) -> None:
    name = sitter.handle[:9] + " "
    if not sitter.hands:
        bet = f"bet {dollars(sitter.waiting_bet)}" if sitter.waiting_bet else "away" * sitter.away
        canvas.put(1, y, name + bet, Ink.FELT_MUTED)
        return
    index = sitter.active or 0
    hand = sitter.hands[index]
    name = name[:7].strip() + f" {index + 1}: " if len(sitter.hands) > 1 else name
    draw_row(canvas, y, hand.cards, _labels(hand, name, active=to_play), None, look)

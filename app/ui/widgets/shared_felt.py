"""A shared table: the dealer, the piles, the counter and four seats."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from app.game.cards import Card, total
from app.game.money import dollars
from app.game.state import Hand
from app.game.table_view import SEATS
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
    """Empty for the last cards of someone who has left."""
    balance: int
    hands: tuple[Hand, ...] = ()
    active: int | None = None
    waiting_bet: int = 0
    """For the next round."""
    away: bool = False

    @property
    def shows_chips(self) -> bool:
        return bool(self.waiting_bet) and all(hand.outcome for hand in self.hands)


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


class _Plan(NamedTuple):
    size: CardSize
    dealer: Region
    words: Region
    seats: tuple[Region, ...]
    """Each has its cards, and a row for their label."""


class SharedFelt(Panel[SharedScene]):
    GROUND = Ink.FELT

    def draw(self, canvas: Canvas, content: SharedScene, look: Look) -> None:
        if canvas.width < 80 or canvas.height < 16:
            _draw_rows(canvas, content, look)
            return
        plan = _plan(canvas.width, canvas.height)
        common = replace(content, own=None, seconds=None, words=(), prompt=())
        canvas.cover(_picture(common, canvas.width, canvas.height, look))
        _draw_words(canvas, plan.words, content)
        for place, area in enumerate(plan.seats):
            plate = _plate(content, place, area.width - 1)
            canvas.centre_line(canvas.height - 2, plate, area.x + 1, area.width - 1)
        # In a round, the name plate has the clock and the gold.
        prompt = [(text, Ink.ACCENT if ink is Ink.ROYAL else ink) for text, ink in content.prompt]
        clock = [(content.clock, Ink.ACCENT)] if content.turn is None else []
        canvas.centre_line(canvas.height - 1, [*prompt, *clock])


@lru_cache(maxsize=64)
def _plan(width: int, height: int) -> _Plan:
    seat_width = (width - 4) // SEATS
    roomy = (s for s in (LARGE, MEDIUM) if 2 * s.height + 9 <= height and 3 * s.width < seat_width)
    size = next(roomy, SMALL)
    seats_y = height - 3 - size.height - (height - 2 * size.height - 6) // 3
    dealer = Region(2, 1 + (seats_y - size.height - 3) // 3, width - 3 - _COUNTER[0], size.height)
    words = Region(dealer.x, dealer.bottom, dealer.width, seats_y - dealer.bottom)
    seats = (Region(2 + n * seat_width, seats_y, seat_width, size.height + 1) for n in range(SEATS))
    return _Plan(size, dealer, words, tuple(seats))


@lru_cache(maxsize=128)
def _picture(scene: SharedScene, width: int, height: int, look: Look) -> Canvas:
    """Drawn once for everyone at the table, and not again for each tick of the clock."""
    canvas, plan = Canvas(width, height), _plan(width, height)
    canvas.cover(table_top(width, height, height - 1, plan.size.height - 3, look))
    _draw_dealer(canvas, plan.dealer, scene, plan.size, look)
    canvas.paste(width - _COUNTER[0], 0, _counter(scene.unseen, *_COUNTER, look))
    for place, (sitter, area) in enumerate(zip(scene.places, plan.seats, strict=True)):
        if sitter:
            _draw_seat(canvas, area, sitter, place == scene.turn, plan.size, look)
    return canvas


@lru_cache(maxsize=64)
def _counter(unseen: frozenset[Card], width: int, height: int, look: Look) -> Canvas:
    canvas = Canvas(width, height)
    draw_counter(canvas, Deck(unseen), look)
    return canvas


def _draw_dealer(
    canvas: Canvas, area: Region, scene: SharedScene, size: CardSize, look: Look
) -> None:
    y, top = area.y, TINY if size < LARGE else MEDIUM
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


def _draw_words(canvas: Canvas, area: Region, scene: SharedScene) -> None:
    on_felt = [(text, _ON_FELT.get(ink, Ink.FELT)) for text, ink in scene.words]
    lines = fitted(on_felt, area.width, 2) or [[(MOTTO, Ink.FELT_MUTED)]]
    lines = [*lines, *[[(" SHUFFLED ", Ink.ROYAL)]] * scene.shuffled][: area.height]
    for row, line in enumerate(lines, area.y + (area.height - len(lines)) // 2):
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
    if sitter.shows_chips:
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
    """A name on the rail. Whoever is to play has the clock, and only one's own turn is gold."""
    sitter = scene.places[place]
    if not (sitter and sitter.handle):
        return [("free seat", Ink.RAIL)]
    name = sitter.handle
    if place == scene.turn:
        who = "YOUR MOVE" if place == scene.own else name[: width - 2 - len(scene.clock)]
        ink = Ink.ROYAL if place == scene.own else Ink.STRONG
        return [(f"▸ {who}{scene.clock}".center(width), ink)]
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
    others = {at: each for at, each in enumerate(scene.places) if each and at != scene.own}
    words = [*scene.words, *[("The deck was shuffled.", Ink.MUTED)] * scene.shuffled]
    bottom = canvas.height - 1 - max(1, len(fitted(words, canvas.width - 2, 2)))
    spare = bottom - y - len(others) - (TINY.height if own else 0)
    for place, sitter in others.items():
        rows = 1 + (len(sitter.hands) > 1 and spare > 0)
        _draw_neighbour(canvas, y, rows, sitter, place == scene.turn, look)
        y, spare = y + rows, spare + 1 - rows
    if own:
        _draw_own_hands(canvas, y, bottom, own, scene.turn == scene.own, look)
    draw_words(canvas, bottom, words, [*scene.prompt, (scene.clock, Ink.ACCENT)], 2)


def _draw_own_hands(
    canvas: Canvas, y: int, bottom: int, own: Sitter, to_play: bool, look: Look
) -> None:
    if own.shows_chips:
        canvas.put(1, y + 1, f"You bet {dollars(own.waiting_bet)}", Ink.FELT)
        return
    for index, hand in enumerate(own.hands):
        rows = (bottom - y) // (len(own.hands) - index)
        size = next((s for s in (SMALL, TINY, FLAT) if s.height <= rows), None)
        y += bool(size and size.height < rows)
        number, active = (index + 1) * (len(own.hands) > 1), to_play and index == own.active
        labels = hand_labels(hand, number, active=active, money=True)
        draw_row(canvas, y, hand.cards, labels, size, look)
        y += size.height if size else 1


def _draw_neighbour(
    canvas: Canvas, y: int, rows: int, sitter: Sitter, to_play: bool, look: Look
) -> None:
    """Of a split with one row, the hand that is being played, or else the later one."""
    name, hands = (sitter.handle[:9] or "(left)") + " ", sitter.hands
    if sitter.shows_chips or not hands:
        bet = f"bet {dollars(sitter.waiting_bet)}" if sitter.waiting_bet else "away" * sitter.away
        canvas.put(1, y, name + bet, Ink.FELT if sitter.waiting_bet else Ink.FELT_MUTED)
        return
    first = 0 if sitter.active == 0 else len(hands) - rows
    for row, index in enumerate(range(first, first + rows), y):
        lead = f"{name[:7].strip()} {index + 1}: " if len(hands) > 1 else name
        labels = _labels(hands[index], lead, active=to_play and index == sitter.active)
        draw_row(canvas, row, hands[index].cards, labels, None, look)

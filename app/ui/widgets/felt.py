"""The Nashville table: its cards, piles and chips, and a few lines of words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from textual.geometry import Offset, Region

from app.game.cards import DECK, Card
from app.game.state import Hand, Outcome
from app.game.view import View
from app.ui.animation import Motion, Moving
from app.ui.art.chips import CHIP_WIDTH, chip, chips_for, stack
from app.ui.art.faces import FLAT, SMALL, TINY, CardSize, card_back
from app.ui.art.furniture import outline, pile, table_top
from app.ui.art.lettering import lettering, ribbon
from app.ui.canvas import Canvas, Line, Span, first_that_fits, length
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.cards import draw_hand
from app.ui.widgets.counter import SHUFFLED
from app.ui.widgets.felt_plan import Plan, Spot, dealer_spot, hand_spots, plan_for
from app.ui.widgets.labels import dealer_labels, hand_labels
from app.ui.widgets.panel import Panel
from app.ui.widgets.rows import draw_row, draw_words

MOTTO = "BLACKJACK PAYS 3 TO 2"


@dataclass(frozen=True, slots=True)
class Scene:
    view: View
    shuffled: bool = False
    headline: str = ""
    """Across the middle of the table."""
    words: tuple[Span, ...] = ()
    """Sentences under the table, above the prompt."""
    prompt: tuple[Span, ...] = ()
    tray: tuple[int, ...] = ()
    """The chips that can be bet, in cents."""
    wager: int = 0
    """A bet that is being put together."""
    money: bool = True
    animated: bool = False
    motion: Motion | None = None


class Felt(Panel[Scene]):
    GROUND = Ink.FELT

    def draw(self, canvas: Canvas, content: Scene, look: Look) -> None:
        if plan := plan_for(canvas.width, canvas.height):
            canvas.cover(_bare_table(plan, canvas.height, content.tray, look))
            _Table(canvas, plan, content, look).draw()
            tray = _tray_places(plan, content.tray)
            self.targets = [(place, chip_key(cents)) for cents, place in tray.items()]
            self.targets.append((plan.chips, "delete"))
        else:
            _draw_rows(canvas, content, look)


def chip_key(cents: int) -> str:
    """The key that a click on a chip in the tray presses."""
    return f"chip_{cents}"


@lru_cache(maxsize=32)
def _tray_places(plan: Plan, tray: tuple[int, ...]) -> dict[int, Region]:
    width = 5 if plan.width < 70 else CHIP_WIDTH
    x = (plan.width - (width + 1) * len(tray) + 1) // 2
    return {
        cents: Region(x + number * (width + 1), plan.rail_y, width, 1)
        for number, cents in enumerate(tray)
    }


@lru_cache(maxsize=32)
def _bare_table(plan: Plan, height: int, tray: tuple[int, ...], look: Look) -> Canvas:
    canvas = Canvas(plan.width, height)
    curve = plan.size.height * 2 // 3
    canvas.cover(table_top(plan.width, height, plan.rail_y + 1, curve, look))
    for cents, place in _tray_places(plan, tray).items():
        canvas.paste(place.x, place.y, chip(cents, look, place.width))
    for name, (x, y) in (("discards", plan.discards), ("stock", plan.stock)):
        x += (plan.pile.width - len(name) + 1) // 2
        canvas.put(max(x, 2), y - 1, name, Ink.FELT_MUTED)
    return canvas


@dataclass(slots=True)
class _Table:
    canvas: Canvas
    plan: Plan
    scene: Scene
    look: Look

    def draw(self) -> None:
        self._draw_piles()
        if self.scene.money:
            self._draw_chips()
        if self._progress(Moving.SWEEP):
            self._draw_sweep()
        else:
            self._draw_hands()
        words = (*self._draw_band(), *self.scene.words)
        if (motion := self.scene.motion) and motion.what is Moving.CARD:
            self._draw_flight(motion)
        draw_words(self.canvas, self.plan.rail_y + 1, words, self.scene.prompt, 2)

    def _progress(self, what: Moving) -> float:
        motion = self.scene.motion
        return motion.progress if motion and motion.what is what else 0

    def _draw_piles(self) -> None:
        plan, view = self.plan, self.scene.view
        stock = len(view.unseen) - view.dealer.count(None)
        out = len(view.dealer) + sum(len(hand.cards) for hand in view.hands)
        discards = max(0, len(DECK) - stock - out)
        if progress := self._progress(Moving.SHUFFLE):
            discards = round(stock * (1 - progress))
            stock -= discards
        rows = plan.size.height - plan.pile.height - (plan.size.height > 5)
        for (x, y), cards in ((plan.discards, discards), (plan.stock, stock)):
            self.canvas.paste(x, y, pile(cards, plan.pile, rows, self.look))
        for lead in (0, 0.5) if progress else ():
            back = card_back(plan.pile, self.look)
            self._fly(back, plan.discards, plan.stock, (3 * progress + lead) % 1)

    def _draw_band(self) -> tuple[Span, ...]:
        """Returns the headline if it must go with the other words."""
        canvas, scene, band = self.canvas, self.scene, self.plan.band
        y, said = band.y + band.height // 2, scene.headline
        if scene.shuffled:
            x, top = self.plan.stock
            x = min(x + (self.plan.pile.width - len(SHUFFLED)) // 2, band.width - 1 - len(SHUFFLED))
            canvas.put(x, top - 1, SHUFFLED, Ink.ROYAL)
        roomy = band.height >= 3 and self.look.pictures
        natural = bool(said) and scene.view.hands[0].outcome is Outcome.BLACKJACK
        if roomy and not scene.view.hands:
            name = lettering("BLACKJACK", "y", "f", self.look, self._enlargement, 1)
            canvas.paste((band.width - name.width) // 2, y - name.height // 2, name)
        elif roomy and natural and scene.animated:
            self._draw_ribbon()
        elif natural and len(said) <= band.width - 8:
            canvas.centre(y, f" ✦ {said} ✦ ", Ink.ROYAL)
            return ()
        elif 0 < len(said) <= band.width - 4:
            canvas.centre(y, said, Ink.FELT_ACCENT)
            return ()
        else:
            canvas.centre(y, " ".join(MOTTO) if band.width >= 70 else MOTTO, Ink.FELT_MUTED)
        return ((said, Ink.ACCENT),) if said else ()

    @property
    def _enlargement(self) -> int:
        return 1 + (self.plan.band.height >= 7 and self.plan.width > 90)

    def _draw_ribbon(self) -> None:
        band, beat = self.plan.band, round(7 * self._progress(Moving.SPARKLE))
        art = ribbon("BLACKJACK", band.width, self.look, self._enlargement)
        y = band.y + (band.height - art.height) // 2
        self.canvas.paste(0, y, art)
        for star, x in enumerate((1, 3, 2)):
            for column in (x, band.width - 1 - x):
                glint = "✦· "[(star + beat) % 3]
                self.canvas.put(column, y + (star + column) % 3, glint, Ink.RAIL)

    def _draw_chips(self) -> None:
        plan, scene, hands = self.plan, self.scene, self.scene.view.hands
        if len(hands) > 1:
            return
        place, progress = plan.chips, self._progress(Moving.CHIPS)
        stake, net = (hands[0].bet, hands[0].net) if hands else (0, 0)
        chips = chips_for(stake + min(net, 0)) + (() if progress else chips_for(max(net, 0)))
        if scene.wager:
            chips = chips_for(scene.wager)
        if chips:
            art = stack(chips, place.height, self.look, place.width)
            self.canvas.paste(place.x, place.bottom - art.height, art)
        if progress and net and (moved := chips_for(abs(net))):
            art = stack(moved, 3, self.look, place.width)
            ours, theirs = Offset(place.x, place.bottom - art.height), Offset(place.x, plan.band.y)
            self._fly(art, ours, theirs, progress if net < 0 else 1 - progress)

    def _draw_hands(self) -> None:
        plan, view = self.plan, self.scene.view
        spots = hand_spots(plan, tuple(len(hand.cards) for hand in view.hands) or (2,))
        dealer = dealer_spot(plan, len(view.dealer))
        self._draw_dealer(dealer)
        for index, (whole, spot) in enumerate(zip(view.hands, spots, strict=False)):
            hand = Hand(whole.cards[:-1], whole.bet) if self._arriving(index) else whole
            self._draw_cards(spot, hand.cards, len(whole.cards))
            if hand.cards:
                usual = 26 if self.scene.money else 12
                self._draw_label(spot, _labels_of(self.scene, index, hand), usual)
        if not view.hands:
            for spot in (dealer, *spots):
                for index in range(2):
                    self.canvas.paste(*spot.place_of(index, 2), outline(spot.size))

    def _draw_flight(self, motion: Motion) -> None:
        plan, view = self.plan, self.scene.view
        if motion.hand is None:
            spot, count = dealer_spot(plan, len(view.dealer)), len(view.dealer)
        else:
            counts = tuple(len(hand.cards) for hand in view.hands)
            spot, count = hand_spots(plan, counts)[motion.hand], counts[motion.hand]
        target = spot.place_of(count - 1, max(2, count))
        self._fly(card_back(plan.pile, self.look), plan.stock, target, motion.progress)

    def _draw_dealer(self, spot: Spot) -> None:
        cards, turning = self.scene.view.dealer, self._progress(Moving.TURN)
        shown = cards[:-1] if turning or self._arriving(None) else cards
        self._draw_cards(spot, shown, len(cards))
        self._draw_label(spot, dealer_labels(shown), 14 if shown else 19)
        if turning:  # narrowed, as if on its edge: first its back, then its face
            narrow = CardSize(spot.size.width // 2 | 1, spot.size.height)
            side = card_back(narrow, self.look) if turning < 0.5 else Canvas(*narrow, Ink.SPADE)
            x, y = spot.place_of(1, 2)
            self.canvas.paste(x + (spot.size.width - narrow.width) // 2, y, side)

    def _arriving(self, hand: int | None) -> bool:
        motion = self.scene.motion
        return motion is not None and motion.what is Moving.CARD and motion.hand == hand

    def _draw_cards(self, spot: Spot, cards: Sequence[Card | None], count: int) -> None:
        """Spaced for `count` of them."""
        width = spot.place_of(len(cards) - 1, max(2, count)).x - spot.x + spot.size.width
        draw_hand(self.canvas, spot.x, spot.y, cards, spot.size, width, self.look)

    def _draw_label(self, spot: Spot, labels: Sequence[Line], usual: int) -> None:
        """Near the middle, but from a fixed column, so that a new total changes few cells."""
        x, y, width, _ = spot.label
        label = first_that_fits(width, *labels)
        self.canvas.put_line(x + max(0, min((width - usual) // 2, width - length(label))), y, label)

    def _draw_sweep(self) -> None:
        plan, middle = self.plan, (self.plan.width - self.plan.pile.width) // 2
        for y in (plan.dealer_y, plan.hands_y):
            back = card_back(plan.pile, self.look)
            self._fly(back, Offset(middle, y), plan.discards, self._progress(Moving.SWEEP))

    def _fly(self, art: Canvas, start: Offset, end: Offset, progress: float) -> None:
        self.canvas.paste(*start.blend(end, progress), art)


def _labels_of(scene: Scene, index: int, hand: Hand) -> Sequence[Line]:
    number = index + 1 if len(scene.view.hands) > 1 else 0
    return hand_labels(hand, number, active=index == scene.view.active, money=scene.money)


def _draw_rows(canvas: Canvas, scene: Scene, look: Look) -> None:
    view = scene.view
    rows: list[tuple[Sequence[Card | None], Sequence[Line]]] = [
        (view.dealer, dealer_labels(view.dealer)),
        *((hand.cards, _labels_of(scene, index, hand)) for index, hand in enumerate(view.hands)),
    ]
    count = max(2, len(rows))
    room = (canvas.height - 1) // count
    size = next((size for size in (SMALL, TINY, FLAT) if size.height < room), None)
    pitch = size.height + 1 if size else 1 + (canvas.height >= 2 * count + 2)
    for number, (cards, labels) in enumerate(rows if view.hands else ()):
        draw_row(canvas, number * pitch, cards, labels, size, look)
    if not view.hands:
        canvas.centre(pitch, MOTTO, Ink.FELT_MUTED)
    bottom = count * pitch - (pitch > 1)
    words = [*[(scene.headline, Ink.ACCENT)] * bool(scene.headline), *scene.words]
    draw_words(canvas, canvas.height - 2, words, scene.prompt, canvas.height - 1 - bottom)

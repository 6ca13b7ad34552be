"""Draws a table of one seat or of four: its cards, piles and chips, and a few lines of words.

`felt_plan.py` says where each thing goes. What never moves is drawn once and cached, and each scene
is drawn over a copy of that. What is in flight is left to `felt_motion.py`, and a window too small
for any plan to `rows.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from textual.geometry import Region

from app.game.cards import DECK, Card
from app.game.money import dollars, net_dollars
from app.game.state import Hand
from app.text import ordinal
from app.toolkit.drawing import AnyInk, Canvas, Ink, Line, Look, first_that_fits, length
from app.ui.art.faces import SMALL
from app.ui.art.furniture import (
    CHIP_WIDTH,
    NARROW_CHIP_WIDTH,
    chip,
    chips_for,
    outline,
    pile,
    stack,
    table_top,
)
from app.ui.inks import TableInk
from app.ui.widgets.animation import Moving
from app.ui.widgets.band import draw_band
from app.ui.widgets.cards import dealer_labels, draw_hand, draw_inline
from app.ui.widgets.curve import ink_for
from app.ui.widgets.deck_counter import SHUFFLED
from app.ui.widgets.felt_plan import Plan, Spot, dealer_spot, hand_spots, plan_for
from app.ui.widgets.prompt_row import CLEAR_KEY, chip_key, draw_prompt_row
from app.ui.widgets.rows import draw_rows, draw_words
from app.ui.widgets.scene import Plate, Scene

_WIDTH_FOR_WIDE_CHIPS = 70
_MOST_ROWS_OF_WORDS = 2

# Each kind of label is centred as if it had this many characters.
_USUAL_LABEL = 26
_USUAL_LABEL_WITHOUT_MONEY = 12
_USUAL_DEALER_LABEL = 14
_USUAL_DEALER_LABEL_WITHOUT_CARDS = 19


def draw_table(canvas: Canvas, scene: Scene, look: Look) -> list[tuple[Region, str]]:
    """Draws all that is at rest in the scene, and returns the places that can be clicked."""
    plan = plan_for(canvas.width, canvas.height, len(scene.frame.cards.hands))
    # A shared table's rail is taken up by the names, so its chips go beside the prompt.
    rail_tray = scene.prompt.tray if plan and plan.seats == 1 else ()
    targets = []
    if plan is None:
        draw_rows(canvas, scene, look)
    else:
        canvas.cover(_bare_table(plan, canvas.height, rail_tray, look))
        _Table(canvas, plan, scene, look).draw()
        for cents, place in _tray_places(plan, rail_tray).items():
            targets.append((place, chip_key(cents)))
        if scene.prompt.is_betting:
            targets.append((plan.chips(scene.own or 0), CLEAR_KEY))
    last_row = Region(0, canvas.height - 1, canvas.width, 1)
    return targets + draw_prompt_row(canvas, last_row, scene.prompt, look, with_chips=not rail_tray)


@lru_cache(maxsize=32)
def _tray_places(plan: Plan, tray: tuple[int, ...]) -> dict[int, Region]:
    """Returns the place of each chip on the rail, by the chip's value in cents."""
    width = CHIP_WIDTH if plan.width >= _WIDTH_FOR_WIDE_CHIPS else NARROW_CHIP_WIDTH
    step = width + 1
    x = (plan.width - step * len(tray) + 1) // 2
    return {
        cents: Region(x + number * step, plan.rail_y, width, 1) for number, cents in enumerate(tray)
    }


@lru_cache(maxsize=32)
def _bare_table(plan: Plan, height: int, tray: tuple[int, ...], look: Look) -> Canvas:
    """Returns the table with only its tray of chips and the names of its piles."""
    canvas = Canvas(plan.width, height)
    curve = plan.size.height * 2 // 3 if plan.seats == 1 else plan.size.height // 3
    canvas.cover(table_top(plan.width, height, plan.rail_y + 1, curve, look))
    for cents, place in _tray_places(plan, tray).items():
        canvas.paste(place.x, place.y, chip(cents, look, place.width))
    for name, (x, y) in (("discards", plan.discards), ("stock", plan.stock)):
        x += (plan.pile.width - len(name) + 1) // 2
        canvas.put(max(x, 2), y - 1, name, TableInk.FELT_MUTED)
    return canvas


def draw_piles(
    canvas: Canvas, plan: Plan, scene: Scene, look: Look, shuffle_progress: float | None = None
) -> None:
    """Draws the stock and the discards. During a shuffle, the cards pass from one to the other."""
    cards = scene.frame.cards
    stock = len(cards.unseen) - cards.dealer.count(None)
    discards = max(0, len(DECK) - stock - len(cards.on_table))
    if shuffle_progress is not None:
        discards = round(stock * (1 - shuffle_progress))
        stock -= discards
    thickness = plan.size.height - plan.pile.height
    if plan.size.height > SMALL.height:
        thickness -= 1
    canvas.paste(*plan.discards, pile(discards, plan.pile, thickness, look))
    canvas.paste(*plan.stock, pile(stock, plan.pile, thickness, look))
    if scene.frame.shuffled:
        x = plan.stock.x + (plan.pile.width - len(SHUFFLED)) // 2
        x = min(x, plan.width - 1 - len(SHUFFLED))
        canvas.put(x, plan.stock.y - 1, SHUFFLED, TableInk.ROYAL)


def seat_spots(plan: Plan, place: int, hands: tuple[Hand, ...]) -> tuple[Spot, ...]:
    """Returns a spot for each of a seat's hands. A seat with no hand has one spot, to deal to."""
    counts = tuple([len(hand.cards) for hand in hands]) if hands else (0,)
    return hand_spots(plan, place, counts)


def has_room_for_chips(plan: Plan, place: int, spots: tuple[Spot, ...]) -> bool:
    if len(spots) > 1:
        return False
    if plan.seats == 1:
        return True
    chips = plan.chips(place)
    return chips.right < spots[0].x or chips.y < plan.hands_y


@dataclass(slots=True)
class _Table:
    """One scene that is being drawn over a bare table. What is drawn later lies on top."""

    canvas: Canvas
    plan: Plan
    scene: Scene
    look: Look

    def draw(self) -> None:
        scene = self.scene
        if scene.moving is not Moving.SHUFFLE:
            draw_piles(self.canvas, self.plan, scene, self.look)
        spilled_headline = draw_band(self.canvas, self.plan.band, scene, self.look)
        if scene.moving is not Moving.SWEEP:
            self._draw_dealer()
        for place, hands in enumerate(scene.frame.cards.hands):
            self._draw_seat(place, hands)
        for place, plate in enumerate(scene.plates):
            x, _, width, _ = self.plan.label(place)
            line = _plate_line(plate, width - 1, is_own=place == scene.own)
            self.canvas.centre_line(self.plan.rail_y, line, x, width)
        words = (*spilled_headline, *scene.words)
        draw_words(self.canvas, self.plan.rail_y + 1, words, _MOST_ROWS_OF_WORDS)

    def _draw_dealer(self) -> None:
        cards = self.scene.frame.cards.dealer
        is_turning = self.scene.moving is Moving.TURN
        spot = dealer_spot(self.plan, len(cards))
        self._draw_cards(spot, cards[:1] if is_turning else cards)
        usual_length = _USUAL_DEALER_LABEL if cards else _USUAL_DEALER_LABEL_WITHOUT_CARDS
        self._draw_label(spot, dealer_labels(cards), usual_length)

    def _draw_seat(self, place: int, hands: tuple[Hand, ...]) -> None:
        scene = self.scene
        spots = seat_spots(self.plan, place, hands)
        if scene.money and has_room_for_chips(self.plan, place, spots):
            self._draw_chips(self.plan.chips(place), hands, scene.wagers[place])
        if scene.moving is Moving.SWEEP:
            return
        if hands:
            self._draw_hands(place, hands, spots)
        else:
            self._draw_undealt_seat(place, spots[0])

    def _draw_undealt_seat(self, place: int, spot: Spot) -> None:
        plates = self.scene.plates
        if not plates:
            self._draw_cards(spot, ())
            return
        if plates[place]:
            self._draw_cards(spot, ())
        if wager := self.scene.wagers[place]:
            self._draw_label(spot, [[(f"bet {dollars(wager)}", TableInk.FELT)]])

    def _draw_hands(self, place: int, hands: tuple[Hand, ...], spots: tuple[Spot, ...]) -> None:
        scene = self.scene
        if scene.plates:
            name = ""  # The name is on the rail.
            usual_length = 0
        else:
            name = None
            usual_length = _USUAL_LABEL if scene.money else _USUAL_LABEL_WITHOUT_MONEY
        for index, (hand, spot) in enumerate(zip(hands, spots, strict=False)):
            self._draw_cards(spot, hand.cards)
            self._draw_label(spot, scene.labels(place, index, name), usual_length)

    def _draw_chips(self, area: Region, hands: tuple[Hand, ...], wager: int) -> None:
        """Draws the seat's next bet, or else what is left of its stake and what that has won."""
        stake = hands[0].bet if hands else 0
        net = hands[0].net if hands else 0
        chips = chips_for(wager)
        if not chips:
            chips = chips_for(stake + min(net, 0))
            if net > 0 and self.scene.moving is not Moving.CHIPS:
                chips += chips_for(net)
        if chips:
            art = stack(chips, area.height, self.look, area.width)
            self.canvas.paste(area.x, area.bottom - art.height, art)

    def _draw_cards(self, spot: Spot, cards: Sequence[Card | None]) -> None:
        """Draws a hand. With no cards, marks the places of the first two until the deal begins."""
        if spot.named:
            per_row = spot.width // 3
            for row, first in enumerate(range(0, len(cards), per_row)):
                part = cards[first : first + per_row]
                draw_inline(self.canvas, spot.x, spot.y + row, part, spot.width, self.look)
        elif cards:
            last_card = spot.place_of(len(cards) - 1, max(2, len(cards)))
            width = last_card.x + spot.size.width - spot.x
            draw_hand(self.canvas, spot.x, spot.y, cards, spot.size, width, self.look)
        elif self.scene.moving is None and not self.scene.frame.cards.in_round:
            places = 2 if spot.width > 2 * spot.size.width else 1
            for index in range(places):
                self.canvas.paste(*spot.place_of(index, 2), outline(spot.size))

    def _draw_label(self, spot: Spot, labels: Sequence[Line], usual_length: int = 0) -> None:
        """Centres a label as if it had its usual length, so that a new total changes few cells."""
        x, y, width, _ = spot.label
        label = first_that_fits(width, *labels)
        centred = (width - (usual_length or length(label))) // 2
        indent = min(centred, width - length(label))
        self.canvas.put_line(x + max(0, indent), y, label)


def _plate_line(plate: Plate | None, width: int, *, is_own: bool) -> Line:
    """Returns a seat's name for the rail. Only the player's own turn is shown in gold."""
    if plate is None:
        return [(" free seat ", TableInk.RAIL)]
    if plate.clock is None:
        return _waiting_plate_line(plate, width, is_own=is_own)
    if is_own:
        return [(f"▸ YOUR MOVE{plate.clock}".center(width), TableInk.ROYAL)]
    name = plate.handle[: width - len("▸ ") - len(plate.clock)]
    return [(f"▸ {name}{plate.clock}".center(width), Ink.STRONG)]


def _waiting_plate_line(plate: Plate, width: int, *, is_own: bool) -> Line:
    """Returns the name with the reason why the seat is not playing, or else with its winnings."""
    name_ink: AnyInk
    note_ink: AnyInk
    if plate.note:
        note = plate.note
        name_ink = note_ink = Ink.MUTED
    else:
        note = net_dollars(plate.net)
        name_ink = Ink.TEXT
        note_ink = ink_for(plate.net)
    if is_own:
        name_ink = Ink.ACCENT
    name = f"{ordinal(plate.rank)} {plate.handle}" if plate.rank else plate.handle
    return first_that_fits(
        width,
        [(f" {name} ", name_ink), (f"{note} ", note_ink)],
        [(f"{name[: width - 1 - len(note)]} ", name_ink), (note, note_ink)],
    )

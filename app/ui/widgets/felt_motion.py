"""Draws what is in flight, over a table that `felt.py` has drawn without it.

A motion takes several frames, and the table under it stays the same. So that table is drawn once,
and each frame adds only a card or a few chips to a copy.
"""

from dataclasses import dataclass

from textual.geometry import Offset

from app.game.events import Dealt
from app.toolkit.drawing import Canvas, Look
from app.ui.art.faces import CardSize, card_back, made_odd
from app.ui.art.furniture import chips_for, stack
from app.ui.inks import TableInk
from app.ui.widgets.animation import Motion, Moving
from app.ui.widgets.band import draw_stars, headline_row, shows_the_ribbon
from app.ui.widgets.felt import draw_piles, has_room_for_chips, seat_spots
from app.ui.widgets.felt_plan import Plan, dealer_spot, hand_spots, plan_for
from app.ui.widgets.scene import Scene

_MOST_SLIDING_CHIPS = 3
_SHUFFLE_TRIPS = 3
"""How many times each of the two flying cards crosses the table in a shuffle."""


def draw_motion(canvas: Canvas, scene: Scene, motion: Motion, look: Look) -> None:
    """Draws one frame of a motion. Nothing flies in a window that has only rows of cards."""
    plan = plan_for(canvas.width, canvas.height, len(scene.frame.cards.hands))
    if plan is None:
        return
    flight = _Flight(canvas, plan, scene, look, motion.progress)
    match motion.what:
        case Moving.CARD if motion.card:
            flight.deal(motion.card)
        case Moving.TURN:
            flight.turn_over()
        case Moving.SWEEP:
            flight.sweep()
        case Moving.SHUFFLE:
            flight.shuffle()
        case Moving.CHIPS if scene.money:
            flight.slide_chips()
        case Moving.SPARKLE if shows_the_ribbon(plan.band, scene, look):
            draw_stars(canvas, plan.band, motion.progress, look)


@dataclass(slots=True)
class _Flight:
    """The ways to draw each kind of motion, when the share `progress` of it is done."""

    canvas: Canvas
    plan: Plan
    scene: Scene
    look: Look
    progress: float

    def deal(self, card: Dealt) -> None:
        """Draws a card on its way from the stock to the place that it will have in its hand."""
        cards = self.scene.frame.cards
        if card.hand is None:
            count = len(cards.dealer) + 1
            spot = dealer_spot(self.plan, count)
        else:
            counts = [len(hand.cards) for hand in cards.hands[card.place]] or [0]
            counts[card.hand] += 1
            count = counts[card.hand]
            spot = hand_spots(self.plan, card.place, tuple(counts))[card.hand]
        self._fly_card(self.plan.stock, spot.place_of(count - 1, max(2, count)), self.progress)

    def turn_over(self) -> None:
        """Draws the dealer's second card as if on its edge: first its back, then a blank face."""
        spot = dealer_spot(self.plan, len(self.scene.frame.cards.dealer))
        narrow = CardSize(made_odd(spot.size.width // 2), spot.size.height)
        is_face_down = self.progress < 0.5
        side = card_back(narrow, self.look) if is_face_down else Canvas(*narrow, TableInk.SPADE)
        x, y = spot.place_of(1, 2)
        self.canvas.paste(x + (spot.size.width - narrow.width) // 2, y, side)

    def sweep(self) -> None:
        """Draws a card for the dealer and one for each seat, on their way to the discards."""
        spots = [dealer_spot(self.plan, 2)]
        for place, hands in enumerate(self.scene.frame.cards.hands):
            if hands:
                spots.append(seat_spots(self.plan, place, hands)[0])
        for spot in spots:
            self._fly_card(spot.place_of(1, 2), self.plan.discards, self.progress)

    def shuffle(self) -> None:
        draw_piles(self.canvas, self.plan, self.scene, self.look, shuffle_progress=self.progress)
        for head_start in (0, 0.5):
            progress = (_SHUFFLE_TRIPS * self.progress + head_start) % 1
            self._fly_card(self.plan.discards, self.plan.stock, progress)

    def slide_chips(self) -> None:
        """Draws lost chips on their way to the dealer, and won chips on their way to each seat."""
        plan = self.plan
        for place, hands in enumerate(self.scene.frame.cards.hands):
            net = hands[0].net if hands else 0
            chips = chips_for(abs(net))
            if chips and has_room_for_chips(plan, place, seat_spots(plan, place, hands)):
                area = plan.chips(place)
                art = stack(chips, _MOST_SLIDING_CHIPS, self.look, area.width)
                at_seat = Offset(area.x, area.bottom - art.height)
                at_dealer = Offset(area.x, headline_row(plan.band) + 1)  # The result stays clear.
                way_to_dealer = self.progress if net < 0 else 1 - self.progress
                self.canvas.paste(*at_seat.blend(at_dealer, way_to_dealer), art)

    def _fly_card(self, start: Offset, end: Offset, progress: float) -> None:
        self.canvas.paste(*start.blend(end, progress), card_back(self.plan.pile, self.look))

"""Draws a table of one seat or of four: its cards, piles and chips, and a few lines of words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from textual.geometry import Offset, Region

from app.game.cards import DECK, Card
from app.game.events import Dealt
from app.game.money import dollars, signed_dollars
from app.game.state import Hand, Outcome
from app.toolkit.drawing import Canvas, Ink, Line, Look, Span, first_that_fits, length
from app.ui.art.faces import CardSize, card_back
from app.ui.art.furniture import CHIP_WIDTH, chip, chips_for, outline, pile, stack, table_top
from app.ui.art.lettering import lettering, ribbon
from app.ui.inks import TableInk
from app.ui.widgets.animation import Moving
from app.ui.widgets.cards import dealer_labels, draw_hand, draw_inline
from app.ui.widgets.curve import ink_for
from app.ui.widgets.deck_counter import SHUFFLED
from app.ui.widgets.felt_plan import Plan, Spot, dealer_spot, hand_spots, plan_for
from app.ui.widgets.prompt_row import CLEAR_KEY, chip_key, draw_prompt_row
from app.ui.widgets.rows import draw_rows, draw_words
from app.ui.widgets.scene import MOTTO, Plate, Scene


def draw_table(canvas: Canvas, scene: Scene, look: Look) -> list[tuple[Region, str]]:
    """Draws the scene, and returns the places that can be clicked."""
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
    width = 5 if plan.width < 70 else CHIP_WIDTH
    x = (plan.width - (width + 1) * len(tray) + 1) // 2
    return {
        cents: Region(x + number * (width + 1), plan.rail_y, width, 1)
        for number, cents in enumerate(tray)
    }


@lru_cache(maxsize=32)
def _bare_table(plan: Plan, height: int, tray: tuple[int, ...], look: Look) -> Canvas:
    canvas = Canvas(plan.width, height)
    curve = plan.size.height * 2 // 3 if plan.seats == 1 else plan.size.height // 3
    canvas.cover(table_top(plan.width, height, plan.rail_y + 1, curve, look))
    for cents, place in _tray_places(plan, tray).items():
        canvas.paste(place.x, place.y, chip(cents, look, place.width))
    for name, (x, y) in (("discards", plan.discards), ("stock", plan.stock)):
        x += (plan.pile.width - len(name) + 1) // 2
        canvas.put(max(x, 2), y - 1, name, TableInk.FELT_MUTED)
    return canvas


@dataclass(slots=True)
class _Table:
    canvas: Canvas
    plan: Plan
    scene: Scene
    look: Look

    def draw(self) -> None:
        scene = self.scene
        self._draw_piles()
        words = (*self._draw_band(), *scene.words)
        if not self._progress(Moving.SWEEP):
            self._draw_dealer()
        for place, hands in enumerate(scene.frame.cards.hands):
            self._draw_seat(place, hands)
        for place, plate in enumerate(scene.plates):
            x, _, width, _ = self.plan.label(place)
            self.canvas.centre_line(
                self.plan.rail_y, self._plate(place, plate, width - 1), x, width
            )
        if (motion := scene.frame.motion) and motion.card:
            self._draw_flight(motion.card, motion.progress)
        draw_words(self.canvas, self.plan.rail_y + 1, words, 2)

    def _progress(self, what: Moving) -> float:
        motion = self.scene.frame.motion
        return motion.progress if motion and motion.what is what else 0

    def _draw_piles(self) -> None:
        plan, cards = self.plan, self.scene.frame.cards
        stock = len(cards.unseen) - cards.dealer.count(None)
        discards = max(0, len(DECK) - stock - len(cards.on_table))
        if progress := self._progress(Moving.SHUFFLE):
            discards = round(stock * (1 - progress))
            stock -= discards
        rows = plan.size.height - plan.pile.height - (plan.size.height > 5)
        for (x, y), count in ((plan.discards, discards), (plan.stock, stock)):
            self.canvas.paste(x, y, pile(count, plan.pile, rows, self.look))
        for lead in (0, 0.5) if progress else ():
            self._fly_card(plan.discards, plan.stock, (3 * progress + lead) % 1)
        if self.scene.frame.shuffled:
            x = plan.stock.x + (plan.pile.width - len(SHUFFLED)) // 2
            x = min(x, plan.width - 1 - len(SHUFFLED))
            self.canvas.put(x, plan.stock.y - 1, SHUFFLED, TableInk.ROYAL)

    def _draw_band(self) -> tuple[Span, ...]:
        """Returns the headline if it must go with the other words."""
        canvas, scene, band = self.canvas, self.scene, self.plan.band
        y, said = band.y + band.height // 2, scene.headline
        roomy = band.height >= 3 and self.look.pictures
        times = 2 if band.height >= 7 and band.width > 90 else 1
        natural = any(hand.outcome is Outcome.BLACKJACK for hand in scene.own_hands)
        if roomy and not (scene.frame.cards.on_table or scene.frame.motion):
            name = lettering("BLACKJACK", "y", "f", self.look, times, 1)
            canvas.paste((band.width - name.width) // 2, y - name.height // 2, name)
        elif roomy and natural and scene.animated:
            self._draw_ribbon(ribbon("BLACKJACK", band.width, self.look, times))
        elif natural and len(said) <= band.width - 8:
            canvas.centre(y, f" ✦ {said} ✦ ", TableInk.ROYAL)
            return ()
        elif 0 < len(said) <= band.width - 4:
            canvas.centre(y, said, TableInk.FELT_ACCENT)
            return ()
        else:
            canvas.centre(y, " ".join(MOTTO) if band.width >= 70 else MOTTO, TableInk.FELT_MUTED)
        return ((said, Ink.ACCENT),) if said else ()

    def _draw_ribbon(self, art: Canvas) -> None:
        band, beat = self.plan.band, round(7 * self._progress(Moving.SPARKLE))
        y = band.y + (band.height - art.height) // 2
        self.canvas.paste(0, y, art)
        for star, x in enumerate((1, 3, 2)):
            for column in (x, band.width - 1 - x):
                glint = "✦· "[(star + beat) % 3]
                self.canvas.put(column, y + (star + column) % 3, glint, TableInk.RAIL)

    def _draw_dealer(self) -> None:
        cards, turning = self.scene.frame.cards.dealer, self._progress(Moving.TURN)
        spot = dealer_spot(self.plan, len(cards))
        self._draw_cards(spot, cards[:1] if turning else cards)
        self._draw_label(spot, dealer_labels(cards), 14 if cards else 19)
        if turning:  # narrowed, as if on its edge: first its back, then its face
            narrow = CardSize(spot.size.width // 2 | 1, spot.size.height)
            side = (
                card_back(narrow, self.look) if turning < 0.5 else Canvas(*narrow, TableInk.SPADE)
            )
            x, y = spot.place_of(1, 2)
            self.canvas.paste(x + (spot.size.width - narrow.width) // 2, y, side)

    def _draw_seat(self, place: int, hands: tuple[Hand, ...]) -> None:
        plan, scene = self.plan, self.scene
        spots = hand_spots(plan, place, tuple(len(hand.cards) for hand in hands) or (0,))
        chips = plan.chips(place)
        has_room = plan.seats == 1 or chips.right < spots[0].x or chips.y < plan.hands_y
        if scene.money and len(spots) == 1 and has_room:
            self._draw_chips(chips, hands, scene.wagers[place])
        if progress := self._progress(Moving.SWEEP):
            for start in (dealer_spot(plan, 2), spots[0]) if hands else ():
                self._fly_card(start.place_of(1, 2), plan.discards, progress)
            return
        if not hands and (not scene.plates or scene.plates[place]):
            self._draw_cards(spots[0], ())
        if not hands and scene.plates and (wager := scene.wagers[place]):
            self._draw_label(spots[0], [[(f"bet {dollars(wager)}", TableInk.FELT)]], 0)
        for index, (hand, spot) in enumerate(zip(hands, spots, strict=False)):
            self._draw_cards(spot, hand.cards)
            usual = 0 if scene.plates else 26 if scene.money else 12
            self._draw_label(spot, scene.labels(place, index, "" if scene.plates else None), usual)

    def _draw_chips(self, area: Region, hands: tuple[Hand, ...], wager: int) -> None:
        progress = self._progress(Moving.CHIPS)
        stake, net = (hands[0].bet, hands[0].net) if hands else (0, 0)
        chips = chips_for(stake + min(net, 0)) + (() if progress else chips_for(max(net, 0)))
        if chips := chips_for(wager) or chips:
            art = stack(chips, area.height, self.look, area.width)
            self.canvas.paste(area.x, area.bottom - art.height, art)
        if progress and net and (moved := chips_for(abs(net))):
            art = stack(moved, 3, self.look, area.width)
            ours, theirs = (
                Offset(area.x, area.bottom - art.height),
                Offset(area.x, self.plan.band.y),
            )
            self.canvas.paste(*ours.blend(theirs, progress if net < 0 else 1 - progress), art)

    def _plate(self, place: int, plate: Plate | None, width: int) -> Line:
        """A name on the rail. Whoever is to play has the clock, and only one's own turn is gold."""
        if plate is None:
            return [(" free seat ", TableInk.RAIL)]
        name, is_own = plate.handle, place == self.scene.own
        if plate.clock is not None:
            who = "YOUR MOVE" if is_own else name[: width - 2 - len(plate.clock)]
            return [
                (f"▸ {who}{plate.clock}".center(width), TableInk.ROYAL if is_own else Ink.STRONG)
            ]
        ink = Ink.ACCENT if is_own else Ink.MUTED if plate.note else Ink.TEXT
        net = signed_dollars(plate.net) if plate.net else "even"
        note, note_ink = (plate.note, Ink.MUTED) if plate.note else (net, ink_for(plate.net))
        return first_that_fits(
            width,
            [(f" {name} ", ink), (f"{note} ", note_ink)],
            [(f"{name[: width - 1 - len(note)]} ", ink), (note, note_ink)],
        )

    def _draw_cards(self, spot: Spot, cards: Sequence[Card | None]) -> None:
        """With none, the places of the first two are marked until the deal begins."""
        if spot.named:
            each = spot.width // 3
            for row, first in enumerate(range(0, len(cards), each)):
                part = cards[first : first + each]
                draw_inline(self.canvas, spot.x, spot.y + row, part, spot.width, self.look)
        elif cards:
            width = spot.place_of(len(cards) - 1, max(2, len(cards))).x - spot.x + spot.size.width
            draw_hand(self.canvas, spot.x, spot.y, cards, spot.size, width, self.look)
        elif not (self.scene.frame.motion or self.scene.frame.cards.in_round):
            for index in range(2 if spot.width > 2 * spot.size.width else 1):
                self.canvas.paste(*spot.place_of(index, 2), outline(spot.size))

    def _draw_label(self, spot: Spot, labels: Sequence[Line], usual: int) -> None:
        """Centred as if of its usual length, so that a new total changes few cells."""
        x, y, width, _ = spot.label
        label = first_that_fits(width, *labels)
        indent = min((width - (usual or length(label))) // 2, width - length(label))
        self.canvas.put_line(x + max(0, indent), y, label)

    def _draw_flight(self, card: Dealt, progress: float) -> None:
        cards = self.scene.frame.cards
        if card.hand is None:
            count = len(cards.dealer) + 1
            spot = dealer_spot(self.plan, count)
        else:
            counts = [len(hand.cards) for hand in cards.hands[card.place]] or [0]
            count = counts[card.hand] = counts[card.hand] + 1
            spot = hand_spots(self.plan, card.place, tuple(counts))[card.hand]
        self._fly_card(self.plan.stock, spot.place_of(count - 1, max(2, count)), progress)

    def _fly_card(self, start: Offset, end: Offset, progress: float) -> None:
        self.canvas.paste(*start.blend(end, progress), card_back(self.plan.pile, self.look))

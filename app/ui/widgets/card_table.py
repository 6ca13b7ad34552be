"""The card table, as a widget."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size
from textual.reactive import Reactive

from app.game.cards import DECK
from app.game.state import Game
from app.game.table_view import Cards
from app.game.view import view_of
from app.toolkit.drawing import Canvas, Look, Panel, QuickReactive, Span
from app.ui.inks import TableInk
from app.ui.looks import DEFAULT_LOOK
from app.ui.widgets.animation import Frame, Motion, Moving
from app.ui.widgets.felt import draw_table
from app.ui.widgets.felt_motion import draw_motion
from app.ui.widgets.scene import NO_PROMPT, Plate, Prompt, Scene

_BEFORE_THE_DEAL = Cards(hands=((),), dealer=(), unseen=frozenset(DECK))


class _Backdrop(NamedTuple):
    """The table without what is in flight. One backdrop serves all the frames of a motion."""

    drawn_from: tuple[Scene, Look, int, int]
    picture: Canvas
    targets: list[tuple[Region, str]]


class CardTable(Panel):
    """Shows the felt with its cards, piles and chips. It works in any Textual app.

    Its cards grow with the room that it is given. In very little room, they become rows.
    """

    DEFAULT_CSS = "CardTable { width: 1fr; height: 1fr; }"
    DEFAULT_LOOK = DEFAULT_LOOK
    GROUND = TableInk.FELT
    SMALLEST = Size(40, 3)

    cards: Reactive[Cards] = QuickReactive(_BEFORE_THE_DEAL)
    """Each seat's hands, the dealer's cards, and the cards that are still unseen."""
    wagers: Reactive[Sequence[int]] = QuickReactive(())
    """Each seat's bet in cents, while it waits for the deal."""
    headline: Reactive[str] = QuickReactive("")
    """The words across the middle of the table."""
    words: Reactive[tuple[Span, ...]] = QuickReactive(())
    """The sentences under the table."""
    prompt: Reactive[Prompt] = QuickReactive(NO_PROMPT)
    own_seat: Reactive[int | None] = QuickReactive(0)
    """The player's seat, counted from 0. A watcher has none."""
    plates: Reactive[tuple[Plate | None, ...]] = QuickReactive(())
    """Who sits at each seat of a shared table."""
    motion: Reactive[Motion | None] = QuickReactive(None)
    """The card or the chips that are in flight."""
    was_shuffled: Reactive[bool] = QuickReactive(False)
    was_animated: Reactive[bool] = QuickReactive(False)
    """The last change was animated, so a blackjack gets its ribbon."""
    shows_money: Reactive[bool] = QuickReactive(True)

    def __init__(
        self,
        cards: Cards = _BEFORE_THE_DEAL,
        *,
        name: str | None = None,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(name=name, id=id, classes=classes)
        self.set_reactive(CardTable.cards, cards)
        self._backdrop: _Backdrop | None = None

    def show_game(self, game: Game) -> None:
        """Sets `cards` to what the player of a game from `app.game.engine` can see."""
        view = view_of(game)
        self.cards = Cards((view.hands,), view.dealer, view.unseen)

    def show(self, scene: Scene) -> None:
        """Sets every reactive attribute at once."""
        self.cards = scene.frame.cards
        self.motion = scene.frame.motion
        self.was_shuffled = scene.frame.shuffled
        self.wagers = scene.wagers
        self.headline = scene.headline
        self.words = scene.words
        self.prompt = scene.prompt
        self.own_seat = scene.own
        self.plates = scene.plates
        self.was_animated = scene.animated
        self.shows_money = scene.money

    def show_motion(self, frame: Frame) -> None:
        """Shows a frame in which only something in flight has moved."""
        self.motion = frame.motion

    def draw(self, canvas: Canvas, look: Look) -> None:
        scene = self._scene_at_rest()
        drawn_from = (scene, look, canvas.width, canvas.height)
        if self._backdrop is None or self._backdrop.drawn_from != drawn_from:
            picture = Canvas(canvas.width, canvas.height, self.GROUND)
            self._backdrop = _Backdrop(drawn_from, picture, draw_table(picture, scene, look))
        canvas.cover(self._backdrop.picture)
        self.targets = self._backdrop.targets
        if self.motion:
            draw_motion(canvas, scene, self.motion, look)

    def _scene_at_rest(self) -> Scene:
        """Returns a scene that says what is moving, but not how far that has got."""
        cards = self.cards
        motion = Motion(self.motion.what, progress=0) if self.motion else None
        if motion and motion.what is Moving.CARD and cards.in_round:
            motion = None  # Nothing at rest changes for such a card, so the last backdrop serves.
        return Scene(
            Frame(cards, shuffled=self.was_shuffled, motion=motion),
            own=self.own_seat,
            plates=self.plates,
            wagers=tuple(self.wagers) or (0,) * len(cards.hands),
            headline=self.headline,
            words=self.words,
            prompt=self.prompt,
            money=self.shows_money,
            animated=self.was_animated,
        )

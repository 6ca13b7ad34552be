"""The half of a table's screen that shows the table. `screen.py` adds the half that answers keys.

The house saves a change before the player sees any of it. The screen then takes the table's new
view, and animates the way there from the view that it had. Once the animation is over the screen
is *still*, and only then does it show the prompt and call the player to move.

Some results must be read before the game goes on. The screen then *pauses* until Enter. A pause
belongs to the screen alone: the house knows nothing of it.
"""

import time
from collections.abc import Iterable, Iterator
from functools import partial

from textual.binding import Binding
from textual.geometry import Region

from app.house import Bet, Count, Decide, Gone, LiveTable, Over, TableView, Topic
from app.toolkit.drawing import Ink, Regions
from app.toolkit.widgets.bars import Hint, Title
from app.toolkit.widgets.buttons import Pad
from app.ui.screens.base import DrawnGameScreen, Theme
from app.ui.screens.table.bars import CHAT_HINTS, chat_hint, escape_label, hints_around, title_of
from app.ui.screens.table.entry import BetEntry
from app.ui.screens.table.felt import scene_of
from app.ui.screens.table.guard import Guard
from app.ui.screens.table.match import MatchWatch, board_of
from app.ui.screens.table.pad import table_pad
from app.ui.screens.table.sides import Sides
from app.ui.screens.table.stage import Stage
from app.ui.screens.table.style import BETTING, BETTING_BY_TOUCH, bindings_for, style_of
from app.ui.screens.table.talking import Talking
from app.ui.widgets.animation import BEAT_SECONDS, Animator, Frame
from app.ui.widgets.card_table import CardTable
from app.ui.widgets.machine import Machine
from app.ui.widgets.podium import Podium
from app.wording.table import arrival_words, table_name

_SECONDS_BETWEEN_BELLS = 3.5 * BEAT_SECONDS
"""An animation rings no more often than this, so that quick frames do not run into one noise.

It lies halfway between two beats, so that a timer's jitter never decides whether a bell rings.
"""
_LAST_LOOK_SECONDS = 1.6
"""The final hand of a game stays this long, so that it can be read before the ending hides it."""


class TableDisplay(DrawnGameScreen):
    """A screen that keeps up with a live table, and animates each change."""

    FOLLOWS = (Topic.WINNERS,)
    FOLLOWS_SLOWLY = (Topic.INVITATION,)

    _stage: Stage
    """What the screen shows now."""

    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self.view = table.view
        """The latest of the table's views that the screen has taken in."""
        self._style = style_of(self.view)
        self._face = Machine(name="felt") if self._style.is_machine else CardTable(name="felt")
        self._sides = Sides(self._style)
        self._podium = Podium(name="podium")
        podiums = [self._podium] if self.view.chat else []
        super().__init__(self._face, *podiums, *self._sides.panels.values())
        self._match_watch = MatchWatch(self.view)
        self.title = table_name(self.view)
        self.where = table.where
        self.bookmark = f"{self.view.kind.name} {self.view.number or ''}".strip()
        self._animator = Animator(self.app, self._on_frame, self._face.show_motion)
        self._guard = Guard(self.app)
        self._guard.expect_decision(may_type_ahead=len(self.view.seated) == 1)
        self._entry = BetEntry()
        self._talking = Talking(self, table, self._sides.chat)
        self._chat_line = self._talking.line
        self._results_read: float = 0 if self.view.own is None else self.view.game.hands_played
        """The number of the last hand whose result needs no more pause."""
        self._is_peeking = False
        """The player has uncovered the drill's counter, until their next key."""
        self._last_bell_at = 0.0
        table.on_change = partial(self.app.later, self.follow)
        self.say(arrival_words(self.view))

    @property
    def theme(self) -> Theme | None:
        return self._style.theme

    def help_text(self) -> str:
        return (
            self._style.help.replace(BETTING, BETTING_BY_TOUCH)
            if self.app.by_touch
            else self._style.help
        )

    def regions(self, body: Region) -> Regions:
        regions = self._sides.regions(body, self.view, by_touch=self.app.by_touch)
        if not self._shows_standings:
            return regions
        return {"podium" if name == "felt" else name: place for name, place in regions.items()}

    async def entered(self) -> None:
        await super().entered()
        self._on_still()

    def on_unmount(self) -> None:
        self._animator.finish()
        self.table.leave()

    def offered(self) -> Iterable[Binding]:
        return bindings_for(self.view, self._style, pausing=self._is_pausing)

    def hints(self) -> Iterator[Hint]:
        if self._chat_line.is_open:
            yield from CHAT_HINTS
        elif self._animator.frame is None:
            yield from hints_around(super().hints(), self._stage)

    def usual_hints(self) -> tuple[Hint, ...]:
        if self._chat_line.is_open:
            return (Hint("Esc", "Close chat", "escape"),)
        return *self._style.usual_hints, *chat_hint(self.view), *self._help_and_escape()

    def _help_and_escape(self) -> tuple[Hint, Hint]:
        help_key, escape = super().usual_hints()
        return help_key, escape._replace(label=escape_label(self.view))

    def buttons(self, width: int) -> Pad:
        if self._chat_line.is_open:  # The caller is in an SSH app, and types on its keyboard.
            return super().buttons(width)
        answers = super().hints() if self._stage.is_still else ()
        return table_pad(self._stage, answers, self._help_and_escape(), width)

    def heading(self) -> Title:
        return title_of(self._stage)

    def present(self) -> None:
        self._catch_up()
        if self._animator.frame is None:
            self._match_watch.match = self.view.match
        self._stage = Stage(
            self.session,
            self.view,
            self._style,
            frame=self._animator.frame or Frame.of(self.view),
            is_still=self._animator.frame is None,
            is_pausing=self._is_pausing,
            entry=self._entry,
            is_chatting=self._chat_line.is_open,
            by_touch=self.app.by_touch,
            shown=self._shown_panels(),
            width=self.app.size.width,
            match=self._match_watch.match,
        )
        had_a_pad = self.key_bar.content is not None and bool(self.key_bar.content.pad)
        super().present()
        if had_a_pad or self.app.by_touch:  # The pad may have just come, gone or changed height.
            self._stage.shown = self._shown_panels()
        for panel in self._sides.make_missing(self._stage.shown):
            self.add_panel(panel)
        self.redraw_in(self._stage.seconds_to_redraw())
        self._present_body()

    def _present_frame(self, frame: Frame) -> None:
        """Shows a frame from the middle of an animation, which leaves the key bar as it is."""
        self._stage.frame = frame
        self.present_title()
        self._present_body()

    def _present_body(self) -> None:
        self._present_face()
        self._sides.present(
            self._stage,
            self._chat_line,
            peeking=self._is_peeking,
            has_text_box=self._talking.has_text_box,
        )

    def _present_face(self) -> None:
        notices = self.notices(Ink.TEXT)
        if self.view.match and self._shows_standings:
            self._podium.content = board_of(self._stage, self.view.match, notices)
            return
        scene = scene_of(
            self._stage,
            notices,
            animated=self._animator.was_animated,
            has_pointer=self.app.mouse_is_on,
        )
        self._face.show(scene)

    def _shown_panels(self) -> Regions:
        _, body = self.bars_and_body(self.app.size)
        return self.regions(body)

    def _catch_up(self, *, own_doing: bool = False) -> None:
        """Takes in the table's latest view, and starts to animate a new deal or move."""
        before = self.view
        view = self.view = self.table.view
        if view.own is not None and len(before.seated) == 1 and len(view.seated) > 1:
            self._ring()  # Somebody has joined a player who sat alone.
        if view.version == before.version:
            return  # A remark or a bet makes no new version, so it cuts no animation short.
        self._match_watch.is_asked_for = False
        if not own_doing:
            self._guard.note_frame()
            if not self.notice_is_bad:
                self.say("")  # The notice's moment has passed. Only a complaint stays.
        if not isinstance(view.prompt, Bet | Count):
            self._entry = BetEntry()  # A half-typed bet has missed its round.
        is_undisturbed = before.turn == view.own or len(view.seated) == 1
        self._guard.expect_decision(may_type_ahead=own_doing and is_undisturbed)
        self._animate_from(before)

    def _animate_from(self, before: TableView) -> None:
        can_animate = self.app.screen is self and not self.app.strained(self._is_animated)
        speed = self.session.me.options.animation if can_animate else "off"
        has_ended = isinstance(self.view.prompt, Over) and not self._is_pausing
        if before.has_a_running_match and self._match_watch.podium_waits(self.view):
            has_ended = True
        self._animator.play(before, self.view, speed, _LAST_LOOK_SECONDS if has_ended else 0)

    def _skip_animation(self) -> bool:
        """Jumps to the end of the animation. Returns False if no animation was running."""
        if self._animator.frame is None:
            return False
        self._animator.finish()
        self._guard.note_frame()
        self._on_still()
        return True

    def _on_frame(self, has_bell: bool) -> None:
        if has_bell:
            self._ring_for_a_frame()
        # The player expects an animation even when a busy host has left it out.
        if self._is_animated:
            self._guard.note_frame()
        if self._animator.frame is None:
            self._on_still()
        elif not self.app.turns.is_in_a_turn:  # A turn would end by presenting the frame.
            self._present_frame(self._animator.frame)

    def _on_still(self) -> None:
        """Does what had to wait until the table is shown as it is."""
        if self._is_animated:
            self.app.frames.measure_latency()
        if isinstance(self.view.prompt, Over | Gone):
            self.app.later(self.follow)
        elif isinstance(self.view.prompt, Decide):
            self._call_to_move()

    def _call_to_move(self) -> None:
        is_news = self._guard.note_turn_shown()
        if is_news:
            self._ring()
            if self.app.screen is not self:
                self.app.notify("It is your move.")

    def _ring(self) -> None:
        if self.session.me.options.bell != "off":
            self.app.bell()

    def _ring_for_a_frame(self) -> None:
        now = time.monotonic()
        is_wanted = self.session.me.options.bell in ("on", self.view.kind.name)
        if is_wanted and now - self._last_bell_at >= _SECONDS_BETWEEN_BELLS:
            self._last_bell_at = now
            self.app.bell()

    @property
    def _is_animated(self) -> bool:
        return self.session.me.options.animation != "off"

    @property
    def _shows_standings(self) -> bool:
        """Says whether a match's podium or standings take the place of the cards."""
        if self.view.match is None or self._animator.frame is not None:
            return False
        return self._match_watch.is_asked_for or self._match_watch.podium_waits(self.view)

    @property
    def _is_pausing(self) -> bool:
        """Returns whether the last round's result waits for Enter.

        Every result of the Timex game does, and so does the last result of a game that has no
        winners list, and a match's podium. A bet that is typed over the pause ends it.
        """
        view = self.view
        if view.own is not None and self._match_watch.podium_waits(view):
            return True
        ends_unlisted_game = isinstance(view.prompt, Over) and not view.kind.listed
        result_waits = self._style.is_machine or ends_unlisted_game
        if not result_waits or isinstance(view.prompt, Gone):
            return False
        is_unread = view.game.hands_played > self._results_read
        return is_unread and not view.game.in_round and not self._entry.text

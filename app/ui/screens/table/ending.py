"""The end of a game, and what came of it."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any

from textual.binding import Binding

from app.game.cards import card_name, total
from app.game.events import Settled
from app.game.state import Result
from app.game.words import result_sentence
from app.house import LiveTable, Over, Story, Topic
from app.toolkit.drawing import ContentPanel, Ink, Line, Span, beside, facts, paragraphs
from app.toolkit.widgets.bars import Hint
from app.ui.screens.accounts import NewAccountScreen
from app.ui.screens.base import DrawnGameScreen, GameScreen, Theme
from app.ui.screens.review import open_review
from app.ui.screens.table.style import style_of
from app.ui.screens.winners import WinnersScreen
from app.ui.widgets.animation import Frame
from app.ui.widgets.curve import game_curve
from app.ui.widgets.grid import grid_lines
from app.ui.widgets.machine import Machine
from app.ui.widgets.scene import Prompt, Scene
from app.ui.widgets.sheet import TALLEST_PAGE, Sheet, Text, banner
from app.ui.widgets.winners_list import winners_lines
from app.wording.daily import HANDS_PER_ROW
from app.wording.grades import game_facts, review_words, sentence
from app.wording.match import parting_from_match
from app.wording.outcomes import (
    IDLED_OUT,
    company_words,
    ending_headline,
    ending_story,
    listing_words,
)

_NEIGHBOURS = 5
"""The number of places of the winners list that the page shows."""
_LIST_WIDTH = 31
_WIDTH_FOR_THE_LIST = 72
_WIDTH_FOR_A_FRAMED_BANNER = 60
_WIDTH_FOR_A_TALL_RIBBON = 66
_WANTED_PICTURE_ROWS = 4
"""The page gives up its blank lines before it lets the picture have fewer rows than this."""
_FEWEST_CURVE_ROWS = 3
_MOST_CURVE_ROWS = 8


class EndingScreen(DrawnGameScreen):
    """The page after a game: its result, its place among the winners, and what to do next.

    The Timex game ends on its machine instead, which shows the total.
    """

    TITLE = "Game over"
    ESCAPE_LABEL = "Menu"
    BINDINGS = [
        Binding("enter", "review", "Review"),
        Binding("enter", "again(True)", "Play again"),
        Binding("0", "stop", "Stop"),
        Binding("p,y", "again(False)", "Play again"),
        Binding("w", "winners", "Winners"),
        Binding("n", "claim", "New account"),
        Binding("n,m", "escape", show=False),
    ]
    HELP = """\
The game is closed, and this is what came of it.

Enter :: Review the game's mistakes, costliest first, and its worst bets.
P :: Play another game at this table. Y does the same, and so does Enter after a Timex game.
W :: See the winners list.
Esc :: Go to the menu, as M does."""
    FOLLOWS = (Topic.WINNERS, Topic.SOLVER)

    def __init__(
        self, table: LiveTable, play_again: Callable[[GameScreen], Awaitable[None]]
    ) -> None:
        view = table.view
        assert isinstance(view.prompt, Over)
        self._table = table
        self._play_again = play_again
        self._outcome = view.prompt.closing
        self._style = style_of(view)
        self._kind = view.kind
        self._face: ContentPanel[Any] = (
            Machine(name="sheet") if self._style.is_machine else Sheet(name="sheet")
        )
        super().__init__(self._face)
        self._is_ahead = view.game.balance > view.game.stakes.starting_cents or not view.kind.listed
        self.say(IDLED_OUT if view.prompt.idle else "")

    @property
    def theme(self) -> Theme | None:
        return self._style.theme

    async def load(self) -> None:
        await self.session.reload_house()
        await self.session.refresh()

    async def entered(self) -> None:
        await super().entered()
        self._table.on_change = self.app.request_redraw
        await self.follow()

    async def follow(self) -> None:
        self._table.finish_grading()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "claim":
                return self._may_claim
            case "review":
                return not self._style.is_machine
            case "stop":
                return self._style.is_machine
            case "winners":
                return self._kind.listed
            case "again":
                return self._may_play_again(by_enter=parameters == (True,))
        return True

    @property
    def _may_claim(self) -> bool:
        """Returns whether the player is a guest who may make an account."""
        return self.session.me.guest and self.session.may_sign_up

    def _may_play_again(self, *, by_enter: bool) -> bool:
        if by_enter and not self._style.is_machine:
            return False
        return self._kind.listed and not self._why_closed

    def hints(self) -> Iterator[Hint]:
        needless_key = ""
        if self._style.is_machine:
            needless_key = "p"  # Enter is shown as the key that plays again.
        elif not review_words(self._table.view.story):
            needless_key = "enter"
        return (hint for hint in super().hints() if hint.key != needless_key)

    async def action_review(self) -> None:
        self.app.guard.check_not_repeated()
        await open_review(self, await self._table.review())

    async def action_again(self, by_enter: bool) -> None:
        if by_enter:  # An Enter that is held down would hide the total.
            self.app.guard.check_not_repeated()
        await self._play_again(self)

    async def action_stop(self) -> None:
        await self.back()

    async def action_winners(self) -> None:
        await self.open(WinnersScreen(self._kind))

    async def action_claim(self) -> None:
        await self.open(NewAccountScreen())

    def present(self) -> None:
        super().present()
        if self._style.is_machine:
            self._face.content = self._timex_total()
        else:
            self._face.content = Text(self._lines, self._place)

    @property
    def _why_closed(self) -> str:
        return self.session.state_of(self._kind).why_closed or ""

    @property
    def _place(self) -> int | None:
        return self._table.view.place_earned

    @property
    def _verdict(self) -> str:
        return listing_words(self._table.view, self.session.me.guest, by_touch=self.app.by_touch)

    def _timex_total(self) -> Scene:
        view = self._table.view
        words = [(ending_headline(view), Ink.TEXT), (ending_story(view), Ink.MUTED)]
        words += [
            (text, Ink.TEXT) for text in (self._verdict, self._why_closed, self.notice) if text
        ]
        prompt = "0 to stop" if self._why_closed else "ENTER to play again, 0 to stop"
        if self.app.by_touch:
            prompt = ""
        return Scene(
            Frame.of(view),
            words=tuple(words),
            prompt=Prompt(((prompt, Ink.STRONG),)),
            is_total=True,
        )

    def _lines(self, width: int) -> list[Line]:
        view = self._table.view
        assert view.story is not None
        above = self._announcement(width)
        below = [
            *facts(self._last_hand() | game_facts(view), width),
            [],
            *paragraphs(self._next_steps(), width),
        ]
        rows = self._rows_for_picture([*above, [], *below], width)
        return [*above, *self._picture(view.story, width, rows), [], *below]

    def _announcement(self, width: int) -> list[Line]:
        """Returns the top of the page: the headline, and what the winners list made of the game."""
        view = self._table.view
        lines = banner(ending_headline(view), width, ahead=self._is_ahead)
        if self._place and width >= _WIDTH_FOR_A_FRAMED_BANNER:
            headline = lines[1]  # Under the place's ribbon, the banner goes without its frame.
            lines = [headline, []]
        if self._outcome:
            said = [
                (sentence(ending_story(view)), Ink.TEXT),
                (company_words(view), Ink.TEXT),
                (parting_from_match(view.match), Ink.TEXT),
                (self._verdict, Ink.GOOD if self._place else Ink.TEXT),
            ]
            lines += [*paragraphs([each for each in said if each[0]], width), []]
        return lines

    def _rows_for_picture(self, other_lines: list[Line], width: int) -> int:
        page_rows = min(self.room.height - 3, TALLEST_PAGE)
        if self._place:  # The ribbon that proclaims the place takes the top of the page.
            page_rows -= 4 if width >= _WIDTH_FOR_A_TALL_RIBBON else 1
        rows = page_rows - len(other_lines)
        if rows >= _WANTED_PICTURE_ROWS:
            return rows
        # A sheet drops its blank lines when its text is too long, which frees some more rows.
        written = [line for line in other_lines if line]
        return min(_WANTED_PICTURE_ROWS, page_rows - len(written))

    def _picture(self, story: Story, width: int, rows: int) -> list[Line]:
        """Returns a set deal's grid, or the game's curve beside the winners, to fit the rows."""
        if not self._kind.listed:
            return grid_lines(story.grid, self.app.look, large=rows >= 2 * HANDS_PER_ROW)
        neighbours = self._neighbours()[: max(0, rows)] if width >= _WIDTH_FOR_THE_LIST else []
        if story.hands < 2 or rows < _FEWEST_CURVE_ROWS:
            return neighbours
        column = width - _LIST_WIDTH if neighbours else width
        curve = game_curve(story, column - 2, min(rows - 1, _MOST_CURVE_ROWS))
        return beside(curve, column, neighbours)

    def _last_hand(self) -> dict[str, str]:
        """Returns the facts of a hand that was settled as the game ended, and so went unseen."""
        view = self._table.view
        result = view.game.last_result
        if not self._outcome or not result:
            return {}
        if Settled(result, view.own or 0) not in view.events:
            return {}
        return {"Last hand": _cards_of(result), "": result_sentence(result, view.game.rules)}

    def _next_steps(self) -> Sequence[Span]:
        """Returns the notice, or else says what the player can do next."""
        pages = review_words(self._table.view.story)
        review = ""
        if pages:
            review = self.for_keys_or_touch(f"Enter reviews {pages}. ", f"Review shows {pages}. ")
        again = ""
        if self._kind.listed:
            again = self._why_closed or self.for_keys_or_touch("P plays again.", "")
        elif self._may_claim:
            again = self.for_keys_or_touch(
                "N makes an account, for the ranked deal.", "The ranked deal takes an account."
            )
        return self.notices(Ink.ACCENT) or [(f"{review}{again}".strip(), Ink.ACCENT)]

    def _neighbours(self) -> list[Line]:
        """Returns the part of the winners list around the player's own place, or else its top."""
        entries = self.session.snapshot.winners[self._kind.name]
        handle = self.session.me.handle
        own = next((place for place, entry in enumerate(entries) if entry.handle == handle), 0)
        first = max(0, min(own - _NEIGHBOURS // 2, len(entries) - _NEIGHBOURS))
        return winners_lines(entries, handle, digits=11)[first : first + _NEIGHBOURS]


def _cards_of(result: Result) -> str:
    def shown(cards: tuple[str, ...]) -> str:
        return f"{' '.join(map(card_name, cards))} ({total(cards).points})"

    cards = " and ".join(shown(hand.cards) for hand in result.hands)
    return f"{cards} against {shown(result.dealer)}" if result.dealer else cards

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
from app.ui.widgets.sheet import Sheet, Text, banner
from app.ui.widgets.winners_list import winners_lines
from app.wording.daily import ROW
from app.wording.grades import game_facts, sentence, to_review
from app.wording.outcomes import IDLED_OUT, ending_headline, ending_story, verdict_of

_NEIGHBOURS, _LIST_WIDTH, _LEAST_CURVE = 5, 31, 5


class EndingScreen(DrawnGameScreen):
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
        self._table, self._play_again, self._outcome = table, play_again, view.prompt.closing
        self._style, self._kind = style_of(view), view.kind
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
        if action == "claim":
            return self.session.me.guest and self.session.may_sign_up
        if action == "review":
            return not self._style.is_machine
        if action in ("again", "winners") and not self._kind.listed:
            return False
        if action == "stop" or parameters == (True,):
            return self._style.is_machine and not (action == "again" and self._why_closed)
        return action != "again" or not self._why_closed

    def hints(self) -> Iterator[Hint]:
        needless = (
            "p" if self._style.is_machine else "" if to_review(self._table.view.story) else "enter"
        )
        return (hint for hint in super().hints() if hint.key != needless)

    async def action_review(self) -> None:
        self.app.guard.check_not_repeated()
        await open_review(self, await self._table.review())

    async def action_again(self, by_enter: bool) -> None:
        if by_enter:  # a held one would hide the total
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
            self._face.content = self._total()
        else:
            self._face.content = Text(self._lines, self._place)

    @property
    def _why_closed(self) -> str:
        return self.session.state_of(self._kind).why_closed or ""

    @property
    def _place(self) -> int | None:
        """One to proclaim."""
        return self._outcome.place if self._outcome and self._is_ahead else None

    @property
    def _verdict(self) -> str:
        return verdict_of(self._outcome, self.session.me.guest) if self._outcome else ""

    def _total(self) -> Scene:
        view, verdict = self._table.view, self._verdict
        words = [(ending_headline(view), Ink.TEXT), (ending_story(view), Ink.MUTED)]
        words += [(text, Ink.TEXT) for text in (verdict, self._why_closed, self.notice) if text]
        prompt = "0 to stop" if self._why_closed else "ENTER to play again, 0 to stop"
        return Scene(
            Frame.of(view),
            words=tuple(words),
            prompt=Prompt(((prompt, Ink.STRONG),)),
            is_total=True,
        )

    def _lines(self, width: int) -> list[Line]:
        view, story = self._table.view, self._table.view.story
        assert story is not None
        lines = banner(ending_headline(view), width, ahead=self._is_ahead)
        lines = [lines[1], []] if self._place and width >= 60 else lines
        said = [
            (sentence(ending_story(view)), Ink.TEXT),
            (self._verdict, Ink.GOOD if self._place else Ink.TEXT),
        ]
        lines += [*paragraphs(said, width), []] if self._outcome else []
        below = [
            *facts(self._last_hand() | game_facts(view), width),
            [],
            *paragraphs(self._offer(), width),
        ]
        page = min(self.app.size.height - 3, 28) - (4 if width >= 66 else 1) * bool(self._place)
        rows = page - len(lines) - len(below) - 1
        if rows < _LEAST_CURVE:  # the page then closes up its gaps
            rows = min(_LEAST_CURVE, page - sum(map(bool, lines + below)))
        return [*lines, *self._picture(story, width, rows), [], *below]

    def _picture(self, story: Story, width: int, rows: int) -> list[Line]:
        """The grid, or the game's curve beside the list, in no more than those rows."""
        if not self._kind.listed:
            return grid_lines(story.grid, self.app.look, large=rows >= 2 * ROW)
        neighbours = self._neighbours()[: max(0, rows)] if width >= 72 else []
        if story.hands < 2 or rows < 3:
            return neighbours
        column = width - _LIST_WIDTH * bool(neighbours)
        return beside(game_curve(story, column - 2, min(rows - 1, 8)), column, neighbours)

    def _last_hand(self) -> dict[str, str]:
        """One that the ending has kept the player from seeing out."""
        view, result = self._table.view, self._table.view.game.last_result
        if not (self._outcome and result and Settled(result, view.own or 0) in view.events):
            return {}
        return {"Last hand": _cards_of(result), "": result_sentence(result, view.game.rules)}

    def _offer(self) -> Sequence[Span]:
        pages = to_review(self._table.view.story)
        review = f"Enter reviews {pages}. " if pages else ""
        again = self._why_closed or "P plays again." if self._kind.listed else ""
        if self.check_action("claim", ()) and not self._kind.listed:
            again = "N makes an account, for the ranked deal."
        return self.notices(Ink.ACCENT) or [(f"{review}{again}".strip(), Ink.ACCENT)]

    def _neighbours(self) -> list[Line]:
        """The part of the list around the player's own place, or else its top."""
        entries, handle = self.session.snapshot.winners[self._kind.name], self.session.me.handle
        own = next((place for place, entry in enumerate(entries) if entry.handle == handle), 0)
        first = max(0, min(own - 2, len(entries) - _NEIGHBOURS))
        return winners_lines(entries, handle, 11)[first : first + _NEIGHBOURS]


def _cards_of(result: Result) -> str:
    def shown(cards: tuple[str, ...]) -> str:
        return f"{' '.join(map(card_name, cards))} ({total(cards).points})"

    cards = " and ".join(shown(hand.cards) for hand in result.hands)
    return f"{cards} against {shown(result.dealer)}" if result.dealer else cards

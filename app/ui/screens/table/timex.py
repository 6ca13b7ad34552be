"""The Timex game, at its own pace: each result waits for Enter, and so does the total."""

from collections.abc import Iterator

from textual import events
from textual.binding import Binding

from app.game.money import signed_dollars
from app.game.words import result_sentence
from app.house.session import Session
from app.house.tables.live import SoloTable
from app.ui.canvas import Span
from app.ui.layout import Arrangement
from app.ui.screens.base import Theme
from app.ui.screens.table.closing import ClosingScreen, SitDown
from app.ui.screens.table.guard import check_not_repeated
from app.ui.screens.table.solo import BETTING, SoloScreen
from app.ui.theme.inks import Ink
from app.ui.widgets.bars import Hint
from app.ui.widgets.machine import Machine, Printout
from app.ui.widgets.this_game import in_brief

PAPER: Theme = ("paper", ())

_RULES = "Five hands, at even money. Get nearer to 21 than the house, without going over."


class TimexClosing(ClosingScreen):
    BINDINGS = [
        Binding("enter,p,y", "again", "Play again"),
        Binding("0", "escape", "Stop"),
        *ClosingScreen.OTHER_KEYS,
    ]
    HELP = """\
The game is closed, and this is its total.

Enter :: Play again.
W :: See the winners list.
0 :: Stop, and go to the menu. So does Esc."""

    def __init__(self, session: Session, table: SoloTable, sit_down: SitDown) -> None:
        self._machine = Machine("machine")
        super().__init__(session, table, sit_down, self._machine)

    @property
    def theme(self) -> Theme:
        return PAPER

    @property
    def arrangement(self) -> Arrangement:
        return Arrangement.MACHINE

    async def action_again(self) -> None:
        check_not_repeated(self.app)  # a held Enter would hide the total
        await super().action_again()

    def present(self) -> None:
        super().present()
        view, bar = self.table.update.view, self.session.bar(self.table.kind.name)
        said = [self.headline(), self.story(), self.verdict(), bar or "", self.notice]
        words = tuple(
            (text, Ink.MUTED if n == 1 else Ink.TEXT) for n, text in enumerate(said) if text
        )
        prompt = "0 to stop" if bar else "ENTER to play again, 0 to stop"
        self._machine.content = Printout(
            view, view.balance, words, ((prompt, Ink.STRONG),), final=True
        )


class TimexScreen(SoloScreen):
    BINDINGS = [
        Binding("enter", "continue", "Continue"),
        *BETTING,
        Binding("enter,s", "move('stand')", "Stick"),
        Binding("space", "move('hit')", "Twist"),
        Binding("tab", "deck", show=False),
    ]
    LAST_LOOK = None

    def __init__(self, session: Session, table: SoloTable, sit_down: SitDown) -> None:
        self._machine = Machine("machine")
        super().__init__(session, table, sit_down, self._machine)
        self._read = table.update.view.hands_played
        """How many results the player has gone on from."""

    @property
    def theme(self) -> Theme:
        return PAPER

    @property
    def arrangement(self) -> Arrangement:
        return Arrangement.MACHINE

    @property
    def result_waits(self) -> bool:
        """A bet typed over the pause ends it."""
        view = self.table.update.view
        return not view.in_round and view.hands_played > self._read and not self.bet.text

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "continue":
            return self.result_waits
        return super().check_action(action, parameters) and not (
            action == "deal" and self.result_waits
        )

    def usual_hints(self) -> tuple[Hint, ...]:
        return Hint("Tab", "Deck", "tab"), *super().usual_hints()

    async def answer(self, event: events.Event) -> None:
        types = isinstance(event, events.Key) and event.is_printable
        if types and self.app.key not in ("s", "question_mark") and self.table.update.view.in_round:
            event = events.Key("space", " ")
        await super().answer(event)

    async def unbound(self, event: events.Key | events.Paste) -> None:
        if not self.result_waits:  # the prompt already says what to press
            await super().unbound(event)

    async def action_continue(self) -> None:
        check_not_repeated(self.app)
        self._read = self.table.update.view.hands_played
        await self.show_closing()

    def closing_screen(self) -> TimexClosing:
        return TimexClosing(self.session, self.table, self.sit_down)

    def move_prompt(self) -> str:
        return "Stick or twist?"

    def present(self) -> None:
        super().present()
        frame, waits = self.projector.frame, self.result_waits
        view = frame.view
        dealt = view.in_round or waits or self.projector.running
        words: list[Span] = []
        if dealt and view.last_result and not view.in_round:
            words.append((result_sentence(view.last_result, view.rules), Ink.TEXT))
        if self.notice:
            words.append((self.notice, Ink.BAD if self.notice_is_bad else Ink.TEXT))
        pause = (("Press ENTER to continue", Ink.STRONG),)
        prompt = pause if waits and not self.projector.running else self.prompt()
        notes = () if dealt else tuple(self._ledger()) or (_RULES,)
        self._machine.content = Printout(view, frame.balance, tuple(words), prompt, notes)

    def _ledger(self) -> Iterator[str]:
        for number, result in enumerate(self.table.recent, 1):
            brief = in_brief(result, self.table.update.view.rules)
            yield f"Hand {number} {signed_dollars(result.net):>7}  {brief}"

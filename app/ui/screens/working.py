"""The coach's working for one decision, on a page of its own."""

from textual.binding import Binding

from app.game.grades import situation_of
from app.house import Explanation
from app.toolkit.drawing import Ink, Line, paragraph
from app.ui.screens.reading import ReadingScreen
from app.ui.widgets.working import cards_lines, chances_lines
from app.wording.quizzes import chart_remark, decision_asides


class WorkingScreen(ReadingScreen):
    """A page that shows the whole working, and scrolls if the window is small."""

    TITLE = "The working"
    BINDINGS = [*ReadingScreen.BINDINGS, Binding("enter,e", "escape", show=False)]
    HELP = """\
Each move's dollars are what it gains on average. That is the bet, times the chance to win less \
the chance to lose. A double stakes twice the bet. A later surrender loses half of it.

With 15 cards unseen or fewer, the page also says what each of them would do."""

    def __init__(self, explanation: Explanation) -> None:
        super().__init__()
        self._explanation = explanation

    def lines(self, width: int) -> list[Line]:
        decision, played, advice = self._explanation
        unseen = len(decision.unseen.split())
        facts = [f"You have {situation_of(decision)}, with {unseen} unseen."]
        facts += decision_asides(decision)
        parts = (
            paragraph(" ".join(facts), width, Ink.ACCENT),
            paragraph(str(advice.reason), width, Ink.STRONG),
            chances_lines(advice, decision.bet, played, width),
            cards_lines(advice.working, width),
            paragraph(chart_remark(advice), width, Ink.MUTED),
        )
        return [line for part in parts if part for line in (*part, [])]

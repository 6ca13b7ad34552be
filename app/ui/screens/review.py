"""The review of any game: its mistakes, costliest first, and then its worst bets."""

from textual.binding import Binding

from app.game.grades import Misbet
from app.game.money import dollars
from app.house import Explanation, ReviewPage
from app.toolkit.drawing import Ink
from app.toolkit.widgets.bars import Title
from app.toolkit.widgets.buttons import LEADING, Pad, TouchButton
from app.ui.inks import TableInk
from app.ui.screens.base import GameScreen
from app.ui.screens.position import EXPLAIN, Exhibit, PositionScreen, before_the_deal, explained
from app.ui.widgets.notes import Note
from app.ui.widgets.scene import Prompt
from app.wording.bets import misbet_words
from app.wording.grades import PAST_TENSE
from app.wording.quizzes import chart_remark


async def open_review(origin: GameScreen, pages: list[ReviewPage], whose: str = "") -> None:
    """Opens a review. `whose` names the player who made the moves, unless that is the caller."""
    if pages:
        await origin.open(ReviewScreen(pages, whose))
    else:
        origin.say("There is no mistake to review.")


class ReviewScreen(PositionScreen):
    """The pages of a game's review, each of which shows one mistake or one bad bet."""

    TITLE = "Review"
    BINDINGS = [
        Binding("enter,right,space,down", "turn(1)", "Next"),
        Binding("left,up", "turn(-1)", "Previous", key_display="←"),
        EXPLAIN,
    ]
    HELP = """\
The moves that gave most away, each with the cards that were then unseen. Your own wait in \
Learn too, until you get them right twice. After them come the bets that lay furthest from the \
coach's.

Enter :: The next one. Left goes back.
E :: See the whole working, if the window is too small for it."""
    OPENING_MS = 60

    def __init__(self, pages: list[ReviewPage], whose: str = "") -> None:
        super().__init__()
        self._whose = whose
        self._pages = pages
        self._index = 0

    def heading(self) -> Title:
        return super().heading()._replace(progress=f"{self._index + 1} of {len(self._pages)}")

    def buttons(self, width: int) -> Pad:
        """Keeps the place of Previous on the first page too, so that Next never moves."""
        previous = TouchButton("Previous", "left" if self._index else "")
        following = TouchButton("Next", "right", paint=LEADING)
        return (previous, following), self.last_buttons(width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        turns_back = parameters == (-1,)
        return self._index > 0 if turns_back else super().check_action(action, parameters)

    def exhibit(self) -> Exhibit:
        page = self._pages[self._index]
        if isinstance(page, Misbet):
            return _misbet_exhibit(page)
        decision, mistake, advice = page
        cost = f" {dollars(-mistake.cost_cents, always_cents=True)} ", TableInk.LOST
        said = (
            f" Hand {mistake.hand_number}: {self._whose or 'you'} {PAST_TENSE[mistake.chosen]}",
            Ink.TEXT,
        )
        own_move = None if self._whose else mistake.chosen  # The working marks it with "you".
        explanation = Explanation(decision, own_move, advice)
        return explained(explanation, (cost, said), (chart_remark(advice), Ink.MUTED))

    async def action_turn(self, by: int) -> None:
        if self._index + by == len(self._pages):
            await self.back()
        else:
            self._index += by


def _misbet_exhibit(misbet: Misbet) -> Exhibit:
    name = "A missed chance" if misbet.wager.bet < misbet.suggested else "An overbet"
    said = f"Hand {misbet.wager.hand_number}: {name.lower()}", Ink.TEXT
    note = Note(name, ((misbet_words(misbet), Ink.TEXT),))
    cards = before_the_deal(misbet.wager.unseen.split())
    return Exhibit(cards, note, Prompt((said,)), misbet.wager.bet)

"""The basic chart, as the solver works it out."""

from textual.binding import Binding

from app.house.session import Session
from app.odds.lessons import Chart
from app.store.records import Progress
from app.ui.screens.drawn import DrawnScreen
from app.ui.widgets.basic_chart import WIDTH_FOR_ALL, BasicChart, Page


class ChartScreen(DrawnScreen):
    TITLE = "Basic chart"
    BINDINGS = [
        Binding("right,down,tab,space", "turn(1)", "Hard, soft, pairs", key_display="←→"),
        Binding("left,up", "turn(-1)", show=False),
    ]
    HELP = """\
The best move off a fresh deck, worked out for the Nashville rules. Find your hand at the left, \
and the dealer's card along the top, where T is any ten-value card. A soft hand has an ace that \
counts 11.

H :: Hit.
S :: Stand.
D :: Double. If you may not, hit.
d :: Double. If you may not, stand.
P :: Split.
R :: Surrender."""

    _chart: Chart

    def __init__(self, session: Session, _progress: Progress) -> None:
        self.board = BasicChart("sheet")
        super().__init__(session, self.board)
        self._part = 0

    async def load(self) -> None:
        self._chart = await self.session.live.solver.basic_chart()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or self.app.size.width < WIDTH_FOR_ALL

    def action_turn(self, by: int) -> None:
        self._part += by

    def present(self) -> None:
        super().present()
        self.board.content = Page(self._chart, self._part)

"""The panels beside a table's face."""

from textual.geometry import Region

from app.house import Decide, TableView
from app.toolkit.drawing import Panel, Regions
from app.ui.layout import table_regions
from app.ui.screens.table.deck import show_winners
from app.ui.screens.table.entry import ChatLine
from app.ui.screens.table.stage import Stage
from app.ui.screens.table.style import TableStyle
from app.ui.widgets.chat import ChatPanel, Talk
from app.ui.widgets.coach import CoachPanel
from app.ui.widgets.deck_counter import DeckCounter
from app.ui.widgets.grid import Grid, GridPanel
from app.ui.widgets.this_game import ThisGame
from app.ui.widgets.winners_list import WinnersList

_PANELS: dict[str, type[Panel]] = {
    "counter": DeckCounter,
    "winners": WinnersList,
    "coach": CoachPanel,
    "game": ThisGame,
    "grid": GridPanel,
    "chat": ChatPanel,
}


class Sides:
    """The panels that a table's style names. Only those that have room are kept up to date."""

    def __init__(self, style: TableStyle) -> None:
        self.panels: dict[str, Panel] = {name: _PANELS[name](name=name) for name in style.panels}

    @property
    def chat(self) -> ChatPanel | None:
        panel = self.panels.get("chat")
        return panel if isinstance(panel, ChatPanel) else None

    def regions(self, body: Region, view: TableView) -> Regions:
        coach = view.coach
        names = tuple(self.panels)
        if coach is None or coach.mode != "live":
            names = tuple(name for name in names if name != "coach")
        if coach and coach.advice and coach.advice.reason.overrules_the_chart:
            names = ("reason", *names)
        return table_regions(body, names)

    def present(self, stage: Stage, line: ChatLine, *, peeking: bool) -> None:
        for name, panel in self.panels.items():
            if isinstance(panel, ChatPanel):
                _show_chat(panel, stage, line)
            elif name not in stage.shown:
                continue
            elif isinstance(panel, DeckCounter):
                _show_deck(panel, stage, peeking=peeking)
            elif isinstance(panel, CoachPanel):
                panel.content = stage.counsel()
            elif stage.is_still:  # the other panels would tell how the round ends
                _show_results(panel, stage)


def _show_chat(panel: ChatPanel, stage: Stage, line: ChatLine) -> None:
    if chat := stage.view.chat:
        is_called = isinstance(stage.view.prompt, Decide) and stage.is_still
        typed = (line.before, line.after) if line.is_open else None
        panel.content = Talk(chat, stage.session.me.handle, typed, line.back, is_called)


def _show_deck(counter: DeckCounter, stage: Stage, *, peeking: bool) -> None:
    coach = stage.view.coach
    counter.unseen = stage.frame.cards.unseen
    counter.was_shuffled = stage.frame.shuffled
    counter.is_covered = coach is not None and coach.drill and not peeking
    counter.is_pointed_out = stage.lesson == "counter"


def _show_results(panel: Panel, stage: Stage) -> None:
    story = stage.view.story
    if isinstance(panel, WinnersList):
        show_winners(panel, stage.session, stage.view)
    elif isinstance(panel, ThisGame):
        panel.content = stage.game_so_far()
    elif isinstance(panel, GridPanel):
        panel.content = Grid(story.grid, story.skill + story.advised) if story else Grid()

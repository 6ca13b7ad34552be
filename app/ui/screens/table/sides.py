"""The panels beside a table's face."""

from typing import Any

from textual.geometry import Region

from app.house import Decide, TableView
from app.ui.drawing import Panel, Regions, table_regions
from app.ui.screens.table.deck import leaders_for
from app.ui.screens.table.entry import ChatLine
from app.ui.screens.table.stage import Stage
from app.ui.screens.table.style import TableStyle
from app.ui.widgets.chat import ChatPanel, Talk
from app.ui.widgets.coach import CoachPanel
from app.ui.widgets.counter import Counter, Deck
from app.ui.widgets.grid import Grid, GridPanel
from app.ui.widgets.this_game import ThisGame
from app.ui.widgets.winners import WinnersPanel

_PANELS: dict[str, type[Panel[Any]]] = {
    "counter": Counter,
    "winners": WinnersPanel,
    "coach": CoachPanel,
    "game": ThisGame,
    "grid": GridPanel,
    "chat": ChatPanel,
}


class Sides:
    def __init__(self, style: TableStyle) -> None:
        self.panels = {name: _PANELS[name](name) for name in style.panels}

    @property
    def chat(self) -> ChatPanel | None:
        panel = self.panels.get("chat")
        return panel if isinstance(panel, ChatPanel) else None

    def regions(self, body: Region, view: TableView) -> Regions:
        is_live = view.coach and view.coach.mode == "live"
        names = tuple(name for name in self.panels if name != "coach" or is_live)
        has_reason = (
            view.coach and view.coach.advice and view.coach.advice.reason.overrules_the_chart
        )
        return table_regions(body, ("reason", *names) if has_reason else names)

    def present(self, stage: Stage, line: ChatLine, *, peeking: bool) -> None:
        view, session, panels, shown = stage.view, stage.session, self.panels, stage.shown
        if "counter" in shown:
            covered = bool(view.coach and view.coach.drill) and not peeking
            unseen, shuffled = stage.frame.cards.unseen, stage.frame.shuffled
            panels["counter"].content = Deck(unseen, shuffled, covered, stage.lesson == "counter")
        if "coach" in shown:
            panels["coach"].content = stage.counsel()
        if view.chat:
            called = isinstance(view.prompt, Decide) and stage.is_still
            typed = (line.before, line.after) if line.is_open else None
            panels["chat"].content = Talk(view.chat, session.me.handle, typed, line.back, called)
        if not stage.is_still:  # the rest would tell how the round ends
            return
        if "winners" in shown:
            panels["winners"].content = leaders_for(session, view)
        if "game" in shown:
            panels["game"].content = stage.game_so_far()
        if "grid" in shown:
            story = view.story
            panels["grid"].content = (
                Grid(story.grid, story.skill + story.advised) if story else Grid()
            )

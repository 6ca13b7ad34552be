"""The panels beside a table's face."""

from textual.geometry import Region

from app.game.tables import Move
from app.game.view import View
from app.house import Decide, TableView
from app.toolkit.drawing import Ink, Line, Panel, Regions, Span
from app.ui.layout import table_regions
from app.ui.screens.table.deck import show_winners
from app.ui.screens.table.entry import ChatLine
from app.ui.screens.table.stage import Stage
from app.ui.screens.table.style import TableStyle
from app.ui.widgets.chat import ChatPanel, Talk
from app.ui.widgets.coach import CoachPanel, Counsel
from app.ui.widgets.deck_counter import DeckCounter
from app.ui.widgets.grid import Grid, GridPanel
from app.ui.widgets.this_game import GameSoFar, ThisGame
from app.ui.widgets.winners_list import WinnersList
from app.wording.bets import why_that_bet
from app.wording.grades import coach_remark
from app.wording.table import invitation_words

_PANELS: dict[str, type[Panel]] = {
    "counter": DeckCounter,
    "winners": WinnersList,
    "coach": CoachPanel,
    "game": ThisGame,
    "grid": GridPanel,
    "chat": ChatPanel,
}
_BETTING_KEYS = (
    ("0-9", "type a bet"),
    ("Arrows", "step it up or down"),
    ("Enter", "deal the cards"),
)
_MOVE_KEYS = {
    Move.HIT: ("H", "hit: take a card"),
    Move.STAND: ("S", "stand: take no more"),
    Move.DOUBLE: ("D", "double the bet, for one card"),
    Move.SPLIT: ("P", "split the pair in two"),
    Move.SURRENDER: ("R", "surrender: get half back"),
}


class Sides:
    """The panels that a table's style names. Only those that have room are kept up to date."""

    def __init__(self, style: TableStyle) -> None:
        self._names = style.panels
        self._names_but_the_coach = tuple(name for name in style.panels if name != "coach")
        self.panels = {name: _PANELS[name](name=name) for name in self._names_but_the_coach}

    def make_missing(self, shown: Regions) -> list[Panel]:
        """Makes and returns the panels that are shown for the first time.

        The coach's panel is made no sooner, since a widget takes 20 KB and most players go without.
        """
        missing = [name for name in self._names if name in shown and name not in self.panels]
        self.panels |= {name: _PANELS[name](name=name) for name in missing}
        return [self.panels[name] for name in missing]

    @property
    def chat(self) -> ChatPanel | None:
        panel = self.panels.get("chat")
        return panel if isinstance(panel, ChatPanel) else None

    def regions(self, body: Region, view: TableView, *, by_touch: bool) -> Regions:
        has_live_coach = view.coach is not None and view.coach.mode == "live"
        names = self._names if has_live_coach else self._names_but_the_coach
        return table_regions(body, names, by_touch)

    def present(self, stage: Stage, line: ChatLine, *, peeking: bool, has_text_box: bool) -> None:
        for name, panel in self.panels.items():
            if isinstance(panel, ChatPanel):
                _show_chat(panel, stage, line, has_text_box=has_text_box)
            elif name not in stage.shown:
                continue
            elif isinstance(panel, DeckCounter):
                _show_deck(panel, stage, peeking=peeking)
            elif isinstance(panel, CoachPanel):
                panel.content = _counsel(stage)
            elif stage.is_still:  # The other panels would tell how the round ends.
                _show_results(panel, stage)


def _show_chat(panel: ChatPanel, stage: Stage, line: ChatLine, *, has_text_box: bool) -> None:
    if chat := stage.view.chat:
        is_called = isinstance(stage.view.prompt, Decide) and stage.is_still
        typed = (line.before, line.after) if line.is_open else None
        boxed_text = line.text if has_text_box else None
        panel.content = Talk(chat, stage.session.me.handle, typed, line.back, is_called, boxed_text)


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
        panel.content = _game_so_far(stage)
    elif isinstance(panel, GridPanel):
        panel.content = Grid(story.grid, story.skill + story.advised) if story else Grid()


def _counsel(stage: Stage) -> Counsel:
    """Returns what the live coach says about the next bet, or else about the next move."""
    coach = stage.view.coach
    if coach is None or not stage.is_still:
        return Counsel()
    if coach.outlook:
        bet = 0 if stage.view.kind.is_set_deal else coach.bet
        why = why_that_bet(coach.outlook.edge, bet, stage.view.game)
        return Counsel(bet=bet, outlook=coach.outlook, remark=why, by_touch=stage.by_touch)
    bet = coach.decision.bet if coach.decision else 0
    remark = coach_remark(coach) if coach.is_away else ""
    return Counsel(coach.advice, bet, remark=remark, by_touch=stage.by_touch)


def _game_so_far(stage: Stage) -> GameSoFar:
    story = stage.view.story
    aside = _news_of_others(stage)
    keys = _keys_taught(stage.view.game) if stage.lesson == "keys" else ()
    if story is None:
        return GameSoFar((), (), aside, keys)
    numbers = range(story.hands, 0, -1)
    newest_first = tuple(zip(numbers, reversed(story.rounds), strict=False))
    return GameSoFar(story.balances, newest_first, aside, keys)


def _news_of_others(stage: Stage) -> Span:
    """Returns an invitation to a shared table, or else says who else is on."""
    if invitation := stage.invitation:
        return invitation_words(invitation), Ink.GOOD
    company = stage.session.company
    if not company.named:
        return "", Ink.MUTED
    first_handle = company.named[0][1]
    more = len(company.named) - 1 + company.more
    if more:
        return f"{first_handle} and {more:,} more are on", Ink.MUTED
    return f"{first_handle} is on", Ink.MUTED


def _keys_taught(game: View) -> tuple[Line, ...]:
    """Returns a line for each key that a newcomer can use now."""
    if game.in_round:
        keys = [_MOVE_KEYS[move] for move in game.legal if move in _MOVE_KEYS]
    else:
        keys = list(_BETTING_KEYS)
    width = max(len(key) for key, _ in keys) + 1
    return tuple(((key.ljust(width), Ink.ACCENT), (meaning, Ink.TEXT)) for key, meaning in keys)

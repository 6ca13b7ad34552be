"""How a table's screen shows a match: when the standings cover the cards, and what they say."""

from app.game.words import money_result
from app.house import Gone, MatchView, Over, TableView
from app.toolkit.drawing import Ink, Span
from app.ui.screens.table.stage import Stage
from app.ui.screens.table.words import offer_news
from app.ui.widgets.podium import MatchBoard
from app.ui.widgets.scene import Prompt


class MatchWatch:
    """What one screen knows of the table's match, and what its player has seen of it."""

    def __init__(self, view: TableView) -> None:
        self.match = view.match
        """The match as it stood when the table was last still, so that it spoils no animation."""
        self.is_asked_for = False
        """The player has asked for the standings, which stay until the next key or card."""
        self._dismissed: int | None = None
        """The number of the match whose podium the player has left."""

    def podium_waits(self, view: TableView) -> bool:
        """Says whether a match has ended, and the caller has yet to leave its podium."""
        if view.match is None or isinstance(view.prompt, Over | Gone):
            return False
        return view.match.is_over and view.match.number != self._dismissed

    def dismiss_podium(self, view: TableView) -> None:
        if view.match and view.match.is_over:
            self._dismissed = view.match.number


def board_of(stage: Stage, match: MatchView, notices: tuple[Span, ...]) -> MatchBoard:
    words = notices or offer_news(stage) or _last_round(stage, match)
    what_next = _what_next(stage, match)
    clock = stage.clock() if what_next else ""
    return MatchBoard(match, words, Prompt(((f"{what_next}{clock}", Ink.ACCENT),)))


def _last_round(stage: Stage, match: MatchView) -> tuple[Span, ...]:
    """Returns the player's result in the match's last round, whose cards the podium covers."""
    view = stage.view
    if not match.is_over or view.own is None or view.cards.in_round:
        return ()
    if not view.cards.hands[view.own]:
        return ()
    result = view.game.last_result
    return ((f"Last round: {money_result(result.net)}", Ink.MUTED),) if result else ()


def _what_next(stage: Stage, match: MatchView) -> str:
    if stage.by_touch or stage.view.own is None:
        return ""
    if not match.is_over:
        return "Any key shows the cards again."
    if stage.view.game.in_round:
        return "Enter shows your cards."
    if stage.view.offer:
        return "Enter plays on."
    return "M offers another. Enter plays on."

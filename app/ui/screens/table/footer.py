"""What a table's footer offers besides the keys that answer its prompt."""

from collections.abc import Iterable

from app.house import Bet, TableView
from app.toolkit.widgets.bars import Hint
from app.ui.screens.table.stage import Stage

CHAT_HINTS = (Hint("Enter", "Send", "enter"), Hint("↑↓", "Scroll"))


def hints_around(answers: Iterable[Hint], stage: Stage) -> Iterable[Hint]:
    view = stage.view
    if not isinstance(view.prompt, Bet) or view.kind.is_set_deal:
        return answers
    hints = [Hint("0-9", "Bet"), *answers]
    if "winners" in stage.style.panels and "winners" not in stage.shown:
        hints.append(Hint("W", "Winners", "w"))
    if view.chat and len(view.seated) == 1 and stage.session.config.bots:
        hints.append(Hint("B", "Bots", "b"))
    return hints


def chat_hint(view: TableView) -> tuple[Hint, ...]:
    return (Hint("/", "Chat", "/"),) if view.chat and not view.chat.why_silenced else ()


def way_out(view: TableView) -> str:
    """What Esc does."""
    if view.own is None:
        return "Back"
    return ("Cash out" if view.story else "Menu") if view.kind.listed else "Leave"

"""What a table asks in plain lines, and what may be answered at any time."""

from app.game.money import dollars
from app.game.tables import Table
from app.house import Bet, Config, Count, Decide, TableView
from app.plain import speech
from app.plain.dialogue import offered
from app.wording.table import waiting_words


def question_at(view: TableView) -> tuple[str, dict[str, str]]:
    """Returns the table's question, and the choices that it offers."""
    match view.prompt:
        case Bet(usual, highest) if not view.seat.bet:
            cap = f" of {view.game.stakes.hand_cap}" if view.game.stakes.hand_cap else ""
            how = f"your bet, up to {dollars(highest)}, or B for"
            if view.kind.is_set_deal:
                how = "B to bet"
            choices = {"b": "bet"} | ({"k": ""} if view.coach and view.coach.bet else {})
            return f"Hand {view.game.hands_played + 1}{cap}: {how} {dollars(usual)}?", choices
        case Decide(moves, hand):
            names = map(view.game.rules.name_of, moves)
            choices = {speech.MOVE_KEYS[name]: name for name in names}
            return f"{speech.decision(view, hand)}: {offered(choices)}?", choices
        case Count():
            return "What is the running count?", {}
    return waiting_words(view), {}


def asides_at(view: TableView, config: Config) -> dict[str, str]:
    """Returns the choices that this table takes whatever it has asked."""
    asides = {"c": "counter", "l": "look at the table"}
    if view.kind.coach == "optional":
        asides["a"] = "coach"
    if view.kind.rules is Table.NASHVILLE:
        asides["t"] = "chart"
    if view.chat:
        asides["e"] = "earlier chat"
    if view.chat and view.own is not None and config.bots:
        asides["o"] = "bots"
    if view.kind.listed and view.own is not None:
        asides["q"] = "cash out"
    if view.kind.seats == 1 or view.own is None:
        asides["m"] = "menu"
    asides["?"] = "help"
    return asides

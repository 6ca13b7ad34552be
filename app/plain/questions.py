"""What a table asks in plain lines, and what may be answered at any time."""

from typing import NamedTuple

from app.game.money import dollars
from app.game.tables import Table
from app.house import Bet, Config, Count, Decide, TableView
from app.plain import speech
from app.plain.dialogue import offered
from app.wording.table import waiting_words


class QuestionId(NamedTuple):
    """What tells one of a table's questions from the next."""

    version: int | None
    """The table's version. A bet has none, so that others' moves do not interrupt its typing."""
    words: str


def question_id(view: TableView) -> QuestionId:
    words, _ = question_at(view)
    return QuestionId(None if isinstance(view.prompt, Bet) else view.version, words)


def question_at(view: TableView) -> tuple[str, dict[str, str]]:
    """Returns the table's question, and the choices that it offers."""
    match view.prompt:
        case Bet() as bet if not view.seat.bet:
            return _bet_question(view, bet)
        case Decide(moves, hand):
            names = map(view.game.rules.name_of, moves)
            choices = {speech.MOVE_KEYS[name]: name for name in names}
            return f"{speech.decision(view, hand)}: {offered(choices)}?", choices
        case Count():
            return "What is the running count?", {}
    return waiting_words(view), {}


def _bet_question(view: TableView, bet: Bet) -> tuple[str, dict[str, str]]:
    hand = f"Hand {view.game.hands_played + 1}"
    if view.game.stakes.hand_cap:
        hand += f" of {view.game.stakes.hand_cap}"
    choices = {"b": "bet"}
    if view.coach and view.coach.bet:
        choices["k"] = ""  # K places the coach's bet, as the coach's advice explains.
    usual = dollars(bet.usual)
    if view.kind.is_set_deal:
        return f"{hand}: B to bet {usual}?", choices
    return f"{hand}: your bet, up to {dollars(bet.highest)}, or B for {usual}?", choices


def asides_at(view: TableView, config: Config) -> dict[str, str]:
    """Returns the choices that this table takes whatever it has asked."""
    asides = {"c": "counter", "l": "look at the table"}
    if view.kind.coach == "optional":
        asides["a"] = "coach"
    if view.kind.coach in ("optional", "live"):
        asides["e"] = "explain"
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
    else:
        asides["m"] = "match"
    asides["?"] = "help"
    return asides

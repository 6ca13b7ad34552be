"""What stays in the terminal after a call."""

from app.game.money import dollars
from app.house.kinds import KINDS
from app.ui.session import Session


def parting_words(session: Session) -> str:
    words = dict(session.parting_words)
    if session.standing and not session.standing.guest:
        for name, kind in KINDS.items():
            if (balance := session.standing.open_balance(name)) is not None:
                words.setdefault(name, f"Your {kind.title} game is waiting, at {dollars(balance)}.")
    way_out = "Returning to the BBS." * session.visit.caller.from_board
    return " ".join(filter(None, ["Thanks for calling.", *words.values(), way_out]))

"""What stays in the terminal after a call."""

from app.game.money import dollars
from app.house.kinds import DAILY, KINDS
from app.house.session import Session


def parting_words(session: Session) -> str:
    words = dict(session.parting_words)
    if session.standing and not session.standing.guest:
        for name, kind in KINDS.items():
            if (balance := session.standing.open_balance(name)) is not None:
                words.setdefault(name, f"Your {kind.title} game is waiting, at {dollars(balance)}.")
    way_out = "Returning to the BBS." * session.visit.caller.from_board
    to_share, sentences = words.pop(DAILY.name, ""), [*words.values()]
    first = " ".join(["Thanks for calling.", *sentences[:1]])
    return "\n".join(filter(None, [first, *sentences[1:], to_share, way_out]))

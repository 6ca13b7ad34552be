"""What came of a game, in words."""

from app.game.money import dollars
from app.game.view import View
from app.game.winners import Verdict
from app.house.kinds import GameKind
from app.house.lists.closing import Closing
from app.text import ordinal


def against_start(balance: int, view: View) -> str:
    start = view.stakes.starting_cents
    if balance == start:
        return f"level with the {dollars(start)} you started with"
    way = "up" if balance > start else "down"
    return f"{way} {dollars(abs(balance - start))} from {dollars(start)}"


def place_won(closing: Closing) -> int | None:
    entries = closing.placing.entries if closing.placing else ()
    return entries.index(closing.entry) + 1 if closing.entry in entries else None


def leaving_words(kind: GameKind, closing: Closing) -> str:
    words = f"You left the {kind.title} table with {dollars(closing.entry.balance_cents)}"
    place = place_won(closing)
    return f"{words}, {ordinal(place)} on the list." if place else f"{words}."


def verdict_of(closing: Closing, guest: bool) -> str:
    entry, placing = closing.entry, closing.placing
    if guest:
        return "Guests are not listed. Press N to make an account and claim this score."
    if closing.out_of_season:
        return "This game was opened in a season that has ended, so it is not listed."
    if placing is None:
        return "Your score is saved, and will reach the list as soon as it can be written."
    rival = placing.rival or entry
    theirs = dollars(rival.balance_cents)
    shortfall = rival.balance_cents - entry.balance_cents
    short = f"{dollars(shortfall)} short of" if shortfall else "level with, and had to beat,"
    if placing.verdict is Verdict.NOT_IMPROVED:
        return f"Your entry stands: you were {short} your own {theirs}."
    if placing.verdict is Verdict.FELL_SHORT:
        return f"Not this time: you were {short} the lowest entry, {theirs}."
    how = {
        Verdict.IMPROVED: f"beating your own {theirs}",
        Verdict.FREE_PLACE: "taking a free place",
        Verdict.BEAT_LOWEST: f"pushing out {rival.handle}'s {theirs}",
        Verdict.REPLACED_OLDEST: f"replacing {rival.handle}'s entry, which was over 30 days old",
    }[placing.verdict]
    return f"You came {ordinal(placing.entries.index(entry) + 1)} on the list, {how}."

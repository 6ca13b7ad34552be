"""Why the best move beats one rival: the move that was made, or else the next best.

A reason has one sentence or two. The verdict compares the two moves, by a figure in which the best
move is ahead. `causes.py` may add a fact about the cards, which tells the same way.
"""

from dataclasses import replace

from app.errors import Refusal
from app.game.grades import EXAMPLE_BET
from app.game.money import DOLLAR, dollars, to_the_dollar
from app.game.position import Position
from app.game.tables import Move
from app.odds.advice import Advice, Chances, Reason, Working
from app.odds.causes import strongest_cause
from app.odds.solver import advise
from app.odds.working import working_for
from app.text import percent

_DOING = {
    Move.HIT: "hitting",
    Move.STAND: "standing",
    Move.DOUBLE: "doubling",
    Move.SPLIT: "splitting",
    Move.SURRENDER: "surrendering",
}
_CLEAR_GAP = 0.015
"""Chances are compared only if they differ by this much, which no rounding can hide."""
_ABOUT_AS_OFTEN = 0.05


def explain(position: Position, played: Move | None = None) -> Advice:
    """Returns the solver's advice, with its working and its reason.

    The reason compares the best move with `played`. If that is the best move, or is not given, the
    reason compares the best move with the next best.
    """
    if played is not None and played not in position.moves:
        raise Refusal(f"This hand cannot {played}.")
    advice = advise(position)
    working = working_for(position)
    best, rival, *_ = advice.ranked
    if played is not None and played is not best:
        rival = played
    return replace(advice, working=working, reason=_reason(position, advice, working, rival))


def _reason(position: Position, advice: Advice, working: Working, rival: Move) -> Reason:
    best = advice.best
    subject = _DOING[best].capitalize()
    if _cents(advice, best) == _cents(advice, rival):
        return Reason(f"{subject} and {_DOING[rival]} are worth the same, to the cent.")
    comparison = _by_chances(working, best, rival) or _by_value(advice, rival)
    verdict = f"{subject} beats {_DOING[rival]}{comparison}."
    if not working.chances:
        return Reason(verdict, "That counts what this hand's cards do to your other hand.")
    cause = strongest_cause(position, advice, working, rival)
    return Reason(verdict, cause or _what_playing_on_wins(working, best, rival))


def _by_chances(working: Working, best: Move, rival: Move) -> str:
    """Compares how often the two moves win or lose. Returns "" if that shows no clear lead."""
    if best not in working.chances or rival not in working.chances:
        return ""
    ours = working.chances[best]
    theirs = working.chances[rival]
    if best is Move.DOUBLE:
        is_favourite = ours.win - ours.lose >= _CLEAR_GAP
        wins_as_often = ours.win >= theirs.win - _ABOUT_AS_OFTEN
        return f": it {_record(ours)}, on twice the bet" if is_favourite and wins_as_often else ""
    if rival is Move.DOUBLE and theirs.lose - theirs.win >= _CLEAR_GAP:
        record = f"loses {percent(theirs.lose)} and wins {percent(theirs.win)}"
        return f": a double {record}, on twice the bet"
    if ours.win - theirs.win >= _CLEAR_GAP:
        return f": it wins {percent(ours.win)} of the time, against {percent(theirs.win)}"
    # A later surrender loses too, and would flatter the chance to lose.
    if theirs.lose - ours.lose >= _CLEAR_GAP and not ours.surrender:
        return f": it loses {percent(ours.lose)} of the time, against {percent(theirs.lose)}"
    return ""


def _record(chances: Chances) -> str:
    return f"wins {percent(chances.win)} and loses {percent(chances.lose)}"


def _by_value(advice: Advice, rival: Move) -> str:
    """Compares what the two moves gain on average. The cents are given only for a narrow lead."""
    ours = _cents(advice, advice.best)
    theirs = _cents(advice, rival)
    is_narrow = ours - theirs < 2 * DOLLAR

    def amount(move: Move, cents: int) -> str:
        shown = abs(cents) if is_narrow else to_the_dollar(abs(cents))
        about = "about " if move in advice.estimates else ""
        return about + dollars(shown)

    if abs(ours) < DOLLAR / 2 and not is_narrow:
        per_bet = f"{amount(rival, theirs)} per {dollars(EXAMPLE_BET)}"
        return f": it about breaks even, against a cost of {per_bet}"
    verb = "costs" if ours < 0 else "gains"
    against = "a cost of " if theirs < 0 <= ours else ""
    return (
        f": it {verb} {amount(advice.best, ours)} per {dollars(EXAMPLE_BET)} on average, "
        f"against {against}{amount(rival, theirs)}"
    )


def _cents(advice: Advice, move: Move) -> int:
    return round(advice.values[move] * EXAMPLE_BET)


def _what_playing_on_wins(working: Working, best: Move, rival: Move) -> str:
    """Says how the move that is compared with a surrender ends, or returns "" if neither is."""
    if best is Move.SURRENDER and rival in working.chances:
        return f"{_DOING[rival].capitalize()} {_record(working.chances[rival])} of hands."
    if rival is Move.SURRENDER and best in working.chances and working.chances[best].win:
        wins = percent(working.chances[best].win)
        return f"{_DOING[best].capitalize()} wins {wins} of the time."
    return ""

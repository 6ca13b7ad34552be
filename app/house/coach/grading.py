"""Grades a player's moves and bets by comparing them with the solver's.

A move is saved together with the decision that the player faced, still ungraded (`note_move`). The
solver answers in its own time, and the next write takes the answer in (`apply_grades`). So grading
adds no write to a move, and neither a busy solver nor a restart loses a grade.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from app.game.cards import Card, points, rank_name, total
from app.game.grades import Bets, Decision, Misbet, Mistake, Skill, Wager
from app.game.legality import highest_bet
from app.game.money import DOLLAR
from app.game.position import Position, position_of
from app.game.state import Game
from app.game.tables import Move
from app.game.view import unseen_cards
from app.odds.advice import Advice
from app.odds.outlook import KELLY_FRACTION, ROUND_VARIANCE, Outlook, suggested_bet
from app.store.grades import Choice, Lesson, Slips
from app.store.player_file import PlayerFile
from app.store.records import Journal, TableRecord, Totals
from app.store.table_file import Occupant

Graded: TypeAlias = TableRecord | Occupant
"""The record in which a seat's moves wait. It is in the player's file, or in a shared table's."""

MOST_LESSONS = 20
_PLURALS = {"A": "aces", "J": "jacks", "Q": "queens", "K": "kings"}

_SAME_VALUE = 1e-9
"""Two moves whose values differ by less than this, in bets, are equally good."""
_LEAST_MISBET_COST = DOLLAR
"""A bet must cost more than this to be kept for the game's review."""
_LEAST_RISKY_BET_COST = 5 * DOLLAR
"""A bet whose only fault is its risk must cost more than this to be kept."""


@dataclass(frozen=True, slots=True)
class Answers:
    """What the solver has said about some moves and bets that wait for their grades."""

    advice: Mapping[Position, Advice]
    outlooks: Mapping[str, Outlook]
    """What a round is worth, by the unseen cards as `ranks_of` gives them."""


NO_ANSWERS = Answers({}, {})


def ranks_of(cards: Iterable[Card]) -> str:
    """Returns the cards' ranks as one sorted word, which tells nothing of the cards' order."""
    return "".join(sorted(card[0] for card in cards))


def decision_in(game: Game) -> Decision | None:
    """Returns the decision that the player faces, or None if there is none to grade."""
    position = position_of(game)
    if position is None:
        return None
    assert game.round is not None and game.round.active is not None
    hand = game.round.hands[game.round.active]
    return Decision(
        hand_number=game.hands_played + 1,
        bet=hand.bet,
        position=position,
        cards=hand.cards,
        up=game.round.dealer[0],
        unseen=" ".join(sorted(unseen_cards(game))),
    )


def mistake_in(decision: Decision, chosen: Move, advice: Advice) -> Mistake | None:
    """Returns what the move gave away, or None if the solver cannot tell it from the best move."""
    loss = advice.values[advice.best] - advice.values[chosen]
    if loss < advice.error(chosen) + _SAME_VALUE:
        return None
    cost_cents = round(loss * decision.bet)
    return Mistake(decision.hand_number, _situation(decision), chosen, advice.best, cost_cents)


def _situation(decision: Decision) -> str:
    """Describes a decision in words, such as "a pair of 8s against an ace"."""
    if Move.SPLIT in decision.position.moves:
        rank = rank_name(decision.cards[0])
        hand = "a pair of " + _PLURALS.get(rank, f"{rank}s")
    else:
        hand = str(total(decision.cards))
    up = "an ace" if points(decision.up) == 1 else points(decision.up)
    return f"{hand} against {up}"


def note_move(record: Graded, game: Game, move: Move, bet: int = 0, advised: bool = False) -> None:
    """Adds a move or a bet to those that wait for a grade. Call this before the move is made."""
    assert record.journal is not None
    if move is Move.BET:
        wager = Wager(
            game_id=record.journal.id,
            bet=bet,
            unseen_ranks=ranks_of(game.stock),
            unseen=" ".join(sorted(game.stock)),
            hand_number=game.hands_played + 1,
            balance=game.balance,
            highest_bet=highest_bet(game),
        )
        record.wagers.append(wager)
    elif decision := decision_in(game):
        record.choices.append(Choice(record.journal.id, decision, move, advised))


def apply_grades(record: Graded, answers: Answers) -> list[Lesson]:
    """Grades the waiting moves and bets that the answers cover, and returns the mistakes."""
    lessons = _grade_moves(record, answers.advice)
    _grade_bets(record, answers.outlooks)
    return lessons


def as_graded(record: TableRecord, answers: Answers) -> TableRecord:
    """Returns a copy of the record, with its journal as the next write will leave it."""
    copy = replace(record, totals=Totals())
    if record.journal:
        copy.journal = replace(record.journal, costs=record.journal.costs.copy())
    apply_grades(copy, answers)
    return copy


def add_lessons(file: PlayerFile, lessons: list[Lesson]) -> None:
    """Adds mistakes to those that Practice asks again. Only the latest `MOST_LESSONS` are kept."""
    if lessons:
        progress = file.progress()
        progress.lessons = [*progress.lessons, *lessons][-MOST_LESSONS:]
        file.put_progress(progress)


def keep_mistakes(file: PlayerFile, record: TableRecord, lessons: list[Lesson]) -> None:
    """Stores mistakes both for Practice and for the review of the record's game."""
    if lessons and record.journal:
        of_any_game = file.slips(record.table).lessons + lessons
        of_this_game = [lesson for lesson in of_any_game if lesson.game_id == record.journal.id]
        file.put_slips(Slips(record.table, costliest(of_this_game, MOST_LESSONS)))
    add_lessons(file, lessons)


def costliest(lessons: list[Lesson], most: int) -> list[Lesson]:
    return sorted(lessons, key=lambda lesson: -lesson.cost_cents)[:most]


def _journal_of(record: Graded, game_id: str) -> Journal | None:
    """Returns that game's journal, or None if the record has gone on to another game."""
    if record.journal and record.journal.id == game_id:
        return record.journal
    return None


def _grade_moves(record: Graded, answers: Mapping[Position, Advice]) -> list[Lesson]:
    still_waiting = []
    lessons = []
    for choice in record.choices:
        advice = answers.get(choice.decision.position)
        if advice is None:
            still_waiting.append(choice)
        elif choice.move is Move.LEAVE:
            _grade_cashing_out(record, choice, advice)
        elif mistake := _grade_move(record, choice, advice):
            lesson = Lesson(
                choice.decision,
                game_id=choice.game_id,
                move=choice.move,
                cost_cents=mistake.cost_cents,
            )
            lessons.append(lesson)
    record.choices = still_waiting
    return lessons


def _grade_cashing_out(record: Graded, choice: Choice, advice: Advice) -> None:
    """Notes what cashing out in mid-hand gave away, valued as a surrender. It is no mistake."""
    journal = _journal_of(record, choice.game_id)
    if journal is None:
        return
    if loss := mistake_in(choice.decision, Move.SURRENDER, advice):
        journal.abandoned_cents = loss.cost_cents


def _grade_move(record: Graded, choice: Choice, advice: Advice) -> Mistake | None:
    """Adds a move's grade to the player's totals and the game's journal. Returns any mistake."""
    mistake = mistake_in(choice.decision, choice.move, advice)
    if mistake:
        grade = Skill(decisions=1, given_cents=mistake.cost_cents, costliest=mistake)
    else:
        grade = Skill(decisions=1, best=1)
    _add_grade(record.totals, grade, advised=choice.advised)
    if journal := _journal_of(record, choice.game_id):
        _add_grade(journal, grade, advised=choice.advised)
        _add_cost(journal, choice.decision.hand_number, mistake)
    return mistake


def _add_grade(tally: Totals | Journal, grade: Skill, *, advised: bool) -> None:
    if advised:
        tally.advised += grade
    else:
        tally.skill += grade


def _add_cost(journal: Journal, hand_number: int, mistake: Mistake | None) -> None:
    """Adds a move's cost to the journal's `costs`, which has an item for every `stride` hands."""
    index = (hand_number - 1) // journal.stride
    while len(journal.costs) <= index:
        journal.costs.append(None)
    # A mistake counts for at least a cent, because a cost of 0 means that the play was right.
    cost = max(1, mistake.cost_cents) if mistake else 0
    journal.costs[index] = (journal.costs[index] or 0) + cost


def _grade_bets(record: Graded, outlooks: Mapping[str, Outlook]) -> None:
    still_waiting = []
    for wager in record.wagers:
        if outlook := outlooks.get(wager.unseen_ranks):
            _grade_bet(record, wager, outlook.edge)
        else:
            still_waiting.append(wager)
    record.wagers = still_waiting


def _grade_bet(record: Graded, wager: Wager, edge: float) -> None:
    """Adds up what a bet was worth, beside what the coach's bet would have been worth."""
    journal = _journal_of(record, wager.game_id)
    if journal:
        journal.expected_cents += edge * wager.bet
    if not wager.highest_bet:
        # An old wager lacks the figures that the coach's bet needs: see `store/migrations.py`.
        return
    suggested = suggested_bet(edge, wager.balance, wager.highest_bet)
    worth = Bets(
        count=1,
        worth_cents=edge * wager.bet,
        coach_cents=edge * suggested,
        staked_cents=wager.bet,
        coach_staked_cents=suggested,
    )
    record.totals.bets += worth
    if journal:
        journal.bets += worth
        _keep_if_worst(journal, wager, suggested, edge)


def _keep_if_worst(journal: Journal, wager: Wager, suggested: int, edge: float) -> None:
    """Keeps the bet for the review, if it is the game's worst that was too small or too large."""
    cost = (suggested - wager.bet) * edge
    least_cost = _LEAST_MISBET_COST
    if edge > 0 and wager.bet > suggested:
        # This bet gains more on average than the coach's, so only its risk counts against it.
        risk = (wager.bet**2 - suggested**2) * ROUND_VARIANCE / (2 * KELLY_FRACTION * wager.balance)
        cost += risk
        least_cost = _LEAST_RISKY_BET_COST
    is_too_small = wager.bet < suggested
    worst = journal.missed if is_too_small else journal.overbet
    if cost <= least_cost or (worst and cost <= worst.cost_cents):
        return
    misbet = Misbet(wager, suggested, edge, round(cost))
    if is_too_small:
        journal.missed = misbet
    else:
        journal.overbet = misbet

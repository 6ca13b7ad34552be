"""Holding a player's moves against the solver's.

A move is saved together with the decision that it made, still ungraded. The solver answers in its
own time, and the next write takes the answer in. So grading adds no write to a move, and a grade
outlives any load or restart.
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
"""Where a seat's moves wait: in the player's file, or in a shared table's."""

MOST_LESSONS = 20
_PAIRS = {"A": "aces", "J": "jacks", "Q": "queens", "K": "kings"}

_SAME_VALUE = 1e-9


@dataclass(frozen=True, slots=True)
class Answers:
    advice: Mapping[Position, Advice]
    outlooks: Mapping[str, Outlook]


NO_ANSWERS = Answers({}, {})


def ranks_of(cards: Iterable[Card]) -> str:
    return "".join(sorted(card[0] for card in cards))


def decision_in(game: Game) -> Decision | None:
    if (position := position_of(game)) is None:
        return None
    assert game.round is not None and game.round.active is not None
    hand, unseen = game.round.hands[game.round.active], " ".join(sorted(unseen_cards(game)))
    return Decision(
        game.hands_played + 1, hand.bet, position, hand.cards, game.round.dealer[0], unseen
    )


def mistake_in(decision: Decision, chosen: Move, advice: Advice) -> Mistake | None:
    loss = advice.values[advice.best] - advice.values[chosen]
    if loss < advice.error(chosen) + _SAME_VALUE:
        return None
    up = "an ace" if points(decision.up) == 1 else points(decision.up)
    hand, rank = str(total(decision.cards)), rank_name(decision.cards[0])
    if Move.SPLIT in decision.position.moves:
        hand = f"a pair of {_PAIRS.get(rank, f'{rank}s')}"
    situation = f"{hand} against {up}"
    return Mistake(decision.hand_number, situation, chosen, advice.best, round(loss * decision.bet))


def note_move(record: Graded, game: Game, move: Move, bet: int = 0, advised: bool = False) -> None:
    """Call this before the move is made."""
    assert record.journal is not None
    game_id, number = record.journal.id, game.hands_played + 1
    if move is Move.BET:
        cards = ranks_of(game.stock), " ".join(sorted(game.stock))
        record.wagers.append(Wager(game_id, bet, *cards, number, game.balance, highest_bet(game)))
    elif decision := decision_in(game):
        record.choices.append(Choice(game_id, decision, move, advised))


def take_in(record: Graded, answers: Answers) -> list[Lesson]:
    """Grades whatever the answers cover, and returns the mistakes."""
    waiting, lessons = [], []
    for choice in record.choices:
        if (advice := answers.advice.get(choice.decision.position)) is None:
            waiting.append(choice)
        elif mistake := _grade(record, choice, advice):
            cost = mistake.cost_cents
            lessons.append(Lesson(choice.decision, 0, choice.game_id, choice.move, cost))
    record.choices = waiting
    for wager in record.wagers:
        if outlook := answers.outlooks.get(wager.unseen_ranks):
            _value(record, wager, outlook.edge)
    record.wagers = [each for each in record.wagers if each.unseen_ranks not in answers.outlooks]
    return lessons


def as_graded(record: TableRecord, answers: Answers) -> TableRecord:
    """A copy, with its journal as the next write will leave it."""
    journal = record.journal and replace(record.journal, costs=record.journal.costs.copy())
    take_in(copy := replace(record, journal=journal, totals=Totals()), answers)
    return copy


def add_lessons(file: PlayerFile, lessons: list[Lesson]) -> None:
    """For Practice."""
    if lessons:
        progress = file.progress()
        progress.lessons = [*progress.lessons, *lessons][-MOST_LESSONS:]
        file.put_progress(progress)


def keep_mistakes(file: PlayerFile, record: TableRecord, lessons: list[Lesson]) -> None:
    """For Practice, and for the review of the record's game."""
    if lessons and record.journal:
        every = file.slips(record.table).lessons + lessons
        own = [lesson for lesson in every if lesson.game_id == record.journal.id]
        file.put_slips(Slips(record.table, costliest(own, MOST_LESSONS)))
    add_lessons(file, lessons)


def costliest(lessons: list[Lesson], most: int) -> list[Lesson]:
    return sorted(lessons, key=lambda lesson: -lesson.cost_cents)[:most]


def _journal_of(record: Graded, game_id: str) -> Journal | None:
    return record.journal if record.journal and record.journal.id == game_id else None


def _grade(record: Graded, choice: Choice, advice: Advice) -> Mistake | None:
    journal = _journal_of(record, choice.game_id)
    if choice.move is Move.LEAVE:
        if journal and (given := mistake_in(choice.decision, Move.SURRENDER, advice)):
            journal.abandoned_cents = given.cost_cents
        return None
    mistake = mistake_in(choice.decision, choice.move, advice)
    grade = Skill(1, 0, mistake.cost_cents, mistake) if mistake else Skill(1, 1)
    for tally in (record.totals, journal) if journal else (record.totals,):
        if choice.advised:
            tally.advised += grade
        else:
            tally.skill += grade
    if journal:
        at, costs = (choice.decision.hand_number - 1) // journal.stride, journal.costs
        costs += [None] * (at + 1 - len(costs))
        costs[at] = (costs[at] or 0) + (max(1, mistake.cost_cents) if mistake else 0)
    return mistake


def _value(record: Graded, wager: Wager, edge: float) -> None:
    if journal := _journal_of(record, wager.game_id):
        journal.expected_cents += edge * wager.bet
    if not wager.highest_bet:
        # An old wager lacks the figures that the coach's bet needs: see `store/migrations.py`.
        return
    suggested = suggested_bet(edge, wager.balance, wager.highest_bet)
    worth = Bets(1, edge * wager.bet, edge * suggested, wager.bet, suggested)
    record.totals.bets += worth
    if journal:
        journal.bets += worth
        _keep_if_worst(journal, wager, suggested, edge)


def _keep_if_worst(journal: Journal, wager: Wager, suggested: int, edge: float) -> None:
    cost, least = (suggested - wager.bet) * edge, DOLLAR
    if edge > 0 and wager.bet > suggested:  # it gains more on average, so only its risk counts
        risk = (wager.bet**2 - suggested**2) * ROUND_VARIANCE / (2 * KELLY_FRACTION * wager.balance)
        cost, least = cost + risk, 5 * DOLLAR
    name = "missed" if wager.bet < suggested else "overbet"
    worst = getattr(journal, name)
    if cost > max(least, worst.cost_cents if worst else 0):
        setattr(journal, name, Misbet(wager, suggested, edge, round(cost)))

"""Grades a player's moves and bets by comparing them with the solver's.

A move is saved together with the decision that the player faced, still ungraded (`note_move`). The
solver answers in its own time, and the next write takes the answer in (`apply_grades`). So grading
adds no write to a move, and neither a busy solver nor a restart loses a grade.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from app.game.cards import Card
from app.game.grades import CLOSE_CALL, Decision, Grade, Mistake, Skill, Wager, situation_of
from app.game.legality import highest_bet
from app.game.position import Position, position_of
from app.game.state import Game
from app.game.tables import Move
from app.game.view import unseen_cards
from app.house.coach.bets import grade_bet
from app.house.coach.lessons import keep_mistakes
from app.house.coach.own_edge import add_cost_to_hand, add_to_edge, as_edge_hands
from app.odds.advice import Advice
from app.odds.outlook import Outlook
from app.store.grades import Choice, Lesson, OpenHand
from app.store.player_file import PlayerFile
from app.store.records import Journal, TableRecord, Totals
from app.store.table_file import Occupant

Graded: TypeAlias = TableRecord | Occupant
"""The record in which a seat's moves wait. It is in the player's file, or in a shared table's."""


_SAME_VALUE = 1e-9
"""Two moves whose values differ by less than this, in bets, are equally good."""


@dataclass(frozen=True, slots=True)
class Answers:
    """What the solver has said about some moves and bets that wait for their grades."""

    advice: Mapping[Position, Advice]
    outlooks: Mapping[str, Outlook]
    """What a round is worth, by the unseen cards as `ranks_of` gives them."""


NO_ANSWERS = Answers({}, {})


class Findings(NamedTuple):
    """What some grades add to a player's file, besides the sums in the graded record itself."""

    lessons: list[Lesson]
    hands: list[OpenHand]
    """The hands that now count towards the player's edge."""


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


def grade_of(decision: Decision, chosen: Move, advice: Advice) -> Grade:
    """Grades a move. It costs nothing if the solver cannot tell it from the best move."""
    loss = advice.values[advice.best] - advice.values[chosen]
    if loss < advice.error(chosen) + _SAME_VALUE:
        return Grade(chosen, advice.best)
    cost_cents = round(loss * decision.bet)
    if loss < CLOSE_CALL - _SAME_VALUE:
        return Grade(chosen, advice.best, cost_cents)
    mistake = Mistake(decision.hand_number, situation_of(decision), chosen, advice.best, cost_cents)
    return Grade(chosen, advice.best, cost_cents, mistake)


def note_move(record: Graded, game: Game, move: Move, bet: int = 0, advised: bool = False) -> None:
    """Adds a move or a bet to those that wait for a grade. Call this before the move is made.

    A hand counts towards the player's edge only if they play it out, with nothing `advised`.
    """
    assert record.journal is not None
    hand_number = game.hands_played + 1
    if move is Move.BET and not advised:
        record.open_hands.append(OpenHand(record.journal.id, hand_number, bet))
    elif advised or (move is Move.LEAVE and position_of(game)):
        leave_out_of_the_edge(record, hand_number)
    if move is Move.BET:
        wager = Wager(
            game_id=record.journal.id,
            bet=bet,
            unseen_ranks=ranks_of(game.stock),
            unseen=" ".join(sorted(game.stock)),
            hand_number=hand_number,
            balance=game.balance,
            highest_bet=highest_bet(game),
        )
        record.wagers.append(wager)
    elif decision := decision_in(game):
        record.choices.append(Choice(record.journal.id, decision, move, advised))


def leave_out_of_the_edge(record: Graded, hand_number: int) -> None:
    """Keeps a hand of the record's open game from counting towards the player's edge."""
    assert record.journal is not None
    if hand := _open_hand(record, record.journal.id, hand_number):
        record.open_hands.remove(hand)


def apply_grades(record: Graded, answers: Answers) -> Findings:
    """Grades the waiting moves and bets that the answers cover."""
    lessons = _grade_moves(record, answers.advice)
    _grade_bets(record, answers.outlooks)
    return Findings(lessons, _take_finished_hands(record))


def as_graded(record: TableRecord, answers: Answers) -> TableRecord:
    """Returns a copy of the record, with its journal as the next write will leave it."""
    copy = replace(record, totals=Totals(), open_hands=[])
    if record.journal:
        copy.journal = replace(record.journal, costs=record.journal.costs.copy())
    apply_grades(copy, answers)
    return copy


def keep_findings(file: PlayerFile, record: TableRecord, findings: Findings) -> None:
    """Stores what grading has found, in the parts of the player's file that a move leaves alone."""
    keep_mistakes(file, record, findings.lessons)
    add_to_edge(file, as_edge_hands(findings.hands))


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
    journal.abandoned_cents = grade_of(choice.decision, Move.SURRENDER, advice).cost_cents


def _grade_move(record: Graded, choice: Choice, advice: Advice) -> Mistake | None:
    """Adds a move's grade to the player's totals and the game's journal. Returns any mistake."""
    decision = choice.decision
    grade = grade_of(decision, choice.move, advice)
    skill = Skill(
        decisions=1,
        best=0 if grade.mistake else 1,
        given_cents=grade.cost_cents,
        costliest=grade.mistake,
    )
    _add_grade(record.totals, skill, advised=choice.advised)
    if journal := _journal_of(record, choice.game_id):
        _add_grade(journal, skill, advised=choice.advised)
        _add_cost(journal, decision.hand_number, grade.mistake)
    hand = _open_hand(record, choice.game_id, decision.hand_number)
    if hand and grade.cost_cents:
        add_cost_to_hand(hand, decision, grade, advice)
    return grade.mistake


def _add_grade(tally: Totals | Journal, grade: Skill, *, advised: bool) -> None:
    if advised:
        tally.advised += grade
    else:
        tally.skill += grade


def _add_cost(journal: Journal, hand_number: int, mistake: Mistake | None) -> None:
    """Adds any mistake to the journal's `costs`, which has an item for every `stride` hands."""
    index = (hand_number - 1) // journal.stride
    while len(journal.costs) <= index:
        journal.costs.append(None)
    cost = mistake.cost_cents if mistake else 0
    journal.costs[index] = (journal.costs[index] or 0) + cost


def _grade_bets(record: Graded, outlooks: Mapping[str, Outlook]) -> None:
    still_waiting = []
    for wager in record.wagers:
        outlook = outlooks.get(wager.unseen_ranks)
        if outlook is None:
            still_waiting.append(wager)
            continue
        grade_bet(wager, outlook.edge, record.totals, _journal_of(record, wager.game_id))
        if hand := _open_hand(record, wager.game_id, wager.hand_number):
            hand.edge = outlook.edge
    record.wagers = still_waiting


def _open_hand(record: Graded, game_id: str, number: int) -> OpenHand | None:
    """Returns the hand, unless it does not count towards the player's edge."""
    for hand in record.open_hands:
        if hand.game_id == game_id and hand.number == number:
            return hand
    return None


def _take_finished_hands(record: Graded) -> list[OpenHand]:
    """Takes from the record the open hands that are over, and that wait for no more grades."""
    unfinished = {(each.game_id, each.decision.hand_number) for each in record.choices}
    unfinished |= {(each.game_id, each.hand_number) for each in record.wagers}
    if record.journal:
        unfinished.add((record.journal.id, record.journal.hands + 1))
    hands = record.open_hands
    record.open_hands = [hand for hand in hands if (hand.game_id, hand.number) in unfinished]
    return [hand for hand in hands if (hand.game_id, hand.number) not in unfinished]

"""From a finished deal's stored moves to its score, its place and, later, its mistakes.

The last move's write leaves a marker in closing/. Any process can then work out the score, rank it
and remove the marker, and doing so twice changes nothing.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from app.errors import Refusal, logging_errors
from app.game.daily import BET, LETTERS, DailyShuffle, new_deal, replayed
from app.game.engine import play
from app.game.tables import Move
from app.house.accounts.visit import Visit
from app.house.coach.grading import add_lessons, decision_in, mistake_in
from app.house.coach.solver import Solver, SolverDown
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.kinds import DAILY
from app.house.lists.days import Results, closed_secret, results
from app.house.runtime.tasks import in_thread
from app.house.runtime.topics import Topic
from app.odds.advice import Advice
from app.store.day_file import edit_day, read_day
from app.store.player_file import UNRANKED, read_player, unranked_marker_name
from app.store.records import Attempt, Decision, Mistake, TableRecord

UNSCORED = "The coach is away just now. Your finished deal is saved, and will be scored later."


@dataclass(frozen=True, slots=True)
class Ending:
    attempt: Attempt
    results: Results

    @property
    def place(self) -> int | None:
        given = self.attempt.given_cents
        return (
            None if given is None or self.attempt.as_guest else self.results.ranking.place_of(given)
        )

    @property
    def podium(self) -> int | None:
        """One of the first three places, with somebody behind it."""
        results, place = self.results, self.place
        last = results.row(-1).place if results else 0
        return place if place and place <= 3 and place < last else None


@dataclass(frozen=True, slots=True)
class Slip:
    decision: Decision
    mistake: Mistake
    advice: Advice


async def last_ending(solver: Solver, visit: Visit) -> Ending | None:
    """Of the last deal that was finished. Any that lacks a score gets it first."""
    record = await in_thread(_record_of, visit)
    finished = [attempt for attempt in record.attempts if attempt.streak]
    for number, attempt in enumerate(finished):
        if attempt.given_cents is None:
            try:
                finished[number] = await _score(solver, visit, attempt)
            except SolverDown:
                raise SolverDown(UNSCORED) from None
    if not finished:
        return None
    return Ending(finished[-1], await in_thread(results, visit.house, finished[-1].day))


async def rank_waiting_deals(house: House, solver: Solver) -> None:
    if solver.is_down:
        return
    folder = house.folder
    for handle in await in_thread(folder.names, "closing", UNRANKED):
        with logging_errors("ranking a Daily Deal"):
            if file := await in_thread(read_player, folder, handle):
                visit = Visit(house, Caller("local"))
                visit.become(file.account())
                await last_ending(solver, visit)
                await in_thread(_unmark, visit)
            else:
                await in_thread(folder.remove, unranked_marker_name(handle))


async def slips_of(solver: Solver, visit: Visit, day: date) -> list[Slip]:
    """Refuses until the day has closed. The first look also sends them to Practice."""
    secret = await in_thread(closed_secret, visit.house, day)
    attempt = _attempt_on(await in_thread(_record_of, visit), day)
    slips = [slip for slip in await _graded(solver, secret, attempt.moves) if slip]

    def keep() -> None:
        with visit.edit() as (file, _):
            stored = _attempt_on(record := file.at_table(DAILY.name), day)
            if not stored.in_practice:
                stored.in_practice = True
                add_lessons(file, [slip.decision for slip in slips])
                file.put_table(record)

    await in_thread(keep)
    return slips


def note_reviewed(visit: Visit) -> None:
    with visit.edit() as (file, _):
        record = file.at_table(DAILY.name)
        for attempt in record.attempts:
            attempt.reviewed = attempt.in_practice
        file.put_table(record)


async def _score(solver: Solver, visit: Visit, attempt: Attempt) -> Attempt:
    folder = visit.house.folder
    if (file := await in_thread(read_day, folder, attempt.day)) is None:
        return attempt  # it is no longer kept
    day = file.day()
    grades = await _graded(solver, day.secret, attempt.moves)
    basic = await _given_by_basic_play(solver, day.secret) if day.basic_cents is None else None

    def save() -> Attempt:
        with visit.edit() as (player, account):
            stored = _attempt_on(record := player.at_table(DAILY.name), attempt.day)
            stored.given_cents = sum(slip.mistake.cost_cents for slip in grades if slip)
            stored.decisions, stored.best = len(grades), grades.count(None)
            with edit_day(folder, attempt.day) as shared:
                if basic is not None:
                    (latest := shared.day()).basic_cents = basic
                    shared.put_day(latest)
                if not stored.as_guest:
                    (ranking := shared.ranking()).add(
                        account.handle, stored.given_cents, stored.streak
                    )
                    shared.put_ranking(ranking)
            player.put_table(record)
        visit.house.feed.publish(Topic.RANKING)
        with suppress(Refusal):
            _unmark(visit)
        return stored

    return await in_thread(save)


async def _graded(solver: Solver, secret: str, moves: str) -> list[Slip | None]:
    """None for each best move. Decisions that the solver does not trust are left out."""
    made = [(faced, move) for game, move in replayed(secret, moves) if (faced := decision_in(game))]
    answers = await asyncio.gather(*(solver.advice(d.position, urgent=True) for d, _ in made))
    return [
        Slip(decision, mistake, advice) if (mistake := mistake_in(decision, move, advice)) else None
        for (decision, move), advice in zip(made, answers, strict=True)
        if advice.trusted
    ]


async def _given_by_basic_play(solver: Solver, secret: str) -> int:
    game, moves = new_deal(shuffle := DailyShuffle(secret)), ""
    while not game.ending:
        decision = decision_in(game)
        move = await solver.basic_move(decision.position) if decision else Move.BET
        list(play(game, move, shuffle, BET))
        moves += LETTERS[move]
    return sum(slip.mistake.cost_cents for slip in await _graded(solver, secret, moves) if slip)


def _unmark(visit: Visit) -> None:
    with visit.edit() as (file, account):
        waiting = [each for each in file.at_table(DAILY.name).attempts if each.is_unscored]
        if not any(read_day(visit.house.folder, each.day) for each in waiting):
            visit.house.folder.remove(unranked_marker_name(account.handle))


def _record_of(visit: Visit) -> TableRecord:
    return visit.read()[0].at_table(DAILY.name)


def _attempt_on(record: TableRecord, day: date) -> Attempt:
    for attempt in record.attempts:
        if attempt.day == day:
            return attempt
    raise Refusal(f"You did not play on {day}.")

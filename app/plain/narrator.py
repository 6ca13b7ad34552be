"""What is said at a table between its questions: the cards, the chat, the coach and the ending.

A screen can be drawn again, but a line is said once. So the narrator keeps the last view of the
table that it has told, and says only how a newer view differs from that one.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from app.house import Bet, Closing, CoachView, Count, Decide, LiveTable, Session, TableView
from app.plain import speech
from app.plain.dialogue import Dialogue
from app.plain.match import match_news, match_situation
from app.text import listed, plural
from app.toolkit.terminal.lines import LineSession
from app.wording.grades import coach_remark, game_facts, review_words
from app.wording.match import parting_from_match
from app.wording.outcomes import company_words, ending_headline, ending_story, listing_words
from app.wording.table import arrival_words, table_name

_SECONDS_FOR_THE_COACH = 5


class Narrator(Dialogue):
    """The voice of one sitting. It tells what happens at the table, and asks nothing."""

    def __init__(self, session: Session, lines: LineSession, table: LiveTable) -> None:
        super().__init__(session, lines)
        self._table = table
        self._table_changed = asyncio.Event()
        self.view = table.view
        """The table as far as the caller has been told of it."""

    def on_change(self) -> None:
        """Tells of a change that came unasked, and wakes any wait for the coach."""
        self._table_changed.set()
        self.catch_up()

    def catch_up(self) -> None:
        """Tells what has happened since the last view that was told."""
        before = self.view
        view = self.view = self._table.view
        if view.version == before.version + 1:
            self.say(*speech.happenings(before, view))
        elif view.version != before.version:
            # A view holds only the last move's events, so the moves between cannot be told.
            self.say(*speech.situation(view))
        if view.chat and before.chat and before.chat.remarks:
            self.say(*speech.new_remarks(before.chat.remarks, view.chat.remarks))
        self.say(*match_news(before, view))
        if view.chat and view.own is not None:
            self._call_the_player(before, view)

    def alert(self, words: str = "") -> None:
        """Rings the bell, unless the player has turned it off, and says the words."""
        if self.session.me.options.bell != "off":
            self.lines.bell()
        self.say(words)

    async def tell_the_arrival(self) -> None:
        view = self.view
        company = ""
        if view.chat:
            company = f", with {listed(seat.handle for seat in view.seats if seat)}"
        self.say(f"{table_name(view)}{company}. {arrival_words(view)}")
        await self.tell_the_situation()

    async def tell_the_situation(self) -> None:
        if self.view.kind.is_set_deal:  # The score so far is worked out anew at each sitting.
            await self._wait_for_the_coach(lambda _: not self._has_ungraded_hands())
        self.say(*speech.situation(self.view), *match_situation(self.view))

    async def comment_on_the_decision(self) -> None:
        """Gives the coach's verdict after a round, or after each move of a set deal.

        After a round it also tells the balance or the score.
        """
        view = self.view
        is_settled = isinstance(view.prompt, Bet | Count)
        if not is_settled and not view.kind.is_set_deal:
            return
        if is_settled or (view.coach and view.coach.marks_each_move):
            await self._wait_for_the_coach(_has_reviewed)
        comments = [coach_remark(self.view.coach)]
        if is_settled:
            comments.extend(speech.situation(self.view))
        self.say(*comments)

    async def advise(self) -> None:
        """Gives the coach's advice on the next bet or move, if the coach is live."""
        self.catch_up()
        view = self.view
        if view.coach and view.coach.mode == "live" and isinstance(view.prompt, Bet | Decide):
            await self._wait_for_the_coach(_has_advice)
            coach = self.view.coach or view.coach
            self.say(coach_remark(coach) if coach.is_away else speech.counsel(coach, view.game))

    async def tell_the_ending(self, closing: Closing | None) -> bool:
        """Tells how the game went, and returns whether the game has anything to review."""
        self._table.finish_grading()
        await self._wait_for_the_coach(lambda _: self._is_fully_graded())
        view = self.view
        if closing:
            self.say(f"Game over. {ending_headline(view)}: {ending_story(view)}.")
            self.say(company_words(view), parting_from_match(view.match))
            self.say(listing_words(view, self.session.me.guest))
        else:
            self.say(f"Game over. {ending_headline(view)}.")
        self.say(*speech.facts(game_facts(view)))
        pages = review_words(view.story)
        if pages:
            self.say(f"V on the menu reviews {pages}.")
        return bool(pages)

    def _call_the_player(self, before: TableView, view: TableView) -> None:
        """Tells a player at a shared table of new company, a missed bet or a running clock."""
        was_alone = len(before.seated) == 1
        if was_alone and len(view.seated) > 1:
            self.alert()
        owes_a_bet = view.turn is None and not view.seat.bet
        is_awaited = isinstance(view.prompt, Decide) or owes_a_bet
        if view.seat.sits_out and not before.seat.sits_out:
            self.say("You sit out, until you bet again.")
        elif is_awaited and view.deadline and view.deadline != before.deadline:
            seconds_left = round((view.deadline - self.session.now()).total_seconds())
            self.alert(f"You have {plural(seconds_left, 'second')}.")

    def _has_ungraded_hands(self) -> bool:
        return self.view.story is not None and bool(self.view.story.ungraded)

    def _is_fully_graded(self) -> bool:
        return self.view.story is not None and not self.view.story.ungraded

    async def _wait_for_the_coach(self, is_ready: Callable[[CoachView], bool]) -> None:
        """Waits a few seconds at most for `is_ready`, unless the coach is absent or away.

        Lines are read in order, so the coach speaks before the next question or not at all.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_FOR_THE_COACH):
                self.catch_up()
                while True:
                    coach = self.view.coach
                    if coach is None or coach.is_away or is_ready(coach):
                        return
                    self._table_changed.clear()
                    await self._table_changed.wait()


def _has_reviewed(coach: CoachView) -> bool:
    """Returns whether the coach's review has come, or is never going to."""
    return coach.mode == "off" or coach.review is not None


def _has_advice(coach: CoachView) -> bool:
    return coach.advice is not None or coach.outlook is not None

"""The course: its menu, the set hands, the counting levels and the bets."""

from functools import partial

from app.errors import Refusal
from app.game.cards import DECK
from app.game.money import dollars, parse_dollars
from app.game.words import result_sentence
from app.house import (
    COUNTING_LEVEL_TO_PASS,
    SET_HANDS,
    SET_LENGTH,
    AccountGone,
    BetDrill,
    BetVerdict,
    Counting,
    FirstHands,
    Report,
    Step,
)
from app.plain import speech
from app.plain.chart import ChartReader
from app.plain.dialogue import Choice, Dialogue, meant
from app.plain.quizzes import Quizzes
from app.text import listed
from app.wording.bets import SWINGS, drill_edge_words, drill_verdict_words
from app.wording.course import (
    BLURBS,
    MISTAKES_BLURB,
    PASS_MARKS,
    bets_summary,
    opening_page,
    passed_words,
    progress_words,
    worth_words,
)
from app.wording.own_edge import STEP_NAMES, edge_advice, edge_headline
from app.wording.quizzes import count_verdict_words


class Course(Dialogue):
    """The dialogues of Learn, in which no money is at stake."""

    _is_leaving = False

    async def offer(self) -> None:
        """Offers the steps until the player goes back to the main menu."""
        report = await self.session.course.report()
        self.say(speech.aloud(edge_headline(report)), *edge_advice(report))
        self.say(*(speech.aloud(_introduce(step, report)) for step in Step))
        while not self._is_leaving:
            self.session.report_whereabouts("practice")
            try:
                await self._offer_once(report)
            except AccountGone:
                raise  # This refusal ends the whole call.
            except Refusal as refusal:
                self.say(str(refusal))
            report = await self.session.course.report()

    async def _offer_once(self, report: Report) -> None:
        quizzes = Quizzes(self.session, self.lines)
        choices: dict[str, Choice] = {}
        for step in Step:
            done = " (done)" if report.standing.has_passed(step) else ""
            choices[str(step.value)] = (STEP_NAMES[step].lower() + done, partial(self._take, step))
        choices["m"] = (
            f"mistakes ({report.standing.mistakes_waiting or 'none'} waiting)",
            quizzes.mistakes,
        )
        choices["t"] = ("look up a hand", ChartReader(self.session, self.lines).read_chart)
        choices["q"] = ("back to menu", self._leave)
        help_lines = [f"Step {step}: {PASS_MARKS[step]}" for step in Step]
        await self.act("Learn", choices, [*help_lines, MISTAKES_BLURB])

    async def _leave(self) -> None:
        self._is_leaving = True

    async def _take(self, step: Step) -> None:
        quizzes = Quizzes(self.session, self.lines)
        if step is Step.GAME:
            await self._first_hands()
        elif not await quizzes.offer_page(opening_page(step)):
            return
        elif step is Step.COUNT:
            await self._counting()
        elif step is Step.THIN_DECK:
            await quizzes.puzzles()
        else:
            one_set = quizzes.chart_drill if step is Step.CHART else self._bets
            while await one_set():
                pass

    async def _first_hands(self) -> None:
        hands = await self.session.course.first_hands()
        while await self._play_set_hand(hands):
            if not await hands.next_hand():
                self.say(passed_words(Step.GAME, self.session.course.standing))
                return
            if not await self.confirm("Next hand"):
                return

    async def _play_set_hand(self, hands: FirstHands) -> bool:
        """Plays one hand to its end. Returns False if the player stops before that."""
        self.say(f"Hand {hands.number} of {len(SET_HANDS)}: {hands.hand.title.lower()}.")
        while cue := hands.cue:
            self.say(*speech.own_round(hands.view), cue.words)
            choices = {speech.MOVE_KEYS[cue.move]: cue.move.value, "q": "stop"}
            if await self.choose("Your move", choices) == "q":
                return False
            hands.move(cue.move)
        result = hands.view.last_result
        assert result is not None
        self.say(*speech.own_round(hands.view), result_sentence(result, hands.view.rules))
        self.say(hands.hand.moral)
        return True

    async def _counting(self) -> None:
        """Runs the counting levels. The cards come all at once, so a listener sets the pace."""
        counting = await self.session.course.counting()
        while await self.confirm(f"Deal level {counting.number}, of {counting.level.cards} cards"):
            counting.start()
            while not counting.all_seen:
                counting.deal()
            self.say(f"{listed(speech.RANK_NAMES[card[0]] for card in counting.seen)}.")
            await self.ask("Press Enter when you have counted them:")
            counting.deal()  # Dealing past the last card opens the questions, and starts the clock.
            while counting.question:
                await self._ask_for_the_count(counting)
            next_level = counting.number
            if counting.passed:
                self.say("Passed.")
                if counting.number == COUNTING_LEVEL_TO_PASS:
                    self.say(passed_words(Step.COUNT, self.session.course.standing))
                next_level += 1
            counting.choose(next_level)

    async def _ask_for_the_count(self, counting: Counting) -> None:
        unseen = ""
        if counting.verdicts:  # The second question is the true count, which needs this figure.
            unseen = f", with {len(DECK) - len(counting.seen)} unseen"
        try:
            typed = await self.ask(f"The {counting.question}{unseen}?")
            verdict = await counting.answer(typed)
            self.say(count_verdict_words(verdict, speech.signed))
        except Refusal as refusal:
            self.say(str(refusal))

    async def _bets(self) -> bool:
        """Asks one set of bets. Returns whether the player wants another."""
        drill = self.session.course.bet_drill()
        while verdict := await self._ask_for_a_bet(drill):
            self.say(f"{dollars(verdict.bet)} is {verdict.fault or 'sound'}.")
            self.say(speech.aloud(drill_edge_words(verdict)), drill_verdict_words(verdict))
            self.say(_prospects("Your", verdict.bet, verdict))
            self.say(_prospects("The coach's", verdict.coachs_bet, verdict))
            if drill.marks.asked == 1:
                self.say(SWINGS)
            if not drill.ask():
                summary = bets_summary(drill.marks, self.session.course.standing)
                return await Quizzes(self.session, self.lines).offer_page(summary)
        return False

    async def _ask_for_a_bet(self, drill: BetDrill) -> BetVerdict | None:
        """Reads out the deck, and judges the player's bet. Returns None if the player stops."""
        self.say(f"Deck {drill.marks.asked + 1} of {SET_LENGTH}.", *speech.counter(drill.unseen))
        while True:
            typed = await self.ask("Your bet in dollars, or Q to stop?")
            if meant(typed, {"q": "stop"}):
                return None
            try:
                return await drill.answer(parse_dollars(typed))
            except AccountGone:
                raise
            except Refusal as refusal:
                self.say(str(refusal))


def _introduce(step: Step, report: Report) -> str:
    progress = progress_words(step, report.standing)
    name = f"Step {step}, {STEP_NAMES[step].lower()}{f', {progress}' if progress else ''}"
    return f"{name}: {BLURBS[step]}. {worth_words(step)}"


def _prospects(whose: str, bet: int, verdict: BetVerdict) -> str:
    gain = verdict.gain(bet)
    way = f"{'loses' if verdict.edge < 0 else 'gains'} {dollars(abs(gain), always_cents=True)}"
    return f"{whose} {dollars(bet)} {way}, and swings by {dollars(verdict.swing(bet))}."

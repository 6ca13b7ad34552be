"""The main menu, and the things on it that are only read out."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from string import ascii_lowercase

from app.game.money import dollars
from app.game.tables import Table
from app.house import DAILY, KINDS, SHARED, DealResult, GameKind, LiveTable, ReviewPage, TableView
from app.plain import speech
from app.plain.accounts import Accounts
from app.plain.course import Course
from app.plain.dialogue import Choice, Dialogue, stay
from app.plain.quizzes import Quizzes
from app.plain.rankings import MOST_READ_OUT, Rankings
from app.plain.review import Reviewing
from app.plain.table import Sitting
from app.text import listed, ordinal, plural
from app.wording.daily import (
    EXPLANATION,
    FOR_GUESTS,
    IN_BRIEF,
    comparisons,
    deal_facts,
    grid_in_words,
    moves_headline,
    next_step,
)
from app.wording.grades import sentence
from app.wording.instructions import instructions
from app.wording.menu import MenuItem, menu_for
from app.wording.outcomes import record_line
from app.wording.own_edge import edge_advice, edge_headline
from app.wording.quizzes import EMPTY_LADDER
from app.wording.stats import facts_by_heading, totals_facts
from app.wording.table import invitation_words, overdue_question, whereabouts
from app.wording.weeks import this_week_words


class MainMenu(Dialogue):
    """The dialogue that offers the items of `wording/menu.py`, and carries out the chosen one."""

    _review: Callable[[], Awaitable[list[ReviewPage]]] | None = None
    """The function that fetches the last game's review, or None if there is nothing to review."""

    async def offer(self) -> None:
        """Offers the menu once, and does what is chosen."""
        session = self.session
        items = menu_for(session, "plain lines")
        choices: dict[str, Choice] = {}
        if self._review:
            choices["v"] = ("review", self._step_through_the_review)
        if invitation := session.invitation("menu"):
            self.say(invitation_words(invitation))
            session.pass_up_invitations("menu")
            join = partial(self._play, SHARED, invitation.table)
            choices["g"] = (f"go to table {invitation.table}", join)
        for item in items:
            choices[item.key] = (item.spoken_label or item.label, self._action_for(item))
        minutes = self.lines.minutes_left()
        lead = f"Menu, {plural(minutes, 'minute')} left" if minutes else "Menu"
        await self.act(lead, choices, help_lines=[self._help_for(item) for item in items])

    def _action_for(self, item: MenuItem) -> Callable[[], Awaitable[None]]:
        if item.kind is not None and item.kind.seats == 1:
            return partial(self._play, item.kind)
        accounts = Accounts(self.session, self.lines)
        actions: dict[str, Callable[[], Awaitable[None]]] = {
            "daily deal": self._daily_deal,
            "puzzles": Quizzes(self.session, self.lines).puzzles,
            "shared tables": self._shared_tables,
            "winners": self._winners,
            "learn": Course(self.session, self.lines).offer,
            "who": self._who,
            "stats": self._stats,
            "options": accounts.change_options,
            "instructions": self._instructions,
            "new account": accounts.new_account,
            "log in": accounts.log_in,
            "quit": accounts.leave,
        }
        return actions[item.name]

    def _help_for(self, item: MenuItem) -> str:
        if item.is_a_game:
            return f"{item.key.upper()}, {item.label}: {', '.join(item.remarks(self.session))}."
        return f"{item.key.upper()}: {item.help or item.label}"

    async def _play(self, kind: GameKind, number: int | None = None) -> None:
        """Sits the player down. Going back ends a game from an earlier day, so that asks first."""
        is_overdue = self.session.state_of(kind).is_overdue
        if is_overdue and not await self.confirm(overdue_question(kind)):
            return
        await self.stay_at(await self.session.tables.sit(kind, number))

    async def stay_at(self, table: LiveTable) -> None:
        """Plays or watches the table, and then follows any invitation that the player took up."""
        sitting = Sitting(self.session, self.lines, table)
        await sitting.play()
        self._review = table.review if sitting.has_review else None
        if sitting.invitation:
            await self._play(SHARED, sitting.invitation.table)

    async def _step_through_the_review(self) -> None:
        assert self._review is not None
        await Reviewing(self.session, self.lines).step_through(await self._review())

    async def _daily_deal(self) -> None:
        session = self.session
        if session.deal.stage == "waiting":
            self.say(*((IN_BRIEF,) if session.state_of(DAILY).has_played else EXPLANATION))
        if session.me.guest and not await self._sign_up_for_the_deal():
            return
        if session.deal.stage != "done":
            await self._play(DAILY)
            await session.refresh()
        if session.deal.stage == "under way":
            return
        result = await session.daily.last_result()
        if result and not result.results.closed:
            await session.reload_contest()
            self._read_deal_result(result)

    def _read_deal_result(self, result: DealResult) -> None:
        headline = moves_headline(result.best, result.decisions, result.given_cents)
        self.say(f"Your Daily Deal is done. {headline}.")
        sentences = map(sentence, deal_facts(result, self.session.deal))
        self.say(*sentences, *comparisons(result), grid_in_words(result.grid))
        Rankings(self.session, self.lines).read_day(result.results)
        self.say(this_week_words(self.session.contest.this_week, self.session.me.handle))
        self.say("W on the menu, and then D, has everyone's mistakes and the week's table.")
        if result.best < result.decisions:
            self.say("V on the menu reviews your mistakes.")
            self._review = partial(self.session.daily.review, result.results.day)
        self.say(next_step(result))

    async def _sign_up_for_the_deal(self) -> bool:
        """Offers a guest an account or a practice deal. Returns whether the guest signed up."""
        session = self.session
        self.say(FOR_GUESTS)
        choices = {"n": "new account"} if session.may_sign_up else {}
        key = await self.choose("Daily Deal", choices | {"p": "practice deal", "m": "menu"})
        if key == "n":
            await Accounts(session, self.lines).new_account()
        elif key == "p":
            await self.stay_at(await session.tables.unranked_deal())
        return key == "n"

    async def _shared_tables(self) -> None:
        """Offers the shared tables, unless the player has a seat or no table is in use."""
        lobby = await self.session.tables.lobby()
        if lobby.own or not lobby.tables:
            await self._play(SHARED)
            return
        choices: dict[str, Choice] = {"s": ("sit at the fullest", partial(self._play, SHARED))}
        for view in lobby.tables[:MOST_READ_OUT]:
            self.say(f"Table {view.number}: {listed(seat.handle for seat in view.seated)}.")
            sit = partial(self._play, SHARED, view.number)
            choices[str(view.number)] = (f"sit at {view.number}", sit)
        choices["n"] = ("new table", partial(self._play, SHARED, lobby.unused))
        choices["w"] = ("watch", partial(self._watch, lobby.tables))
        choices["m"] = ("menu", stay)
        await self.act("Shared tables", choices)

    async def _watch(self, tables: Sequence[TableView]) -> None:
        number = tables[0].number
        if len(tables) > 1:
            number = int(
                await self.choose("Which table", {str(view.number): "" for view in tables})
            )
        await self.stay_at(await self.session.tables.watch(number))

    async def _winners(self) -> None:
        other_choices = {"d": DAILY.title, "z": "Puzzles", "m": "menu"}
        kinds = _kinds_by_letter(taken="".join(other_choices))
        titles = {key: kind.title for key, kind in kinds.items()}
        key = await self.choose("Which list", titles | other_choices)
        if key == "d":
            await Rankings(self.session, self.lines).browse(self.session.today)
        elif key == "z":
            self._read_ladder()
        elif key in kinds:
            await self._read_winners(kinds[key])

    def _read_ladder(self) -> None:
        rows = [
            f"{ordinal(place)}, {handle}, rating {rating}, best streak {streak}."
            for place, handle, rating, streak in self.session.ladder.rungs(MOST_READ_OUT)
        ]
        self.say("Puzzle ladder.", *(rows or [EMPTY_LADDER]))

    async def _read_winners(self, kind: GameKind) -> None:
        session = self.session
        await session.reload_house()
        winners = session.snapshot.winners[kind.name]
        rows = [
            f"{ordinal(place)}, {entry.handle}, {dollars(entry.balance_cents)}."
            for place, entry in enumerate(winners, 1)
        ]
        self.say(f"{kind.title} winners.", *(rows or ["Nobody is on the list yet."]))
        record = session.snapshot.record(kind.name)
        if record and record not in winners:
            self.say(record_line(session.config, record))

    async def _who(self) -> None:
        company = self.session.company
        rows = [f"{handle} is {whereabouts(where)}." for _, handle, where in company.named]
        more = f"And {company.more:,} more." if company.more else ""
        self.say(*(rows or ["Nobody else is on."]), more)

    async def _stats(self) -> None:
        stats = await self.session.stats()
        self.say(speech.aloud(edge_headline(stats.course)), *edge_advice(stats.course))
        games = {kind.title: totals_facts(game.totals) for kind, game in stats.games.items()}
        for heading, facts in (games | facts_by_heading(stats, self.session.deal)).items():
            self.say(" ".join([f"{heading}.", *speech.facts(facts)]))

    async def _instructions(self) -> None:
        moves = speech.MOVES
        text = instructions(self.session.config, moves[Table.NASHVILLE], moves[Table.TIMEX], "Q")
        self.say(*(line.removeprefix("# ") for line in text.splitlines()))


def _kinds_by_letter(taken: str) -> dict[str, GameKind]:
    """Gives each kind of game the first letter of its name that is still free."""
    kinds: dict[str, GameKind] = {}
    for kind in KINDS.values():
        letters = filter(str.isalpha, kind.name + ascii_lowercase)
        free = (letter for letter in letters if letter not in taken and letter not in kinds)
        kinds[next(free)] = kind
    return kinds

"""The main menu, and the things on it that are only read out."""

from functools import partial

from app.game.money import dollars
from app.game.tables import Table
from app.game.winners import Order, in_order
from app.house.kinds import DAILY, KINDS, NASHVILLE, TIMEX, GameKind
from app.house.lists import days
from app.house.lists.company import place_in_words, shown
from app.house.lists.scoring import last_ending
from app.house.runtime.tasks import in_thread
from app.house.session import Session
from app.house.tables.daily import DailySeat
from app.house.tables.solo import Seat
from app.plain import accounts, speech
from app.plain.choices import Item, act, choose, confirm, hang_up
from app.plain.table import Sitting
from app.reports import commands
from app.terminal.lines import LineSession
from app.text import ordinal, plural
from app.ui.screens.instructions import INSTRUCTIONS
from app.wording.daily import EXPLANATION, ending_facts, given, line_to_share
from app.wording.grades import game_facts
from app.wording.outcomes import against_start, leaving_words, verdict_of

_MOST_READ_OUT = 10
_MOVES = {
    "nashville": "H hits, taking a card. S stands. D doubles the bet on two cards, for exactly one "
    "more. P splits a pair. R surrenders the hand for half its bet.",
    "timex": "T twists, taking a card. S sticks.",
}


class Menu:
    def __init__(self, session: Session, lines: LineSession) -> None:
        self._session, self._lines, self._say = session, lines, lines.say

    async def offer(self) -> None:
        """One choice, and all that comes of it."""
        session, lines = self._session, self._lines
        items: dict[str, Item] = {
            "p": ("play Nashville", partial(self._play, NASHVILLE)),
            "t": ("Timex", partial(self._play, TIMEX)),
            "d": ("Daily Deal", self._daily_deal),
            "w": ("winners", self._winners),
            "u": ("who is on", self._who),
            "s": ("stats", self._stats),
            "i": ("instructions", self._instructions),
            "o": ("options", partial(accounts.change_options, session, lines)),
        }
        if not session.config.daily_deal:
            del items["d"]
        if session.visit.guest:
            items |= accounts.ways_in(session, lines)
        way_out = "return to the BBS" if session.visit.caller.from_board else "quit"
        lead = "Menu"
        if minutes := lines.minutes_left():
            lead += f", {plural(minutes, 'minute')} left"
        await act(lines, lead, items | {"q": (way_out, hang_up)})

    async def _play(self, kind: GameKind) -> None:
        session = self._session
        standing, now = session.standing, session.live.house.clock()
        if standing and standing.is_overdue(kind.name, session.config, now):
            self._say("That game is from an earlier day. Going back finishes it and cashes it out.")
            if not await confirm(self._lines, "Go back to it"):
                return
        sitting = Sitting(session, self._lines, Seat(session.visit, kind))
        await sitting.play()
        update = sitting.table.update
        if closing := update.closing:
            view = update.view
            session.parting_words[kind.name] = leaving_words(kind, closing)
            self._say(
                f"Game over. You have {dollars(view.balance)} after "
                f"{plural(view.hands_played, 'hand')}, {against_start(view.balance, view)}.",
                verdict_of(closing, session.visit.guest),
                *speech.facts(game_facts(sitting.table) if kind.coached else {}),
            )

    async def _daily_deal(self) -> None:
        session, live = self._session, self._session.live
        assert session.standing is not None
        record = session.standing.record(DAILY.name)
        if (state := days.state_of(record, session.config, live.house.clock())) != "done":
            self._say(*EXPLANATION * (state == "waiting"))
            sitting = Sitting(session, self._lines, DailySeat(session.visit))
            await sitting.play()
            if not sitting.table.update.view.ending:
                return
        ending = await last_ending(live.solver, session.visit)
        if ending and (given := ending.attempt.given_cents) is not None:
            self._say(f"Your Daily Deal is done, and you gave away {given(given)}.")
            self._say(*speech.facts(ending_facts(ending)))
            self._read_ranking(ending.results)
            if not session.visit.guest:
                session.parting_words[DAILY.name] = f"{line_to_share(ending)}."

    async def _winners(self) -> None:
        live = self._session.live
        kinds = {kind.name[0]: kind for kind in (*KINDS.values(), DAILY)}
        titles = {key: kind.title for key, kind in kinds.items()}
        kind = kinds.get(await choose(self._lines, "Which list", titles | {"m": "menu"}))
        if kind is DAILY:
            self._read_ranking(await in_thread(days.results, live.house, live.today))
        elif kind:
            await live.reload()
            placed = in_order(live.snapshot.winners[kind.name], Order.BALANCE)
            rows = [f"{ordinal(n)}, {e.handle}, {dollars(e.balance_cents)}." for n, e in placed]
            self._say(f"{kind.title} winners.", *rows or ["Nobody is on the list yet."])

    def _read_ranking(self, results: days.Results) -> None:
        rows = [
            f"{ordinal(row.place)}, {row.handle}, {given(row.given_cents)} given away."
            for row in results.rows(_MOST_READ_OUT)
        ]
        self._say(f"Daily Deal of {results.day:%B %-d}.", *rows or ["Nobody has finished it."])

    async def _who(self) -> None:
        session = self._session
        others = [
            each for each in shown(session.live.process.roster) if each.id != session.visit.id
        ]
        rows = [f"{each.handle} is {place_in_words(each.where)}." for each in others]
        if more := len(rows[_MOST_READ_OUT:]):
            rows[_MOST_READ_OUT:] = [f"And {more:,} more."]
        self._say(*rows or ["Nobody else is on."])

    async def _stats(self) -> None:
        assert commands.stats.callback is not None
        text = await self._session.in_thread(commands.stats.callback, self._session.visit, False)
        self._say(*(" ".join(line.split()) + "." for line in text.splitlines()[1:]))

    async def _instructions(self) -> None:
        stakes = self._session.config.stakes(Table.NASHVILLE)
        start, limit = dollars(stakes.starting_cents), dollars(stakes.limit_cents)
        text = INSTRUCTIONS.format(start=start, limit=limit, **_MOVES).replace(
            "Esc cashes", "Q cashes"
        )
        self._say(*(line.removeprefix("# ") for line in text.splitlines()))
        self._say("Shared tables and Practice need the full screen, and are not in plain lines.")

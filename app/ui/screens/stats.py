"""A player's totals, a chart of their game and their recent hands."""

from app.game.cards import card_name, total
from app.game.money import dollars, signed_dollars
from app.game.tables import RULES, Rules
from app.game.words import move_by_move
from app.house.accounts import profile
from app.house.coach.grading import finish_grading
from app.house.coach.practice import LEVELS
from app.house.kinds import DAILY, NASHVILLE
from app.house.lists.days import streak_of
from app.house.tables.journal import curve
from app.store.records import Journal, Marks, PlayedHand, Progress, Totals
from app.text import plural
from app.ui.canvas import Line, Span, paragraph, wrap
from app.ui.prose import facts
from app.ui.screens.reading import ReadingScreen
from app.ui.screens.winners import NEXT_TABLE, kind_after
from app.ui.theme.inks import Ink
from app.wording.daily import given
from app.wording.grades import skill_facts

_CHART_ROWS = 6


class StatsScreen(ReadingScreen):
    TITLE = "Stats"
    BINDINGS = [*NEXT_TABLE]
    HELP = """\
Your totals at one table, the balance through your current or last game, and your latest hands, \
newest first. Each half of a split counts as a hand. Skill counts your own Nashville decisions, \
and Advised those that you made with the live coach. Under Practice, Counting includes the \
table's drill. The Daily Deal's best score is of your last month of tries.

T :: Show another table.
Arrows :: Scroll."""

    _kind = NASHVILLE
    _stats: profile.Stats

    async def load(self) -> None:
        session = self.session
        self._stats = await session.in_thread(profile.stats, session.visit)
        record = self._stats.standing.record(NASHVILLE.name)
        if await finish_grading(session.live.solver, session.visit, record) is not record:
            self._stats = await session.in_thread(profile.stats, session.visit)

    def action_next_table(self, by: int) -> None:
        self._kind = kind_after(self._kind, by)
        self.fill()

    def lines(self, width: int) -> list[Line]:
        kind = self._kind
        record = self._stats.standing.record(kind.name)
        lines: list[Line] = [[(f"{kind.title} table", Ink.ACCENT)]]
        if record.journal or record.totals.games:
            lines += facts(_totals(record.totals), width)
        else:
            lines += paragraph("You have not played here yet.", width)
        if kind.coached and (deals := self._daily_deal()):
            lines += [[], [(DAILY.title, Ink.ACCENT)], *facts(deals, width)]
        if kind.coached and (practice := _practice(self._stats.progress)):
            lines += [[], [("Practice", Ink.ACCENT)], *facts(practice, width)]
        if record.journal:
            which = "This" if record.game else "Last"
            lines += [[], [(f"{which} game, {plural(record.journal.hands, 'hand')}", Ink.ACCENT)]]
            lines += _chart(record.journal, width)
        played = [hand for hand in reversed(self._stats.hands) if hand.table == kind.name]
        lines += [[], [("Recent hands", Ink.ACCENT)]] if played else []
        for hand in played:
            lines += _history(hand, RULES[kind.rules], width)
            if hand.number == 1 and hand is not played[-1]:
                lines.append([("    An earlier game", Ink.MUTED)])
        return lines

    def _daily_deal(self) -> dict[str, str]:
        session, record = self.session, self._stats.standing.record(DAILY.name)
        scores = [each.given_cents for each in record.attempts if each.given_cents is not None]
        if not scores:
            return {}
        streak = streak_of(record, session.config, session.live.house.clock())
        return {
            "Deals": f"{record.totals.games:,} finished, streak {streak}",
            "Score": f"{given(scores[-1])} given away last time, {given(min(scores))} at best",
        }


def _totals(totals: Totals) -> dict[str, str]:
    hands = totals.wins + totals.ties + totals.losses
    best = "" if totals.best_cents is None else f", best {dollars(totals.best_cents)}"
    return {
        "Games": f"{totals.games:,} finished{best}",
        "Hands": f"{hands:,}: {totals.wins:,} won, {totals.ties:,} tied, {totals.losses:,} lost",
    } | skill_facts(totals.skill, totals.advised)


def _practice(progress: Progress) -> dict[str, str]:
    said = {}
    if progress.lessons or progress.learned:
        said["Mistakes"] = f"{progress.learned:,} learned, {len(progress.lessons)} waiting"
    if progress.counts.asked:
        level = progress.best_counting_level
        passed = f", level {level} of {len(LEVELS)} passed" if level else ""
        said["Counting"] = _marks(progress.counts) + passed
    if progress.thin_decks.asked:
        said["Thin decks"] = _marks(progress.thin_decks)
    return said


def _marks(marks: Marks) -> str:
    return f"{marks.right:,} of {marks.asked:,} right"


def _chart(journal: Journal, width: int) -> list[Line]:
    balances = curve(journal)
    low, high = min(balances), max(balances)
    margin = len(max(dollars(low), dollars(high), key=len))
    room = width - margin - 2
    columns = min(room, len(balances) * min(4, max(1, room // len(balances))))
    sampled = [balances[at * len(balances) // columns] for at in range(columns - 1)] + balances[-1:]
    halves = 2 * _CHART_ROWS - 1
    lines: list[Line] = []
    for row in reversed(range(_CHART_ROWS)):
        label = {0: dollars(low), _CHART_ROWS - 1: dollars(high) * (high > low)}.get(row, "")
        line: list[Span] = [(f"{label:>{margin}} │", Ink.MUTED)]
        for balance in sampled:
            height = 1 + round((balance - low) / (high - low or 1) * halves) - 2 * row
            ink = Ink.GOOD if balance >= balances[0] else Ink.BAD
            line.append((" ▄█"[max(0, min(2, height))], ink))
        lines.append(line)
    return lines


def _history(played: PlayedHand, rules: Rules, width: int) -> list[Line]:
    result = played.result
    story = "; ".join(move_by_move(hand, rules) for hand in result.hands)
    if result.dealer:
        cards = " ".join(map(card_name, result.dealer))
        story += f". {rules.dealer_name.capitalize()} {cards} ({total(result.dealer).points})"
    ink = Ink.GOOD if result.net > 0 else Ink.BAD if result.net else Ink.MUTED
    lead: Line = [(f"{played.number:>3} ", Ink.MUTED), (f"{signed_dollars(result.net):>8}  ", ink)]
    indent = sum(len(text) for text, _ in lead)
    return [
        [*(lead if row == 0 else [(" " * indent, Ink.TEXT)]), (line, Ink.TEXT)]
        for row, line in enumerate(wrap(story, width - indent))
    ]

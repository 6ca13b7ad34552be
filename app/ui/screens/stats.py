"""A player's totals, a chart of their game and their recent hands."""

from app.game.cards import card_name, total
from app.game.money import dollars, signed_dollars
from app.game.tables import RULES, Table
from app.game.words import move_by_move
from app.house.accounts.visit import Stats
from app.store.records import Journal, PlayedHand, Totals
from app.text import plural
from app.ui.canvas import Line, Span, paragraph, wrap
from app.ui.screens.page import hanging
from app.ui.screens.winners import EitherTablePage
from app.ui.theme.inks import Ink

_CHART_ROWS = 6


class StatsPage(EitherTablePage):
    title = "Stats"
    help = """\
Your totals at one table, the balance through your current or last game, and your latest hands, \
newest first. Each half of a split counts as a hand. Accuracy counts the decisions made while \
the coach was live or reviewing.

T :: Show the other table.
Arrows :: Scroll."""

    _stats: Stats

    async def load(self) -> None:
        self._stats = await self.session.call(self.session.visit.stats)

    def lines(self, width: int) -> list[Line]:
        record = self._stats.records[self.table]
        lines: list[Line] = [[(f"{RULES[self.table].title} table", Ink.ACCENT)]]
        if record.journal is None:
            return [*lines, *paragraph("You have not played here yet.", width)]
        lines += _totals(record.totals, self.table, width)
        standing = self.session.standing
        which = "This" if standing and self.table in standing.open_games else "Last"
        lines += [[], [(f"{which} game, {plural(record.journal.hands, 'hand')}", Ink.ACCENT)]]
        lines += _chart(record.journal, width)
        lines += [[], [("Recent hands", Ink.ACCENT)]]
        played = [hand for hand in reversed(self._stats.hands) if hand.table is self.table]
        for hand in played:
            lines += _history(hand, width)
            if hand.number == 1 and hand is not played[-1]:
                lines.append([("    An earlier game", Ink.MUTED)])
        return lines


def _totals(totals: Totals, table: Table, width: int) -> list[Line]:
    hands, skill = totals.wins + totals.ties + totals.losses, totals.skill
    best = "" if totals.best_cents is None else f", best {dollars(totals.best_cents)}"
    facts = {
        "Games": f"{totals.games:,} finished{best}",
        "Hands": f"{hands:,}: {totals.wins:,} won, {totals.ties:,} tied, {totals.losses:,} lost",
    }
    if skill.decisions:
        facts["Accuracy"] = (
            f"{skill.best / skill.decisions:.0%} of {plural(skill.decisions, 'decision')}, "
            f"{dollars(skill.given_cents)} given away"
        )
    elif table is Table.NASHVILLE:
        facts["Accuracy"] = "not graded yet: A at the table turns the coach on"
    return [line for term, text in facts.items() for line in hanging(term, text, width, 10)]


def _chart(journal: Journal, width: int) -> list[Line]:
    balances = journal.balances + [journal.latest_cents] * (journal.hands % journal.stride > 0)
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


def _history(played: PlayedHand, width: int) -> list[Line]:
    rules, result = RULES[played.table], played.result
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

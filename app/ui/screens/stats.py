"""A player's totals, a chart of their game and their recent hands."""

from app.game.cards import card_name, total
from app.game.money import signed_dollars
from app.game.tables import RULES, Rules
from app.game.words import move_by_move
from app.house import NASHVILLE, HandView, Stats
from app.text import plural
from app.toolkit.drawing import Ink, Line, facts, paragraph, wrap
from app.ui.screens.reading import ReadingScreen
from app.ui.screens.winners import NEXT_TABLE, kind_after
from app.ui.widgets.curve import curve_of, game_curve, with_scale
from app.wording.practice import other_facts, totals_facts

_CHART_ROWS = 6


class StatsScreen(ReadingScreen):
    TITLE = "Stats"
    BINDINGS = [*NEXT_TABLE]
    HELP = """\
Your totals at one table, the balance through your current or last game, and your latest hands, \
newest first. Each half of a split counts as a hand. Skill counts your own decisions, and Coach \
those that you made with live advice. Under Practice, Counting includes the \
table's drill. The Daily Deal's best score is of your last month of tries.

T :: Show another table.
Arrows :: Scroll."""

    _kind = NASHVILLE
    _stats: Stats

    async def load(self) -> None:
        self._stats = await self.session.stats()

    def action_next_table(self, by: int) -> None:
        self._kind = kind_after(self._kind, by)
        self.fill()

    def lines(self, width: int) -> list[Line]:
        kind, game = self._kind, self._stats.games[self._kind]
        lines: list[Line] = [[(f"{kind.title} table", Ink.ACCENT)]]
        if game.story or game.totals.games:
            lines += facts(totals_facts(game.totals), width)
        else:
            lines += paragraph("You have not played here yet.", width)
        others = other_facts(self._stats, self.session.deal) if kind.coach == "optional" else {}
        for heading, named in others.items():
            lines += [[], [(heading, Ink.ACCENT)], *facts(named, width)]
            if heading == "Puzzles":
                ratings = self._stats.puzzles.curve
                curve = curve_of(ratings, width - 8, _CHART_ROWS)
                lines += with_scale(curve, str(min(ratings)), str(max(ratings)))
        if game.story:
            heading = (
                f"{'This' if game.is_open else 'Last'} game, {plural(game.story.hands, 'hand')}"
            )
            lines += [[], [(heading, Ink.ACCENT)], *game_curve(game.story, width, _CHART_ROWS)]
        lines += [[], [("Recent hands", Ink.ACCENT)]] if game.hands else []
        for hand in game.hands:
            lines += _history(hand, RULES[kind.rules], width)
            if hand.number == 1 and hand is not game.hands[-1]:
                lines.append([("    An earlier game", Ink.MUTED)])
        return lines


def _history(played: HandView, rules: Rules, width: int) -> list[Line]:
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

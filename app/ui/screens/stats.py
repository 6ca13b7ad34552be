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
from app.ui.widgets.edge_scale import edge_lines
from app.wording.stats import facts_by_heading, totals_facts

_CHART_ROWS = 6


class StatsScreen(ReadingScreen):
    """The player's own figures, with a page for each kind of table."""

    TITLE = "Stats"
    BINDINGS = [*NEXT_TABLE]
    HELP = """\
Your edge is what your bets and moves gain on average, as a share of the money that you bet. It \
is taken over your last 200 hands at Nashville or a shared table, without live advice. Whether \
you won them plays no part.

Then come your totals at one table, the balance through your current or last game, and your \
latest hands, newest first. Each half of a split counts as a hand. Skill counts your own \
decisions, and Coach those that you made with live advice. Under Learn, Counting includes the \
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
        return [
            *self._edge(width),
            *self._totals(width),
            *self._away_from_the_table(width),
            *self._latest_game(width),
            *self._recent_hands(width),
        ]

    def _edge(self, width: int) -> list[Line]:
        """Returns the player's edge, on the page of each table that counts towards it."""
        return [] if self._kind.coach == "never" else [*edge_lines(self._stats.course, width), []]

    def _totals(self, width: int) -> list[Line]:
        game = self._stats.games[self._kind]
        heading: Line = [(f"{self._kind.title} table", Ink.ACCENT)]
        if game.story or game.totals.games:
            return [heading, *facts(totals_facts(game.totals), width)]
        return [heading, *paragraph("You have not played here yet.", width)]

    def _away_from_the_table(self, width: int) -> list[Line]:
        """Returns the figures that belong to no table. They go on the page of the coached game."""
        if self._kind.coach != "optional":
            return []
        lines: list[Line] = []
        for heading, named in facts_by_heading(self._stats, self.session.deal).items():
            lines += [*_heading(heading), *facts(named, width)]
            if heading == "Puzzles":
                ratings = self._stats.puzzles.curve
                curve = curve_of(ratings, width - 8, _CHART_ROWS)
                lines += with_scale(curve, str(min(ratings)), str(max(ratings)))
        return lines

    def _latest_game(self, width: int) -> list[Line]:
        game = self._stats.games[self._kind]
        if not game.story:
            return []
        which = "This" if game.is_open else "Last"
        heading = f"{which} game, {plural(game.story.hands, 'hand')}"
        return [*_heading(heading), *game_curve(game.story, width, _CHART_ROWS)]

    def _recent_hands(self, width: int) -> list[Line]:
        hands = self._stats.games[self._kind].hands
        if not hands:
            return []
        lines = _heading("Recent hands")
        for hand in hands:
            lines += _history(hand, RULES[self._kind.rules], width)
            if hand.number == 1 and hand is not hands[-1]:
                lines.append([("    An earlier game", Ink.MUTED)])
        return lines


def _heading(text: str) -> list[Line]:
    return [[], [(text, Ink.ACCENT)]]


def _history(played: HandView, rules: Rules, width: int) -> list[Line]:
    """Returns the lines for one round: its number, its result, and its story move by move."""
    result = played.result
    story = "; ".join(move_by_move(hand, rules) for hand in result.hands)
    if result.dealer:
        cards = " ".join(map(card_name, result.dealer))
        story += f". {rules.dealer_name.capitalize()} {cards} ({total(result.dealer).points})"
    lead: Line = [
        (f"{played.number:>3} ", Ink.MUTED),
        (f"{signed_dollars(result.net):>8}  ", _ink_of_a_result(result.net)),
    ]
    indent = sum(len(text) for text, _ in lead)
    lines: list[Line] = []
    for text in wrap(story, width - indent):
        lines.append([*lead, (text, Ink.TEXT)])
        lead = [(" " * indent, Ink.TEXT)]
    return lines


def _ink_of_a_result(net: int) -> Ink:
    if net > 0:
        return Ink.GOOD
    return Ink.BAD if net < 0 else Ink.MUTED

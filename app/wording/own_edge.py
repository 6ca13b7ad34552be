"""A player's own edge in words."""

from collections.abc import Iterator

from app.game.position import HandKind
from app.house import FEWEST_EDGE_HANDS, Report, Step
from app.text import plural, signed_percent

STEP_NAMES = {
    Step.GAME: "The game",
    Step.CHART: "The chart",
    Step.COUNT: "The count",
    Step.BET: "The bet",
    Step.THIN_DECK: "The thin deck",
}
WHAT_AN_EDGE_IS = "An edge is what you win on average, as a share of the money that you bet."
_KIND_NAMES = {
    HandKind.LOW: "Hands of 11 or less",
    HandKind.STIFF: "Hands of 12 to 16",
    HandKind.HIGH: "Hands of 17 or more",
    HandKind.SOFT: "Soft hands",
    HandKind.PAIR: "Pairs",
}


def edge_figure(report: Report) -> str:
    """Gives the edge, as in "+2.1% over 200 hands", or says when there will be one."""
    edge = report.edge
    if edge is None:
        return f"shows after {plural(FEWEST_EDGE_HANDS - report.edge_hands, 'more hand')}"
    figure = f"{signed_percent(edge.share)} over {edge.hands} hands"
    return f"roughly {figure}" if edge.is_rough else figure


def edge_headline(report: Report) -> str:
    if report.edge:
        return f"Your edge is {edge_figure(report)}."
    if report.edge_hands:
        return f"Your edge {edge_figure(report)}."
    return f"Your edge shows after {FEWEST_EDGE_HANDS} hands at Nashville."


def edge_advice(report: Report) -> Iterator[str]:
    """Yields sentences on what costs the player the most, and on the step that would help."""
    edge = report.edge
    step = report.step_that_would_help
    if edge is None or step is None:
        yield WHAT_AN_EDGE_IS
        yield "Shared tables count towards yours too. Hands with live advice do not."
        return
    if edge.costliest_kind is None:
        yield "Your moves gave nothing away."
    else:
        cost = f"{edge.costliest_share:.1%}"
        yield f"{_KIND_NAMES[edge.costliest_kind]} cost you the most: {cost} of what you bet."
    if edge.costliest_kind or step is not Step.THIN_DECK:
        yield f"Step {step} of Learn, {STEP_NAMES[step].lower()}, would help most."

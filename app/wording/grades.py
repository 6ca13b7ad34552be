"""Grades, in words that claim no more than is known."""

from app.game.money import dollars, signed_dollars
from app.house.coach.coaching import describe
from app.house.tables.live import SoloTable
from app.store.records import Journal, Skill
from app.text import plural


def accuracy(skill: Skill) -> str:
    """Rounded down, so that only perfect play is 100%."""
    share = skill.best * 100 // skill.decisions
    best = f"{skill.best:,} of {plural(skill.decisions, 'move')} best ({share}%)"
    return f"{best}, {dollars(skill.given_cents)} given away"


def skill_facts(own: Skill, advised: Skill) -> dict[str, str]:
    named = {"Skill": own, "Advised": advised}
    return {name: accuracy(skill) for name, skill in named.items() if skill.decisions}


def game_facts(table: SoloTable) -> dict[str, str]:
    """Splits the result of a game's finished rounds into its bets' worth, choices and luck."""
    record, journal = table.update.record, table.update.record.journal
    if journal is None or record.choices or record.wagers:
        doing = "is away, and will grade this later" if table.coaching.is_away else "is adding up"
        return {"Skill": f"the coach {doing}"} if journal else {}
    facts = skill_facts(journal.skill, journal.advised)
    if journal.complete and journal.hands and (facts or journal.expected_cents):
        facts |= _luck(journal)
    worst = filter(None, (journal.skill.costliest, journal.advised.costliest))
    if mistake := max(worst, key=lambda each: each.cost_cents, default=None):
        facts["Costliest"] = f"hand {mistake.hand_number}, {describe(mistake)}"
    return facts


def _luck(journal: Journal) -> dict[str, str]:
    about, expected = "≈" * journal.estimated, round(journal.expected_cents)
    given = journal.skill.given_cents + journal.advised.given_cents + journal.abandoned_cents
    luck = journal.latest_cents - journal.balances[0] - expected + given
    facts = {
        "Expected": f"{about}{signed_dollars(expected)} from your bets, with best play",
        "Luck": f"the cards {'gave' if luck >= 0 else 'took'} {about}{dollars(abs(luck))}",
    }
    if journal.abandoned_cents:
        facts["Leaving"] = f"in mid-hand gave away {dollars(journal.abandoned_cents)}"
    return facts

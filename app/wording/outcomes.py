"""What came of a game or a call, in words."""

from app.game.money import dollars
from app.game.state import Ending
from app.game.view import View, leaving_terms
from app.game.winners import Entry, Verdict
from app.house import DAILY, KINDS, Closing, Config, GameKind, Gone, Over, Session, TableView
from app.text import ordinal, plural
from app.wording.daily import moves_headline, text_to_share

IDLED_OUT = "Three minutes passed without a bet."


def against_start(balance: int, view: View) -> str:
    start = view.stakes.starting_cents
    if balance == start:
        return f"level with the {dollars(start)} you started with"
    way = "up" if balance > start else "down"
    return f"{way} {dollars(abs(balance - start))} from {dollars(start)}"


def record_line(config: Config, record: Entry) -> str:
    balance, day = dollars(record.balance_cents), config.day_of(record.at)
    return f"Season record: {record.handle}, {balance}, on {day}."


def cash_out_question(game: View) -> str:
    terms = leaving_terms(game)
    return f"Cash out with {'at least ' if terms.at_stake else ''}{dollars(terms.assured)}"


def ending_headline(view: TableView) -> str:
    game = view.game
    if view.kind.is_set_deal and view.story:
        moves = view.story.skill + view.story.advised
        return moves_headline(moves.best, moves.decisions)
    leads = {Ending.BROKE: "You are broke, with", Ending.LAST_HAND: "You finish with"}
    lead = leads.get(game.ending or Ending.CASHED_OUT, "You cashed out with")
    return f"{lead} {dollars(game.balance)}"


def ending_story(view: TableView) -> str:
    game = view.game
    story = f"{plural(game.hands_played, 'hand')}, {against_start(game.balance, game)}"
    if view.is_overdue:
        story += ". It was from an earlier day, so today's game is still to play"
    return story


def verdict_of(closing: Closing, guest: bool) -> str:
    entry, placing = closing.entry, closing.placing
    if guest:
        return "Guests are not listed. Press N to make an account and claim this score."
    if closing.frozen:
        return "Your score is saved, and is listed once you may play again."
    if closing.out_of_season:
        return "This game was opened in a season that has ended, so it is not listed."
    if placing is None:
        return "Your score is saved, and will reach the list as soon as it can be written."
    rival = placing.rival or entry
    theirs = dollars(rival.balance_cents)
    shortfall = rival.balance_cents - entry.balance_cents
    short = f"{dollars(shortfall)} short of" if shortfall else "level with, and had to beat,"
    if placing.verdict is Verdict.NOT_IMPROVED:
        return f"Your entry stands: you were {short} your own {theirs}."
    if placing.verdict is Verdict.FELL_SHORT:
        return f"Not this time: you were {short} the lowest entry, {theirs}."
    how = {
        Verdict.IMPROVED: f"beating your own {theirs}",
        Verdict.FREE_PLACE: "taking a free place",
        Verdict.BEAT_LOWEST: f"pushing out {rival.handle}'s {theirs}",
        Verdict.REPLACED_OLDEST: f"replacing {rival.handle}'s entry, which was over 30 days old",
    }[placing.verdict]
    return f"You came {ordinal(closing.place or 0)} on the list, {how}."


def farewell(session: Session, *, has_emoji: bool) -> str:
    views = session.tables.last_views()
    games = [words for kind in KINDS.values() if (words := _about(session, kind, views.get(kind)))]
    first = " ".join(["Thanks for calling.", *games[:1]])
    returns_to = session.caller.way_in.returns_to
    way_out = f"Returning to {returns_to}." if returns_to else ""
    deal = _deal(session, views.get(DAILY), has_emoji)
    return "\n".join(filter(None, [first, *games[1:], *deal, way_out]))


def _about(session: Session, kind: GameKind, view: TableView | None) -> str:
    if view and isinstance(view.prompt, Over):
        if (closing := view.prompt.closing) is None:
            return ""
        place = f", {ordinal(closing.place)} on the list" if closing.place else ""
        return (
            f"You left the {kind.title} table with {dollars(closing.entry.balance_cents)}{place}."
        )
    if session.me.guest:
        return ""
    balance = session.state_of(kind).open_cents
    if view and not isinstance(view.prompt, Gone) and not view.seat.leaving:
        if view.number:
            return f"Your seat at table {view.number} is kept for two minutes, and then cashed out."
        balance = view.game.balance
    return "" if balance is None else f"Your {kind.title} game is waiting, at {dollars(balance)}."


def _deal(session: Session, view: TableView | None, has_emoji: bool) -> list[str]:
    if view and not isinstance(view.prompt, Over | Gone):
        return ["Your Daily Deal is waiting, until midnight."]
    if (result := session.daily.latest) is None or result.results.closed:
        return []
    return text_to_share(result, session.config, has_emoji=has_emoji)

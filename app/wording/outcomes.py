"""What came of a game or a call, in words."""

from app.game.money import dollars, net_dollars
from app.game.state import Ending
from app.game.view import View, leaving_terms
from app.game.winners import Entry, Placing, Verdict
from app.house import DAILY, KINDS, Closing, Config, GameKind, Gone, Over, Session, TableView
from app.text import ordinal, plural
from app.wording.daily import moves_headline, text_to_share

IDLED_OUT = "Three minutes passed without a bet."


def against_start(balance: int, view: View) -> str:
    """Compares a balance with the game's starting money, as in "up $50 from $100"."""
    start = view.stakes.starting_cents
    if balance == start:
        return f"level with the {dollars(start)} you started with"
    way = "up" if balance > start else "down"
    return f"{way} {dollars(abs(balance - start))} from {dollars(start)}"


def record_line(config: Config, record: Entry) -> str:
    balance = dollars(record.balance_cents)
    day = config.day_of(record.at)
    return f"Season record: {record.handle}, {balance}, on {day}."


def cash_out_question(game: View) -> str:
    terms = leaving_terms(game)
    return f"Cash out with {'at least ' if terms.at_stake else ''}{dollars(terms.assured)}"


def ending_headline(view: TableView) -> str:
    game = view.game
    if view.kind.is_set_deal and view.story:
        moves = view.story.skill + view.story.advised
        return moves_headline(moves.best, moves.decisions, moves.given_cents)
    balance = dollars(game.balance)
    if game.ending is Ending.BROKE:
        return f"You are broke, with {balance}"
    if game.ending is Ending.LAST_HAND:
        return f"You finish with {balance}"
    return f"You cashed out with {balance}"


def ending_story(view: TableView) -> str:
    """Says how many hands a finished game had, and how far up or down the game ended."""
    game = view.game
    story = f"{plural(game.hands_played, 'hand')}, {against_start(game.balance, game)}"
    if view.is_overdue:
        story += ". It was from an earlier day, so today's game is still to play"
    return story


def company_words(view: TableView) -> str:
    """Says how a finished game compares with those of the others who sat at its table."""
    if not isinstance(view.prompt, Over) or not view.prompt.companions:
        return ""
    net = view.game.balance - view.game.stakes.starting_cents
    others = [(each.handle, each.net_cents) for each in view.prompt.companions]
    everyone = sorted([("you", net), *others], key=lambda each: each[1], reverse=True)
    lead = "At the table"
    if all(net > cents for _, cents in others):
        lead = "You did best at the table" if net >= 0 else "You lost least at the table"
    figures = (f"{name} {net_dollars(cents)}" for name, cents in everyone)
    return f"{lead}: {', '.join(figures)}."


def listing_words(view: TableView, guest: bool, *, by_touch: bool = False) -> str:
    """Says whether a closed game's score reached the winners list, and why or why not."""
    closing = view.prompt.closing if isinstance(view.prompt, Over) else None
    if closing is None:
        return ""
    if guest:
        how = "Tap New account to" if by_touch else "Press N to make an account and"
        return f"Guests are not listed. {how} claim this score."
    if closing.frozen:
        return "Your score is saved, and is listed once you may play again."
    if closing.out_of_season:
        return "This game was opened in a season that has ended, so it is not listed."
    if closing.placing is None:
        return "Your score is saved, and will reach the list as soon as it can be written."
    return _placing_words(closing, closing.placing, view.place_earned)


def _placing_words(closing: Closing, placing: Placing, place_earned: int | None) -> str:
    rival = placing.rival or closing.entry  # A free place has no rival, and its words name none.
    rival_balance = dollars(rival.balance_cents)
    shortfall = rival.balance_cents - closing.entry.balance_cents
    short_of = f"{dollars(shortfall)} short of" if shortfall else "level with, and had to beat,"
    if placing.verdict is Verdict.NOT_IMPROVED:
        return f"Your entry stands: you were {short_of} your own {rival_balance}."
    if placing.verdict is Verdict.FELL_SHORT:
        return f"Not this time: you were {short_of} the lowest entry, {rival_balance}."
    how = {
        Verdict.IMPROVED: f"beating your own {rival_balance}",
        Verdict.FREE_PLACE: "taking a free place",
        Verdict.BEAT_LOWEST: f"pushing out {rival.handle}'s {rival_balance}",
        Verdict.REPLACED_OLDEST: f"replacing {rival.handle}'s entry, which was over 30 days old",
    }[placing.verdict]
    if place_earned is None and placing.verdict is Verdict.FREE_PLACE:
        return "You are on the list, since it had room."
    if place_earned is None:
        return f"You are on the list, {how}."
    return f"You came {ordinal(place_earned)} on the list, {how}."


def farewell(session: Session, *, has_emoji: bool) -> str:
    """Returns a call's last lines: the thanks, how each game stands, and the Daily Deal."""
    views = session.tables.last_views()
    games = []
    for kind in KINDS.values():
        if words := _game_farewell(session, kind, views.get(kind)):
            games.append(words)
    # The first game shares its line with the thanks.
    lines = [" ".join(["Thanks for calling.", *games[:1]]), *games[1:]]
    lines += _deal_farewell(session, views.get(DAILY), has_emoji)
    if returns_to := session.caller.way_in.returns_to:
        lines.append(f"Returning to {returns_to}.")
    return "\n".join(lines)


def _game_farewell(session: Session, kind: GameKind, view: TableView | None) -> str:
    """Says how one kind of game ended, or that the game waits. `view` is its last in this call."""
    if view and isinstance(view.prompt, Over):
        closing = view.prompt.closing
        if closing is None:
            return ""
        place = ", and are on the list" if closing.place else ""
        if view.place_earned:
            place = f", {ordinal(view.place_earned)} on the list"
        return (
            f"You left the {kind.title} table with {dollars(closing.entry.balance_cents)}{place}."
        )
    if session.me.guest:  # A guest's game is not kept.
        return ""
    balance = session.state_of(kind).open_cents
    if view and not isinstance(view.prompt, Gone) and not view.seat.leaving:
        if view.number:
            return f"Your seat at table {view.number} is kept for two minutes, and then cashed out."
        balance = view.game.balance
    return "" if balance is None else f"Your {kind.title} game is waiting, at {dollars(balance)}."


def _deal_farewell(session: Session, view: TableView | None, has_emoji: bool) -> list[str]:
    """Returns a reminder of an unfinished deal, or the text to share while its day is open."""
    if view and not isinstance(view.prompt, Over | Gone):
        return ["Your Daily Deal is waiting, until midnight."]
    result = session.daily.latest
    if result is None or result.results.closed:
        return []
    return text_to_share(result, session.config, has_emoji=has_emoji)

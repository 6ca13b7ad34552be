"""The house's bots. They know only what a person in their seat would see."""

from datetime import datetime

from app.game.cards import points
from app.game.money import DOLLAR
from app.game.tables import Move, Stakes
from app.game.view import View
from app.odds.chart import look_up
from app.store.records import Journal
from app.store.table_file import Occupant, SavedTable

BOT_NAMES = ("bot Chip", "bot Pip")
"""No handle has a space, so no person can pass for a bot."""
_BET = 50 * DOLLAR


def new_bot(name: str, stakes: Stakes, now: datetime) -> Occupant:
    start = stakes.starting_cents
    return Occupant(name, name, Journal(name, now, [start], start), now, is_bot=True)


def host_of_bots(table: SavedTable) -> int | None:
    """Returns the place of the person whom the bots are to join, if there is such a person."""
    people = table.seated()
    if len(people) != 1:
        return None
    [(place, person)] = people.items()
    return place if person.wants_bots else None


def bot_bet(view: View) -> int:
    return min(_BET, view.highest_bet)


def bot_move(view: View) -> Move:
    """Returns the move that the strategy chart gives for the bot's open hand."""
    up = view.dealer[0]
    assert up and view.active is not None
    hand = view.hands[view.active]
    return look_up([points(card) for card in hand.cards], points(up), view.legal)

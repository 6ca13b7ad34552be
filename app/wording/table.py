"""A table's state in words."""

from app.house import KINDS, GameKind, Invitation, TableView

IDLE_WARNING_SECONDS = 30
"""How many seconds of warning a player gets before their idle seat is cashed out."""
GUEST_MUST_STAY = "Stay until this round is over, or a guest's score is lost."
_PLACES = {
    **{name: f"at {kind.title}" for name, kind in KINDS.items() if kind.seats == 1},
    "daily": "at the Daily Deal",
    "practice": "learning",
    "puzzles": "solving puzzles",
}


def table_name(view: TableView) -> str:
    if view.number:
        return f"Table {view.number}"
    return f"{view.kind.title} table" if view.kind.listed else view.kind.title


def arrival_words(view: TableView) -> str:
    """Returns what a player is told on going back to an open game, or "" for any other arrival."""
    if view.is_overdue:
        return "This game is from an earlier day, so this round is its last."
    return "Your game is as you left it." if view.story and not view.number else ""


def overdue_question(kind: GameKind) -> str:
    return (
        f"Your {kind.title} game is from an earlier day. Going back finishes any open round and "
        "cashes it out, with today's game still to play. Go back to it"
    )


def waiting_words(view: TableView) -> str:
    """Says what a shared table is waiting for, when the table has no question for this caller."""
    playing = None if view.turn is None else view.seats[view.turn]
    if playing:
        if view.own is not None and view.seat.leaving:
            return "You cash out after this round."
        return f"{playing.handle} {'is away' if playing.away else 'to play'}."
    taking_part = [seat for seat in view.seated if not seat.away and not seat.sits_out]
    slow = [seat.handle for seat in taking_part if not seat.bet]
    if len(slow) == 1:
        return f"Waiting for {slow[0]}."
    return f"Waiting for {len(slow)} bets." if slow else "Waiting for a player to return."


def bots_words(view: TableView) -> str:
    """Says what the bots do, once the player has sent them away or called them back."""
    when = " after this round" if view.cards.in_round else ""
    return f"The bots {'join you' if view.seat.wants_bots else 'leave'}{when}."


def invitation_words(invitation: Invitation, *, by_touch: bool = False) -> str:
    how = "Tap Join to sit with them." if by_touch else "G joins them."
    return f"{invitation.handle} sits alone at table {invitation.table}. {how}"


def whereabouts(where: str) -> str:
    """Turns a caller's place on the list of who is on into a phrase, such as "at table 2"."""
    return f"at {where}" if where.startswith("table") else _PLACES.get(where, "in the menus")

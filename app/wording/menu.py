"""The main menu, as one table that both front ends show.

A front end finds what to do for an item by the item's name. An item that sits the player at a kind
of game needs nothing more, since both front ends can play any kind.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from app.house import KINDS, GameKind, Session
from app.wording.accounts import should_add_a_password
from app.wording.standings import course_standing, deal_standing, game_standing, puzzles_standing

FrontEnd: TypeAlias = Literal["screens", "plain lines"]


@dataclass(frozen=True, slots=True)
class MenuItem:
    """One choice on the main menu."""

    name: str
    key: str
    label: str
    help: str = ""
    spoken_label: str = ""
    """The label in plain lines, if that differs."""
    kind: GameKind | None = None
    """The kind of game that the item leads to."""
    blurb: str = ""
    """What is said beside a game when there is no news of it."""
    short_blurb: str = ""
    """The blurb for a narrow window."""
    standing: Callable[[Session], Iterable[str]] | None = None
    """Gives what is said beside an item that has no `kind`, with what matters most first."""
    is_offered: Callable[[Session], bool] = lambda _session: True
    only_in: FrontEnd | None = None

    @property
    def is_a_game(self) -> bool:
        """Says whether the item is a game. Games come first, and each has a row of its own."""
        return self.kind is not None or self.standing is not None

    def why_closed(self, session: Session) -> str | None:
        return session.state_of(self.kind).why_closed if self.kind else None

    def remarks(self, session: Session, *, brief: bool = False) -> tuple[str, ...]:
        """Returns what is said beside the item now, with what matters most first."""
        if self.standing is not None:
            return tuple(self.standing(session))
        if self.kind is None:
            return ()
        if self.why_closed(session):
            return ("closed to you",)
        blurb = self.short_blurb if brief and self.short_blurb else self.blurb
        return (game_standing(session, self.kind, brief=brief) or blurb,)


def _may_log_out(session: Session) -> bool:
    """Says whether to offer Log out. A caller with a terminal can simply call again instead."""
    return not session.me.guest and not session.caller.way_in.has_terminal


MENU = (
    MenuItem(
        "daily deal",
        key="d",
        label="Daily Deal",
        help="The Daily Deal: the same decks for everyone, ranked by how well you play them.",
        standing=deal_standing,
        is_offered=lambda session: session.config.daily_deal,
    ),
    MenuItem(
        "nashville",
        key="p",
        label="Nashville",
        spoken_label="play Nashville",
        help="The Nashville table: full blackjack from one deck, dealt to its last card. "
        "An open game picks up where you left it.",
        kind=KINDS["nashville"],
        blurb="one deck, dealt to the last card",
        short_blurb="count the deck",
    ),
    MenuItem(
        "puzzles",
        key="z",
        label="Puzzles",
        help="Puzzles from thin decks, for a rating.",
        standing=puzzles_standing,
    ),
    MenuItem(
        "shared tables",
        key="j",
        label="Shared tables",
        spoken_label="join a table",
        help="Shared tables: play Nashville with other callers or two bots, and chat.",
        kind=KINDS["shared"],
        blurb="play beside two bots until others come",
        short_blurb="with bots or people",
    ),
    MenuItem(
        "timex",
        key="t",
        label="Timex",
        help="The Timex table: five quick hands of stick or twist.",
        kind=KINDS["timex"],
        blurb="five hands on a home computer",
        short_blurb="five quick hands",
    ),
    MenuItem(
        "learn",
        key="r",
        label="Learn",
        help="Learn: five short steps from your first hand to an edge, and your own mistakes.",
        standing=course_standing,
    ),
    MenuItem(
        "winners",
        key="w",
        label="Winners",
        spoken_label="winners",
        help="The winners list of each table.",
    ),
    # The screens show who is on below the menu.
    MenuItem(
        "who",
        key="u",
        label="Who is on",
        spoken_label="who is on",
        help="Who else is on.",
        only_in="plain lines",
    ),
    MenuItem(
        "stats",
        key="s",
        label="Stats",
        spoken_label="stats",
        help="Your totals, a chart of your game and your recent hands.",
    ),
    MenuItem(
        "options",
        key="o",
        label="Options",
        spoken_label="options",
        help="Your own options, and your account.",
    ),
    MenuItem(
        "instructions",
        key="i",
        label="Instructions",
        spoken_label="instructions",
        help="How to play.",
    ),
    MenuItem(
        "configure",
        key="c",
        label="Configure",
        is_offered=lambda session: session.is_sysop,
        only_in="screens",
    ),
    MenuItem(
        "new account",
        key="n",
        label="New account",
        spoken_label="new account",
        is_offered=lambda session: session.me.guest and session.may_sign_up,
    ),
    MenuItem(
        "log in",
        key="l",
        label="Log in",
        spoken_label="log in",
        is_offered=lambda session: session.me.guest,
    ),
    MenuItem(
        "password",
        key="a",
        label="Add a password",
        help="Set a password, with which you can log in from anywhere.",
        is_offered=should_add_a_password,
        only_in="screens",
    ),
    MenuItem(
        "log out",
        key="l",
        label="Log out",
        help="Make this browser forget your account.",
        is_offered=_may_log_out,
        only_in="screens",
    ),
    MenuItem(
        "quit",
        key="q",
        label="Quit",
        spoken_label="quit",
        help="Leave.",
        is_offered=lambda session: not session.caller.way_in.returns_to,
    ),
    MenuItem(
        "quit",
        key="q",
        label="Return to the BBS",
        spoken_label="return to the BBS",
        help="Leave.",
        is_offered=lambda session: bool(session.caller.way_in.returns_to),
    ),
)


def menu_for(session: Session, front_end: FrontEnd) -> list[MenuItem]:
    """Returns the items that are offered to this caller now."""
    return [item for item in MENU if item.only_in in (None, front_end) and item.is_offered(session)]


def standings(session: Session) -> Iterator[str]:
    """Yields a sentence for each game that has news, for a front end that reads them out once."""
    for item in menu_for(session, "plain lines"):
        if _has_news(item, session):
            yield f"{item.label}: {', '.join(item.remarks(session))}."


def _has_news(item: MenuItem, session: Session) -> bool:
    if item.name == "puzzles":
        return session.puzzle_standing.answered > 0
    if item.name == "learn":
        return session.has_played or session.course.standing.has_begun
    if item.kind is not None:
        return item.kind.seats == 1 and session.state_of(item.kind).open_cents is not None
    return item.is_a_game

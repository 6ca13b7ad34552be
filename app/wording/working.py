"""The coach's working as rows of text: how each move ends, and what each unseen card would do."""

from collections.abc import Iterator
from typing import NamedTuple

from app.game.money import dollars, signed_dollars, to_the_dollar
from app.game.tables import Move
from app.odds.advice import Advice, CardEffect, Working
from app.text import percent, wrapped

TABLE_WIDTH = 39
"""The width of the table of chances. In less room it has short names, and no percent signs."""
_SHORT_NAMES = {Move.SURRENDER: "Surr", Move.DOUBLE: "Dbl"}
_LABEL_WIDTH = len("Dealer ")
_GAP = "   "


class ChancesRow(NamedTuple):
    """One row of the table of chances. A heading or a footnote has no move."""

    move: Move | None
    text: str


class CardsRow(NamedTuple):
    """One row of what the cards would do, in three parts that are padded to line up."""

    label: str
    cards: str
    words: str


def move_name(advice: Advice, move: Move, *, short: bool = False) -> str:
    """Returns a move's name, with a mark in front if it is the best move."""
    if short:
        marker = "▸" if move is advice.best else ""
        return marker + _SHORT_NAMES.get(move, move.capitalize())
    marker = "▸ " if move is advice.best else "  "
    return marker + move.capitalize()


def move_value(advice: Advice, move: Move, bet: int, *, cents: bool = True) -> str:
    """Returns what a move gains on average with this bet."""
    gain = advice.values[move] * bet
    value = signed_dollars(round(gain) if cents else to_the_dollar(gain), always_cents=cents)
    return f"≈{value}" if move in advice.estimates else value


def chances_table(
    advice: Advice, bet: int, played: Move | None = None, *, short: bool = False
) -> Iterator[ChancesRow]:
    """Yields a heading, and a row for each move, best first."""
    chances = advice.working.chances if advice.working else {}
    left_width = 17 if short else 20
    columns = "{:>4}{:>4}{:>5}" if short else "{:>5}{:>5}{:>5}"
    right_width = len(columns.format("", "", ""))
    headings = columns.format("win", "tie", "lose") if chances else ""
    lead = "Chances in %" if short and chances else f"On a {dollars(bet)} bet"
    yield ChancesRow(None, lead.ljust(left_width) + headings)
    for move in advice.ranked:
        name = move_name(advice, move, short=short)
        if short and move is not advice.best:
            name = f" {name}"
        left = name + move_value(advice, move, bet).rjust(left_width - len(name))
        right = " " * right_width if chances else ""
        if ending := chances.get(move):
            figures = [percent(chance) for chance in (ending.win, ending.tie, ending.lose)]
            right = columns.format(*(each.rstrip("%") if short else each for each in figures))
        yield ChancesRow(move, left + right + (" you" if move is played else ""))
        if ending and ending.surrender:
            later = percent(ending.surrender)
            yield ChancesRow(None, f"and surrenders later {later}".rjust(left_width + right_width))


def cards_heading(working: Working) -> str:
    cards = (
        f"each of the {working.unseen} unseen cards" if working.unseen > 1 else "the 1 unseen card"
    )
    return f"What {cards} does, drawn by you or face down:"


def cards_rows(working: Working, width: int) -> list[CardsRow]:
    """Returns what each unseen card would do, or nothing if the deck is too thick to list."""
    labelled = [("Hit", working.next_cards), ("Dealer", working.face_down_cards)]
    effects = [effect for _, effects in labelled for effect in effects]
    if not effects:
        return []
    room = width - _LABEL_WIDTH
    column = max(len(_cards_of(effect)) for effect in effects) + len(_GAP)
    is_narrow = column + max(len(effect.words) for effect in effects) > room

    def shortened(words: str) -> str:
        return words.replace(" of the time", "") if is_narrow else words

    if column + max(len(shortened(effect.words)) for effect in effects) > room:
        column = 0
    rows = []
    for label, effects_of_part in labelled:
        parts = [
            part
            for effect in effects_of_part
            for part in _laid_out(_cards_of(effect), shortened(effect.words), column, room)
        ]
        for number, (cards, words) in enumerate(parts):
            rows.append(CardsRow(("" if number else label).ljust(_LABEL_WIDTH), cards, words))
    if in_all := dealer_busts_in_all(working):
        rows += [
            CardsRow(" " * _LABEL_WIDTH, "", line) for line in wrapped(shortened(in_all), room)
        ]
    return rows


def dealer_busts_in_all(working: Working) -> str:
    """Adds up the face-down cards' chances of a bust. Returns "" if there is nothing to add."""
    if len(working.face_down_cards) < 2 or not working.dealer["bust"]:
        return ""
    return f"In all, the dealer busts {percent(working.dealer['bust'])} of the time."


def _cards_of(effect: CardEffect) -> str:
    return " ".join("A" if value == 1 else str(value) for value in effect.values)


def _laid_out(cards: str, words: str, column: int, room: int) -> list[tuple[str, str]]:
    """Returns the cards beside their words or, if there is no room for that, above them."""
    beside = f"{cards}  ".ljust(column) if cards else ""
    if len(beside) + len(words) <= room:
        return [(beside, words)]
    above = [(line, "") for line in wrapped(cards, room)]
    return above + [("", line) for line in wrapped(words, room)]

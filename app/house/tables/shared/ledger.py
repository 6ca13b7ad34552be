"""A shared table's transactions, and how a game gets from the table's file to its player's.

1. The write that ends the game moves it from its seat to the table's leavers.
2. If the player's file holds the game's claim, one write drops the claim and closes the game.
3. The table's file drops the leaver.

Any process may repeat 2 and 3, so a crash between them loses and doubles nothing.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from app.errors import Refusal
from app.house.accounts.visit import GUEST
from app.house.house import House
from app.house.kinds import SHARED
from app.house.lists.closing import Closing, close_game
from app.house.runtime.topics import Topic, table_topic
from app.house.tables.shared.croupier import Croupier, empty_table
from app.house.tables.shared.view import TableView, abandoned_at, view_of_table
from app.store.errors import Damaged
from app.store.player_file import HANDLE, PlayerFile, edit_player
from app.store.records import Score
from app.store.table_file import (
    Leaver,
    SavedTable,
    edit_table,
    read_table,
    table_file_name,
    table_numbers,
)

Change: TypeAlias = Callable[[Croupier], object]


def claimed_table(claim: str) -> int | None:
    return int(claim.partition("/")[0]) if claim else None


def is_at_a_table(house: House, claim: str) -> bool:
    """A crash, a full table or a restored backup may leave a claim that has no seat."""
    table = (number := claimed_table(claim)) and read_table(house.folder, number)
    if not table:
        return False
    occupants = (*table.seated().values(), *(leaver.occupant for leaver in table.leavers))
    return any(occupant.claim == claim for occupant in occupants)


class Ledger:
    """One process's way to the tables' files. Where a table is returned, None means closed."""

    def __init__(self, house: House, process: str) -> None:
        self.house, self.process = house, process

    def look(self, number: int) -> TableView | None:
        table = read_table(self.house.folder, number)
        return view_of_table(table) if table else None

    def survey(self) -> dict[int, TableView | None]:
        """A damaged table is None too: it is not offered, and its number is not used again."""
        tables: dict[int, TableView | None] = dict.fromkeys(table_numbers(self.house.folder))
        for number in tables:
            with suppress(Damaged):
                tables[number] = self.look(number)
        return tables

    def change(self, number: int, change: Change) -> TableView | None:
        table = self._change(number, change)
        return view_of_table(table) if table else None

    def keep_time(self, croupier: Croupier) -> None:
        croupier.restart_clocks({self.process, *self.house.feed.living()}, self.process)
        croupier.keep_time()

    def tend(self, number: int) -> TableView | None:
        return self.change(number, self.keep_time)

    def close_abandoned(self, number: int) -> TableView | None:
        """One that cannot be closed now holds up no other."""
        table, refusals = read_table(self.house.folder, number), []
        for leaver in table.leavers if table else ():
            if abandoned_at(leaver) > self.house.clock():
                continue
            handle = leaver.occupant.handle
            try:
                if handle != GUEST and HANDLE.fullmatch(handle):
                    with edit_player(self.house.folder, handle) as file:
                        self.close(file, leaver)
                self.forget(number, leaver)
            except Refusal as refusal:
                refusals.append(f"The shared game of {handle} is not closed yet: {refusal}")
        if refusals:
            raise Refusal(" ".join(refusals))
        return self.look(number)

    def close(self, file: PlayerFile, leaver: Leaver) -> Closing | None:
        """None if no hand was played, or it was closed before, or the account is gone."""
        record, occupant, seat = file.at_table(SHARED.name), leaver.occupant, leaver.seat
        if record.seat != occupant.claim:
            return None
        record.seat = ""
        if not seat.hands_played:
            file.put_table(record)
            file.commit()
            return None
        # With one seat in the house, nobody could have used the day's play in the meantime.
        record.journal, record.charged_at = occupant.journal, occupant.journal.opened_at
        record.totals.wins += occupant.totals.wins
        record.totals.ties += occupant.totals.ties
        record.totals.losses += occupant.totals.losses
        score = Score(seat.balance, leaver.at, seat.hands_played, False, occupant.journal.season)
        guest, frozen = occupant.handle == GUEST, file.account().banned
        return close_game(self.house, file, record, score, guest=guest, frozen=frozen)

    def forget(self, number: int, leaver: Leaver) -> TableView | None:
        def drop(croupier: Croupier) -> None:
            table, claim = croupier.table, leaver.occupant.claim
            table.leavers = [each for each in table.leavers if each.occupant.claim != claim]

        return self.change(number, drop)

    def _change(self, number: int, change: Change) -> SavedTable | None:
        house = self.house
        with edit_table(house.folder, number) as file:
            before = file.saved()
            table = file.saved() or empty_table(number, house.shuffle)
            change(Croupier(table, house.clock(), house.shuffle))
            after = table if table.seated() or table.leavers else None
            if after == before:
                return after
            file.put_saved(after) if after else house.folder.remove(table_file_name(number))
        house.feed.publish(table_topic(number), self.process)
        if _seating(after) != _seating(before):
            house.feed.publish(Topic.SEATING)
        return after


def _seating(table: SavedTable | None) -> list[str]:
    return [occupant.claim for occupant in table.seated().values()] if table else []

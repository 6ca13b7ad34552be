"""players/<handle>.json: a file for each player, so that more players make no move slower."""

import re
from contextlib import AbstractContextManager
from functools import partial

from app.store.database import Database
from app.store.errors import Damaged
from app.store.folder import Folder
from app.store.grades import EdgeHands, Slips
from app.store.records import Account, PlayedHand, Progress, Rating, TableRecord

HANDLE = re.compile(r"[A-Za-z0-9_-]{2,16}")
RECENT_HANDS = 20
UNRANKED_SUFFIX = ".daily"
"""The suffix of a marker in closing/ that stands for a Daily Deal."""


class PlayerFile(Database):
    """The file of one player: their account, games, recent hands, practice and puzzle rating."""

    def account(self) -> Account:
        accounts = self.all("account", Account)
        if len(accounts) != 1 or self.name != player_file_name(accounts[0].handle):
            raise Damaged(self.name, "is damaged (its account is missing)")
        return accounts[0]

    def put_account(self, account: Account) -> None:
        self.put("account", account, "id")

    def at_table(self, table: str) -> TableRecord:
        """Returns the player's record in one kind of game, which is blank if they have none."""
        record = self.find("tables", TableRecord, "table", table) or TableRecord(table)
        return self._whole(record)

    def records(self) -> list[TableRecord]:
        return [self._whole(record) for record in self.all("tables", TableRecord)]

    def markers(self) -> list[str]:
        """Names the marker files that the player's unlisted scores and unranked deals call for."""
        handle = self.account().handle
        markers = []
        if self.has_unlisted_score():
            markers.append(unlisted_marker_name(handle))
        if self._has_unscored_deal():
            markers.append(unranked_marker_name(handle))
        return markers

    def _has_unscored_deal(self) -> bool:
        return any(attempt.is_unscored for record in self.records() for attempt in record.attempts)

    def has_unlisted_score(self) -> bool:
        return any(record.unlisted for record in self.records())

    def put_table(self, record: TableRecord) -> None:
        self.put("tables", record, "table")

    def recent_hands(self) -> list[PlayedHand]:
        return self.all("hands", PlayedHand)

    def add_hand(self, hand: PlayedHand) -> None:
        self.append("hands", hand, RECENT_HANDS)

    def progress(self) -> Progress:
        return self.only("practice", Progress) or Progress()

    def put_progress(self, progress: Progress) -> None:
        self.put_only("practice", progress)

    def rating(self) -> Rating:
        return self.only("puzzles", Rating) or Rating()

    def put_rating(self, rating: Rating) -> None:
        self.put_only("puzzles", rating)

    def edge_hands(self) -> EdgeHands:
        return self.only("edge", EdgeHands) or EdgeHands()

    def put_edge_hands(self, hands: EdgeHands) -> None:
        self.put_only("edge", hands)

    def slips(self, table: str) -> Slips:
        return self.find("slips", Slips, "table", table) or Slips(table)

    def put_slips(self, slips: Slips) -> None:
        self.put("slips", slips, "table")

    def saved_as(self, folder: Folder, account: Account) -> "PlayerFile":
        """Saves a copy under the account's new handle. Hold that handle's lock."""
        name = player_file_name(account.handle)
        copy = PlayerFile(name, None, partial(folder.write, name))
        copy.put_account(account)
        copy.take_games_of(self)
        copy.commit()
        return copy

    def take_games_of(self, other: "PlayerFile") -> None:
        """Copies everything but the account from another player's file."""
        for record in other.records():
            self.put_table(record)
        for hand in other.recent_hands():
            self.add_hand(hand)
        for slips in other.all("slips", Slips):
            self.put_slips(slips)
        self.put_progress(other.progress())
        self.put_rating(other.rating())
        self.put_edge_hands(other.edge_hands())

    def verify(self) -> Account:
        """Returns the account, after reading every record. Raises `Damaged` if any is unusable."""
        self.records()
        self.recent_hands()
        self.progress()
        self.all("slips", Slips)
        self.rating()
        self.edge_hands()
        return self.account()

    def _whole(self, record: TableRecord) -> TableRecord:
        """Returns the record, but raises `Damaged` if its game lacks a journal or is not whole."""
        if record.game and not (record.journal and record.game.is_whole()):
            raise Damaged(self.name, f"is damaged (its {record.table} game is not whole)")
        return record


def player_file_name(handle: str) -> str:
    return f"players/{handle.lower()}.json"


def unlisted_marker_name(handle: str) -> str:
    """Names the empty file that says that this player may have a score that is not listed yet."""
    return f"closing/{handle.lower()}"


def unranked_marker_name(handle: str) -> str:
    """Names the empty file that says that the Daily Deal's rankings may be behind this player."""
    return unlisted_marker_name(handle) + UNRANKED_SUFFIX


def stored_handles(folder: Folder) -> list[str]:
    """Lists the handles that have a file, in lower case."""
    return [name for name in folder.names("players", ".json") if HANDLE.fullmatch(name)]


def read_player(folder: Folder, handle: str) -> PlayerFile | None:
    """Opens a player's file for reading, or returns None if nobody has the handle."""
    if not HANDLE.fullmatch(handle):
        return None
    file = PlayerFile.read(folder, player_file_name(handle))
    return file if file.exists else None


def edit_player(folder: Folder, handle: str) -> AbstractContextManager[PlayerFile]:
    """Opens a transaction on a player's file, which need not exist yet."""
    return PlayerFile.transaction(folder, player_file_name(handle), player_lock(handle))


def player_lock(handle: str) -> str:
    """Names the lock of a player's file."""
    assert HANDLE.fullmatch(handle), "a handle becomes a file name"
    return f"player.{handle.lower()}"

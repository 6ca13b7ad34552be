"""The Daily Deal goes on from where it was, and a finished one is ranked exactly once."""

import re

from app.game.daily import HANDS, LETTERS
from app.game.money import parse_dollars
from app.game.tables import Move
from app.house.accounts.own_account import OwnAccount
from app.house.kinds import DAILY
from app.house.lists.days import results
from app.house.tables.daily import DailyBackend
from app.store.player_file import read_player
from tests.drills.killing import Drill
from tests.drills.regular import make_move, sees_game
from tests.support import console, deal_of, eventually, new_key, visit_of


class Entrant:
    """Comes with only the last few hands to play, so that many kills fall near a deal's end."""

    def __init__(self, house, handle, hands_left):
        self.house, self.handle, self.key = house, handle, new_key()
        OwnAccount(visit := visit_of(house, handle, self.key)).set_option("animation", "off")
        view = (seat := DailyBackend(visit, DAILY)).sit().game
        while view.hands_played < HANDS - hands_left:
            view = seat.move(Move.STAND if view.in_round else Move.BET).game
        self.seen, self.in_flight = self.attempt().moves, ""
        self.told = None
        """The score on their screen."""

    def record(self):
        return read_player(self.house.folder, self.handle).at_table("daily")

    def game(self):
        """None once the deal is finished."""
        game = deal_of(self.house, self.handle)
        return None if game.ending else game

    def attempt(self):
        (only,) = self.record().attempts
        return only

    def verify(self):
        record, attempt = self.record(), self.attempt()
        assert attempt.moves in (self.seen, self.seen + self.in_flight), "a move is lost or doubled"
        self.seen, self.in_flight = attempt.moves, ""
        assert record.totals.games == bool(attempt.streak) == (self.game() is None)

    async def sit(self, caller):
        self.caller = caller
        await caller.press("d\r", "unseen")
        await sees_game(caller, self.game())

    async def play(self, chance, tally):
        while game := self.game():
            await sees_game(self.caller, game)
            move = chance.choice([Move.HIT, Move.STAND]) if game.round else Move.BET
            self.in_flight = LETTERS[move]
            await make_move(self.caller, move)
            self.seen, self.in_flight = self.seen + self.in_flight, ""
            tally["moves"] += 1
        await self.caller.sees("That was the last hand")
        await self.read_score(self.caller, "\r")

    async def read_score(self, caller, key):
        await caller.press(key, "were best")
        told = await eventually(lambda: re.search(r"(\S+) given away|: perfect", caller.text))
        self.told = parse_dollars(told[1] or "0")


class DailyDrill(Drill):
    def __init__(self, data, seed=1):
        super().__init__(data, seed)
        console(self.house).configure("per_address", "0")
        # Where it is now about noon, so that the day does not close under the drill.
        console(self.house).configure("timezone", f"Etc/GMT{self.house.clock().hour - 12:+d}")
        self.scores = {}
        self.entrants = [self._entrant(), self._entrant()]

    async def recover(self, nodes):
        for side, node in enumerate(nodes):
            (entrant := self.entrants[side]).verify()
            if entrant.game() is None:
                if entrant.told is None:
                    self.tally["scores held up by a kill"] += 1
                    await entrant.read_score(await node.call(entrant.key), "d")
                assert entrant.attempt().given_cents == entrant.told
                self.scores[entrant.handle] = entrant.told
                self.entrants[side] = self._entrant()
        rows = results(self.house, self.entrants[0].attempt().day).rows()
        assert sorted((row.handle, row.given_cents) for row in rows) == sorted(self.scores.items())
        self.tally["deals ranked"] = len(self.scores)
        for entrant, node in zip(self.entrants, nodes, strict=True):
            await entrant.sit(await node.call(entrant.key))

    def work(self, side, node):
        return [self.entrants[side].play(self.chance, self.tally)]

    def _entrant(self):
        handle = f"d{self.chance.getrandbits(48):x}"
        return Entrant(self.house, handle, hands_left=self.chance.randint(1, HANDS - 1))

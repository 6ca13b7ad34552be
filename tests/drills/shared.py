"""A full shared table, with two of its players on each host: one over SSH and one in a tab."""

import asyncio
import re
from collections import defaultdict

from app.game.money import dollars, parse_dollars
from app.house.accounts.own_account import OwnAccount
from app.store.player_file import read_player
from app.store.table_file import read_table
from tests.caller import ESC
from tests.drills.killing import Drill
from tests.drills.tabs import BrowserKey
from tests.support import eventually, listed, new_key, visit_of
from tests.titles import MENU_TITLE

HANDLES = ("north", "east", "south", "west")
MOST_AT_STAKE = 400_00
"""The usual bet, split and both hands doubled."""


class Witness:
    """Remembers what the screens have shown and the files have held, to hold both to it."""

    def __init__(self, house):
        self.house = house
        self.cash_outs = defaultdict(list)
        """The sums that each player was told."""
        self.games = defaultdict(dict)
        """By handle and claim: the hands played and the money, when last seen."""

    def look(self):
        if (table := read_table(self.house.folder, 1)) is None:
            return set()
        games = [(each, table.state.seats[at]) for at, each in table.seated().items()]
        for occupant, seat in games + [(each.occupant, each.seat) for each in table.leavers]:
            now = seat.hands_played, seat.balance + sum(hand.bet for hand in seat.hands)
            then = self.games[occupant.handle].get(occupant.claim, now)
            assert now == then or now[0] > then[0], "money moved without a round"
            self.games[occupant.handle][occupant.claim] = now
        return {occupant.claim for occupant, _ in games}

    def saw_between_rounds(self, handle, text):
        self.look()
        claim = read_player(self.house.folder, handle).at_table("shared").seat
        hands, cents = self.games[handle][claim]
        assert f"hand {hands + 1} " in text, text
        assert f"balance {dollars(cents)} " in text, text

    def verify(self):
        """With everyone seated again: each game that has left the table was closed exactly once."""
        assert len(read_table(self.house.folder, 1).seated()) == len(HANDLES)
        self.verify_closed_games()

    def verify_closed_games(self):
        at_the_table = self.look()
        for handle in HANDLES:
            record = read_player(self.house.folder, handle).at_table("shared")
            still_open = at_the_table & {record.seat}  # a table forgets its leavers a little later
            games = [game for claim, game in self.games[handle].items() if claim not in still_open]
            closed = [cents for hands, cents in games if hands]
            assert record.totals.games == len(closed) >= len(self.cash_outs[handle])
            best = dict(listed(self.house, "shared")).get(handle)
            assert best == record.totals.best_cents, "a score is lost"
            # A game that ends broke can be gone before its last round is seen.
            solvent = [cents for cents in closed if cents > MOST_AT_STAKE]
            assert all(cents <= best for cents in solvent + self.cash_outs[handle])


class SharedDrill(Drill):
    def __init__(self, data, seed=1):
        super().__init__(data, seed)
        self.witness = Witness(self.house)
        keys = (new_key(), new_key(), BrowserKey(), BrowserKey())
        self.keys = dict(zip(HANDLES, keys, strict=True))
        self.callers = {}
        for number, (handle, key) in enumerate(self.keys.items()):
            visit = visit_of(self.house, handle, key, f"192.0.2.{number}")
            OwnAccount(visit).set_option("animation", "off")

    async def recover(self, nodes):
        witness = self.witness
        witness.look()
        for number, (handle, key) in enumerate(self.keys.items()):
            self.callers[handle] = await nodes[number % 2].call(key)
            await self.callers[handle].sees("Esc")
            while "Table 1" not in self.callers[handle].text:
                if not self._has_a_seat(handle):
                    await self.callers[handle].press("j\r", "Table 1", "unseen")
                await asyncio.sleep(0.01)
        witness.verify()
        games = [game for games in witness.games.values() for game in games.values()]
        self.tally["hands"] = sum(hands for hands, _ in games)
        self.tally["cash-outs"] = sum(map(len, witness.cash_outs.values()))

    def work(self, side, node):
        return [self._keep_looking(), *map(self._keep_playing, HANDLES[side::2])]

    async def moment(self):
        await super().moment()
        if len(self.house.feed.living()) == 2:  # after that, the table soon waits for the lost
            folder = self.house.folder
            await self.lie_in_wait("near a cash-out", lambda: read_table(folder, 1).leavers, 1.5)
            await asyncio.sleep(self.chance.choice([0, 0.005, 0.01, 0.1]))

    async def at_the_menu(self, caller, handle):
        await caller.press("j\r", "unseen")

    def wants_to_leave(self, handle, text):
        return "hand 1 " not in text and self.chance.random() < 0.5

    def key_before_betting(self, text):
        return None

    def _has_a_seat(self, handle):
        table = read_table(self.house.folder, 1)
        return table and handle in [each.handle for each in table.seated().values()]

    async def _keep_looking(self):
        while True:
            self.witness.look()
            await asyncio.sleep(0.02)

    async def _keep_playing(self, handle):
        caller, chance = self.callers[handle], self.chance
        while True:
            text = caller.text
            if told := re.search(r"You cashed out with (\S+)", text):
                self.witness.cash_outs[handle].append(parse_dollars(told[1]))
                await caller.press("m", MENU_TITLE)
            elif MENU_TITLE in text and not self._has_a_seat(handle):
                await self.at_the_menu(caller, handle)
            elif "Cash out with" in text:
                await caller.press("\r", without="Cash out with")
            elif key := self.key_before_betting(text):
                caller.type(key)
                await eventually(lambda was=text: caller.text != was)
            elif "Your bet" in text:
                self.witness.saw_between_rounds(handle, text)
                caller.type(ESC if self.wants_to_leave(handle, text) else "\r")
                hand = re.search(r"hand \d+ ", text)[0]
                await eventually(
                    lambda was=hand: not ("Your bet" in caller.text and was in caller.text)
                )
            elif "Your move" in text:
                caller.type(chance.choice("hssdp"))
            await asyncio.sleep(0.02)

"""One person with the bots, while others come and go."""

import asyncio

from app.house.runtime.presence import everyone_on
from app.store.table_file import read_table
from tests.drills.shared import HANDLES, SharedDrill
from tests.support import listed

REGULAR = HANDLES[0]


class BotsDrill(SharedDrill):
    def __init__(self, data, seed=1):
        super().__init__(data, seed)
        self._rounds = set()

    async def recover(self, nodes):
        self.witness.look()
        for number, (handle, key) in enumerate(self.keys.items()):
            self.callers[handle] = await nodes[number % 2].call(key)
            await self.callers[handle].sees("Esc")
        self.witness.verify_closed_games()
        names = [handle for handle, _ in listed(self.house, "shared")]
        assert {*names, *(each.handle for each in everyone_on(self.house.feed))} <= {*HANDLES, None}

    def work(self, side, node):
        return [*super().work(side, node), self._count_rounds()]

    async def moment(self):
        await asyncio.sleep(self.chance.uniform(0.1, 1.5))

    async def at_the_menu(self, caller, handle):
        if handle == REGULAR or self.chance.random() < 0.004:
            await caller.press("j\r", "unseen")

    def wants_to_leave(self, handle, text):
        return handle != REGULAR

    async def _count_rounds(self):
        while True:
            table = read_table(self.house.folder, 1)  # which checks that it has all 52 cards
            for place, occupant in enumerate(table.occupants if table else ()):
                seat = table.state.seats[place]
                money = seat.balance + sum(hand.bet for hand in seat.hands)
                assert occupant is None or money == occupant.journal.latest_cents
            if table and len(table.bots()) == 2 and table.state.in_round:
                self._rounds.add(
                    (table.occupants[min(table.bots())].journal.opened_at, table.rounds)
                )
                self.tally["rounds with bots"] = len(self._rounds)
            await asyncio.sleep(0.01)

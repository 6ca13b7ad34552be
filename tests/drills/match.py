"""Matches, among four people on two hosts or alone against the bots."""

import asyncio
from dataclasses import dataclass, field

from app.house import MATCH_ROUNDS
from app.house.accounts.own_account import OwnAccount
from app.house.house import House
from app.store.table_file import read_table
from app.toolkit.input_guard import REPEAT_SECONDS
from tests.drills.shared import SharedDrill
from tests.support import eventually, new_key, visit_of
from tests.titles import MENU_TITLE


def assert_match_follows_the_money(table):
    match = table.match
    if match is None or match.last_round is not None:
        return
    begun = table.rounds - match.first_round + 1
    assert begun < MATCH_ROUNDS or (begun == MATCH_ROUNDS and table.state.in_round)
    seats = {each.claim: table.state.seats[at] for at, each in enumerate(table.occupants) if each}
    for entrant in match.entrants:
        if not entrant.exit:
            seat = seats[entrant.claim]
            money = seat.balance + sum(hand.bet for hand in seat.hands)
            assert entrant.gain_cents == money - entrant.start_cents


class Scorer:
    """Holds the table's match to what it was at the last look."""

    def __init__(self, house):
        self.house, self._running, self.finished = house, None, set()

    def look(self):
        if (table := read_table(self.house.folder, 1)) is None:
            return None
        assert_match_follows_the_money(table)
        match, before = table.match, self._running
        if before and match and match.first_round == before.first_round:
            for then, now in zip(before.entrants, match.entrants, strict=True):
                assert (then.claim, then.start_cents) == (now.claim, now.start_cents)
                assert now.decisions + len(now.choices) >= then.decisions + len(then.choices)
        elif before and not any(entrant.exit for entrant in before.entrants):
            assert table.rounds >= before.first_round + MATCH_ROUNDS, "a match is lost"
        self._running = match if match and match.last_round is None else None
        if match and match.last_round is not None:
            self.finished.add((match.entrants[0].claim, match.first_round))
        return match


def match_key_for(text):
    """The key that offers or accepts a match, or leaves its podium, if the screen has one."""
    if "M Match" in text or "M Accept" in text:
        return "m"
    return "\r" if "Enter Continue" in text else None


class MatchDrill(SharedDrill):
    def __init__(self, data, seed=1):
        super().__init__(data, seed)
        self.scorer = Scorer(self.house)

    async def recover(self, nodes):
        self.scorer.look()
        await super().recover(nodes)
        self.tally["matches finished"] = len(self.scorer.finished)

    def work(self, side, node):
        return [*super().work(side, node), self._keep_score()]

    async def moment(self):
        await asyncio.sleep(self.chance.uniform(0.1, 1.5))
        if (match := self.scorer.look()) and match.last_round is None:
            self.tally["kills in a match"] += 1

    def wants_to_leave(self, handle, text):
        return False

    def key_before_betting(self, text):
        return match_key_for(text)

    async def _keep_score(self):
        while True:
            self.scorer.look()
            await asyncio.sleep(0.01)


@dataclass
class MatchPlayer:
    """Plays match after match against the bots, and stands in for a `Regular`."""

    house: House
    handle: str
    key: object = field(default_factory=new_key)

    def sign_up(self):
        OwnAccount(visit_of(self.house, self.handle, self.key)).set_option("animation", "off")
        self.scorer = Scorer(self.house)

    async def sit(self, caller):
        self.caller = caller
        if read_table(self.house.folder, 1) is None:
            await caller.sees(MENU_TITLE)
            caller.type("j\r")
        await caller.sees("Table 1", "unseen")

    async def keep_playing(self, _chance, tally):
        while True:
            text = self.caller.text
            self.caller.type(match_key_for(text) or ("s" if "Your move" in text else "5\r"))
            await eventually(lambda was=text: self.caller.text != was or self.caller.closed)
            await asyncio.sleep(REPEAT_SECONDS + 0.05)
            self.scorer.look()
            tally["matches finished"] = len(self.scorer.finished)

    def verify_game(self):
        self.scorer.look()

"""A Nashville player who holds the saved game to what the screen has shown."""

import asyncio
import copy
import re
import time
from dataclasses import dataclass, field

from app.game.daily import STAKES
from app.game.engine import play
from app.game.events import Shuffled
from app.game.money import dollars
from app.game.tables import Move, Table
from app.game.view import view_of
from app.house.accounts.own_account import OwnAccount
from app.house.house import House
from app.store.player_file import read_player
from app.toolkit.input_guard import REPEAT_SECONDS
from tests.caller import ESC, Caller, connect
from tests.support import eventually, listed, new_key, visit_of

KEYS = {Move.BET: "\r", Move.HIT: "h", Move.STAND: "s", Move.LEAVE: "\r"}


async def make_move(caller, move):
    """Any output will not do as its answer, since others' scores are drawn at the table too."""

    def figures():
        return re.findall(r"hand \d+|balance \S+|\d+ unseen|Enter Continue", caller.text)

    before = figures()
    caller.type(KEYS[move])
    await eventually(lambda: figures() != before, describe=lambda: caller.text)


async def sees_game(caller, game):
    view = view_of(game)
    figure = "given away" if game.stakes == STAKES else f"balance {dollars(view.balance)} "
    await caller.sees(figure, f" {len(view.unseen)} unseen")


@dataclass
class Regular:
    house: House
    handle: str
    key: object = field(default_factory=new_key)
    seen: object = None
    """The saved record, as it was when the screen last agreed with it."""
    in_flight: Move | None = None
    last_move: Move | None = None
    pause: float = 0
    """Before the same key again, which a real host would otherwise ignore."""

    def record(self):
        return read_player(self.house.folder, self.handle).at_table(Table.NASHVILLE)

    def sign_up(self):
        OwnAccount(visit_of(self.house, self.handle, self.key)).set_option("animation", "off")
        return self

    async def sit(self, caller):
        self.caller, self.seen, self.in_flight = caller, self.record(), None
        await caller.press("p", "unseen")
        if self.seen.game:
            await sees_game(caller, self.seen.game)

    async def keep_playing(self, chance, tally):
        while True:
            await self.move(chance)
            tally["moves" if self.seen.game else "cash-outs"] += 1

    async def move(self, chance):
        """Returns the seconds from the key to its result on screen."""
        game = self.seen.game
        moves = [Move.HIT, Move.STAND] if game and game.round else [Move.BET]
        move = self.in_flight = chance.choice(moves * 3 + [Move.LEAVE] * bool(game))
        if move is self.last_move:
            await asyncio.sleep(self.pause)
        self.last_move = move
        if move is Move.LEAVE:
            self.caller.type(ESC)
            await self.caller.sees("Cash out with")
        start = time.perf_counter()
        if move is Move.LEAVE:
            await self.caller.press(KEYS[move], "You cashed out")
        else:
            await make_move(self.caller, move)
        elapsed = time.perf_counter() - start
        assert self.record().game != game, "a move was shown before it was saved"
        self.seen, self.in_flight = self.record(), None
        if move is Move.LEAVE:
            await self.caller.press("p", "52 unseen")
            self.last_move = None
        else:
            await sees_game(self.caller, self.seen.game)
        return elapsed

    def verify_score(self):
        best = self.record().totals.best_cents
        assert dict(listed(self.house)).get(self.handle) == best, "a score is lost"

    def verify_game(self):
        """It is as it was last seen, or exactly the move that was under way further on."""
        now, then = self.record(), self.seen
        assert not now.unlisted
        if then is None or (now.game, now.totals.games) == (then.game, then.totals.games):
            return
        assert self.in_flight, "a move that was seen is gone"
        assert now.totals.games == then.totals.games + (self.in_flight is Move.LEAVE)
        assert (now.game is None) == (self.in_flight is Move.LEAVE)
        if then.game and now.game:
            expected = copy.deepcopy(then.game)
            events = list(play(expected, self.in_flight, list.sort, expected.last_bet))
            assert now.game == expected or any(isinstance(event, Shuffled) for event in events)


async def seated_regular(house, port):
    """At a host that was started as a sysop would start it."""
    regular = Regular(house, "regular", pause=REPEAT_SECONDS + 0.05).sign_up()
    await regular.sit(await Caller.on(await connect(port, regular.key)))
    return regular

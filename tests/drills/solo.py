"""Solo play, cash-outs and sign-ups: on two hosts, and on a door node beside a host."""

from app.door.dropfile import read_drop_file
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.store.key_pointers import owner_of
from tests.door.board import door32
from tests.drills.killing import Drill
from tests.drills.nodes import DoorNode
from tests.drills.regular import Regular
from tests.drills.tabs import BrowserKey
from tests.support import new_key
from tests.titles import MENU_TITLE


class RegularsDrill(Drill):
    """One regular on each node. The second plays in a tab."""

    def __init__(self, data, seed=1):
        super().__init__(data, seed)
        self.regulars = [
            Regular(self.house, "sevens").sign_up(),
            Regular(self.house, "eights", BrowserKey()).sign_up(),
        ]

    def verify(self):
        for regular in self.regulars:
            regular.verify_game()
            regular.verify_score()

    async def recover(self, nodes):
        self.verify()
        for regular, node in zip(self.regulars, nodes, strict=True):
            await regular.sit(await node.call(regular.key))

    def work(self, side, node):
        return [self.regulars[side].keep_playing(self.chance, self.tally)]

    async def moment(self):
        await super().moment()
        await self.lie_in_wait("in a cash-out", lambda: self.house.folder.names("closing"), 0.4)


class SoloDrill(RegularsDrill):
    def __init__(self, data, seed=1):
        super().__init__(data, seed)
        self.welcomed = []

    def verify(self):
        super().verify()
        assert all(owner_of(self.house.folder, identity) for identity in self.welcomed)

    def work(self, side, node):
        return super().work(side, node) + ([self._keep_signing_up(node)] if side else [])

    async def _keep_signing_up(self, node):
        while True:
            caller = await node.call(key := new_key(), f"n{self.chance.getrandbits(48):x}")
            await caller.press("\r", MENU_TITLE)
            self.welcomed.append(key.get_fingerprint())
            self.tally["sign-ups"] += 1


class DoorDrill(RegularsDrill):
    def __init__(self, data, seed=1):
        super().__init__(data, seed)
        self.drop_file = door32(data)
        visit = Visit(self.house, read_drop_file(self.drop_file).caller("bbs", None))
        SignIn(visit).on_arrival()
        OwnAccount(visit).set_option("animation", "off")
        self.regulars[0] = Regular(self.house, visit.handle)

    def start(self, side):
        return super().start(side) if side else DoorNode(self.data, self.drop_file)

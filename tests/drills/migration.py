"""Hosts are killed as they sign in and play the accounts of tests/formats/1, put back each time."""

import json

from app.store.key_pointers import pointer_name
from app.store.player_file import player_file_name, read_player
from tests.drills.solo import RegularsDrill
from tests.process import ROOT

FORMAT_1 = ROOT / "tests/formats/1"


class MigrationDrill(RegularsDrill):
    untouched = None
    """What playing Nashville must leave as it was."""

    async def recover(self, nodes):
        if self.untouched:
            self.verify()
            assert self._untouched() == self.untouched
            for name in ("house.json", *(player_file_name(each.handle) for each in self.regulars)):
                stored = json.loads(self.house.folder.read(name))["meta"]["1"]["format"]
                self.tally[f"files left in format {stored}"] += 1
        self._put_back_format_1()
        self.untouched = self._untouched()

    def work(self, side, node):
        return [self._call_and_play(self.regulars[side], node)]

    async def _call_and_play(self, regular, node):
        await regular.sit(await node.call(regular.key))
        await regular.keep_playing(self.chance, self.tally)

    def _put_back_format_1(self):
        """Its one player becomes two, with keys that can really sign in."""
        folder, house = self.house.folder, json.loads((FORMAT_1 / "house.json").read_text())
        house["winners"]["2"] = house["winners"]["1"] | {"handle": "eights"}
        folder.write("house.json", json.dumps(house).encode())
        for regular in self.regulars:
            identity = regular.key.get_fingerprint()
            for name_of, old, new in (
                (player_file_name, "sevens", regular.handle),
                (pointer_name, "SHA256:sevens", identity),
            ):
                text = (FORMAT_1 / name_of(old)).read_text().replace("SHA256:sevens", identity)
                text = text.replace("sevens", regular.handle).replace('"normal"', '"off"')
                folder.write(name_of(new), text.encode())
            regular.seen, regular.in_flight = regular.record(), None

    def _untouched(self):
        house, kept = self.house.snapshot(), []
        for regular in self.regulars:
            file = read_player(self.house.folder, regular.handle)
            account = file.account()
            kept += [account.password_hash, account.keys, account.options, file.at_table("timex")]
        return house.config, house.audit, kept

"""Weekly seasons fall due under play, and the hosts are killed as they end them."""

from dataclasses import replace
from datetime import timedelta

from app.game.tables import Table
from app.house.lists.lists import Lists
from app.store.house_file import season_file_name
from tests.drills.solo import RegularsDrill
from tests.support import console, win_and_cash_out

TABLE = Table.NASHVILLE


class SeasonDrill(RegularsDrill):
    def __init__(self, data, seed=1):
        super().__init__(data, seed)
        console(self.house).configure("seasons", "weekly")
        self.lists = {}
        """By season: its list as it fell due, which nothing may change from then on."""

    def verify(self):
        for regular in self.regulars:
            regular.verify_game()
        assert self._season() == len(self.lists) + 1, "a season ended twice, or not at all"
        past = {
            number: Lists(self.house).past_season(TABLE, number).entries for number in self.lists
        }
        assert past == self.lists, "an entry is lost"
        entries = [*self.house.snapshot().winners[TABLE], *(e for es in past.values() for e in es)]
        assert len(set(entries)) == len(entries), "an entry is in two seasons"
        self.tally["seasons"], self.tally["entries"] = len(past), len(entries)

    async def moment(self):
        await super().moment()
        if (number := self._season()) not in self.lists:
            self._fall_due(number)
        first_write = self.data / season_file_name(TABLE, number)
        await self.lie_in_wait(
            "between its writes", lambda: first_write.exists() and self._season() == number, 0.2
        )

    def _season(self):
        return self.house.snapshot().seasons[TABLE].number

    def _fall_due(self, number):
        win_and_cash_out(self.house, "champion", self.chance.randint(1, 1000))
        with self.house.edit() as file:
            self.lists[number] = file.winners(TABLE)
            last_week = self.house.clock() - timedelta(days=7)
            file.put_season(replace(file.season(TABLE), began_on=last_week.date()))

"""The table, the counter and the winners list work in a Textual app that knows nothing of ours."""

import re
from itertools import product

import pytest
from textual.app import App

from app.game.engine import new_game, play
from app.game.replay import StackedDeck
from app.game.tables import Move, Table
from app.game.winners import Entry
from app.ui.widgets import CardTable, DeckCounter, WinnersList
from tests.process import ROOT
from tests.support import NOON, eventually


class Holder(App):
    def __init__(self, *widgets):
        super().__init__()
        self.held = widgets

    def compose(self):
        yield from self.held


def strips(widget):
    return widget.render_lines(widget.outer_size.region)


def text_of(widget):
    return "\n".join(strip.text for strip in strips(widget))


async def shows(widget, *texts):
    await eventually(
        lambda: all(text in text_of(widget) for text in texts), describe=lambda: text_of(widget)
    )


def dealt_table():
    deck = StackedDeck(["TS", "9D", "6H", "TC"])
    game = new_game(Table.NASHVILLE, deck)
    play(game, Move.BET, deck, 100_00)
    table = CardTable()
    table.show_game(game)
    return table


async def test_the_counter_follows_its_unseen_cards():
    counter = DeckCounter(unseen=["TS", "5H", "AD"])
    async with Holder(counter).run_test():
        await shows(counter, "3 unseen", "10", "♥")
        counter.unseen = ["2C"]
        await shows(counter, "1 unseen", "♣")
        with pytest.raises(ValueError, match="'10S' is not a card"):
            counter.unseen = ["10S"]


async def test_the_list_follows_its_entries_inside_a_border():
    winners = WinnersList()
    winners.styles.border = ("double", "red")
    async with Holder(winners).run_test():
        await shows(winners, "Nobody yet", "╔")
        winners.entries = [Entry("nightowl", 123_00, NOON)]
        await shows(winners, "nightowl", "$123")


async def test_the_table_is_in_the_default_colours_and_follows_its_headline():
    table = dealt_table()
    async with Holder(table).run_test():
        await shows(table, "You have 16", "Dealer shows 9")
        grounds = {segment.style.bgcolor for strip in strips(table) for segment in strip}
        assert CardTable.DEFAULT_LOOK.styles[CardTable.GROUND].bgcolor in grounds
        table.headline = "Good luck"
        await shows(table, "Good luck")


async def test_each_draws_in_a_space_of_any_size():
    entries = [Entry("W" * 16, 9_999_999_00, NOON)] * 9
    widgets = [CardTable(), dealt_table(), WinnersList(entries), WinnersList()]
    widgets += [DeckCounter(), DeckCounter([]), DeckCounter(["TS", "AH"])]
    async with Holder(*widgets).run_test(size=(200, 60)) as pilot:
        for width, height in product((1, 9, 25, 41, 190), (1, 2, 4, 7, 50)):
            for widget in widgets:
                widget.styles.width, widget.styles.height = width, height
                widget.styles.dock = "top"
            await pilot.pause()
            for widget in widgets:
                assert [strip.cell_length for strip in strips(widget)] == [width] * height


async def test_the_manuals_example_plays_a_hand():
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    example = {"__name__": "example"}
    exec(code, example)
    example["fair_shuffle"] = StackedDeck(["TS", "9D", "6H", "TC", "5S"])
    async with example["TinyTable"]().run_test() as pilot:
        table, counter = pilot.app.query_one(CardTable), pilot.app.query_one(DeckCounter)
        await shows(counter, "52 unseen")
        await pilot.press("h", "b")
        await shows(table, "You have 16")
        await pilot.press("h")
        await shows(table, "You have 21")
        await shows(counter, "47 unseen")

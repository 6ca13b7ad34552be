"""Both front ends show the one table of menu items, and can do what each item says."""

from app.house import KINDS
from app.wording.menu import MENU, menu_for
from tests.titles import MENU_TITLE


def test_every_kind_of_game_is_on_the_menu():
    assert {item.kind for item in MENU} >= set(KINDS.values())


def test_no_two_items_share_a_letter():
    # Each of these pairs is never offered together.
    keys = [key for key, _ in {(item.key, item.name.replace("out", "in")) for item in MENU}]
    assert len({*keys, "g", "v"}) == len(keys) + 2


async def test_every_item_leads_somewhere_on_the_screen(pilot):
    async with pilot() as player:
        *items, last = menu_for(player.app.session, "screens")
        assert last.name == "quit"
        for item in items:
            await player.sees(item.label)
            await player.press(item.key, without=MENU_TITLE)
            await player.press("escape", MENU_TITLE)


async def test_plain_lines_offer_the_same_items_in_the_same_order(listen, caller_of):
    caller = await listen()
    items = menu_for(await caller_of(), "plain lines")
    labels = [f"{item.key.upper()} {item.spoken_label or item.label}" for item in items]
    assert f"Menu: {', '.join(labels)}?" in caller.words
    await caller.types("?", "P, Nashville: one deck, dealt to the last card.", "How to play.")

"""The sysop's screens and the account forms, by keyboard."""

import re

import pytest
from textual.events import Paste

from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.identity.caller import Caller, console_caller
from tests.support import console, eventually, listed, new_key, visit_of, win_and_cash_out


@pytest.fixture
def sysop(pilot):
    return lambda: pilot(console_caller())


async def test_a_setting_is_refused_beside_its_field_and_then_saved(house, sysop):
    async with sysop() as player:
        await player.press("a right down '999' enter", "0 to 255")
        await eventually(
            lambda: player.cell_at("Use a whole")[1] == player.cell_at("Minimum level")[1] + 1
        )
        assert house.snapshot().config.min_level == 0
        await player.press("'20' enter", "Saved.")
        await player.press("'77' escape", "Minimum level 20")
        await player.press("'77' down", "Minimum level is as it was", "Minimum level 20")
    assert (house.snapshot().config.min_level, house.snapshot().config.once_per_day) == (20, True)


async def test_colours_are_previewed_before_they_are_saved(house, sysop):
    async with sysop() as player:
        await player.press("c right", "1990 ANSI")
        await eventually(lambda: player.colours_of("You won")[1] == "0000aa")
        assert house.snapshot().config.theme == "felt"
        await player.press("enter down '#200'", "#200")
        await eventually(lambda: player.colours_of("Quiet text")[1] == "220000")
        await player.press("ctrl+u 'fff' enter", "unreadable")
    assert (house.snapshot().config.theme, house.snapshot().config.colours) == ("ansi", ())


async def test_clearing_a_list_must_be_confirmed(house, sysop):
    win_and_cash_out(house, "ann")
    win_and_cash_out(house, "bobby")
    async with sysop() as player:
        await player.press("w c", "Nashville")
        await player.press("n enter y", "ann is off the list")
        assert len(listed(house)) == 1
        await player.press("c y", "Nobody yet")
    assert listed(house) == []


async def test_a_player_is_added_changed_and_deleted(house, sysop):
    async with sysop() as player:
        await player.press("p down enter 'newbie' enter enter", "newbie is added")
        password = re.search(r"is (\w{4}-\w{4}-\w{4})", player.words)[1]
        SignIn(Visit(house, Caller("192.0.2.1"))).by_password("newbie", password)
        await player.press("down enter '42' enter down right", "Banned ‹ on ›")
        card = console(house).players.card("newbie")
        assert (card.level, card.banned) == (42, True)
        await player.press("shift+tab shift+tab enter y", "newbie is deleted")
        await player.press(
            "escape d", "gave level 42 to newbie", "banned newbie", "deleted the player"
        )


async def test_what_is_typed_for_a_player_but_not_saved_is_put_back(house, sysop):
    visit_of(house, "ann")
    console(house).players.set_muted("ann", True)
    async with sysop() as player:
        await player.press("p 'z'", "0 players")
        await player.press("enter ctrl+u", "1 player", "muted")
        await player.press("enter enter '42' down", "level is as it was", "Level 10")
        await player.press("down down enter down enter", "a new game today")
    assert not any("renamed" in entry.what for entry in house.snapshot().audit)


async def test_none_clears_the_address_and_a_bare_port_is_refused(house, sysop):
    console(house).configure("address", "cards.example.org")
    async with sysop() as player:
        await player.press("h down down '2222' enter", "port with no host")
        await player.press("ctrl+u 'none' enter", "Saved.")
    assert house.snapshot().config.address == ""


async def test_a_handle_is_blocked_and_unblocking_must_be_confirmed(house, sysop):
    async with sysop() as player:
        await player.press("b 'Rude' enter", "Rude is blocked")
        await player.press("down enter", "Let rude be taken again?")
        await player.press("y", "rude is free again")
        await player.press("'nasty' enter", "nasty is blocked")
    assert set(house.snapshot().blocked_handles) == {"nasty"}


async def test_the_console_checks_the_house_and_announces(house, sysop):
    words = "The house closes at ten tonight, and opens again at about six."
    async with sysop() as player:
        await player.press("t", "No host is running.", "can be written")
        await player.press("escape o a")
        player.app.post_message(Paste(words))
        await player.press("end", words)
        await player.press("enter", "Told 0 callers")
    assert house.snapshot().audit[-1].what == f"announced {words!r}"


async def test_a_key_of_several_lines_is_pasted_whole(house, sysop):
    key = new_key()
    async with sysop() as player:
        await player.press("p down enter 'newbie' enter")
        player.app.post_message(
            Paste(key.export_public_key("rfc4716").decode().replace("\n", "\r"))
        )
        await player.press("enter", "They have 1 key")
    assert visit_of(house, "ignored", key).handle == "newbie"


async def test_a_keyless_caller_makes_an_account_and_logs_in(pilot):
    async with pilot(Caller("192.0.2.1")) as player:
        await player.press("n 'zed' enter 'secret?12' enter 'different' enter", "passwords differ")
        await player.press("'secret?12' enter 'secret?12'", "•••••••••", without="secret")
        await player.press("enter", "Welcome, zed")
    async with pilot(Caller("192.0.2.1")) as player:
        await player.press("l 'zed' enter 'wrong' enter", "do not match")
        await player.press("'secret?12' enter", "Welcome, zed")


async def test_a_bad_handle_gets_a_sentence_and_can_be_corrected(house, pilot):
    visit_of(house, "taken")
    async with pilot(Caller("192.0.2.1", "sevens", "SHA256:new")) as player:
        await player.press("'[b]x' enter", "only letters", "[b]x")
        await player.press("ctrl+u 'Taken' enter", "Taken is taken")
        await player.press("2 enter", "Welcome, Taken2")


async def test_options_are_saved_with_the_account_and_the_last_key_stays(house, pilot):
    async with pilot() as player:
        await player.press("o down down down down right", "< ASCII >")
        await player.press("end enter y", "last way in")
    assert visit_of(house, "sevens").profile.options.charset == "ascii"


async def test_a_refused_player_is_told_why_and_can_still_read(house, pilot):
    console(house).configure("once_per_day", "true")
    win_and_cash_out(house, "sevens")
    async with pilot() as player:
        await player.press("p", "had today's game", "reopens at midnight UTC, in 12h 00m.")
        await player.press("w", "$5,100")
        await player.press("escape i", "The idea")

"""A tab that connects again is back where it was."""

import asyncio

import pytest

from tests.support import SIXTEEN, eventually, rig
from tests.titles import MENU_TITLE


async def again(browser, tab, *texts):
    await tab.socket.close()
    return await browser.open_tab(*texts, bookmark=tab.told["bookmark"])


@pytest.mark.parametrize(
    ("steps", "texts"),
    [
        ({"p": "Your bet"}, ["Nashville", "Your bet"]),
        ({"p": "Your bet", "25\r": "Your move"}, ["You have 16", "bet $25"]),
        ({"t": "Your bet"}, ["Timex", "Your bet"]),
        ({"d": "Press Enter"}, ["Press Enter to begin"]),
        ({"d\r": "hand 1 of 25", "\r": "bet $100"}, ["of 25", "unseen"]),
        ({"z": "Your move?"}, ["Your move?"]),
        ({"j\r": "Your bet"}, ["Table 1", "Your bet"]),
    ],
)
async def test_it_returns_to_the_same_table(house, browser, steps, texts):
    rig(house, SIXTEEN)
    tab = await browser.sign_up("marta")
    for keys, text in steps.items():
        await tab.press(keys, text)
    await again(browser, tab, *texts)


async def test_a_watcher_comes_back_to_watch(browser, member):
    await (await member()).press("j\r", "Your bet")
    tab = await browser.sign_up("marta")
    await tab.press("jw", "Take a seat", "unseen")
    await again(browser, tab, "Table 1", "Take a seat", "unseen")


async def test_a_guest_comes_back_as_a_guest_and_is_told_what_is_lost(browser):
    tab = await browser.open_tab("Your handle")
    await tab.press("\x1b[A\rp", "Your bet")
    await again(browser, tab, "Your bet", "you are starting afresh")


@pytest.mark.parametrize("bookmark", ["configure", "shared 1e9", "replay", "guest x", "\0"])
async def test_a_made_up_bookmark_opens_nothing_that_the_menu_would_not(browser, bookmark):
    await browser.sign_up("marta")
    await browser.open_tab("Shared tables", bookmark=bookmark)


async def test_a_closed_table_is_refused_at_the_menu(browser, configure):
    await browser.sign_up("marta")
    await configure(min_level=50)
    await browser.open_tab(MENU_TITLE, "Play needs level 50", bookmark="nashville")


@pytest.mark.parametrize("in_mid_hand", [False, True])
async def test_a_drain_lets_a_tab_go_with_no_last_words_so_that_it_connects_again(
    house, host, browser, monkeypatch, in_mid_hand
):
    rig(house, SIXTEEN)
    tab = await browser.sign_up("marta")
    if in_mid_hand:
        monkeypatch.setattr("ssh_server.host.LAST_HAND_SECONDS", 0)
        await tab.press("p", "Your bet")
        await tab.press("\r", "You have 16")
    await host.stop_listening()
    await asyncio.wait_for(host.drain(0), 10)
    await host.close()
    await eventually(tab.reading.done)
    assert "ended" not in tab.told


async def test_closing_down_and_leaving_are_on_purpose(host, browser):
    leaver = await browser.sign_up("marta")
    stayer = await browser.open_tab(MENU_TITLE)
    await leaver.press("q")
    await leaver.is_ended("Thanks for playing.")
    await host.close()
    await stayer.is_ended("The host is closing down.")

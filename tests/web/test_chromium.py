"""The page in a real Chromium: with keys and a mouse at a desktop's size, and by touch alone."""

import asyncio
import io
from datetime import UTC, datetime

import pytest
from PIL import Image
from playwright.async_api import expect

from app.house.accounts.own_account import OwnAccount
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.identity.browsers import browser_identity
from app.house.identity.caller import WEB, Caller
from app.store.table_file import read_table
from tests import caller
from tests.process import serving
from tests.support import SIXTEEN, console, deal_of, eventually, new_key, rig, visit_of
from tests.titles import MENU_TITLE
from tests.web.chromium import ANOTHER_MACHINE, CHROMIUM, DESKTOP, NO_CHROMIUM, PHONE, Tab, chromium

pytestmark = [pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM), pytest.mark.timeout(240)]

A_SHARE_SHEET = "navigator.share = async (data) => { window.shared = data.text; };"


class Player:
    """Someone who plays with keys, or who only taps."""

    def __init__(self, tab, by_touch):
        self.tab = tab
        self.by_touch = by_touch

    async def choose(self, key, label, *texts, without=None):
        if self.by_touch:
            await self.tab.tap(label, *texts, without=without)
        else:
            await self.tab.press(key, *texts, without=without)

    async def sign_up(self, house, handle):
        """Signs up with animation off."""
        tab = self.tab
        await tab.sees("Your handle")
        await (tab.write("handle", handle) if self.by_touch else tab.page.keyboard.type(handle))
        await self.choose("Enter", "Play", f"Welcome, {handle}")
        (cookie,) = await tab.page.context.cookies()
        visit = Visit(house, Caller("::1", identity=browser_identity(cookie["value"]), way_in=WEB))
        assert SignIn(visit).by_key()
        OwnAccount(visit).set_option("animation", "off")


@pytest.fixture
async def open_page():
    tabs = []
    async with chromium() as browser:

        async def open_page(link, *, by_touch, script="", **device):
            context = await browser.new_context(**PHONE if by_touch else DESKTOP, **device)
            await context.add_init_script(script)
            tabs.append(await Tab.open(context, link))
            return Player(tabs[-1], by_touch)

        yield open_page
    for tab in tabs:
        assert [error for error in tab.errors if "WebSocket connection" not in error] == []
        assert len({request.split("/")[2] for request in tab.requests}) == 1


def link_to(host, name="localhost"):
    return f"http://{name}:{host.web_port}/"


async def play_the_daily_deal(house, player):
    await player.choose("d", "Daily Deal", "The Daily Deal of")
    await player.choose("Enter", "Play", "hand 1 of 25")
    for hand in range(1, 26):
        await player.tab.sees(f"hand {hand}, at $100")
        await player.choose("Enter", "Deal", without=f"hand {hand}, at $100")
        if deal_of(house, "marta").round:
            await player.choose("s", "Stand", without="Your move")
    await player.choose("Enter", "Continue", "Next deal")


async def colours_in(page):
    picture = Image.open(io.BytesIO(await page.screenshot())).convert("RGB")
    return {colour for _, colour in picture.getcolors(2**24)}


@pytest.mark.parametrize("by_touch", [False, True], ids=["desktop", "phone"])
async def test_a_friend_signs_up_and_shares_a_daily_deal(
    house, host, configure, open_page, by_touch
):
    await configure(web_address="cards.example.org")
    link = link_to(host) + "?delay=1&ping=http://example.org"
    player = await open_page(link, by_touch=by_touch, script=A_SHARE_SHEET if by_touch else "")
    page = player.tab.page
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await player.sign_up(house, "marta")
    await play_the_daily_deal(house, player)
    await player.choose("c", "Share")
    if by_touch:
        shared = await (await page.wait_for_function("() => window.shared")).json_value()
    else:
        await expect(page.locator("#share-advice")).to_contain_text("Copied")
        shared = await page.evaluate("navigator.clipboard.readText()")
        await page.keyboard.press("Escape")
    first, *grid, last = shared.splitlines()
    assert first.startswith("Daily Deal 2026-03-02: ")
    assert (len("".join(grid)), last) == (25, "https://cards.example.org")
    await expect(page.locator("#sharing")).to_be_hidden()
    await player.choose("r", "Rankings", "1 finished so far")


async def test_with_no_share_sheet_or_clipboard_the_text_is_shown_selected(
    house, host, configure, open_page
):
    await configure(web_address=link_to(host, ANOTHER_MACHINE))
    player = await open_page(link_to(host, ANOTHER_MACHINE), by_touch=True)
    await player.sign_up(house, "marta")
    (tab,) = host.sessions.tasks
    tab.page.share("<b>Daily</b>\n🟩")
    page = player.tab.page
    await expect(page.locator("#share-advice")).to_have_text("Select this text and copy it.")
    assert await page.evaluate("getSelection().toString()") == "<b>Daily</b>\n🟩"
    await expect(page.locator("#sharing button:visible")).to_have_text(["Close"])


@pytest.mark.parametrize("by_touch", [False, True], ids=["desktop", "phone"])
async def test_a_hand_survives_a_reload_and_a_dead_line(house, host, open_page, cli, by_touch):
    rig(house, SIXTEEN)
    player = await open_page(link_to(host), by_touch=by_touch)
    tab = player.tab
    await player.sign_up(house, "marta")
    await player.choose("p", "Nashville", "Your bet")
    if by_touch:
        for chip, total in (("$100", "$100"), ("$25", "$125"), ("$25", "$150")):
            await tab.tap(chip, f"Your bet {total}")
    else:
        await tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        await tab.page.evaluate("navigator.clipboard.writeText('150')")
        await tab.press("Control+v", "Your bet $150")
    await player.choose("Enter", "Deal", "You have 16")

    await tab.page.reload()
    await eventually(lambda: tab.sockets == 2)
    await tab.sees("You have 16", "bet $150")
    felt = tuple(bytes.fromhex(tab.colours_of("You have 16")[1]))
    while felt not in await colours_in(tab.page):  # The page's own emulator draws it too.
        pass

    # As when a phone changes its network: neither end is told, and nothing gets through.
    *_, wire = host.gate.games.values()
    wire.transport.pause_reading()
    await tab.page.evaluate("dispatchEvent(new Event('online'))")
    await eventually(lambda: tab.sockets == 3, seconds=20)
    await tab.sees("You have 16")
    await eventually(lambda: len(host.sessions.tasks) == 1)
    await player.choose("h", "Hit", "You have 18")

    await eventually(lambda: cli("kick", "marta").status == 0)
    await expect(tab.page.locator("#last-words")).to_have_text("The sysop has ended your visit.")
    await tab.page.keyboard.press("Enter")
    await tab.page.evaluate("dispatchEvent(new Event('online'))")
    await eventually(lambda: not host.sessions.tasks)
    assert tab.sockets == 3
    await tab.page.locator("#again").click()
    await tab.sees(MENU_TITLE)


@pytest.mark.parametrize("by_touch", [False, True], ids=["desktop", "phone"])
async def test_a_tab_and_an_ssh_caller_share_a_table_through_a_reload(
    house, clock, data, cli, open_page, by_touch
):
    clock.now = datetime.now(UTC)
    OwnAccount(visit_of(house, "tom", key := new_key())).set_option("animation", "off")
    console(house).configure("bots", "off")
    with serving(data, "--web=0") as host:
        player = await open_page(host.link, by_touch=by_touch)
        tab = player.tab
        await player.sign_up(house, "marta")
        await player.choose("j", "Shared tables", "New table")
        await player.choose("Enter", "Take a seat", "Your bet")
        old_worker = read_table(house.folder, 1).occupants[0].process

        assert (await asyncio.to_thread(cli, "reload")).status == 0
        async with await caller.connect(host.port, key) as line:
            tom = await caller.Caller.on(line)
            await tom.press("j\r", "Your bet", "marta")
            await tom.press("/hello <b>marta</b>\r\r", "tom: hello")
            await tab.sees("tom: hello <b>marta</b>")
            assert tab.sockets == 1

        assert (await asyncio.to_thread(cli, "reload", "--drain-seconds=0")).status == 0
        await eventually(lambda: tab.sockets == 2, seconds=30)
        await tab.sees("Table 1", "Your bet")
        assert read_table(house.folder, 1).occupants[0].process != old_worker
        async with await caller.connect(host.port, key) as line:
            tom = await caller.Caller.on(line)
            await tom.sees("Table 1", "Your bet")
            if by_touch:
                await tab.write("chat", "héllo 21")
            else:
                await tab.page.keyboard.type("/héllo 21")
            await tab.page.keyboard.press("Enter")
            await tom.sees("marta: héllo 21")
            if not by_touch:
                await tab.press("Escape", "Enter Deal")
            await player.choose("Enter", "Deal", without="Your bet")
            await tom.press("\r", "Dealer", without="52 unseen")
            await tab.sees("Dealer", without="52 unseen")


async def test_a_phone_has_readable_text_either_way_up_and_scrolls_with_a_finger(
    house, host, open_page
):
    player = await open_page(link_to(host), by_touch=True)
    tab = player.tab
    await player.sign_up(house, "marta")
    assert tab.size == (43, 42)
    await tab.tap("Instructions", "The idea")
    await tab.drag(600, 200)
    await tab.sees("The Timex table", without="The idea")
    await tab.tap("Back", MENU_TITLE)
    for width, height in ((844, 390), (750, 340), (360, 640), (390, 844)):
        before = tab.size
        await tab.page.set_viewport_size({"width": width, "height": height})
        await eventually(lambda: tab.size != before)  # noqa: B023
        await tab.sees(MENU_TITLE, "Leave")
        cell_width, cell_height = await tab.cell_size()
        assert (
            float(await tab.page.locator("[data-font-size]").get_attribute("data-font-size")) >= 14
        )
        assert 2 * cell_height >= 32
        assert 3 * cell_height >= 44
        assert width - cell_width * tab.screen.columns < cell_width + 1
        assert height - cell_height * tab.screen.lines < cell_height + 1
    assert tab.sockets == 1


async def test_a_phones_keyboard_comes_only_for_text_and_never_covers_it(house, host, open_page):
    OwnAccount(tom := visit_of(house, "tom")).set_password("correct horse")
    OwnAccount(tom).set_option("animation", "off")
    tab = (await open_page(link_to(host), by_touch=True)).tab
    page = tab.page
    await tab.tap("Log in", "Remember me")
    await tab.write("handle", "tom")
    await tab.write("password", "wrong horse")
    await tab.tap("Done", "do not match")
    await expect(page.locator("input[name=password]")).to_have_value("")
    await expect(page.locator("input[name=handle]")).to_have_value("tom")
    await tab.write("password", "correct horse")
    await page.keyboard.press("Enter")
    await tab.tap("Shared tables", "New table")
    await expect(page.locator("#boxes input")).to_have_count(0)
    assert await page.evaluate("document.activeElement.inputMode") == "none"
    await tab.tap("Take a seat", "Your bet")

    chat = page.locator("input[name=chat]")
    await tab.write("chat", "double 500")
    await page.set_viewport_size({"width": 390, "height": 420})  # The keyboard takes the rest.
    await page.wait_for_function(
        "() => document.activeElement.getBoundingClientRect().bottom <= 420"
    )
    assert (await chat.bounding_box())["height"] >= 32
    assert tab.size == (43, 42)
    await page.set_viewport_size(PHONE["viewport"])
    *_, wire = host.gate.games.values()
    wire.drop()
    await eventually(lambda: tab.sockets == 2)
    await tab.sees("Your bet $100")
    await expect(chat).to_have_value("double 500")
    await chat.press("Enter")
    await tab.sees("tom: double 500", "Your bet $100")
    await expect(chat).to_have_value("")


async def test_logging_out_leaves_a_new_cookie(house, host, open_page):
    player = await open_page(link_to(host), by_touch=True)
    tab = player.tab
    await player.sign_up(house, "marta")
    (old,) = await tab.page.context.cookies()
    await tab.tap("Log out", "the only way in")
    await tab.page.touchscreen.tap(200, 400)  # A quick second tap in one place would not count.
    await tab.tap("Yes")
    await eventually(lambda: tab.sockets == 2)
    await tab.sees("Your handle")
    (new,) = await tab.page.context.cookies()
    assert new["value"] != old["value"]


async def test_a_tap_made_offline_is_never_played(house, host, open_page):
    rig(house, SIXTEEN)
    player = await open_page(link_to(host), by_touch=True)
    tab = player.tab
    await player.sign_up(house, "marta")
    await tab.tap("Nashville", "Your bet")
    await tab.tap("Deal", "You have 16")
    await tab.page.context.set_offline(True)
    await expect(tab.page.locator("#waiting")).to_be_visible()
    await tab.tap("Hit")
    await tab.page.context.set_offline(False)
    await expect(tab.page.locator("#waiting")).to_be_hidden(timeout=20_000)
    await tab.tap("Stand", "You have 16", "Your bet")


async def test_a_sharp_screen_is_drawn_at_its_own_density(host, open_page):
    tab = (await open_page(link_to(host), by_touch=True, device_scale_factor=3)).tab
    await tab.sees("Your handle")
    await colours_in(tab.page)  # A picture waits for the canvas to be sized.
    assert await tab.page.locator("canvas").first.evaluate("it => it.width / it.clientWidth") == 3

"""A tab that misbehaves gets a quick refusal and a line in the log, and others play on."""

import asyncio
import gc
import socket
import weakref

import pytest

from tests.support import console, eventually
from tests.titles import MENU_TITLE, WELCOME_TITLE
from tests.web.client import behind_a_proxy


@pytest.fixture(autouse=True)
async def a_neighbour_plays_on(member):
    neighbour = await member("neighbour")
    yield
    await neighbour.press("p", "Your bet")


def only_the_neighbour_is_left(host):
    return eventually(lambda: len(host.sessions.tasks) == len(host.gate.games) == 1, seconds=30)


@pytest.mark.parametrize(
    "message",
    [
        "",
        "{}",
        '["resize", -1, 5]',
        '["resize", 1e400, 5]',
        '["resize", 80]',
        '["typed", "chat", "\\ud83d", true]',
        '["stdin", "h"]',
        "[" * 10_000,
    ],
    ids=lambda message: message[:20],
)
async def test_a_malformed_message_ends_the_call(browser, message, caplog):
    tab = await browser.open_tab(WELCOME_TITLE)
    await tab.socket.send_str(message)
    await tab.is_ended("malformed message")
    assert "from 127.0.0.1: The page sent a malformed message." in caplog.text


async def test_an_oversized_message_is_refused_unread(host, browser, caplog):
    tab = await browser.open_tab(WELCOME_TITLE)
    await tab.socket.send_bytes(b"x" * 1_000_000)
    await only_the_neighbour_is_left(host)
    assert "The page sent a very long message." in caplog.text


async def test_a_long_paste_and_a_flood_of_keys_are_ignored(browser, caplog):
    tab = await browser.sign_up("marta")
    await tab.press(f"\x1b[200~{'p' * 5000}\x1b[201~", "That paste was too long")
    await tab.press("x" * 1000, "Too many keys at once")
    assert caplog.text.count("Too many keys at once") == 1


async def test_a_flood_of_typed_text_is_a_flood_of_keys(browser, configure):
    await configure(input_rate=5)
    tab = await browser.open_tab(WELCOME_TITLE)
    for number in range(80):
        await tab.socket.send_json(["typed", "handle", f"a{number}", False])
    await tab.sees("Too many keys at once")


@pytest.mark.parametrize("chatter", [["ping"], ["resize", 80, 24], None])
async def test_a_flood_of_other_messages_ends_the_call(browser, chatter, caplog):
    tab = await browser.open_tab(WELCOME_TITLE)
    for _ in range(400):
        await (tab.socket.send_json(chatter) if chatter else tab.socket.ping())
    await tab.is_ended("too many messages")
    assert "too many messages" in caplog.text


async def test_a_tab_that_never_reads_is_dropped(host, browser, configure, caplog):
    await configure(unread_kb=64, input_rate=1000)
    await browser.sign_up("marta")
    line = await browser.connect((132, 44))
    await eventually(lambda: len(host.gate.games) == 3)
    *_, wire = host.gate.games.values()
    wire.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    await line.send_bytes(b"\x0c" * 900)
    await eventually(lambda: "Too much output was left unread." in caplog.text, seconds=30)
    await eventually(lambda: len(host.sessions.tasks) == 2)


async def test_a_tab_that_stops_answering_is_dropped(host, browser, configure, caplog):
    await configure(keepalive_seconds=1)
    healthy = await browser.sign_up("marta")
    silent = await browser.connect()  # Nothing reads this socket, so nothing answers a ping.
    await eventually(lambda: "The tab stopped answering." in caplog.text)
    await healthy.press("p", "Your bet")
    await silent.close()


async def test_whoever_never_signs_in_is_let_go(host, new_browser, configure, caplog):
    await configure(login_seconds=2)
    player = await new_browser().sign_up("marta")
    stranger = await new_browser().open_tab(WELCOME_TITLE)
    reader, writer = await asyncio.open_connection("127.0.0.1", host.web_port)
    writer.write(b"GET / HT")
    await stranger.is_ended("Nobody signed in")
    assert await reader.read() == b""
    writer.close()
    assert "Nobody signed in" in caplog.text
    assert "Too slow to sign in." in caplog.text
    await player.press("p", "Your bet")


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"SSH-2.0-secret\r\n\r\n",
        b"\x16\x03\x01secret\r\n\r\n",
        b"GET /secret" + b"x" * 9000 + b" HTTP/1.1\r\n\r\n",
        b"GET / HTTP/1.1\r\nsecret\r\n\r\n",
    ],
    ids=["ssh", "tls", "long", "header"],
)
async def test_what_is_not_http_is_refused_and_not_quoted(host, request_bytes, caplog):
    reader, writer = await asyncio.open_connection("127.0.0.1", host.web_port)
    writer.write(request_bytes)
    assert b" 400 " in await reader.readline()
    writer.close()
    assert "A request that is not HTTP" in caplog.text
    assert "secret" not in caplog.text


async def test_tabs_and_ssh_callers_share_the_limits(host, new_browser, configure):
    await configure(per_address=2, max_connections=3)
    await new_browser().open_tab(WELCOME_TITLE)
    await (await new_browser().open_tab()).is_ended("too many connections from your address")
    await new_browser(behind_a_proxy("192.0.2.7")).open_tab(WELCOME_TITLE)
    late = await new_browser(behind_a_proxy("192.0.2.8")).open_tab()
    await late.is_ended("the house is full. Please try again")


async def test_calls_and_requests_a_minute_are_counted_by_address(new_browser, configure):
    await configure(connects_per_minute=1)
    browser = new_browser(behind_a_proxy("192.0.2.7"))
    await browser.open_tab(WELCOME_TITLE)
    await (await browser.open_tab()).is_ended("Too many visits from your address")
    assert {(await browser.get()).status for _ in range(15)} == {200, 429}
    await new_browser(behind_a_proxy("192.0.2.8")).open_tab(WELCOME_TITLE)


async def test_a_browsers_six_connections_push_nobody_out(host, configure):
    await configure(per_address=1)
    ports = [host.port, *[host.web_port] * 6]
    elsewhere = ("127.0.0.2", 0)
    lines = [await asyncio.open_connection("127.0.0.1", to, local_addr=elsewhere) for to in ports]
    await eventually(lambda: len(host.gate.pending) == len(ports))
    for _, writer in lines:
        writer.close()


async def test_a_proxys_connections_do_not_crowd_each_other_out(host, new_browser, configure):
    await configure(per_address=2)
    browsers = [new_browser(behind_a_proxy(f"192.0.2.{number}")) for number in range(30)]
    pages = await asyncio.gather(*(browser.get() for browser in browsers))
    assert {page.status for page in pages} == {200}


async def test_a_tab_is_listed_and_can_be_kicked(house, browser, cli):
    tab = await browser.sign_up("marta")
    await tab.press("\x03?", "Help", without="Ctrl+C")  # In a browser, that key copies.
    await eventually(lambda: "marta" in cli("who").out)
    assert cli("kick", "marta").status == 0
    await tab.is_ended("The sysop has ended your visit.")
    await eventually(lambda: len(console(house).callers.online()) == 1)


async def test_a_tab_that_comes_back_frees_the_place_of_its_old_call(host, browser, configure):
    await configure(max_connections=3)
    old = await browser.sign_up("marta")
    bystander = await browser.open_tab(MENU_TITLE)
    await browser.open_tab(MENU_TITLE, replaces=old.told["call"])
    await eventually(old.reading.done)
    await eventually(lambda: len(host.sessions.tasks) == 3)
    assert not bystander.reading.done()


@pytest.mark.parametrize("ending", ["closed", "left", "refused"])
async def test_nothing_of_a_tab_is_kept(host, browser, ending):
    tab = await browser.sign_up("marta", touch="true", size=(43, 42))
    *_, call = host.sessions.tasks
    kept = [weakref.ref(call), weakref.ref(call.front_end._app)]
    del call
    if ending == "closed":
        await tab.socket.close()
    else:
        await (tab.press("q") if ending == "left" else tab.socket.send_str("{"))
    await only_the_neighbour_is_left(host)
    await eventually(lambda: gc.collect() >= 0 and not any(each() for each in kept))

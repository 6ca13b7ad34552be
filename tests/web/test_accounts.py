"""A browser is remembered as an SSH key is."""

import pytest

from app.errors import Refusal
from app.house.accounts import registry
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.identity.browsers import browser_identity, browser_label, new_browser_secret
from app.house.identity.caller import WEB, Caller
from app.store.player_file import read_player
from tests.caller import DOWN, ESC, UP
from tests.support import assert_every_action_is_refused, console, new_key, public, visit_of
from tests.titles import MENU_TITLE, WELCOME_TITLE
from tests.web.client import SocketTab, behind_a_proxy

PASSWORD = "correct horse"


def keys_of(house, handle):
    return read_player(house.folder, handle).account().keys


def browser_visit(house, **details):
    identity = browser_identity(new_browser_secret())
    return Visit(house, Caller("192.0.2.7", identity=identity, way_in=WEB, **details))


async def test_the_first_visit_asks_for_a_handle_and_only_a_hash_is_kept(house, browser, caplog):
    tab = await browser.open_tab("Your handle")
    await tab.press("\r", "Type a handle first.")
    visit_of(house, "tom")
    await tab.press("tom\r", "tom is taken. If it is yours, choose Log in.")
    await tab.press("\x15marta\r", "Welcome, marta")
    await browser.open_tab("Welcome, marta")
    secret = browser.headers["Cookie"].partition("=")[2]
    stored = [path.read_text() for path in house.folder.path.rglob("*.json")]
    assert not any(secret in text for text in [*stored, caplog.text])
    assert [(key.identity, key.label) for key in keys_of(house, "marta")] == [
        (browser_identity(secret), "Safari on iPhone")
    ]


async def test_a_browser_that_keeps_no_cookie_is_told_so_and_can_still_play(browser):
    tab = SocketTab(await browser.connect(), (80, 24))
    await tab.sees("keeps no cookie", "[N]ew account", without="SSH")
    await tab.press("g", "Guest play is not saved")


async def test_a_password_is_suggested_once_there_is_something_to_lose(browser, dial):
    tab = await browser.sign_up("marta")
    assert "password" not in tab.text
    await tab.press("p", "Your bet")
    await tab.press("\r", "bet $100")
    tab = await browser.open_tab("Only this browser knows you", "A Add a password")
    await tab.press("a", "Once more")
    await tab.press(f"{PASSWORD}\r{PASSWORD}\r", "Your password is set.", without="Add a password")
    over_ssh = await dial(new_key(), "marta")
    await over_ssh.press(f"{DOWN}\r", "Remember this key")
    await over_ssh.press(f"marta\r{PASSWORD}\r", "Welcome, marta")


async def test_an_ssh_account_logs_in_and_lists_and_removes_a_browser(house, member, new_browser):
    over_ssh = await member("tom")
    account = OwnAccount(visit_of(house, "tom", over_ssh.key))
    account.set_password(PASSWORD)
    account.set_option("plain", True)  # A browser cannot show plain lines.
    browser = new_browser(behind_a_proxy("192.0.2.7"))
    tab = await browser.open_tab(WELCOME_TITLE)
    await tab.press(f"{DOWN}\r", "Remember me")
    await tab.press(f"tom\r{PASSWORD}\r", "Welcome, tom")
    tab = await browser.open_tab(MENU_TITLE)
    await tab.press("o", "Browser in use Safari on iPhone", "Key SHA256:", without="Plain lines")
    await over_ssh.press("o", "Browser Safari on iPhone")
    await over_ssh.press(f"{UP}\r", "Remove the browser Safari on iPhone?")
    await over_ssh.press("y", "The browser is removed.")
    await tab.is_ended("This browser was logged out or removed")
    await browser.open_tab(WELCOME_TITLE)


async def test_logging_out_warns_of_a_last_way_in_and_ends_the_other_tabs(house, browser, cli):
    tab = await browser.sign_up("marta")
    other = await browser.open_tab(MENU_TITLE)
    await tab.press("l", "the only way in to marta")
    await tab.press("n", MENU_TITLE)
    assert len(keys_of(house, "marta")) == 1
    await tab.press("ly", WELCOME_TITLE)
    await other.is_ended("logged out")
    assert keys_of(house, "marta") == []
    assert cli("check").status == 0
    password = console(house).players.reset_password("marta").password
    await tab.press(f"{DOWN}\rmarta\r{password}\r", "Welcome, marta")
    other = await browser.open_tab(MENU_TITLE)
    await other.press("l", WELCOME_TITLE)
    await tab.is_ended("logged out")  # This tab came in by the password.


@pytest.mark.parametrize(
    "headers",
    [
        behind_a_proxy("192.0.2.7", "http"),
        behind_a_proxy("192.0.2.7", "http", "localhost"),
        {"Host": "192.0.2.1:8080"},  # through a proxy that sends no headers
    ],
)
async def test_no_password_is_asked_for_over_plain_http(new_browser, headers):
    tab = await new_browser(headers).open_tab(WELCOME_TITLE)
    await tab.press(f"{DOWN}\r", "This page is plain http", WELCOME_TITLE)
    await tab.press(f"{UP}marta\ro", "Animation")
    await tab.press(f"{UP}{UP}\r", "This page is plain http", without="Once more")
    await tab.press(ESC, MENU_TITLE)


async def test_nor_is_it_behind_a_proxy_that_makes_everything_look_local(browser, configure):
    await configure(web_address="http://cards.example.org")
    browser.origin = "http://cards.example.org"
    tab = await browser.open_tab(WELCOME_TITLE)
    await tab.press(f"{DOWN}\r", "This page is plain http")


async def test_a_password_that_comes_after_its_form_has_closed_goes_nowhere(house, browser):
    tab = await browser.sign_up("marta", touch="true", size=(43, 42))
    await tab.press("j\r", "Your bet")
    await tab.socket.send_json(["typed", "password", PASSWORD, True])
    await tab.socket.send_json(["typed", "chat", "hello", True])
    await tab.sees("marta: hello", without=PASSWORD)
    await tab.press("/500\r", "Not sent")  # A tablet's own keyboard opens the chat, as ever.


def test_the_house_itself_takes_no_password_on_such_a_line(house):
    OwnAccount(visit_of(house, "tom")).set_password(PASSWORD)
    visit = browser_visit(house, line_is_private=False)
    with pytest.raises(Refusal, match="plain http"):
        SignIn(visit).by_password("tom", PASSWORD)
    with pytest.raises(Refusal, match="plain http"):
        SignIn(visit).sign_up("marta", PASSWORD)
    SignIn(visit).sign_up("marta")
    with pytest.raises(Refusal, match="plain http"):
        OwnAccount(visit).set_password(PASSWORD)


def test_a_browser_is_never_the_sysop_even_in_a_sysops_account(house):
    console(house).keys.allow(public(key := new_key()))
    OwnAccount(visit_of(house, "boss", key)).set_password(PASSWORD)
    SignIn(visit := browser_visit(house)).by_password("boss", PASSWORD, remember_key=True)
    assert_every_action_is_refused(visit)


def test_browsers_that_forget_never_fill_an_account(house, monkeypatch):
    monkeypatch.setattr(registry, "MOST_KEYS", 3)
    SignIn(first := browser_visit(house)).sign_up("marta")
    OwnAccount(first).set_password(PASSWORD)
    later = [browser_visit(house) for _ in range(3)]
    for visit in later:
        SignIn(visit).by_password("marta", PASSWORD, remember_key=True)
    kept = [visit.caller.identity for visit in (first, *later[1:])]
    assert [key.identity for key in keys_of(house, "marta")] == kept


@pytest.mark.parametrize(
    ("user_agent", "label"),
    [
        ("(Linux; Android 15) Chrome/140.0 Mobile Safari/537.36", "Chrome on Android"),
        ("(Linux; Android 15; wv) Chrome/140.0 Mobile Safari/537.36", "An app on Android"),
        ("(Windows NT 10.0) Chrome/140.0 Safari/537.36 Edg/140.0", "Edge on Windows"),
        ("\x1b[2J<b>", "A browser"),
    ],
)
def test_a_browsers_name(user_agent, label):
    assert browser_label(user_agent) == label

"""The page, its files and its headers."""

import re
import subprocess
import sys
from html.parser import HTMLParser

import aiohttp
import pytest

from tests.support import console, eventually
from tests.titles import WELCOME_TITLE
from tests.web.client import Browser, SocketTab, behind_a_proxy


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.words = ""
        self.feed(page.decode())

    def handle_starttag(self, tag, attributes):
        self.found.append({"tag": tag, **dict(attributes)})

    def handle_data(self, data):
        self.words += data

    def preview(self, name):
        return next(each["content"] for each in self.found if each.get("property") == f"og:{name}")


async def test_the_page_and_all_that_it_names_come_from_this_site(browser):
    page = await browser.get()
    tags = Tags(page.body)
    named = [each.get("src") or each.get("href") for each in tags.found]
    files = [*filter(None, named), tags.preview("image").removeprefix(f"{browser.origin}/")]
    assert len(files) == 13
    for path in files:
        assert re.fullmatch(r"static/\w+/[\w.]+", path)
        file = await browser.get(f"/{path}")
        assert (file.status, "immutable" in file.headers["Cache-Control"]) == (200, True)
        assert "Set-Cookie" not in file.headers
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert page.headers["Cache-Control"] == "no-store"


async def test_the_houses_name_stays_text(browser, configure):
    name = '"><script>$x</script> &amp; {a}'
    await configure(house_name=name, web_address="cards.example.org/cards")
    tags = Tags((await browser.get()).body)
    assert [each["tag"] for each in tags.found].count("script") == 2
    assert tags.words.count(name) == 2
    assert tags.preview("title") == f"Blackjack at {name}"
    assert tags.preview("image").startswith("https://cards.example.org/cards/static/")


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("HEAD", "/", 200),
        ("GET", "/?fbclid=1", 200),
        ("POST", "/", 405),
        ("GET", "/static/0/page.html", 404),
        ("GET", "/static/0/..%2Fsite.py", 404),
        ("GET", "/socket", 403),
    ],
)
async def test_other_requests(browser, method, path, status):
    assert (await browser.get(path, method)).status == status


async def test_the_cookie_is_random_and_out_of_reach_and_is_renewed(new_browser):
    first, second, secure = new_browser(), new_browser(), new_browser(behind_a_proxy("192.0.2.7"))
    cookies = [(await each.get()).headers["Set-Cookie"] for each in (first, first, second, secure)]
    assert cookies[0] == cookies[1] != cookies[2]
    assert all("HttpOnly" in each and "SameSite=Lax" in each for each in cookies)
    assert ["; Secure" in each for each in cookies] == [False, False, False, True]
    assert cookies[3].startswith("__Host-")
    chosen = await new_browser({"Cookie": "blackjack=1234"}).get()
    assert "=1234;" not in chosen.headers["Set-Cookie"]


async def test_only_our_own_page_can_ask_for_a_new_cookie(browser):
    await browser.get()
    old = browser.headers["Cookie"]
    assert (await browser.get("/new-cookie", "POST", Origin="https://example.org")).status == 403
    assert browser.headers["Cookie"] == old
    await browser.get("/new-cookie", "POST", Origin=browser.origin)
    assert browser.headers["Cookie"] != old


async def test_a_file_of_another_version_is_not_to_be_kept(browser):
    file = await browser.get("/static/0/main.js")
    assert (file.status, file.headers["Cache-Control"]) == (200, "no-store")


@pytest.mark.parametrize(
    "origin", ["https://example.org", "null", "", "http://localhost:1", "https://localhost:{port}"]
)
async def test_a_socket_from_another_origin_is_refused(host, browser, origin, caplog):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await browser.connect(origin=origin.format(port=host.web_port))
    assert "from 127.0.0.1: A socket from another origin is refused." in caplog.text


async def test_a_proxy_may_rewrite_the_host_if_the_link_is_set(new_browser, configure):
    await configure(web_address="https://cards.example.org/cards")
    browser = new_browser(behind_a_proxy("192.0.2.7", host="127.0.0.1"))
    tab = SocketTab(await browser.connect(origin="https://cards.example.org"), (80, 24))
    await tab.sees(WELCOME_TITLE)


async def test_a_strangers_name_for_this_machine_gets_no_page(new_browser, configure):
    browser = new_browser({"Host": "cards.example.org"})
    assert (await browser.get()).status == 421
    await configure(web_address="http://cards.example.org")
    assert (await browser.get()).status == 200


@pytest.mark.parametrize(
    ("forwarded", "address"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("198.51.100.1, 192.0.2.7", "192.0.2.7"),
        ("made up, 192.0.2.7:5000, 127.0.0.1", "192.0.2.7"),
        ("[2001:DB8::7]:443", "2001:db8::7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
    ],
)
async def test_a_trusted_proxy_names_the_caller(house, new_browser, forwarded, address):
    await new_browser(behind_a_proxy(forwarded)).open_tab(WELCOME_TITLE)
    (caller,) = await eventually(console(house).callers.online)
    assert caller.address == address


async def test_nobody_elses_headers_are_believed(house, host):
    elsewhere = aiohttp.TCPConnector(local_addr=("127.0.0.2", 0))
    async with aiohttp.ClientSession(connector=elsewhere) as http:
        browser = Browser(http, host.web_port, behind_a_proxy("192.0.2.7", host="localhost"))
        browser.origin = "http://localhost"
        assert "Secure" not in (await browser.get()).headers["Set-Cookie"]
        await browser.open_tab(WELCOME_TITLE)
        (caller,) = await eventually(console(house).callers.online)
    assert caller.address == "127.0.0.2"


@pytest.mark.parametrize("header", [{"X-Forwarded-For": "unknown"}, {"Host": "a;script-src *"}])
async def test_a_malformed_header_is_refused(new_browser, header, caplog):
    assert (await new_browser(header).get()).status == 400
    assert "header holds no" in caplog.text


async def test_a_page_from_before_an_upgrade_is_told_to_load_again(browser):
    tab = await browser.open_tab(version="abc")
    await eventually(tab.reading.done)
    assert tab.told == {"outdated": None}


def test_a_host_with_no_page_never_loads_aiohttp():
    script = "import sys, app.cli.serving, ssh_server.worker_main; print('aiohttp' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"

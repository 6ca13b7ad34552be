"""`serve --web` as a process: its flags, what it prints, `status`, and Caddy in front of it."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

import aiohttp
import click
import pytest

from app.cli.serving import serve
from app.errors import Refusal
from app.house.settings.web_address import web_address, web_address_warning
from tests.caller import Caller, connect
from tests.process import ROOT, free_port, serving
from tests.support import console, eventually
from tests.titles import WELCOME_TITLE
from tests.web.client import Browser


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("8080", ("127.0.0.1", 8080)),
        (":8080", ("127.0.0.1", 8080)),
        (" ８０８０ ", ("127.0.0.1", 8080)),
        ("0.0.0.0:80", ("0.0.0.0", 80)),
        ("*:8080", ("", 8080)),
        ("[::1]:8080", ("::1", 8080)),
        ("http://localhost:8080/", ("localhost", 8080)),
        ("localhost", None),
        ("70000", None),
        ("::1", None),
        ("https://localhost:8080", None),
    ],
)
def test_the_flag_as_it_is_typed(cli, typed, meant):
    if meant:
        assert serve.make_context("serve", ["--host=", f"--web={typed}"]).params["web"] == meant
    else:
        with pytest.raises(click.BadParameter, match="HOST:PORT"):
            serve.make_context("serve", [f"--web={typed}"])


@pytest.mark.parametrize(
    ("typed", "link", "warning"),
    [
        ("cards.example.org", "https://cards.example.org", None),
        (" <HTTPS://Cards.Example.org:443/> ", "https://cards.example.org", None),
        ("example.org/Cards?fbclid=1#x", "https://example.org/Cards/", None),
        ("http://192.0.2.7:8080", "http://192.0.2.7:8080", "No password"),
        ("192.0.2.7:8080", "https://192.0.2.7:8080", "begin it with http://"),
        ("localhost", "https://localhost", "on this machine"),
        ("none", "", None),
    ],
)
def test_the_link_as_it_is_typed(typed, link, warning):
    assert web_address(typed) == link
    assert warning in web_address_warning(link) if warning else not web_address_warning(link)


@pytest.mark.parametrize(
    "typed", ["8080", "0.0.0.0", "ssh://a.org", "javascript:x", "a@b.org", "\u0641a.org"]
)
def test_a_link_that_nobody_could_open_is_refused(typed):
    with pytest.raises(Refusal, match="such as https://"):
        web_address(typed)


def test_status_tries_the_page_and_names_it(data, cli):
    with serving(data, "--web=0") as host:
        port = host.link.rpartition(":")[2]
        status = cli("status", "--json")
        assert (status.status, json.loads(status.out)["pages"]) == (0, [f"127.0.0.1 port {port}"])


@pytest.mark.crashes
async def test_a_page_that_does_not_answer_fails_the_trial(host, monkeypatch):
    monkeypatch.setattr("ssh_server.web.tab.Tab.window_size", None)
    assert (await host._why_self_tab_fails(10)).startswith("on the page, a call ")
    assert await host._why_self_call_fails(10) == ""


async def test_a_taken_port_does_not_stop_ssh(data, cli):
    taken = socket.create_server(("127.0.0.1", 0))
    with taken, serving(data, f"--web={taken.getsockname()[1]}") as host:
        said = next(line for line in host.process.stdout if "No web page" in line)
        assert "address already in use" in said
        async with await connect(host.port) as line:
            await (await Caller.on(line)).sees(WELCOME_TITLE)
        status = cli("status")
        assert (status.status, "It has no web page." in status.out) == (1, True)


@pytest.mark.skipif(not shutil.which("caddy"), reason="There is no caddy on the PATH.")
@pytest.mark.parametrize(("recipe", "path"), [(0, ""), (1, "/cards")])
async def test_the_guides_recipes_for_caddy(house, host, tmp_path, recipe, path):
    """Only the name and the ports differ from the guide. Caddy signs for localhost by itself."""
    recipes = re.findall(r"```caddy\n(.*?)```", (ROOT / "docs/sysop.md").read_text(), re.DOTALL)
    port = free_port()
    site = re.sub(r"(cards\.)?example\.org", f"localhost:{port}", recipes[recipe])
    site = site.replace(":8080", f":{host.web_port}")
    unobtrusive = (
        "admin off\ndefault_bind 127.0.0.1\nskip_install_trust\nauto_https disable_redirects"
    )
    (tmp_path / "Caddyfile").write_text(f"{{\n{unobtrusive}\n}}\n{site}")
    folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    with subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=os.environ | folders) as caddy:
        try:
            await eventually(lambda: list(tmp_path.glob("caddy/certificates/**/localhost.json")))
            root = tmp_path / "caddy/pki/authorities/local/root.crt"
            elsewhere = aiohttp.TCPConnector(
                ssl=ssl.create_default_context(cafile=root),
                local_addr=("127.0.0.2", 0),
                family=socket.AF_INET,
            )
            async with aiohttp.ClientSession(connector=elsewhere) as http:
                browser = Browser(http, port, {"X-Forwarded-For": "192.0.2.7"})
                browser.origin = f"https://localhost:{port}"
                browser.link = browser.origin + path
                page = None
                while page is None:
                    with suppress(aiohttp.ClientConnectorError):
                        page = await browser.get("")
                assert page.url.path == f"{path}/"
                assert "Secure" in page.headers["Set-Cookie"]
                script = re.search(rb'src="(.*?)"', page.body)[1].decode()
                assert (await browser.get(f"/{script}")).status == 200
                await browser.sign_up("marta")
                (caller,) = await eventually(console(house).callers.online)
                assert caller.address == "127.0.0.2"
        finally:
            caddy.kill()

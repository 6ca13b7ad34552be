"""Behind a proxy that sends PROXY headers."""

import asyncio
import logging
import shutil
import socket
import subprocess

import asyncssh
import pytest
from hypothesis import strategies as st

from app.cli.serving import serve
from app.errors import Refusal
from app.house import RunningHouse
from ssh_server.host import Host
from ssh_server.proxy import split_header
from ssh_server.worker_main import _announcement
from tests.caller import Caller, connect
from tests.fuzz import fuzz
from tests.process import on_loopback
from tests.support import console, eventually
from tests.titles import WELCOME_TITLE

HAPROXY = shutil.which("haproxy") or shutil.which("/usr/sbin/haproxy")
V2 = b"\r\n\r\n\0\r\nQUIT\n"
FOUR, SIX = socket.inet_aton("192.0.2.7"), socket.inet_pton(socket.AF_INET6, "2001:db8::7")
HEADERS = {
    b"PROXY TCP4 192.0.2.7 192.0.2.1 5000 22\r\n": "192.0.2.7",
    b"PROXY TCP6 2001:DB8:0::7 ::1 5000 22\r\n": "2001:db8::7",
    b"PROXY TCP6 ::ffff:192.0.2.7 ::1 5000 22\r\n": "192.0.2.7",
    b"PROXY UNKNOWN\r\n": None,
    V2 + b"\x21\x11\x00\x0c" + FOUR + bytes(8): "192.0.2.7",
    V2 + b"\x21\x21\x00\x27" + SIX + bytes(20) + b"\x04\0\0": "2001:db8::7",
    V2 + b"\x20\x00\x00\x00": None,
    b"PROXY TCP4 192.0.2.7 192.0.2.1 65535 0\r\n": "192.0.2.7",
    b"PROXY UNKNOWN ::1 ::1 99999 anything\r\n": None,
    V2 + b"\x20\xff\x00\x01x": None,
    V2 + b"\x21\x00\x00\x01x": None,
    V2 + b"\x21\x12\x00\x0c" + FOUR + bytes(8): None,
    V2 + b"\x21\x31\x00\xd8" + bytes(216): None,
}
TCP4 = FOUR + bytes(8)
MALFORMED = {
    b"PROXY " + b"x" * 101: "does not end within 107",
    b"PROXY TCP4 192.0.2.7 192.0.2.1 1 2\nSSH-2.0-x\r\n": "CR LF",
    b"PROXY UNKNOWN\nSSH-2.0-x\r\n": "CR LF",
    b"PROXY \r\n": "family",
    b"PROXY UNKNOWNISH\r\n": "family",
    b"PROXY TCP5 192.0.2.7 192.0.2.1 1 2\r\n": "family",
    b"PROXY tcp4 192.0.2.7 192.0.2.1 1 2\r\n": "family",
    b"PROXY TCP4 192.0.2.7 192.0.2.1 1\r\n": "two addresses and two ports",
    b"PROXY TCP4 192.0.2.7  192.0.2.1 1 2\r\n": "two addresses and two ports",
    b"PROXY TCP4 192.0.2.7 192.0.2.1 1 2 \r\n": "two addresses and two ports",
    b"PROXY TCP4 nobody 192.0.2.1 1 2\r\n": "an address",
    b"PROXY TCP4 192.0.2.7 nobody 1 2\r\n": "an address",
    b"PROXY TCP4 192.0.2.07 192.0.2.1 1 2\r\n": "an address",
    b"PROXY TCP4 192.0.2.\xff 192.0.2.1 1 2\r\n": "an address",
    b"PROXY TCP4 2001:db8::7 192.0.2.1 1 2\r\n": "an address",
    b"PROXY TCP4 192.0.2.7 ::1 1 2\r\n": "an address",
    b"PROXY TCP6 192.0.2.7 ::1 1 2\r\n": "an address",
    b"PROXY TCP6 fe80::7%eth0 ::1 1 2\r\n": "an address",
    b"PROXY TCP4 192.0.2.7 192.0.2.1 99999 2\r\n": "a port",
    b"PROXY TCP4 192.0.2.7 192.0.2.1 1 65536\r\n": "a port",
    b"PROXY TCP4 192.0.2.7 192.0.2.1 01 2\r\n": "a port",
    b"PROXY TCP4 192.0.2.7 192.0.2.1 +1 2\r\n": "a port",
    V2 + b"\x31\x11\xff\xff": "version",
    V2 + b"\x22\x11\0\x0c" + TCP4: "command",
    V2 + b"\x21\x41\0\x0c" + TCP4: "family",
    V2 + b"\x21\x13\0\x0c" + TCP4: "transport",
    V2 + b"\x21\x11\0\x04" + FOUR: "too short",
    V2 + b"\x21\x21\0\x0c" + TCP4: "too short",
    V2 + b"\x21\x31\0\x0c" + TCP4: "too short",
    V2 + b"\x21\x11\0\x0d" + TCP4 + b"\x04": "runs past",
    V2 + b"\x21\x11\0\x10" + TCP4 + b"\x04\0\x02x": "runs past",
    V2 + b"\x21\x11\0\x13" + TCP4 + b"\x03\0\x04abcd": "checksum",
    V2 + b"\x21\x11\0\x0f" + TCP4 + b"\x03\0\0": "checksum",
}
HEALTH_CHECKS = [
    V2 + b"\x20\0\0\0",
    b"PROXY UNKNOWN\r\n",
    b"PROXY TCP4 127.0.0.1 127.0.0.1 5000 22\r\n",
    b"PROXY UNKNOWN\r\nSSH-2.0-monitor\r\n",
]


@pytest.fixture
async def host(house, data, solver, caplog):
    caplog.set_level(logging.INFO, "blackjack")
    console(house).configure("per_address", "1")
    host = Host(RunningHouse(house, solver))
    host.port = await host.listen(on_loopback(proxies=["127.0.0.1/32"]))
    yield host
    await host.close()


def test_a_header_is_read_however_it_is_cut():
    for header, address in HEADERS.items():
        assert not any(split_header(header[:end]) for end in range(len(header)))
        assert split_header(header + b"SSH-") == (address, b"SSH-")


@pytest.mark.parametrize(("header", "fault"), MALFORMED.items())
def test_a_malformed_header_is_refused_with_its_fault(header, fault):
    with pytest.raises(Refusal, match=f"malformed: .*{fault}"):
        split_header(header)


async def test_a_header_that_breaks_off_is_logged(host, caplog):
    reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
    writer.write(b"PROXY TCP4 192")
    writer.write_eof()
    assert await reader.read() == b""
    writer.close()
    assert "malformed: the line closed in the middle of it" in caplog.text


@pytest.mark.parametrize("check", HEALTH_CHECKS)
async def test_health_checks_are_neither_counted_nor_logged(house, host, check, caplog):
    async def call():
        line = socket.create_connection(("127.0.0.1", host.port))
        line.sendall(b"PROXY UNKNOWN\r\n")
        return await connect(host.port, sock=line)

    console(house).configure("connects_per_minute", "1")
    await host.running.reload()
    caplog.clear()
    for _ in range(5):
        reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
        writer.write(check)
        assert await reader.readline() == b"SSH-2.0-blackjack\r\n"
        writer.close()
        await eventually(lambda: not host.gate.pending)
    (await call()).abort()
    assert caplog.text == ""
    with pytest.raises(asyncssh.DisconnectError, match="Too many calls"):
        await call()
    await eventually(lambda: not host.gate.being_refused and not host.gate.pending)


@fuzz(st.tuples(st.sampled_from(list(HEADERS)), st.integers(0, 40), st.binary(max_size=60)))
def test_a_mangled_header_is_read_or_refused(mangling):
    header, cut, tail = mangling
    try:
        _, rest = split_header(data := header[:cut] + tail) or (None, b"")
    except Refusal as refusal:
        assert "PROXY header" in str(refusal)
    else:
        assert data.endswith(rest)


def test_networks_as_they_are_typed(cli):
    typed = ["--proxy-from=10.1.2.3/8, [::1]", "--proxy-from=::FFFF:192.0.2.7"]
    networks = serve.make_context("serve", typed).params["proxy_from"]
    assert networks == (["10.0.0.0/8", "::1/128"], ["192.0.2.7/32"])
    assert "not an address or a network" in cli("serve", "--proxy-from=localhost").err
    assert "a number from 1 to 64" in cli("serve", "--workers=0").err


async def test_a_header_is_demanded_of_the_proxy_and_refused_of_others(host, dial, caplog):
    assert "To play:     ssh to the port of your proxy" in _announcement(host, host._plan, 2222)
    with pytest.raises((asyncssh.Error, ConnectionError)):
        await connect(host.port)
    assert "from 127.0.0.1: It sent no PROXY header, which --proxy-from" in caplog.text
    for header in (next(iter(HEADERS)), V2 + b"\x20\0\0\0"):
        caplog.clear()
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", host.port, local_addr=("127.0.0.2", 0)
        )
        writer.write(header)
        await reader.read()
        writer.close()
        assert "127.0.0.2: A PROXY header came from an address that --proxy-from" in caplog.text
    await (await dial(connecting={"local_addr": ("127.0.0.2", 0)})).sees(WELCOME_TITLE)


@pytest.mark.skipif(not HAPROXY, reason="HAProxy is not installed")
@pytest.mark.parametrize("sending", ["send-proxy", "send-proxy-v2 proxy-v2-options crc32c"])
async def test_behind_haproxy_each_caller_has_their_own_address(host, tmp_path, sending, caplog):
    async def call(address):
        return await Caller.on(await connect(front.getsockname()[1], local_addr=(address, 0)))

    with socket.create_server(("127.0.0.1", 0)) as front:
        (settings := tmp_path / "haproxy.cfg").write_text(
            f"listen blackjack\n mode tcp\n bind fd@{front.fileno()}\n"
            " timeout connect 5s\n timeout client 1m\n timeout server 1m\n"
            f" server host 127.0.0.1:{host.port} source 127.0.0.1 check {sending}\n"
        )
        command = [HAPROXY, "-db", "-n", "20", "-f", settings]
        with subprocess.Popen(command, pass_fds=[front.fileno()]) as proxy:
            try:
                for address in ("127.0.0.2", "127.0.0.3"):
                    await (await call(address)).sees(WELCOME_TITLE)
                await (await call("127.0.0.3")).is_hung_up("too many connections from your", 1)
                roster = await eventually(lambda: host.running.process.roster[1:])
                assert roster[0].address == "127.0.0.3"
                assert "127.0.0.1" not in caplog.text  # a health check is no news
            finally:
                proxy.kill()

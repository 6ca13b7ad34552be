"""Each limit of the host, on loopback."""

import asyncio
import logging
import socket
from types import SimpleNamespace

import asyncssh
import pytest

from app.house.settings.config import Config
from ssh_server.gate import Gate
from tests import caller
from tests.support import WIN, console, eventually, new_key, public, rig
from tests.titles import MENU_TITLE, WELCOME_TITLE


async def test_a_full_house_refuses_politely_but_admits_the_sysop(house, configure, dial, member):
    await configure(max_connections=1, per_address=1)
    first = await member()
    await (await dial()).is_hung_up("the house is full", 1)
    key = new_key()
    console(house).keys.allow(public(key))
    await member("boss", key)
    await first.press("p", "52 unseen")


async def test_connections_by_address(host, configure, dial, member):
    await configure(per_address=1)
    first = await member()
    await (await dial()).is_hung_up("too many connections from your address", 1)
    await (await dial(connecting={"local_addr": ("127.0.0.2", 0)})).sees(WELCOME_TITLE)
    first.connection.abort()
    await eventually(lambda: len(host.gate.games) == 1)
    await (await dial()).sees(WELCOME_TITLE)


async def test_new_connections_by_address_unless_per_address_is_0(configure, dial):
    await configure(connects_per_minute=1)
    await dial()
    with pytest.raises(asyncssh.DisconnectError, match="Too many calls from your address"):
        await dial()
    await configure(per_address=0)
    await (await dial()).sees(WELCOME_TITLE)


async def test_connections_that_never_sign_in_make_way_and_time_out(host, configure, member):
    await configure(max_pending=3, login_seconds=1)
    squatters = [await asyncio.open_connection("127.0.0.1", host.port) for _ in range(6)]
    await member()
    goodbyes = [await reader.read() for reader, _ in squatters]
    assert b"Too many connections are waiting" in goodbyes[0]
    assert b"Too slow to sign in" in goodbyes[-1]
    assert not host.gate.pending
    for _, writer in squatters:
        writer.close()


def test_the_busiest_address_makes_way_first():
    class Squatter(SimpleNamespace):
        connections_a_caller = 1

        __hash__ = object.__hash__

        def drop(self, _reason):
            gate.leave(self)

    gate = Gate()
    for number, group in enumerate(["sysop", "crowd", "crowd", "crowd"]):
        gate.arrive(Squatter(group=group, number=number), Config(max_pending=3))
    assert [wire.number for wire in gate.pending] == [0, 2, 3]


async def test_an_idle_caller_is_warned_then_dropped_and_keeps_the_game(house, configure, member):
    await configure(idle_seconds=2)
    rig(house, WIN)
    player = await member()
    await player.press("p\r", "Still there?")
    await player.press("h", "H Hit", "You have 20", without="Still there?")  # and draws no card
    await player.is_hung_up("idle for too long", 0)
    await (await member(key=player.key)).press("p", "You have 20")


async def test_a_dead_peer_is_found_by_keepalive(host, configure, member):
    await configure(keepalive_seconds=1)
    player = await member()
    player.connection._transport.pause_reading()
    await eventually(lambda: not host.sessions.tasks and not host.gate.games)


async def test_a_flood_of_keys_is_cut_off_and_ctrl_c_still_works(house, configure, member):
    await configure(input_rate=5)
    rig(house, WIN)
    player = await member()
    await player.press("p\r" + "x" * 3000 + "s", "Too many keys", "You have 20")
    player.type("s\x03")
    await player.is_hung_up("Thanks for calling.", 0)
    assert console(house).players.card("sevens").open_games == {"nashville": 4900_00}


async def test_on_a_strained_host_the_keys_ahead_of_a_flood_give_way_but_are_played(
    house, configure, member, monkeypatch
):
    await configure(input_rate=5)
    rig(house, WIN)
    player, waits = await member(), []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr("ssh_server.load.Strain.__call__", lambda *_: True)
    monkeypatch.setattr("app.ui.app.asyncio", SimpleNamespace(sleep=sleep))
    await player.press("p", "52 unseen")
    assert not waits
    await player.press("\r" + "x" * 99, "Too many keys", "You have 20")
    assert waits


async def test_a_paste_is_text_and_never_moves(house, configure, member):
    await configure(paste_bytes=16)
    rig(house, WIN)
    player = await member()
    await player.press("p\x1b[200~250\n\x1b[201~", "$250", "52 unseen")
    await player.press(
        "\r\x1b[200~hhh\x1b[201~\x1b[200~" + "h" * 99 + "\x1b[201~", "too long", "You have 20"
    )


@pytest.mark.parametrize(("asked", "used"), [((2000, 2000), (250, 80)), ((0, 0), (100, 30))])
async def test_the_window_size_is_clamped(host, member, asked, used):
    player = await member(size=(100, 30))
    player.channel.change_terminal_size(*asked)
    await player.press("p", "unseen") if asked == (0, 0) else None
    await eventually(lambda: [each.front_end.size for each in host.sessions.tasks] == [used])


@pytest.mark.parametrize("stalled", ["channel", "socket"])
async def test_a_caller_who_never_reads_is_dropped(host, configure, member, stalled):
    await configure(unread_kb=64, input_rate=1000)
    player = await member(
        term="xterm-direct", size=(132, 44), window=2**15 if stalled == "channel" else 2**30
    )
    (wire,) = host.gate.games.values()
    wire.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    (player.channel if stalled == "channel" else player.connection._transport).pause_reading()
    player.type("\x0c" * 600)
    await eventually(lambda: not host.sessions.tasks and not host.gate.games, seconds=30)


async def test_only_the_variables_that_are_read_are_kept(host, member):
    others = {f"NAME{number}": "x" for number in range(100)}
    player = await member(env=others | {"LANG": b"caf\xe9.UTF-8", "COLORTERM": "truecolor"})
    (call,) = host.sessions.tasks
    assert call._channel.get_environment_bytes().keys() == {b"LANG", b"COLORTERM"}
    assert b"38;2;" in player.raw


async def test_the_setting_alone_limits_channels(configure, member):
    await configure(channels=12, per_address=0)
    line = (await member()).connection
    for _ in range(11):
        await (await caller.Caller.on(line)).sees(MENU_TITLE)


@pytest.mark.parametrize(
    ("setting", "refusal"),
    [
        ("max_connections", "the house is full"),
        ("per_address", "too many connections"),
        ("connects_per_minute", "Too many calls"),
    ],
)
async def test_each_game_on_a_connection_counts(configure, member, setting, refusal):
    await configure(**{setting: 2})
    line = (await member()).connection
    await (await caller.Caller.on(line)).sees(MENU_TITLE)
    await (await caller.Caller.on(line)).is_hung_up(refusal, 1)


async def test_a_connection_is_kept_until_a_while_after_its_last_game(host, configure, member):
    await configure(channels=2)
    first = await member()
    await configure(login_seconds=1)
    second = await caller.Caller.on(first.connection)
    await second.sees(MENU_TITLE)
    with pytest.raises(asyncssh.ChannelOpenError, match="Too many channels"):
        await caller.Caller.on(first.connection)
    first.type("\x03")
    await first.is_hung_up("Thanks for calling.", 0)
    assert (len(host.gate.games), host.gate.pending) == (1, {})
    await second.press("p", "52 unseen")
    second.type("\x03")
    await eventually(first.connection.is_closed)


async def test_there_is_no_sftp_or_forwarding(host, member, tmp_path):
    line = (await member()).connection
    for attempt in (
        line.start_sftp_client,
        lambda: line.open_connection("127.0.0.1", host.port),
        lambda: line.open_unix_connection(str(tmp_path / "socket")),
        lambda: line.forward_remote_port("127.0.0.1", 0, "127.0.0.1", host.port),
    ):
        with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
            await attempt()


async def test_weak_algorithms_are_not_offered_but_a_bbs_clients_are(host, dial, caplog):
    caplog.set_level(logging.INFO, "blackjack")
    bbs = {
        "kex_algs": ["diffie-hellman-group14-sha256"],
        "encryption_algs": ["aes256-ctr"],
        "mac_algs": ["hmac-sha2-256"],
        "server_host_key_algs": ["rsa-sha2-256"],
    }
    await (await dial(connecting=bbs)).sees(WELCOME_TITLE)
    for name, weak in zip(
        bbs, ["diffie-hellman-group14-sha1", "aes256-cbc", "hmac-sha1", "ssh-rsa"], strict=True
    ):
        with pytest.raises((asyncssh.Error, ConnectionError)):
            await dial(connecting=bbs | {name: [weak]})
    reasons = ["matching key exchange", "received aes256-cbc", "matching MAC", "server host key"]
    await eventually(lambda: all(map(caplog.text.count, reasons)), describe=lambda: caplog.text)


async def test_key_exchanges_are_offered_with_curve25519_first(host):
    reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
    writer.write(b"SSH-2.0-test\r\n")
    offer = await reader.readuntil(b"ext-info-s")
    writer.close()
    assert offer.endswith(
        b"curve25519-sha256,curve25519-sha256@libssh.org,mlkem768x25519-sha256,"
        b"diffie-hellman-group14-sha256,ext-info-s"
    )
    assert b"gss-" not in offer


async def test_the_host_does_not_ask_for_new_keys_as_time_passes(host, member):
    await member()
    (wire,) = host.gate.games.values()
    assert not wire._connection._rekey_seconds

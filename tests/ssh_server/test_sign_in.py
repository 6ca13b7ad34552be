"""Who a caller is taken for, with the real clients where they are installed."""

import asyncio
import logging
import re
import shutil
import subprocess

import asyncssh
import pytest
from asyncssh.public_key import get_public_key_algs

from tests import caller
from tests.support import console, eventually, new_key, public, visit_of

CLIENTS = ["ssh", "ssh -oBatchMode=yes", "plink", "dbclient"]
# Whatever asyncssh can verify, but for DSA and what needs a security key.
SIGNATURES = [name.decode() for name in get_public_key_algs() if not re.search(b"dss|sk-", name)]
OPENSSH = "-F/dev/null -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null"


@pytest.fixture
def callers(monkeypatch):
    """Everyone who has run a remote command."""
    seen = []

    async def note(_running, who, _command):
        seen.append(who)
        return "noted", 0

    monkeypatch.setattr("ssh_server.session.run_command", note)
    return seen


@pytest.fixture
async def start(host, tmp_path):
    """Starts a real client, whose agent holds the keys in their order."""
    processes, agent = [], tmp_path / "agent"
    environment = {"HOME": str(tmp_path), "SSH_AUTH_SOCK": str(agent), "TERM": "xterm"}

    async def spawn(program, *arguments):
        path = shutil.which(program) or pytest.skip(f"{program} is not installed")
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        processes.append(
            await asyncio.create_subprocess_exec(path, *arguments, env=environment, **pipes)
        )
        return processes[-1]

    async def start(client, keys=(), name="sevens", command=("winners",)):
        if keys:
            await (await spawn("ssh-agent", "-D", "-a", agent)).stdout.readline()
            async with asyncssh.connect_agent(str(agent)) as holder:
                await holder.add_keys(keys)
        program, *flags = client.split()
        usual = {
            "ssh": f"{OPENSSH} -oIdentityFile=none -p",
            "plink": f"-batch -hostkey {host.fingerprint} -P",
            "dbclient": "-y -y -p",
        }[program].split()
        return await spawn(
            program, *flags, *usual, str(host.port), "-l", name, "127.0.0.1", *command
        )

    yield start
    for process in processes:
        if process.returncode is None:
            process.kill()
        await process.wait()


@pytest.fixture
def taken_for(start, callers):
    async def taken_for(*how):
        out, err = await (await start(*how)).communicate()
        assert out == b"noted\n", err
        return callers[-1].identity

    return taken_for


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("place", [0, 1, 2])
async def test_the_accounts_key_wins_wherever_it_stands(house, taken_for, client, place):
    keys = [new_key() for _ in range(3)]
    visit_of(house, "sevens", keys[place])
    assert await taken_for(client, keys) == keys[place].get_fingerprint()


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("count", [1, 3])
async def test_a_newcomer_is_known_by_their_first_key(taken_for, client, count):
    keys = [new_key() for _ in range(count)]
    assert await taken_for(client, keys) == keys[0].get_fingerprint()


@pytest.mark.parametrize("client", CLIENTS)
async def test_an_allowlisted_key_wins_too(house, host, taken_for, client):
    key = new_key()
    console(house).keys.allow(public(key))
    await host.running.reload()
    assert await taken_for(client, [new_key(), key]) == key.get_fingerprint()


@pytest.mark.parametrize("client", CLIENTS)
async def test_anonymous_needs_no_key_and_is_credited_with_none(taken_for, client):
    assert await taken_for(client, [], "anonymous") is None
    assert await taken_for(client, [new_key()], "anonymous") is None


@pytest.mark.parametrize("name", [b"jos\xe9", "a\u05d0", "\U0001f0a1", "x" * 2000], ids=range(4))
async def test_any_user_name_gets_in(taken_for, name):
    key = new_key()
    assert await taken_for("ssh", [key], name) == key.get_fingerprint()


async def test_an_accounts_key_that_is_only_offered_displaces_nothing(house, host, callers):
    own, victims = new_key(), new_key()
    visit_of(house, "victim", victims)
    (forged,) = asyncssh.load_keypairs([new_key()])
    forged.public_data = forged.key_public_data = victims.public_data
    for keys in ([own, forged], [forged, own], [forged]):
        async with await caller.connect(
            host.port, client_keys=keys, client_version="OpenSSH"
        ) as line:
            await line.run("winners")
    assert [who.identity for who in callers] == [own.get_fingerprint()] * 2 + [None]


@pytest.mark.filterwarnings("ignore:DSA is deprecated")
async def test_a_weak_key_is_passed_over(host, callers, caplog):
    caplog.set_level(logging.INFO, "blackjack")
    weak, good = asyncssh.generate_private_key("ssh-dss"), new_key()
    for keys in ([weak, good], [weak]):
        async with await caller.connect(host.port, client_keys=keys, signature_algs="*") as line:
            await line.run("winners")
    assert [who.identity for who in callers] == [good.get_fingerprint(), None]
    assert f"{weak.get_fingerprint()} is a DSA key" in caplog.text


@pytest.mark.filterwarnings("ignore:DSA is deprecated")
async def test_a_caller_whose_key_is_too_weak_is_told_on_every_way_in(house, host, dial):
    weak, why = asyncssh.generate_private_key("ssh-dss"), "it is a DSA key, which is too weak"
    visit_of(house, "sevens", weak)
    how = {"signature_algs": "*"}
    await (await dial(weak, connecting=how)).sees(why, "Welcome. For an account", "[L]og in")
    await (await dial(weak, connecting=how, size=(40, 16))).sees(why, "[N]ew account")
    await (await dial(weak, connecting=how, command="plain")).sees(why)
    async with await caller.connect(host.port, weak, **how) as line:
        assert why in (await line.run("stats")).stderr
    banners = []

    class Listening(asyncssh.SSHClient):
        def auth_banner_received(self, msg, lang):
            banners.append(msg)

    with pytest.raises(asyncssh.PermissionDenied):
        await caller.connect(host.port, weak, "sysop", client_factory=Listening, **how)
    assert why in banners[0]


async def test_a_signature_that_does_not_match_is_told_and_logged(dial, caplog):
    caplog.set_level(logging.INFO, "blackjack")
    (forged,) = asyncssh.load_keypairs([new_key()])
    forged.public_data = forged.key_public_data = new_key().public_data
    await (await dial(forged)).sees("not signed for properly", "[G]uest")
    assert "not signed for properly" in caplog.text


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("last", ["unknown", "an account's", "a sysop's"])
async def test_thirty_keys_ahead_of_it_shut_nobody_out(house, host, taken_for, client, last):
    keys = [new_key() for _ in range(31)]
    if last == "an account's":
        visit_of(house, "sevens", keys[-1])
    elif last == "a sysop's":
        console(house).keys.allow(public(keys[-1]))
    name = "sysop" if last == "a sysop's" else "sevens"
    expected = keys[0 if last == "unknown" else -1]
    assert await taken_for(client, keys, name) == expected.get_fingerprint()


@pytest.mark.parametrize("algorithm", SIGNATURES)
async def test_every_kind_of_key_that_signs_in_can_be_added(cli, host, callers, algorithm):
    kind = "ssh-rsa" if "rsa" in algorithm else algorithm
    key = asyncssh.generate_private_key(kind)
    for form in ("openssh", "rfc4716"):
        handle, text = form.replace("rfc", "putty"), key.export_public_key(form).decode()
        assert cli("players", "add", handle, f"--key={text}").status == 0
        assert key.get_fingerprint() in cli("players", "show", handle).out
        cli("players", "delete", handle, "--yes")
    async with await caller.connect(host.port, key, signature_algs=[algorithm]) as line:
        await line.run("winners")
    assert callers[-1].identity == key.get_fingerprint()


async def test_openssh_signing_with_sha_1_keeps_its_account(house, taken_for):
    key = asyncssh.generate_private_key("ssh-rsa")
    visit_of(house, "sevens", key)
    assert await taken_for("ssh -oPubkeyAcceptedKeyTypes=ssh-rsa", [key]) == key.get_fingerprint()


async def test_an_old_agent_may_sign_with_sha_1_whatever_was_announced(host, callers):
    key = asyncssh.generate_private_key("ssh-rsa")
    (pair,) = asyncssh.load_keypairs([key])
    pair.sign = lambda data: key.sign(data, b"ssh-rsa")
    async with await caller.connect(host.port, pair, signature_algs=["rsa-sha2-512"]) as line:
        await line.run("winners")
    assert callers[-1].identity == key.get_fingerprint()


async def test_puttys_ed448_key_opens_the_account_that_it_was_added_to(cli, start, tmp_path):
    puttygen = shutil.which("puttygen") or pytest.skip("puttygen is not installed")
    private, shared = tmp_path / "key.ppk", tmp_path / "key.pub"
    subprocess.run([puttygen, "-t", "ed448", "--new-passphrase", "/dev/null", "-o", private])
    subprocess.run([puttygen, private, "-O", "public", "-o", shared])
    assert cli("players", "add", "nightowl", "--key", shared).status == 0
    client = await start(f"plink -i {private}", command=("stats",))
    assert (await client.communicate())[0].startswith(b"nightowl\n")


async def test_windows_share_one_connection_and_call_back_on_it(host, start, tmp_path):
    shared = f"ssh -tt -S {tmp_path}/line"
    await start(f"{shared} -MN", command=())
    await eventually((tmp_path / "line").exists)
    (line,) = host.gate.pending
    for count in (2, 1):
        windows = [await start(shared, command=()) for _ in range(count)]
        for window in windows:
            await window.stdout.readuntil(b"Welcome")
        assert list(host.gate.games.values()) == [line] * count
        for window in windows:
            assert b"Thanks for calling" in (await window.communicate(b"\x03"))[0]

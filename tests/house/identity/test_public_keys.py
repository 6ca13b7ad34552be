import base64
import random
import textwrap

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from app.errors import Refusal
from app.house.identity.key_line import PublicKey, weakness
from app.house.identity.public_keys import parse_key_file
from app.house.settings.config import Config
from tests.support import fixed_key


def key_of(key_type, *numbers):
    fields = [key_type.encode(), *(n.to_bytes(n.bit_length() // 8 + 1) for n in numbers)]
    return PublicKey(key_type, b"".join(len(field).to_bytes(4) + field for field in fields))


def rsa(bits):
    return key_of("ssh-rsa", 65537, random.Random(bits).getrandbits(bits) | 1 << bits - 1 | 1)


def putty(key):
    body = textwrap.wrap(base64.b64encode(key.blob).decode(), 64)
    lines = ["---- BEGIN SSH2 PUBLIC KEY ----", 'Comment: "me@home"', *body]
    return "\r\n".join([*lines, "---- END SSH2 PUBLIC KEY ----", ""])


def wrapped(text):
    return textwrap.fill(text, 72, break_on_hyphens=False)


def read(text):
    return parse_key_file(text.encode())


ED, RSA = PublicKey("ssh-ed25519", fixed_key().public_data), rsa(4096)
DSA = key_of("ssh-dss", 2**1023 + 1, 2**159 + 1, 2, 3)
P256_POINT = (
    ec.derive_private_key(7, ec.SECP256R1())
    .public_key()
    .public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
)
FORMS = {
    "plain": lambda key: f"{key.line} me@home\n",
    "wrapped": lambda key: wrapped(f"{key.line} me@home"),
    "replied to": lambda key: textwrap.indent(wrapped(f"{key.line} me@home"), "> > "),
    "in a mail": lambda key: f"Hi,\n\nmy ssh-rsa key: {key.line} me@home\n\nThanks\n-- \nZoë",
    "quotes": lambda key: f'"{key.line} me@home"',
    "curly quotes": lambda key: f"It is “{key.line} me@home”",
    "backticks": lambda key: f"`{key.line} me@home`",
    "fence": lambda key: f"```text\n{key.line} me@home\n```\n",
    "list": lambda key: f"- {key.line} me@home",
    "PuTTY": putty,
    "PuTTY replied to": lambda key: textwrap.indent(putty(key), "> "),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("line_break", ["\n", " "], ids=["in a file", "pasted as one line"])
def test_keys_are_read_as_people_send_them(form, line_break):
    for keys in ([ED], [RSA], [RSA, ED], [ED, RSA]):
        found = read(line_break.join("\n".join(map(FORMS[form], keys)).splitlines()))
        assert [(key.blob, key.options) for key in found] == [(key.blob, "") for key in keys]


@pytest.mark.parametrize("form", ["plain", "quotes", "curly quotes", "backticks", "PuTTY"])
def test_the_comment_is_the_keys_own(form):
    assert read(FORMS[form](ED))[0].comment == "me@home"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_any_editors_encoding_is_read(encoding):
    saved = f"{ED.line}\N{NO-BREAK SPACE}Zoë’s PC\r\n".encode(encoding)
    assert parse_key_file(saved) == [PublicKey(ED.type, ED.blob, "Zoë’s PC")]


@pytest.mark.parametrize("between", [" ", "\n", "\n> "])
@pytest.mark.parametrize(
    "before", ["", f"{RSA.line} me@home ", f"{RSA.line}\n"], ids=["first", "same line", "next line"]
)
def test_options_stay_with_their_key(before, between):
    text = f'{before}from="192.0.2.1, 192.0.2.2",no-pty{between}{ED.line}'
    if before.endswith(" ") and "\n" in between:  # they could be the end of the comment
        with pytest.raises(Refusal, match="straight before"):
            read(text)
    else:
        assert read(text)[-1].options == 'from="192.0.2.1, 192.0.2.2",no-pty'


REFUSED = {
    "cut short": f"{RSA.line}\n{ED.line[:-9]}",
    "Line 2 .* needs its type": f"{RSA.line}\n{ED.line.split()[1]}",
    "PuTTY public key is cut": putty(RSA)[:400],
    "commented out": f"{RSA.line} # {ED.line}",
    "no public key": f"# {ED.line}",
    "one word": f'from = "192.0.2.1" {ED.line}',
    "is a certificate": ED.line.replace("ed25519", "ed25519-cert-v01@openssh.com"),
    "PEM form.*PKCS8": fixed_key().export_public_key("pkcs8-pem").decode(),
    "X.509": "-----BEGIN CERTIFICATE-----",
    "private key": " ".join(fixed_key().export_private_key("pkcs8-pem").decode().split()),
    "fingerprint": f"256 {ED.fingerprint} me@home (ED25519)",
    "1023-bit RSA key": rsa(1023).line,
    "512-bit RSA key": putty(rsa(512)),
    "DSA key": DSA.line,
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_refusal_names_the_cause(reason):
    with pytest.raises(Refusal, match=reason):
        read(REFUSED[reason])


def test_what_sshd_takes_is_not_weak():
    assert weakness(rsa(1024).blob) is weakness(ED.blob) is weakness(b"") is None


def test_a_large_putty_key_fits_in_a_paste():
    assert len(putty(rsa(8192))) < Config().paste_bytes


def test_a_key_may_be_given_in_place_of_its_file(cli):
    assert cli("sysop", "add", putty(RSA)).out.startswith(f"Added {RSA.fingerprint}")
    cli("players", "add", "sevens", "--key", f"{ED.line} me@home", "--key", RSA.line)
    assert cli("players", "show", "sevens").out.count("SHA256:") == 2
    assert "in quotes" in cli("players", "add", "other", "--key", *ED.line.split()).err


def test_a_stored_weak_key_is_named_by_check_and_can_be_removed(cli, house):
    weak = rsa(512)
    house.folder.write("sysop_keys", f"{weak.line}\n{DSA.line}\n{ED.line}\n".encode())
    assert [entry.key for entry in house.allowlist().keys] == [ED]
    first, second, _ = cli("check").out.splitlines()
    assert f"line 1 is skipped: {weak.fingerprint} is a 512-bit RSA key" in first
    assert f"line 2 is skipped: {DSA.fingerprint} is a DSA key" in second
    for key in (weak, DSA):
        cli("sysop", "remove", key.fingerprint)
    assert cli("check").status == 0


@pytest.mark.parametrize(
    "fields",
    [
        [b"sk-ssh-ed25519@openssh.com", ED.blob[-32:], b"ssh:"],
        [b"sk-ecdsa-sha2-nistp256@openssh.com", b"nistp256", P256_POINT, b"ssh:"],
        [b"ssh-ed448", bytes(range(57))],
    ],
    ids=lambda fields: fields[0].decode(),
)
def test_a_rarer_kind_of_key_is_read_only_when_whole(fields):
    blob = b"".join(len(field).to_bytes(4) + field for field in fields)
    key = PublicKey(fields[0].decode(), blob)
    assert read(wrapped(key.line)) == [key]
    for spoilt in (blob[:-3], blob + b"abc"):
        with pytest.raises(Refusal, match="cut short"):
            read(PublicKey(key.type, spoilt).line)

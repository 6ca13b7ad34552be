import pytest

from app.house.identity.allowlist import parse_allowlist
from tests.support import fixed_key, new_key

KEY = fixed_key()
LINE, FINGERPRINT = KEY.export_public_key().decode().strip(), KEY.get_fingerprint()


def admits(text, address="192.0.2.7"):
    return parse_allowlist(text if isinstance(text, bytes) else text.encode()).admits(
        FINGERPRINT, address
    )


@pytest.mark.parametrize(
    "saved",
    [
        f"# the club\r\n\r\n{LINE} me@home\r\n",
        f"\ufeff{LINE}",
        f"  {LINE.replace(' ', chr(9))}  \n",
        LINE.replace(" ", "\N{NO-BREAK SPACE}"),
        f"# old Mac\r{LINE}\r",
        f"{LINE}\r\n".encode("utf-16"),
        f"{LINE} zoë\n".encode("cp1252"),
        f"\x1b[01;31m\x1b[K{LINE}\x1b[m",
        f"not a key\n{LINE}\n",
        f"no-port-forwarding,no-X11-forwarding {LINE}",
        f"restrict,pty {LINE}",
    ],
)
def test_the_file_works_as_people_save_it(saved):
    assert admits(saved)


@pytest.mark.parametrize(
    "line",
    [
        LINE[:-9],
        LINE.replace("ssh-ed25519", "ssh-rsa", 1),
        *(
            f"{options} {LINE}"
            for options in ('command="x"', "restrict", "no-pty", "cert-authority")
        ),
        *(f"{options} {LINE}" for options in ('expiry-time="20200101"', 'from="*.example.org"')),
        *(
            f"{options} {LINE}"
            for options in ("from=192.0.2.7", 'from=""', "from", 'from="192.0.2.7/8"')
        ),
        f'from="10.0.0.1",from="*" {LINE}',
        f"from=“192.0.2.7” {LINE}",
    ],
)
def test_a_bad_line_or_an_option_that_is_not_honoured_is_skipped_by_number(line):
    allowlist = parse_allowlist(f"# first\n{line}\n".encode())
    assert allowlist.keys == ()
    assert allowlist.problems[0].startswith("sysop_keys line 2 is skipped")


def test_a_key_that_is_commented_out_or_inside_a_comment_grants_nothing():
    assert not admits(f"# {LINE}")
    assert not admits(f"{new_key().export_public_key().decode().strip()} {LINE}")


@pytest.mark.parametrize(
    ("sources", "address", "admitted"),
    [
        ("192.0.2.7", "192.0.2.7", True),
        ("192.0.2.7", "192.0.2.70", False),
        ("10.0.0.1,192.0.2.0/24", "192.0.2.7", True),
        ("192.0.2.*,!192.0.2.7", "192.0.2.7", False),
        ("192.0.2.*,!192.0.2.7", "192.0.2.8", True),
        ("!10.0.0.1", "192.0.2.7", False),
        ("2001:db8::/32", "2001:db8::5", True),
        ("2001:db8::/32", "192.0.2.7", False),
    ],
)
def test_from_is_honoured(sources, address, admitted):
    assert admits(f'from="{sources}" {LINE}', address) == admitted

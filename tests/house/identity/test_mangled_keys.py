from app.errors import Refusal
from app.house.identity.allowlist import parse_allowlist
from app.house.identity.key_line import parse_key_line, weakness
from app.house.identity.public_keys import parse_key_file
from tests.fuzz import fuzz, mangled
from tests.house.identity.test_public_keys import DSA, ED, FORMS, putty, rsa

KEYS = (ED, rsa(1024), DSA)
LINES = [f'from="192.0.2.0/24,!192.0.2.?",pty {key.line} me\n# {ED.line}\n' for key in KEYS]
TEXTS = [*LINES, *(form(key) for key in KEYS for form in (*FORMS.values(), putty))]
PIECES = [b"\n", b"\r", b" ", b'"', b"\\", b"#", b"> ", b",", b"=", b"AAAA", b"ssh-rsa ", b"from="]


def saved(texts):
    return [text.encode(encoding) for text in texts for encoding in ("utf-8", "utf-16")]


@fuzz(mangled(saved(TEXTS), PIECES))
def test_a_mangled_key_file_gives_keys_that_can_be_stored_or_a_refusal(content):
    try:
        keys = parse_key_file(content)
    except Refusal as refusal:
        assert str(refusal).isprintable()
        return
    for key in keys:
        stored = parse_key_line(key.line)
        assert (stored.blob, stored.options, weakness(key.blob)) == (key.blob, key.options, None)


@fuzz(mangled(saved(LINES), PIECES))
def test_a_mangled_allowlist_always_opens_and_admits_no_weak_key(content):
    allowlist = parse_allowlist(content)
    assert all(problem.isprintable() for problem in allowlist.problems)
    for allowed in allowlist.keys:
        assert weakness(allowed.key.blob) is None
        assert not allowlist.admits("SHA256:another", "192.0.2.10")
        assert allowed.admits("192.0.2.10") or allowed.sources

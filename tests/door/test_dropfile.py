import os
import shutil
from datetime import UTC, datetime, timedelta, timezone

import pytest

from app.door.dropfile import LARGEST, parse, read_drop_file
from app.errors import Refusal
from tests.door.board import SAMPLES, door32, edited
from tests.fuzz import fuzz, mangled

READ = {
    "enigma/door32.sys": (2, "nightowl", 30, 546),
    "enigma/DOOR.SYS": (2, "nightowl", 30, 256),
    "enigma-sysop/door32.sys": (1, "Keeper", 100, 546),
    "enigma-sysop/DOOR.SYS": (1, "Keeper", 100, 256),
    "synchronet/DOOR32.SYS": (17, "Card Counter", 50, 45),
    "synchronet/DOOR.SYS": (17, "Card Counter", 50, 45),
    "mystic/door32.sys": (17, "Card Counter", 20, 45),
    "mystic/DOOR.SYS": (17, "Card Counter", 20, 45),
    "wwiv/door32.sys": (17, "CARD COUNTER", 50, 20),
    "wwiv/door.sys": (17, "CARD COUNTER", 50, 20),
    "talisman/door32.sys": (17, "Card Counter", 10, 45),
    "talisman/door.sys": (17, "Card Counter", 10, 45),
    "talisman-last-minute/door32.sys": (17, "Card Counter", 10, 1),
    "vision3/DOOR32.SYS": (17, "Card Counter", 10, 45),
    "vision3/DOOR.SYS": (17, "Card Counter", 10, 45),
    "vision3-utf8/DOOR32.SYS": (18, "José", 10, 45),
    "synchronet-socket/DOOR32.SYS": (17, "Card Counter", 50, 45),
    "alias-is-filler/DOOR.SYS": (7, "Marla Quill", 50, 45),
    "binkterm-alder/DOOR.SYS": ("name", "alder", 30, 60),
    "binkterm-birch/DOOR.SYS": ("name", "birch", 30, 60),
    "anet-node-1/DOOR.SYS": (7, "alder", 30, 60),
    "anet-node-2/DOOR.SYS": (7, "alder", 30, 60),
    "enigma-bbsdev/BBSDEV.DRP": (2, "nightowl", 30, None),
}
MODERN = "bbsdev-socket/BBSDEV.DRP"


@pytest.mark.parametrize("name", READ)
def test_a_sample_reads_the_same_with_any_line_ending(name):
    expected, (user, alias, level, minutes) = read_drop_file(SAMPLES / name), READ[name]
    assert (expected.user, expected.alias, expected.level) == (str(user), alias, level)
    assert (expected.seconds, expected.ansi) == (minutes and 60 * minutes, True)
    lines = (SAMPLES / name).read_bytes().splitlines()
    for ending in (b"\n", b"\r\n", b"\r", b"\r\r\n", b" \r\n"):
        for last in (b"", ending, ending + b"\x1a"):
            assert parse(ending.join(lines) + last) == expected


def test_the_samples_keep_their_own_line_endings():
    assert b"\r\n" in (SAMPLES / "enigma/DOOR.SYS").read_bytes()


def test_synchronets_short_form_has_the_alias_on_line_10():
    lines = (SAMPLES / "synchronet/DOOR.SYS").read_bytes().splitlines()
    assert parse(b"\n".join(lines[:31] + [b""] * 21)).alias == "Card Counter"


def test_a_file_is_found_in_any_case_and_a_folder_gives_the_newer(tmp_path):
    shutil.copy(SAMPLES / "mystic/DOOR.SYS", tmp_path / "Door.Sys")
    earlier = door32(tmp_path, alias="Ren\xe9e")
    shutil.copy(SAMPLES / "mystic/DORINFO1.DEF", tmp_path)
    assert read_drop_file(tmp_path / "DOOR32.SYS").alias == "Ren\xe9e"
    assert read_drop_file(tmp_path).alias == "Ren\xe9e"
    os.utime(earlier, (0, 0))
    assert read_drop_file(tmp_path).alias == "Card Counter"


@pytest.mark.parametrize(
    "minutes", ["0", "-5", "1441", "9" * 5000, "soon", ""], ids=lambda m: m[:5]
)
def test_odd_minutes_mean_no_limit(tmp_path, minutes):
    assert read_drop_file(door32(tmp_path, minutes=minutes)).seconds is None


@pytest.mark.parametrize(
    ("name", "changes", "seconds"),
    [
        ("wwiv/door32.sys", {9: "0"}, 60),
        ("wwiv/door32.sys", {9: "7200"}, 7200),
        ("wwiv/door.sys", {18: "40", 19: "0"}, 40),
        ("talisman/door.sys", {18: "0", 19: "0"}, 60),
        ("vision3/DOOR32.SYS", {9: "0"}, 60),
        ("vision3/DOOR.SYS", {18: "0"}, 60),
        ("vision3/DOOR.SYS", {18: "18000"}, 18000),
        ("synchronet/DOOR.SYS", {18: "32767", 19: "600"}, 36000),
        ("mystic/door32.sys", {9: "0"}, None),
        ("mystic/DOOR.SYS", {18: "0", 19: "0"}, None),
        ("enigma/door32.sys", {4: "WWIV Memories"}, 546 * 60),
    ],
)
def test_each_boards_time_is_read_in_its_own_way(name, changes, seconds):
    assert edited(name, changes).seconds == seconds


def test_the_first_user_may_really_be_called_sysop():
    assert edited("enigma-sysop/DOOR.SYS", {36: "Sysop"}).alias == "Sysop"


def test_the_modern_file_gives_the_line_and_a_deadline():
    soon = datetime.now(UTC) + timedelta(minutes=20)
    for logoff in (f"{soon:%FT%T}Z", f"{soon:%FT%T}", soon.astimezone(timezone.min).isoformat()):
        drop = edited(MODERN, {1: "\ufeff1.0", 11: logoff})
        assert drop.seconds == pytest.approx(1200, abs=30)
    assert (drop.alias, drop.socket, drop.size, drop.charset) == ("José", 5, (80, 25), "utf-8")
    assert edited(MODERN, {11: "2001-01-01T00:00:00Z"}).seconds < 0
    assert edited(MODERN, {12: "KOI8-R"}).charset == "ascii"
    for at, wrong in {2: "serial", 3: "", 5: "", 11: "tonight", 17: "boss"}.items():
        with pytest.raises(Refusal, match=f"on line {at}"):
            edited(MODERN, {at: wrong})


def test_a_caller_without_ansi_is_known(tmp_path):
    assert not read_drop_file(door32(tmp_path, ansi=0)).ansi
    assert not parse((SAMPLES / "mystic/DOOR.SYS").read_bytes().replace(b"GR", b"NG")).ansi


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("*/DORINFO*")), ids=lambda f: f.parent.name)
def test_dorinfo_is_refused_with_advice(cli, file):
    ran = cli("door", file)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert "cannot tell one caller from another. Have the board write DOOR32.SYS" in ran.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not a drop file"),
        (b"Dear sysop,\n" * 40, "is not a drop file"),
        (b"2\n-1\n9600\n", "is too short: it ends at line 3"),
        (b"2\n-1\n9600\nBBS\nx\nPat\npat\n30\n5\n1\n1\n", "has no user number on line 5"),
        (b"2\n-1\n9600\nBBS\n7\nPat\n\x1b\n30\n5\n1\n1\n", "has no alias"),
        (b"2\n" * (LARGEST // 2 + 1), "is over 8 KB"),
    ],
    ids=["empty", "letter", "short", "number", "alias", "large"],
)
def test_a_short_or_foreign_file_gets_one_line(cli, tmp_path, content, cause):
    (tmp_path / "DOOR32.SYS").write_bytes(content)
    ran = cli("door", tmp_path)
    assert (ran.status, ran.err.count("\n"), cause in ran.err) == (2, 1, True)


def test_what_would_never_end_is_not_read(tmp_path):
    os.mkfifo(tmp_path / "DOOR.SYS")
    with pytest.raises(Refusal, match="no drop file"):
        read_drop_file(tmp_path / "DOOR.SYS")
    with (tmp_path / "DOOR32.SYS").open("wb") as sparse:
        sparse.truncate(2**36)
    with pytest.raises(Refusal, match="over 8 KB"):
        read_drop_file(tmp_path)


@fuzz(mangled([(SAMPLES / name).read_bytes() for name in (*READ, MODERN)]))
def test_a_mangled_file_is_read_or_refused_without_being_quoted(content):
    try:
        said = parse(content).caller("bbs", None).identity
    except Refusal as refusal:
        said = str(refusal)
    assert said.isprintable()
    assert "madeuppass" not in said.lower()

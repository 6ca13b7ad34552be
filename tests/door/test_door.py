import asyncio
import os
import re
import signal
import subprocess
import time
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import pytest

from app.door.dropfile import read_drop_file
from app.game.tables import Move
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.runtime.presence import everyone_on
from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.lines import LineSession
from app.toolkit.terminal.stream import Stream
from tests.door.board import SAMPLES, SUIT_TEST, calling, door32
from tests.process import BLACKJACK, ROOT
from tests.support import console, eventually, rig, seated, win_and_cash_out
from tests.titles import MENU_TITLE, TABLES_TITLE


@pytest.fixture
async def call(house):
    with ExitStack() as calls:
        yield lambda drop, *flags, **options: calls.enter_context(
            calling(drop, house.folder.path, *flags, **options)
        )


def ready_to_be_dealt(house, drop, cards):
    """The door shuffles for itself, so its game is opened here, with one round played."""
    SignIn(visit := Visit(house, read_drop_file(drop).caller("bbs", None))).on_arrival()
    rig(house, f"2S 9D 3H 9C {cards}")
    seat = seated(visit)
    seat.move(Move.BET, 1000)
    seat.move(Move.SURRENDER)


async def test_a_new_call_ends_the_old_one_and_either_file_leads_to_the_account(house, call):
    first = call(SAMPLES / "synchronet/DOOR.SYS", "--sysop-level=50")
    await first.sees(MENU_TITLE, "45 min left", "Card_Counter", "onfigure")
    second = call(SAMPLES / "synchronet/DOOR32.SYS", "--sysop-level=51")
    await first.is_back_at_the_board("You have called again")
    await second.sees(MENU_TITLE, "Card_Counter", without="onfigure")
    second.type("q")
    await second.is_back_at_the_board("Returning to the BBS.")
    assert not re.search(rb"[34]8;[25];|[\x03-\x05]|MADEUPPASS", first.raw)
    assert house.folder.names("players", ".json") == ["card_counter"]
    stored = (file.read_bytes() for file in house.folder.path.rglob("*") if file.is_file())
    assert b"MADEUPPASS" not in b"".join(stored)


async def test_a_hang_up_in_mid_hand_resumes_on_the_next_call(house, call, tmp_path):
    ready_to_be_dealt(house, drop := door32(tmp_path), "5C 8D 6C 7D 2C")
    first = call(drop)
    await first.sees(MENU_TITLE)
    await first.press("\x1b[1;1Rp\r\n", "You have 11", "Double")
    first.process.send_signal(signal.SIGHUP)
    await first.is_back_at_the_board()
    await first.sees("Your Nashville game is waiting")
    assert re.findall(rb"[\x03-\x06]", first.raw) == [b"\x06"]  # its cursor had not moved

    second = call(drop, size=(100, 30))
    await eventually(lambda: SUIT_TEST in second.raw)
    await second.press("\x1b[1;2Rp", "You have 11", "♣")
    assert "Cash out" in second.text.splitlines()[29][80:]
    await second.press("h", "You have 13")
    second.process.terminate()
    await second.is_back_at_the_board()


async def test_a_door_caller_and_an_ssh_caller_share_a_table(house, clock, member, call, tmp_path):
    clock.now = datetime.now(UTC)  # the door goes by the real one
    rig(house, "TS 9H 7D 9S 9C QD")  # 19 and 18, against 17
    ann, owl = await member("ann"), call(door32(tmp_path))
    await ann.press("j", TABLES_TITLE)
    await ann.press("\r", "unseen")
    await owl.sees(MENU_TITLE)
    await owl.press("j", TABLES_TITLE)
    await owl.press("\r", "unseen")
    await owl.press("50\r/olé, all\r", "Waiting for ann", "nightowl: ol")
    await owl.press("x\x15\r", "/ Chat")
    await ann.sees("nightowl: olé, all")  # typed in UTF-8, though its screen is CP437
    await ann.press("100\r", "YOUR MOVE")
    await ann.press("s", "nightowl to play")
    await owl.sees("YOUR MOVE")
    await owl.press("s", "Your 18 beats 17. You won $50.")
    await ann.sees("Your 19 beats 17. You won $100.")


async def test_options_have_no_password_or_keys_and_send_no_untested_suits(call, tmp_path):
    caller = call(door32(tmp_path))
    await caller.sees(MENU_TITLE)
    await caller.press("o", "Character set")
    assert not re.search("Password|Key in use|Mouse", caller.text)
    await caller.press("\x1b[B" * 4 + "\x1b[D", "CP437")
    await caller.press("\x1b", MENU_TITLE)
    await caller.press("p", "unseen")
    assert b"\x05" not in caller.raw


QUICK_QUERIES = "import app.door.stream; app.door.stream.QUERY_SECONDS = 0.2"


async def test_a_terminals_answers_keep_the_line_open_and_nobody_from_idling(house, call, tmp_path):
    console(house).configure("idle_seconds", "2")
    caller = call(door32(tmp_path), first=QUICK_QUERIES)
    caller.answer_queries()
    await caller.sees("You were idle for too long.")
    assert caller.raw.count(b"\x1b[6n") > 3 and caller.process.poll() is None
    await caller.is_back_at_the_board("You were idle")
    assert "nightowl from door bbs: Idle" in (house.folder.path / "door.log").read_text()


async def test_a_utf8_caller_is_known_and_so_is_their_dead_line(house, call, tmp_path):
    caller = call(door32(tmp_path), charset="utf-8", first=QUICK_QUERIES)
    caller.answer_queries()
    await caller.sees(MENU_TITLE, "█", without="\ufffd")
    await caller.press("j", TABLES_TITLE)
    await caller.press("\r", "unseen")
    await caller.press("/привет, José\r", "nightowl: привет, José")
    caller.screen.write_process_input = lambda _answer: None
    await caller.is_back_at_the_board()
    assert not everyone_on(house.feed)


async def test_an_answer_that_is_cut_after_its_esc_is_no_key(call, tmp_path):
    caller = call(door32(tmp_path), "--charset=ascii")
    await caller.sees(MENU_TITLE)
    await caller.press("o", "Character set")
    caller.type("\x1b")
    await asyncio.sleep(0.4)  # the line's own delay
    await caller.press("[24;80R", "Character set")
    assert MENU_TITLE not in caller.text
    await caller.press("\x1b", MENU_TITLE)


async def test_it_ends_when_the_board_closes_the_pty(call, tmp_path):
    caller = call(door32(tmp_path))
    await caller.sees(MENU_TITLE)
    asyncio.get_running_loop().remove_reader(caller.line)
    with Path(os.devnull).open() as nothing:
        os.dup2(nothing.fileno(), caller.line)
    await eventually(lambda: caller.process.poll() is not None)
    assert (caller.process.returncode, caller.process.stderr.read()) == (0, b"")


def test_without_ansi_it_plays_in_lines_until_its_input_ends(house, tmp_path):
    ready_to_be_dealt(house, drop := door32(tmp_path, ansi=0), "5C 8D 6C 7D 2C")
    command = [*BLACKJACK, "door", drop, f"--data={house.folder.path}"]
    ran = subprocess.run(command, cwd=ROOT, input=b"p\r\n25\r\0h\r", capture_output=True)
    assert (ran.returncode, ran.stderr) == (0, b"")
    said = " ".join(ran.stdout.decode("ascii").split())
    assert "546 minutes left" in said and "Q return to the BBS" in said
    assert "You have 13 against 8" in said and "Type your answer" not in said
    assert b"\x1b" not in ran.stdout


async def test_bulletins_follow_scores_made_anywhere(house, call, tmp_path):
    folder = tmp_path / "board" / "text"
    caller = call(door32(tmp_path), f"--bulletins={folder}")
    await eventually((folder / "daily.asc").exists)
    assert b"Nobody is on the list yet.\r\n" in (folder / "nashville.asc").read_bytes()
    await caller.sees(MENU_TITLE)
    win_and_cash_out(house, "sevens")
    await eventually(lambda: b"$5,100" in (folder / "nashville.asc").read_bytes())
    caller.type("q")
    await caller.is_back_at_the_board("Returning to the BBS.")
    assert re.search(rb"\x1b\[1;37m +1 +sevens", (folder / "nashville.ans").read_bytes())
    assert {file.suffix for file in folder.iterdir()} == {".ans", ".asc"}


async def test_the_last_minutes_are_warned_of_and_end_the_call():
    class Line(Stream):
        sent, status = b"", None

        def send(self, data):
            self.sent += data

        def close(self, status):
            self.status = status

    line = Line()
    line.deadline = time.monotonic() + 0.2
    LineSession(line, Terminal(), 80, 24).begin()
    assert (line.sent.startswith(b"You have 1 minute left."), line.status) == (True, None)
    await eventually(lambda: line.status == 0)
    assert line.sent.endswith(b"Your time is up. Any open game is kept.\r\n")


async def test_a_crash_is_logged_in_the_data_folder_and_not_to_the_caller(house, call, tmp_path):
    fault = "from app.ui.screens.menu import MenuScreen; MenuScreen.load = None"
    (log := house.folder.path / "door.log").write_text("earlier\n" * 200_000)
    await call(door32(tmp_path), first=fault).is_back_at_the_board("went wrong", status=1)
    assert log.read_text().partition(" ")[2].startswith("crash in a call: TypeError at app.")
    assert log.stat().st_mode & 0o777 == 0o600
    assert log.with_name("door.log.old").read_text().startswith("earlier")

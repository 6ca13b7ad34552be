import json
from contextlib import suppress
from datetime import UTC, date, datetime

import pytest
from hypothesis import strategies as st

from app.errors import Refusal
from app.reports.dates import read_day
from tests.caller import connect
from tests.fuzz import fuzz

TODAY = date(2027, 1, 1)  # a Friday


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "2026-12-31",
            "2026/12/31",
            "2026.12.31",
            "20261231",
            "２０２６－１２－３１",
            "2026年12月31日",
        ),
        *("12/31/2026", "31.12.2026", "31/12/26", "12/31/26", "12/31", "31.12.", "'2026–12–31'\r"),
        *("Dec 31", "31 December 2026", "Thursday, December 31st, 2026", "31-Dec-26", "31dec"),
        *("yesterday", " Yesterday ", "thursday", "Thu", "last thursday", "1 day ago", "-1"),
    ],
)
def test_a_day_is_the_same_however_it_is_typed(typed):
    assert read_day(typed, TODAY) == date(2026, 12, 31)


def test_days_near_today():
    assert read_day("today", TODAY) == read_day("friday", TODAY) == read_day("1/1", TODAY) == TODAY
    assert read_day("last friday", TODAY) == date(2026, 12, 25)
    assert read_day("2026-1-2", TODAY) == date(2026, 1, 2)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("01/02/2026", "'01/02/2026' is ambiguous.*write 2026-01-02 or 2026-02-01"),
        ("12/11", "write 2026-11-12 or 2026-12-11"),
        ("26/12/27", "write 2026-12-27 or 2027-12-26"),
        ("2026-02-30", "'2026-02-30' is not a day in the calendar"),
        ("yesterdya", "write it as 2027-01-01, or yesterday"),
        ("2026-12", "not a day"),
        ("", "not a day"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_day(typed, TODAY)


@fuzz(st.text("0123456789 /-.decmay", max_size=24) | st.text(max_size=12))
def test_any_text_gives_a_day_or_a_refusal(typed):
    with suppress(Refusal):
        assert isinstance(read_day(typed, TODAY), date)


def test_the_command_takes_a_day_of_several_words(cli):
    day = date.fromordinal(datetime.now(UTC).toordinal() - 3)
    ran = cli("daily", "--date", *f"{day:%d %b %Y}".split(), "--format", "text")
    assert (ran.status, str(day) in ran.out) == (0, True)
    assert json.loads(cli("daily", "--date", "yesterday", "--json").out) == []


async def test_a_day_is_read_over_ssh_by_the_houses_calendar(host):
    async with await connect(host.port, username="anonymous") as line:
        for typed in ("yesterday", "2026/03/01", "March 1", "1 day ago"):
            assert "2026-03-01" in (await line.run(f"daily --date {typed}")).stdout
        refused = await line.run("daily --date 01/03/2026")
    assert (refused.exit_status, "is ambiguous" in refused.stderr) == (2, True)

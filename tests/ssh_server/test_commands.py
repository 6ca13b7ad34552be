"""`ssh HOST COMMAND`."""

import json

from hypothesis import strategies as st

from app.house.accounts.own_account import OwnAccount
from app.house.identity.caller import Caller
from app.house.lists.daily_deal import DailyDeal
from app.store.day_file import read_day
from ssh_server.commands import answer, run_command
from tests.caller import connect
from tests.fuzz import fuzz
from tests.support import eventually, play_deal, visit_of, win_and_cash_out

WORDS = (
    "winners daily who stats help --table --by --season --date --format --json --data timex 1 = '"
)


async def test_each_command_prints_what_anyone_may_know(house, host, member):
    win_and_cash_out(house, "nightowl")
    player, hiding = await member(), await member("hiding")
    OwnAccount(visit_of(house, "hiding", hiding.key)).set_option("hidden", True)
    play_deal(visit := visit_of(house, "sevens", player.key))
    await DailyDeal(host.running.solver, visit).last_result()
    await eventually(lambda: [each.hidden for each in host.running.process.roster] == [False, True])
    commands = (
        "winners --format csv --by name",
        "daily --format json",
        "who --json",
        "stats --json",
        "help",
    )
    async with await connect(host.port, player.key) as line:
        winners, daily, who, stats, usage = [(await line.run(each)).stdout for each in commands]
    assert winners.splitlines() == ["handle,balance_cents,date", "nightowl,510000,2026-03-02"]
    assert [(row["place"], row["handle"]) for row in json.loads(daily)] == [(1, "sevens")]
    assert [sorted(row) for row in json.loads(who)] == [["handle", "since", "where"]]
    assert json.loads(stats)["daily"] == {"finished": 1, "streak": 1}
    assert "--season" in usage
    assert (
        read_day(house.folder, host.running.today).day().secret
        not in daily + stats + player.raw.decode()
    )


async def test_bad_commands_get_one_line_and_status_2(host):
    reasons = {
        "stats": "its SSH key",
        "winners --data /etc": "No such option",
        "winners remove sevens": "unexpected extra",
        "daily --date 1990-01-01": "30 earlier days",
        "who " + "x" * 196: "unexpected extra",
        "who " + "x" * 197: "at most 200",
        "who " + "'" * 20_000: "at most 200",
    }
    async with await connect(host.port, username="anonymous") as line:
        for command, reason in reasons.items():
            result = await line.run(command)
            assert (result.exit_status, reason in result.stderr, result.stderr.count("\n")) == (
                2,
                True,
                1,
            )


async def test_an_address_gets_sixty_commands_a_minute(host, clock):
    async def status(address="192.0.2.1"):
        return (await run_command(host.running, Caller(address), "who"))[1]

    assert [await status() for _ in range(61)] == [0] * 60 + [2]
    assert await status("192.0.2.2") == 0
    clock.advance(seconds=61)
    assert await status() == 0


@fuzz(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=12), max_size=6))
def test_any_command_gets_printable_text_and_a_status(house, words):
    text, status = answer(house, Caller("192.0.2.1"), " ".join(words))
    assert status in (0, 2)
    assert text.replace("\n", "").isprintable()

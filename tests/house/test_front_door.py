"""What `app.house` gives a front end is the house's own, and never a stored record."""

import ast
import inspect
import json
from importlib import import_module

import app.house
from app.house import (
    SHARED,
    AuditView,
    HandView,
    KeyView,
    RatingView,
    RemarkView,
    SeasonView,
    TotalsView,
)
from app.house.kinds import NASHVILLE
from tests.support import console, win_and_cash_out


def imports_in(module):
    """Returns the module that each of its imported names comes from."""
    sources = {}
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.ImportFrom):
            sources |= {alias.asname or alias.name: node.module for alias in node.names}
    return sources


def test_the_front_door_exports_nothing_that_the_store_defines():
    for name, source in imports_in(app.house).items():
        defined_in = getattr(getattr(app.house, name), "__module__", source)
        # A constant does not know its module, so its imports are followed.
        while source.startswith("app.") and name in imports_in(import_module(source)):
            source = imports_in(import_module(source))[name]
        assert not source.startswith("app.store") and not defined_in.startswith("app.store"), name


async def test_the_house_hands_out_views(house, caller_of):
    win_and_cash_out(house, "sevens")
    sysop = console(house)
    ended = sysop.lists.end_season("nashville")
    card = sysop.players.card("sevens")
    session = await caller_of()
    stats = (await session.stats()).games[NASHVILLE]
    table = await session.tables.sit(SHARED)
    assert type(session.me.keys[0]) is type(card.keys[0]) is KeyView
    assert type(stats.totals) is type(card.totals["nashville"]) is TotalsView
    assert type(stats.hands[0]) is HandView
    assert type((await session.stats()).puzzles) is RatingView
    assert type(ended) is type(session.lists.past_season("nashville", 1)) is SeasonView
    assert type(sysop.audit_log()[0]) is AuditView
    assert type(table.view.chat.remarks[0]) is RemarkView
    assert table.view.chat.speaker_ids == ()


def test_the_commands_print_the_views_with_the_stored_fields(house, cli):
    win_and_cash_out(house, "sevens")
    console(house).configure("motd", "Hello")
    stored = json.loads(house.folder.read("players/sevens.json"))
    card = json.loads(cli("players", "show", "sevens", "--json").out)
    assert card["keys"] == stored["account"]["1"]["keys"]
    assert card["totals"]["nashville"] == stored["tables"]["1"]["totals"]
    audit = json.loads(house.folder.read("house.json"))["audit"]
    assert json.loads(cli("audit", "--json").out) == list(audit.values())

"""What every kind of game promises a front end, whichever backend keeps it."""

import dataclasses
from itertools import chain

import pytest

from app.errors import Refusal
from app.game.table_view import unfold
from app.game.tables import Move, Table
from app.house import kinds
from app.house.kinds import DAILY, KINDS, PRACTICE_DEAL, REPLAY, GameKind
from app.house.lists.days import ONE_DAY, closing_time
from app.house.settings.config import Config
from app.house.tables.view import Bet, Decide, Gone
from app.store.day_file import Day, edit_day
from app.store.errors import NotSaved
from tests.support import NOON, eventually, listed, rig

LOW_CARDS = "2S 3S 2H 3H 2D 3D 2C 3C 4S 4H"
SAVED_KINDS = [*KINDS.values(), DAILY]


def each_of(kinds):
    return pytest.mark.parametrize("kind", kinds, ids=lambda kind: kind.name)


@pytest.fixture
def sit(house, clock, caller_of):
    """Every kind deals a first hand that can take a card."""
    rig(house, LOW_CARDS)
    for day in (NOON.date() - ONE_DAY, NOON.date()):
        with edit_day(house.folder, day) as file:
            file.put_day(Day("a fixed secret", closing_time(day, Config())))

    async def sit(kind):
        tables = (await caller_of()).tables
        return await (
            tables.unranked_deal(NOON.date() - ONE_DAY) if kind is REPLAY else tables.sit(kind)
        )

    return sit


async def dealt(sit, kind):
    table = await sit(kind)
    assert isinstance(table.view.prompt, Bet) and table.view.story is None
    await table.bet(table.view.prompt.usual)
    assert isinstance(table.view.prompt, Decide)
    return table


def stored(house):
    files = (*house.folder.path.glob("players/*"), *house.folder.path.glob("tables/*"))
    return {path.name: path.read_bytes() for path in files}


def strings_in(value):
    """All that can be reached in a view, but for the set of unseen cards, which has no order."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | list):
        yield from chain.from_iterable(map(strings_in, value))
    elif dataclasses.is_dataclass(value):
        names = (field.name for field in dataclasses.fields(value) if field.name != "unseen")
        yield from strings_in([getattr(value, name) for name in names])


def test_no_kind_is_left_out():
    defined = {value for value in vars(kinds).values() if isinstance(value, GameKind)} - {
        kinds._DEAL
    }
    assert defined <= {*SAVED_KINDS, REPLAY, PRACTICE_DEAL}


@each_of(KINDS.values())
def test_a_kind_that_has_a_winners_list_can_be_cashed_out(kind):
    assert kind.listed and not kind.is_set_deal


def test_the_coach_is_refused_rules_that_it_does_not_know():
    with pytest.raises(ValueError, match="can have no coach"):
        GameKind("lessons", "Lessons", Table.TIMEX, coach="live")


@each_of(SAVED_KINDS)
async def test_a_move_is_saved_before_it_is_shown(house, sit, kind, monkeypatch):
    table, write, shown_while_saving = await dealt(sit, kind), house.folder.write, []
    before, files = table.view, stored(house)

    def full_disk(name, *content, **options):
        if name.startswith("run/"):
            return write(name, *content, **options)
        shown_while_saving.append(table.view.cards)
        raise NotSaved(name, "no space left")

    with monkeypatch.context() as disk, pytest.raises(Refusal, match="Not saved, move not made"):
        disk.setattr(house.folder, "write", full_disk)
        await table.move(Move.HIT, before.version)
    assert shown_while_saving == [before.cards]
    assert (table.view.cards, stored(house)) == (before.cards, files)
    await table.move(Move.HIT, before.version)
    assert table.view.version == before.version + 1 and stored(house) != files


@each_of([*SAVED_KINDS, REPLAY])
async def test_the_view_names_no_unseen_card_and_its_events_lead_to_it(sit, kind):
    table = await sit(kind)
    while table.view.game.hands_played < 3:
        before = table.view
        if isinstance(before.prompt, Bet):
            await table.bet(before.prompt.usual)
        else:
            hits = len(before.game.hands[0].cards) < 3
            await table.move(Move.HIT if hits else Move.STAND, before.version)
        view = table.view
        assert {*strings_in(view)}.isdisjoint({*view.cards.unseen, "a fixed secret"})
        *_, (_, cards) = unfold(before.cards, view.events, view.cards)
        assert (cards.on_table, cards.unseen) == (view.cards.on_table, view.cards.unseen)


@each_of(SAVED_KINDS)
async def test_a_second_call_takes_the_seat_over(house, sit, kind):
    first = await dealt(sit, kind)
    told = []
    first.on_change = lambda: told.append(first.view.prompt)
    second = await sit(kind)
    await eventually(lambda: Gone("Your seat was taken over from another connection.") in told)
    files = stored(house)
    await first.move(Move.HIT, first.view.version)
    assert stored(house) == files
    first.leave()
    await second.move(Move.HIT, second.view.version)
    assert len(second.view.game.hands[0].cards) == 3


@each_of(SAVED_KINDS)
async def test_a_game_resumes_with_the_same_cards(sit, kind):
    table = await dealt(sit, kind)
    before = table.view
    table.leave()
    after = (await sit(kind)).view
    assert (after.cards, after.game, after.prompt) == (before.cards, before.game, before.prompt)


@each_of([*SAVED_KINDS, REPLAY])
async def test_a_key_for_an_earlier_decision_is_refused(house, sit, kind):
    table = await dealt(sit, kind)
    seen = table.view.version
    await table.move(Move.HIT, seen)
    cards, files = table.view.cards, stored(house)
    with pytest.raises(Refusal, match="moved on"):
        await table.move(Move.HIT, seen)
    assert (table.view.cards, stored(house)) == (cards, files)


@each_of(KINDS.values())
async def test_cashing_out_ends_with_the_game_on_its_list(house, sit, kind):
    table = await dealt(sit, kind)
    await table.cash_out()
    assert table.view.prompt.closing.place == 1
    assert listed(house, kind.name) == [("sevens", table.view.game.balance)]


@each_of([kind for kind in SAVED_KINDS if kind.seats == 1])
async def test_a_solo_table_refuses_chat_and_bots_and_needs_no_seat_kept(sit, kind):
    table = await dealt(sit, kind)
    with pytest.raises(Refusal, match="There is no chat at this table"):
        await table.say("hello")
    with pytest.raises(Refusal, match="There are no bots at this table"):
        await table.toggle_bots()
    table.keep_seat()


@each_of([kind for kind in SAVED_KINDS if kind.coach != "optional" or kind.seats > 1])
async def test_a_table_with_no_choice_of_coach_refuses_the_coach_and_the_count(sit, kind):
    table = await dealt(sit, kind)
    with pytest.raises(Refusal, match="There is no coach at this table"):
        await table.cycle_coach()
    with pytest.raises(Refusal, match="No count is asked for now"):
        await table.answer_count(0)

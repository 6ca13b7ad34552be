"""What many tests need: a clock, rigged decks, and callers of the house."""

import asyncio
import inspect
import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import asyncssh
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from app.game.cards import DECK
from app.game.daily import replayed
from app.game.grades import Marks
from app.game.replay import StackedDeck, parse_cards, replay
from app.game.tables import RULES, Move, Table
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.identity.caller import Caller, console_caller
from app.house.identity.public_keys import parse_key_file
from app.house.kinds import DAILY, KINDS
from app.house.lists.ladder import update_rung
from app.house.running import RunningHouse
from app.house.session import Session
from app.house.sysop.gate import Gated, NotSysop
from app.house.sysop.sysop import Sysop
from app.house.tables.daily import DailyBackend
from app.house.tables.solo import SoloBackend
from app.store.day_file import read_day
from app.store.ladder_file import ladder_marker_name
from app.store.player_file import read_player
from app.store.records import Rating

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)
WIN, LOSS = "TS 9D TH 9C", "2S TD 3H JC"  # each a whole Nashville round, for a player who stands
SIXTEEN = "TS 9D 6H TC 2S 4D"  # against a nine


class Clock:
    def __init__(self, now=NOON):
        self.now, self.offset = now, 0.0

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)

    def set_by(self, **span):
        """The clock shows another time, though none has passed."""
        step = timedelta(**span)
        vars(self).update(now=self.now + step, offset=self.offset + step.total_seconds())  # at once


class KeyClock:
    """For the guards. It moves on by `step` seconds each time that it is read."""

    def __init__(self, step):
        self.now, self.step = 1000.0, step

    def __call__(self):
        self.now += self.step
        return self.now


def rig(house, cards=""):
    """Every new deck starts with these cards. The rest are in a fixed, mixed order."""

    def shuffle(pack):
        random.Random(7).shuffle(pack)
        StackedDeck(parse_cards(cards))(pack)

    house.shuffle = shuffle


def leave_in_stock(house, handle, cards):
    """Opens a Nashville game that has only these cards left to deal."""
    seat = seated(visit_of(house, handle))
    if seat.move(Move.BET, 100).game.in_round:
        seat.move(Move.SURRENDER)
    with seat.visit.edit() as (file, _):
        record = file.at_table("nashville")
        record.game.stock, record.choices = cards.split(), []
        record.game.discards = [card for card in DECK if card not in record.game.stock]
        file.put_table(record)


def played(cards, moves, table=Table.NASHVILLE, balance=None):
    """The view after a script."""
    stakes = RULES[table].stakes
    if balance is not None:
        stakes = replace(stakes, starting_cents=round(balance * 100))
    return replay(table, cards, moves, stakes)[1]


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def fixed_key(seed=0):
    """The same in every process, for parameters: parallel workers must agree on tests' names."""
    key = Ed25519PrivateKey.from_private_bytes(bytes([seed]) * 32)
    return asyncssh.import_private_key(
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )


def public(key):
    return parse_key_file(key.export_public_key())


def console(house):
    return Sysop(Visit(house, console_caller()))


def visit_of(house, handle, key=None, address="192.0.2.1"):
    """Signed in, with an account made if need be."""
    identity = key.get_fingerprint() if key else f"SHA256:{handle}"
    visit = Visit(house, Caller(address, handle, identity))
    if not SignIn(visit).by_key():
        SignIn(visit).sign_up(handle)
    return visit


def seated(visit, table=Table.NASHVILLE):
    seat = SoloBackend(visit, KINDS[table])
    seat.sit()
    return seat


def win_and_cash_out(house, handle, dollars=100):
    rig(house, WIN)
    seat = seated(visit_of(house, handle, address=f"192.0.2.{len(handle)}"))
    seat.move(Move.BET, dollars * 100)
    seat.move(Move.STAND)
    return seat.move(Move.LEAVE)


def play_deal(visit, move=Move.STAND, *, resit=False):
    """The rest of the Daily Deal, with one move for every hand. Returns each move's view."""
    seat, views = DailyBackend(visit, DAILY), []
    view = seat.sit().game
    while not view.ending:
        if resit:
            (seat := DailyBackend(visit, DAILY)).sit()
        views.append(view := seat.move(move if view.in_round else Move.BET).game)
    return views


def deal_of(house, handle):
    """The game of their last Daily Deal, as its stored moves leave it."""
    for attempt in read_player(house.folder, handle).at_table("daily").attempts[-1:]:
        *_, (game, _) = replayed(read_day(house.folder, attempt.day).day().secret, attempt.moves)
        return game
    return None


def rate(visit, points, answered=20, best_streak=0):
    """As if they had answered so many puzzles."""
    with visit.edit() as (file, _):
        file.put_rating(Rating([points], Marks(answered), best_streak=best_streak))
    if not visit.guest:
        visit.house.folder.write(ladder_marker_name(visit.handle), b"")
        update_rung(visit.house, visit.handle)


def listed(house, table=Table.NASHVILLE):
    return [(entry.handle, entry.balance_cents) for entry in house.snapshot().winners[table]]


def file_of(visit):
    return visit.read()[0]


def open_games(visit):
    return [record.table for record in file_of(visit).records() if record.game]


def bars(visit):
    """Why each kind of game is closed, if it is."""
    session = Session(RunningHouse(visit.house), visit.caller)
    session.sign_in.by_key()
    found = {name: session.state_of(kind).why_closed for name, kind in KINDS.items()}
    return {name: reason for name, reason in found.items() if reason}


async def session_of(running, stack, handle="sevens", **options):
    """A signed-in caller with no front end, for as long as the exit stack lasts."""
    visit = visit_of(running.house, handle, address=f"192.0.2.{ord(handle[0])}")
    for name, value in options.items():
        OwnAccount(visit).set_option(name, value)
    session = await stack.enter_async_context(Session(running, visit.caller).attending(id, id))
    await session.call(session.sign_in.on_arrival)
    return session


def assert_every_action_is_refused(visit):
    before = visit.house.snapshot()
    sysop = Sysop(visit)
    parts = [part for part in vars(sysop).values() if isinstance(part, Gated)]
    assert {type(part) for part in (sysop, *parts)} == set(Gated.__subclasses__())
    for part in (sysop, *parts):
        for name in [name for name in dir(type(part)) if not name.startswith("_")]:
            action = getattr(part, name)
            with pytest.raises(NotSysop):
                action(*(None for _ in inspect.signature(action).parameters))
    assert visit.house.snapshot() == before


async def eventually(condition, seconds=10, describe=lambda: ""):
    deadline = asyncio.get_running_loop().time() + seconds
    while not (answer := condition()):
        assert asyncio.get_running_loop().time() < deadline, f"never came true\n{describe()}"
        await asyncio.sleep(0.005)
    return answer

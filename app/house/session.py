"""One caller's place in a running house, whether they are shown screens or plain lines."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Literal, NamedTuple, ParamSpec, Protocol, Self, TypeVar

from app.errors import Refusal
from app.game.view import leaving_terms
from app.game.winners import Entry, place
from app.house.accounts.guests import UnsavedPlay, unsaved_play
from app.house.accounts.key_view import KeyView
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import (
    BANNED,
    GUEST,
    AccountGone,
    Profile,
    Visit,
    is_overdue,
    why_frozen,
    why_no_new_game,
)
from app.house.coach.grader import graded_file
from app.house.coach.practice import Practice
from app.house.coach.puzzles import Puzzles
from app.house.house import HouseSnapshot
from app.house.identity.caller import Caller
from app.house.kinds import DAILY, KINDS, SHARED, GameKind
from app.house.last_call import LastCall
from app.house.lists.closing import Closing, list_waiting_scores, thaw_scores
from app.house.lists.company import Company, Invitation
from app.house.lists.daily_deal import DailyDeal
from app.house.lists.days import DealState, deal_state
from app.house.lists.ladder import PuzzleStanding, update_rung
from app.house.lists.lists import Lists
from app.house.lists.news import has_news, take_news
from app.house.running import RunningHouse
from app.house.runtime.bus import Listener, Topic, hang_up_topic, player_topic
from app.house.runtime.presence import Presence
from app.house.runtime.tasks import in_thread
from app.house.settings.config import Config
from app.house.sysop.sysop import Sysop
from app.house.tables.seating import Seating
from app.house.tables.story import Stats, stats_in
from app.house.tables.view import TableView
from app.ladder import ANSWERS_TO_RANK
from app.store.ladder_file import Ladder

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_REDRAW_SECONDS = 0.003


class HangUp(Protocol):
    def __call__(self, reason: str, /, *, status: int = 1) -> None: ...


class GameState(NamedTuple):
    """Where a player stands with one kind of game."""

    why_closed: str | None
    open_cents: int | None
    is_overdue: bool
    """The open game is from an earlier day, so going back to it ends it."""
    has_played: bool


class Prospect(NamedTuple):
    """What cashing out now would do."""

    balance_cents: int
    place: int | None
    why_unlisted: str = ""


class Session:
    """All that a front end may ask of the house.

    `sign_in`, `account`, `lists` and `sysop` block on the disk, so they are run through `call`.
    Everything else is awaited, or answers from memory.
    """

    def __init__(self, running: RunningHouse, caller: Caller) -> None:
        self._running, self._visit = running, Visit(running.house, caller)
        visit, solver = self._visit, running.solver
        self.sign_in, self.account = SignIn(visit), OwnAccount(visit)
        self.lists, self.sysop = Lists(running.house), partial(Sysop, visit)
        self.practice, self.daily = Practice(solver, visit), DailyDeal(solver, visit)
        self.puzzles = Puzzles(solver, visit, self._update_ladder)
        self.tables = Seating(visit, running.room, running.process, solver, lambda: running.config)
        self.now, self.overrides = running.house.clock, running.house.overrides
        self._followed_handle: str | None = None
        self._passed_up: set[tuple[str, str]] = set()
        self._last_call = LastCall(self.tables)

    @property
    def caller(self) -> Caller:
        return self._visit.caller

    @property
    def me(self) -> Profile:
        return self._visit.profile

    @property
    def snapshot(self) -> HouseSnapshot:
        return self._running.snapshot

    @property
    def config(self) -> Config:
        return self._running.config

    @property
    def is_sysop(self) -> bool:
        """For what to offer. The house checks every action for itself."""
        return self.caller.is_sysop_by(self._running.allowlist) and not self.me.guest

    @property
    def may_sign_up(self) -> bool:
        return self.config.signups_open or self.caller.is_sysop_by(self._running.allowlist)

    @property
    def company(self) -> Company:
        return self._running.company.without(self._visit.id, hidden=self.me.options.hidden)

    @property
    def deal(self) -> DealState:
        return deal_state(self._visit.record(DAILY.name), self.config, self.now())

    @property
    def played_today(self) -> int:
        return self._running.played_today

    def invitation(self, place: Literal["menu", "table"]) -> Invitation | None:
        """Someone who sits alone, until the player has seen that there and passed it up."""
        for each in self._running.company.alone:
            is_own = each.call == self._visit.id or (each.handle == self.me.handle != GUEST)
            if not (is_own or (place, each.call) in self._passed_up or self.me.options.hidden):
                return None if self.state_of(SHARED).why_closed else each
        return None

    def pass_up_invitations(self, place: Literal["menu", "table"]) -> None:
        self._passed_up.update((place, each.call) for each in self._running.company.alone)

    @property
    def ladder(self) -> Ladder:
        return self._running.ladder

    @property
    def puzzle_standing(self) -> PuzzleStanding:
        own, ladder = self._visit.rating, self.ladder
        is_ranked = own.answered >= ANSWERS_TO_RANK and self.me.handle in ladder.handles
        place = ladder.place_of(own.points) if is_ranked else None
        return PuzzleStanding(
            own.points, own.answered, own.streak, own.best_streak, place, len(ladder.handles)
        )

    @property
    def has_unlisted_score(self) -> bool:
        return any(self._visit.record(name).unlisted for name in KINDS)

    @property
    def other_keys(self) -> list[KeyView]:
        """The keys that open the account, other than the one that this call came with."""
        return [key for key in self.me.keys if key.identity != self.caller.identity]

    def unsaved_play(self) -> UnsavedPlay | None:
        return unsaved_play(self._visit)

    @asynccontextmanager
    async def attending(
        self,
        hang_up: HangUp,
        notify: Callable[[str], None],
        on_change: Callable[[], None] = lambda: None,
    ) -> AsyncIterator[Self]:
        """For the length of the call. `on_change` follows the settings and the profile."""
        self._hang_up = hang_up
        self._notify = notify
        self._on_change = on_change
        running, own_id = self._running, self._visit.id
        async with AsyncExitStack() as self._leaving:
            if not running.process.is_running:  # local play, with no host to open the house
                await self._leaving.enter_async_context(running)
            if self.caller.way_in.takes_own_place:
                await self._leaving.enter_async_context(running.place_for(self.caller))
            self._leaving.callback(running.process.hide, own_id)
            self._leaving.push_async_callback(self._leave_tables)
            self._listen(hang_up_topic(own_id), hang_up)
            self._listen(Topic.LAST_HAND, self._let_go_between_hands)
            self._listen(Topic.ANNOUNCEMENT, lambda text: notify(f"Sysop: {text}"))
            for topic in (Topic.SETTINGS, Topic.ALLOWLIST):
                self._listen(topic, lambda _text: on_change())
            self._followed_handle = None  # a call that goes on in plain lines attends again
            self._follow_account()
            yield self

    def subscribe(
        self, topic: Topic, listener: Callable[[], None], min_interval: float = _REDRAW_SECONDS
    ) -> Callable[[], None]:
        """Returns the way to stop listening."""
        return self._running.bus.subscribe(topic, lambda _text: listener(), min_interval)

    async def call(
        self, action: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        answer = await in_thread(action, *args, **kwargs)
        self._follow_account()
        return answer

    async def refresh(self) -> None:
        """Reads the player's file again, for `me`, `deal` and `state_of`."""
        if self.me.handle:
            await in_thread(self._visit.refresh)

    async def reload_house(self) -> None:
        """For one who must see their own change before the feed brings it."""
        await self._running.reload()

    def report_whereabouts(self, where: str) -> None:
        visit, caller, hidden = self._visit, self.caller, self.me.options.hidden
        if caller.way_in.is_listed:
            presence = Presence(visit.id, caller.address, visit.since, visit.handle, where, hidden)
            self._running.process.show(presence)

    async def sign_up(self, handle: str, password: str | None = None) -> Sequence[GameKind]:
        """Makes an account. Returns the kinds of game in which a guest has brought it a score."""
        claimed = unsaved.scores if (unsaved := self.unsaved_play()) else ()
        await self.call(self.sign_in.sign_up, handle, password)
        await self._update_ladder()
        if claimed:
            with suppress(Refusal):  # logged, and the scores wait in the account for a chore
                await in_thread(list_waiting_scores, self._running.house)
            await self.refresh()
            await self.reload_house()
        return claimed

    def state_of(self, kind: GameKind) -> GameState:
        record, config, now = self._visit.record(kind.name), self.config, self.now()
        frozen = self._why_frozen
        return GameState(
            why_closed=frozen or (None if record.game else why_no_new_game(record, config, now)),
            open_cents=record.game.balance if record.game else None,
            is_overdue=is_overdue(record, config, now),
            has_played=bool(record.journal or record.attempts),
        )

    def prospect(self, view: TableView) -> Prospect | None:
        if view.story is None:
            return None
        name, snapshot = view.kind.name, self.snapshot
        own = Entry(self.me.handle, leaving_terms(view.game).assured, self.now())
        if self.me.guest:
            return Prospect(own.balance_cents, None, "guests are not listed")
        if self._why_frozen:
            return Prospect(own.balance_cents, None, "it is not listed until you may play again")
        if view.story.season != snapshot.seasons[name].number:
            return Prospect(own.balance_cents, None, "its season has ended, so it is not listed")
        placing = place(snapshot.winners[name], own, self.config.winners_size)
        return Prospect(own.balance_cents, Closing(own, placing).place)

    async def news(self) -> list[str]:
        """Each thing is told once. If there is none, nothing is read."""
        news = []
        with suppress(Refusal):  # it can wait for a disk that is full
            if self.has_unlisted_score and not (self.me.guest or self._why_frozen):
                await in_thread(thaw_scores, self._running.house, self.me.handle)
                await self.refresh()
            if has_news(self.snapshot, self._visit):
                news += await in_thread(take_news, self._visit)
            if (latest := self.daily.latest) and 0 < len(latest.results) < self.played_today:
                await self.daily.last_result()  # for the place in the text to share
            news += await self.daily.news(self.config.day_of(self.now()))
        return news

    async def stats(self) -> Stats:
        return stats_in(await graded_file(self._running.solver, self._visit))

    @property
    def _why_frozen(self) -> str | None:
        reason = why_frozen(self.me, self.config)
        return None if reason and self.is_sysop else reason

    async def _update_ladder(self) -> None:
        if self._visit.rating.answered >= ANSWERS_TO_RANK and not self.me.guest:
            with suppress(Refusal):  # logged, and a chore tries again
                await in_thread(update_rung, self._running.house, self.me.handle)
            await self.reload_house()

    async def _leave_tables(self) -> None:
        self.tables.leave()
        if self.caller.way_in.has_own_process and (view := self.tables.last_views().get(SHARED)):
            # A table's commands run in order, so the process outlives the write of the drop.
            follower = self._running.room.follower(view.number)
            with suppress(Refusal):  # logged, and the next process finds the seat abandoned
                await self._running.tasks.spawn(follower.tend())

    def _follow_account(self) -> None:
        if self.me.handle != self._followed_handle and self.me.handle and not self.me.guest:
            self._followed_handle = self.me.handle
            self._listen(player_topic(self.me.handle), self._on_account_news)

    def _listen(self, topic: str, listener: Listener) -> None:
        self._leaving.callback(self._running.bus.subscribe(topic, listener, _REDRAW_SECONDS))

    def _let_go_between_hands(self, reason: str) -> None:
        if self.may_sign_up and self._last_call.holds_for_sign_up(self._notify):
            return
        if self._last_call.is_due(reason):
            self._hang_up(reason, status=0)

    def _on_account_news(self, sender: str) -> None:
        async def follow() -> None:
            was_banned = self.me.banned
            try:
                await self.refresh()
            except AccountGone as gone:
                self._hang_up(str(self._visit.refuse(str(gone))))
            if self.me.banned and not (was_banned or self.is_sysop):
                self._hang_up(BANNED)
            self._on_change()

        if sender != self._visit.id:
            self._running.tasks.spawn(follow())

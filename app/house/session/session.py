"""One caller's place in a running house, whether they are shown screens or plain lines.

A front end makes a `Session` for each call, and stays inside `attending` for as long as the call
lasts. The front end signs the caller in through `sign_in`, and gets a table from `tables`.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import date
from functools import partial
from typing import Literal, ParamSpec, Self, TypeVar

from app.errors import Refusal
from app.house.accounts.guests import UnsavedPlay, unsaved_play
from app.house.accounts.key_view import KeyView
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import GUEST, Profile, Visit, why_frozen
from app.house.coach.grader import graded_file
from app.house.house import HouseSnapshot
from app.house.identity.caller import Caller
from app.house.kinds import DAILY, KINDS, SHARED, GameKind
from app.house.learning.course import Course
from app.house.learning.puzzles import Puzzles
from app.house.lists.closing import list_waiting_scores, thaw_scores
from app.house.lists.company import Company, Invitation
from app.house.lists.contest import Contest
from app.house.lists.daily_deal import DailyDeal, DealResult
from app.house.lists.days import DealState, deal_state
from app.house.lists.ladder import PuzzleStanding, update_rung
from app.house.lists.lists import Lists
from app.house.lists.news import has_news, take_news
from app.house.running import RunningHouse
from app.house.runtime.bus import Topic
from app.house.runtime.presence import Presence
from app.house.runtime.tasks import in_thread
from app.house.session.attendance import REDRAW_SECONDS, Attendance, HangUp
from app.house.session.standing import GameState, Prospect, game_state, prospect_of
from app.house.settings.config import Config
from app.house.sysop.sysop import Sysop
from app.house.tables.seating import Seating
from app.house.tables.story import Stats, stats_in
from app.house.tables.view import TableView
from app.ladder import ANSWERS_TO_RANK
from app.store.ladder_file import Ladder

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Session:
    """All that a front end may ask of the house for one caller.

    The methods of `sign_in`, `account`, `lists` and `sysop` block on the disk, so a front end runs
    them through `call`. Everything else is awaited, or answers from memory.
    """

    def __init__(self, running: RunningHouse, caller: Caller) -> None:
        visit = Visit(running.house, caller)
        solver = running.solver
        self.sign_in = SignIn(visit)
        """The ways to become a player: by key, by password, as a guest, or by signing up."""
        self.account = OwnAccount(visit)
        """The changes that a player may make to their own account."""
        self.lists = Lists(running.house)
        """The lists that must be read from the disk, which are those of past seasons."""
        self.sysop = partial(Sysop, visit)
        """A function that returns the sysop's actions. Each action checks who is calling."""
        self.tables = Seating(visit, running.room, running.process, solver, lambda: running.config)
        """The way to sit down at a table of any kind, or to watch a shared table."""
        self.daily = DailyDeal(solver, visit)
        """The results, rankings and reviews of the Daily Deal, which is played at `tables`."""
        self.course = Course(solver, visit)
        self.puzzles = Puzzles(solver, visit, self._update_ladder)
        self.now = running.house.clock
        """A function that returns the time by the house's clock."""
        self.overrides = running.house.overrides
        """The settings from this process's command line, which take the place of the saved ones."""
        self._running = running
        self._visit = visit
        self._passed_up: set[tuple[str, str]] = set()
        """The invitations that the player has passed up: where each was shown, and whose call."""
        self._attendance = Attendance(
            running,
            visit,
            self.tables,
            is_sysop=lambda: self.is_sysop,
            may_sign_up=lambda: self.may_sign_up,
        )

    # The call itself

    @asynccontextmanager
    async def attending(
        self,
        hang_up: HangUp,
        notify: Callable[[str], None],
        on_change: Callable[[], None] = lambda: None,
    ) -> AsyncIterator[Self]:
        """Keeps the caller in the house for the length of the block.

        The house calls `hang_up` to end the call, and `notify` to show the caller a message. It
        calls `on_change` when the settings, the sysops' keys or the caller's account have changed.
        """
        async with self._attendance.attending(hang_up, notify, on_change):
            yield self

    async def call(
        self, action: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """Runs an action that blocks on the disk in a thread, and returns the action's answer."""
        answer = await in_thread(action, *args, **kwargs)
        self._attendance.follow_account()  # The action may have signed the caller in.
        return answer

    def subscribe(
        self, topic: Topic, listener: Callable[[], None], min_interval: float = REDRAW_SECONDS
    ) -> Callable[[], None]:
        """Has the listener called at any news on the topic. Returns a function that stops that."""
        return self._running.bus.subscribe(topic, lambda _text: listener(), min_interval)

    def report_whereabouts(self, where: str) -> None:
        if self.caller.way_in.is_listed:
            visit = self._visit
            hidden = self.me.options.hidden
            self._running.process.list_caller(
                Presence(visit.id, self.caller.address, visit.since, visit.handle, where, hidden)
            )

    # Who is calling

    @property
    def caller(self) -> Caller:
        """Returns where the call comes from, its key, and what its way in can do."""
        return self._visit.caller

    @property
    def me(self) -> Profile:
        """Returns the caller's account as it was last read.

        The handle is "" until the caller signs in.
        """
        return self._visit.profile

    @property
    def is_sysop(self) -> bool:
        """Says whether to offer the sysop's screens.

        The house still checks every action for itself.
        """
        return self.caller.is_sysop_by(self._running.allowlist) and not self.me.guest

    @property
    def may_sign_up(self) -> bool:
        return self.config.signups_open or self.caller.is_sysop_by(self._running.allowlist)

    @property
    def other_keys(self) -> list[KeyView]:
        """Returns the keys that open the account, other than the key that this call came with."""
        return [key for key in self.me.keys if key.identity != self.caller.identity]

    @property
    def has_one_way_in(self) -> bool:
        """Says whether nothing opens the account but the key that this call came with."""
        return bool(self.me.keys) and not self.other_keys and not self.me.has_password

    @property
    def has_played(self) -> bool:
        """Says whether the player has played any game, or answered a puzzle."""
        kinds = (*KINDS.values(), DAILY)
        has_sat = any(self.state_of(kind).has_played for kind in kinds)
        return has_sat or self._visit.rating.answered > 0

    def unsaved_play(self) -> UnsavedPlay | None:
        """Returns what a guest would lose by hanging up, or None if there is nothing to lose."""
        return unsaved_play(self._visit)

    async def sign_up(self, handle: str, password: str | None = None) -> Sequence[GameKind]:
        """Makes an account. Returns the kinds of game in which the guest brought a score along."""
        unsaved = self.unsaved_play()
        scored_in = unsaved.scores if unsaved else ()
        await self.call(self.sign_in.sign_up, handle, password)
        await self._update_ladder()
        if scored_in:
            with suppress(Refusal):  # It is logged, and the scores wait in the account for a chore.
                await in_thread(list_waiting_scores, self._running.house)
            await self.refresh()
            await self.reload_house()
        return scored_in

    async def refresh(self) -> None:
        """Reads the player's file again, which brings `me`, `deal` and `state_of` up to date."""
        if self.me.handle:
            await in_thread(self._visit.refresh)

    # The house, and who else is in it

    @property
    def snapshot(self) -> HouseSnapshot:
        """Returns the house's settings, winners lists and seasons, as they were last read."""
        return self._running.snapshot

    @property
    def config(self) -> Config:
        """Returns the house's settings."""
        return self._running.config

    @property
    def today(self) -> date:
        """Returns the date in the house's time zone."""
        return self.config.day_of(self.now())

    @property
    def ladder(self) -> Ladder:
        """Returns the ranking of players by their rating at Puzzles."""
        return self._running.ladder

    @property
    def contest(self) -> Contest:
        """Returns how the Daily Deal stands today, this week and last week."""
        return self._running.contest

    @property
    def company(self) -> Company:
        """Returns the other callers who are on, and the last few who were."""
        return self._running.company.without(self._visit.id, hidden=self.me.options.hidden)

    async def reload_house(self) -> None:
        """Reads the house's files now, so that this caller sees their own change at once."""
        await self._running.reload()

    async def reload_contest(self) -> None:
        """Reads the Daily Deal's rankings now, so that `contest` has this caller's own deal."""
        await self._running.reload_contest()

    def invitation(self, place: Literal["menu", "table"]) -> Invitation | None:
        """Returns an invitation to join somebody who sits alone at a shared table, or None.

        `place` is where the invitation would be shown. An invitation that the player has passed up
        in one place is still offered in the other.
        """
        if self.me.options.hidden:
            return None
        for invitation in self._running.company.alone:
            if not self._is_own(invitation) and (place, invitation.call) not in self._passed_up:
                return None if self.state_of(SHARED).why_closed else invitation
        return None

    def pass_up_invitations(self, place: Literal["menu", "table"]) -> None:
        """Stops the present invitations from being offered again in this place."""
        self._passed_up.update((place, each.call) for each in self._running.company.alone)

    # How the player is getting on

    def state_of(self, kind: GameKind) -> GameState:
        """Returns whether the player may play this kind of game, and what they have open in it."""
        return game_state(self._visit.record(kind.name), self.config, self.now(), self._why_frozen)

    def prospect(self, view: TableView) -> Prospect | None:
        """Returns what cashing out of the viewed game would do, or None until it has begun."""
        is_frozen = self._why_frozen is not None
        return prospect_of(view, self.me, self.snapshot, self.now(), is_frozen=is_frozen)

    @property
    def deal(self) -> DealState:
        """Where the player stands with today's Daily Deal."""
        return deal_state(self._visit.record(DAILY.name), self.config, self.now())

    @property
    def puzzle_standing(self) -> PuzzleStanding:
        """Returns the player's rating and streaks at Puzzles, and their place if they are on the
        ladder.
        """
        rating = self._visit.rating
        ladder = self.ladder
        is_ranked = rating.answered >= ANSWERS_TO_RANK and self.me.handle in ladder.handles
        place = ladder.place_of(rating.points) if is_ranked else None
        ranked = len(ladder.handles)
        return PuzzleStanding(
            rating.points, rating.answered, rating.streak, rating.best_streak, place, ranked
        )

    @property
    def has_unlisted_score(self) -> bool:
        """Says whether a score of the player's has yet to be offered to its winners list."""
        return any(self._visit.record(name).unlisted for name in KINDS)

    async def stats(self) -> Stats:
        return stats_in(await graded_file(self._running.solver, self._visit))

    async def news(self) -> list[str | DealResult]:
        """Returns sentences on the winners lists, and the result of a deal whose day has closed.

        Each is told only once. No file is read unless there is something to tell or to bring up to
        date.
        """
        news: list[str | DealResult] = []
        with suppress(Refusal):  # If the disk is full, the news can wait.
            await self._list_frozen_scores()
            if has_news(self.snapshot, self._visit):
                news += await in_thread(take_news, self._visit)
            await self._update_deal_result()
            if result := await self.daily.news(self.today):
                news.append(result)
        return news

    @property
    def _why_frozen(self) -> str | None:
        """Returns the reason why the player may play no game at all. A sysop may always play."""
        reason = why_frozen(self.me, self.config)
        return None if reason and self.is_sysop else reason

    def _is_own(self, invitation: Invitation) -> bool:
        if invitation.call == self._visit.id:
            return True
        # The same handle means the same player on another call, but all guests share a handle.
        return invitation.handle == self.me.handle and invitation.handle != GUEST

    async def _list_frozen_scores(self) -> None:
        """Lists the scores that were held back while the player was not allowed to play."""
        if self.has_unlisted_score and not self.me.guest and not self._why_frozen:
            await in_thread(thaw_scores, self._running.house, self.me.handle)
            await self.refresh()

    async def _update_deal_result(self) -> None:
        """Reads the last deal's ranking again if it has grown, for the place in the shared text."""
        latest = self.daily.latest
        if latest and 0 < len(latest.results) < self.contest.finished_today:
            await self.daily.last_result()

    async def _update_ladder(self) -> None:
        if self._visit.rating.answered >= ANSWERS_TO_RANK and not self.me.guest:
            with suppress(Refusal):  # It is logged, and a chore tries again.
                await in_thread(update_rung, self._running.house, self.me.handle)
            await self.reload_house()

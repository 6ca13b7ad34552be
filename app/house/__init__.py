"""The house's front door: what callers may do. Every permission, grade and clock is behind it.

A front end imports from here, and from nowhere else in the house. Start at three types:

- `Session` is one caller's place in a `RunningHouse`.
- `LiveTable` is a table that the caller plays or watches.
- `TableView` is all that may be shown of that table.

The other names are the values that those three take and return, and a few functions and limits that
front ends share with the house.
"""

from app.house.accounts.key_view import KeyView
from app.house.accounts.own_account import prefers_plain_lines
from app.house.accounts.passwords import LONGEST_PASSWORD, SHORTEST_PASSWORD, passwords_waiting
from app.house.accounts.registry import HandleTaken
from app.house.accounts.visit import GUEST, NO_PASSWORDS_HERE, AccountGone
from app.house.coach.coaching import CoachView
from app.house.coach.own_edge import EDGE_HANDS, FEWEST_EDGE_HANDS, OwnEdge
from app.house.coach.review import Explanation, ReviewPage
from app.house.coach.solver import SolverDown
from app.house.identity.caller import Caller
from app.house.kinds import DAILY, KINDS, NASHVILLE, SHARED, TIMEX, GameKind
from app.house.learning.bet_drill import BET_PER_POINT, DRILL_STAKES, BetDrill, BetVerdict
from app.house.learning.chart_drill import CHART_HANDS_TO_PASS, CHART_LEVELS, ChartDrill
from app.house.learning.counting import ANSWER_SECONDS, LEVELS, Counting, CountVerdict, read_count
from app.house.learning.course import Report
from app.house.learning.first_hands import SET_HANDS, FirstHands
from app.house.learning.puzzles import PUZZLE_LEVELS, Milestones, Puzzles, PuzzleSet
from app.house.learning.quiz import SET_LENGTH, Judgement, Mistakes, Quiz
from app.house.learning.steps import (
    BETS_TO_PASS,
    COPYING_THE_DEALER,
    COUNTING_LEVEL_TO_PASS,
    PUZZLES_TO_PASS,
    RULES_OF_THUMB_EDGE,
    STEP_EDGES,
    CourseStanding,
    Step,
)
from app.house.lists.closing import Closing
from app.house.lists.company import Invitation
from app.house.lists.daily_deal import FINISH_FIRST, DealResult
from app.house.lists.days import DAYS_KEPT, DealState, Placed, Results
from app.house.lists.ladder import PuzzleStanding
from app.house.lists.seasons import SeasonView
from app.house.lists.weeks import ONE_WEEK, Week, WeekRow, is_week_kept
from app.house.running import RunningHouse
from app.house.runtime.bus import Topic
from app.house.runtime.presence import Presence
from app.house.runtime.tasks import in_thread
from app.house.session import Prospect, Session
from app.house.settings.address import ssh_command
from app.house.settings.colours import THEMES, Colour, by_theme, contrast
from app.house.settings.config import SETTINGS, Config, Value, changes_for, config_from, warning_for
from app.house.settings.values import whole_number
from app.house.sysop.gate import NotSysop
from app.house.sysop.health import HouseStatus
from app.house.sysop.players import PlayerCard, PlayerSearch, UnreadablePlayer
from app.house.sysop.reach import Reach
from app.house.sysop.sysop import LONGEST_ANNOUNCEMENT, AuditView
from app.house.tables.daily import ALREADY_TRIED
from app.house.tables.live import LiveTable
from app.house.tables.match_view import MATCH_ROUNDS, MatchView, OfferView, Standing
from app.house.tables.shared.chat import LONGEST_REMARK
from app.house.tables.shared.room import Lobby
from app.house.tables.story import HandView, RatingView, Stats, Story, TotalsView
from app.house.tables.view import (
    Bet,
    ChatView,
    Count,
    Decide,
    Gone,
    Over,
    RemarkView,
    TableView,
    Wait,
)

"""What sets one table's screen apart from another's, and which keys answer each prompt."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from textual import events
from textual.actions import parse as parse_action
from textual.binding import Binding

from app.game.money import CHIPS
from app.game.tables import Move, Table
from app.house import Bet, Count, Decide, TableView, Wait
from app.toolkit.drawing import Ink, Span
from app.toolkit.widgets.bars import Hint, what_to_press
from app.ui.screens.base import Theme
from app.ui.widgets.prompt_row import chip_key
from app.wording.daily import EXPLANATION
from app.wording.instructions import AIMS, CLOCKS, COUNTER, NASHVILLE_MOVES, TIMEX_MOVES
from app.wording.match import MATCH_RULE

NASHVILLE_KEYS = (
    Binding("h", "move('hit')", "Hit"),
    Binding("s", "move('stand')", "Stand"),
    Binding("d", "move('double')", "Double"),
    Binding("p", "move('split')", "Split"),
    Binding("r", "move('surrender')", "Surrender"),
)
MOVE_KEYS = ("enter", "space", *(binding.key for binding in NASHVILLE_KEYS))
_DECK = Binding("w", "deck", show=False)
_CHART = Binding("c", "chart", show=False)
_CHART_HINT = Hint("C", "Chart", "c")
_EXPLAIN = Binding("e", "explain", show=False)
_CHAT = Binding("slash", "chat", show=False)

BETTING = "Digits :: Type a bet, such as 250 or 1k, or step it with the arrows. Enter deals."
BETTING_BY_TOUCH = "Chips :: Tap them to add up a bet, and then tap Deal. Clear starts again."
_LEAVING = "Esc :: See what cashing out gives. You can go back from there."
_SEE_DECK = "W :: See every unseen card, and the winners list.\nC :: See the basic chart."
_CHATTING = """\
/ :: Open a line of chat. Enter sends it, and leaves it open for more. Esc closes it, as \
Enter does when it is empty. While it is open no key is a move, and up and down scroll back.
/hide :: With a handle, hides what they say. /hide all hides all chat, and /show undoes either."""
_DEAL = Binding("enter", "deal", "Deal")
BET_STEPPING_KEYS = (
    Binding("up,right", "step(1)", "Step", key_display="↑↓"),
    Binding("down,left", "step(-1)", show=False),
    *(Binding(chip_key(cents), f"add_chip({cents})", show=False) for cents in CHIPS),
)
_BET_KEYS = (*BET_STEPPING_KEYS, _DEAL)
_TAKE_BET = Binding("k", "take_coachs_bet", show=False)
_CONTINUE = Binding("enter", "continue", "Continue")
_ANSWER = Binding("enter", "answer_count", "Answer")
_SIT = Binding("enter", "sit", "Take a seat")


@dataclass(frozen=True, slots=True)
class TableStyle:
    """The help, panels, keys and prompts of one kind of table."""

    help: str
    panels: tuple[str, ...]
    """The names of the panels beside the face. The last panel takes the room that is left."""
    any_time: tuple[Binding, ...] = ()
    """The bindings that work at every prompt."""
    usual_hints: tuple[Hint, ...] = ()
    moves: tuple[Binding, ...] = NASHVILLE_KEYS
    move_prompt: str = "Your move{hand}."
    pause_prompt: Span = ("That was the last hand. Press Enter.", Ink.ACCENT)
    is_machine: bool = False
    """The table is the Timex game's: each result waits for Enter, and any character twists."""
    theme: Theme | None = None
    teaches: bool = False
    """A newcomer is given lessons, and a small window is reminded of the last hand."""


_NASHVILLE = TableStyle(
    help=f"""{AIMS[Table.NASHVILLE]}\n\n{BETTING}\n{NASHVILLE_MOVES}
A :: Coach: off, a review after each round, or live advice.
K :: Fill in the live coach's bet.
E :: See the working behind the live advice, or behind the last round's costliest move.
{_SEE_DECK}\n{_LEAVING}\n\n{COUNTER}""",
    panels=("counter", "winners", "coach", "game"),
    any_time=(
        Binding("a", "cycle_coach", show=False),
        _DECK,
        _CHART,
        _EXPLAIN,
        Binding("tab", "peek", show=False),
    ),
    usual_hints=(Hint("A", "Coach", "a"), _CHART_HINT),
    teaches=True,
)
_UNCOACHED = replace(
    _NASHVILLE,
    help=f"""{AIMS[Table.NASHVILLE]}\n\n{BETTING}\n{NASHVILLE_MOVES}
{_SEE_DECK}\n{_LEAVING}\n\n{COUNTER}""",
    any_time=(_DECK, _CHART),
    usual_hints=(_CHART_HINT,),
)
"""The style for Nashville's rules in a kind of game whose coach the player cannot turn on."""
_TIMEX = TableStyle(
    help=f"""{AIMS[Table.TIMEX]}\n\n{BETTING}\n{TIMEX_MOVES}
Tab :: See the cards that are still in the deck, and the winners list.
{_LEAVING} Q does the same.\n
Each result waits for Enter. For speed, type the next bet straight over it.""",
    panels=(),
    any_time=(Binding("tab", "deck", show=False), Binding("q", "escape", show=False)),
    usual_hints=(Hint("Tab", "Deck", "tab"),),
    moves=(Binding("enter,s", "move('stand')", "Stick"), Binding("space", "move('hit')", "Twist")),
    move_prompt="Stick or twist?",
    pause_prompt=("Press ENTER to continue", Ink.STRONG),
    is_machine=True,
    theme=("paper", ()),
)
_SET_DEAL = TableStyle(
    help=f"{EXPLANATION[1]}\n\nEnter :: Deal.\n{NASHVILLE_MOVES}\n"
    "W :: See every unseen card.\nC :: See the basic chart.\nEsc :: Leave the table.",
    panels=("counter", "coach", "grid"),
    any_time=(_DECK, _CHART),
    usual_hints=(_CHART_HINT,),
)
_COACHED_DEAL = replace(
    _SET_DEAL,
    help=f"{_SET_DEAL.help}\nE :: See the working behind the coach's advice.",
    any_time=(_DECK, _CHART, _EXPLAIN),
)
_SEATED = TableStyle(
    help=f"{CLOCKS}\n\n{BETTING}\n{NASHVILLE_MOVES}\n{_SEE_DECK}\n{_CHATTING}\n"
    "M :: Offer a match, or accept one. During a match, see the standings.\n"
    f"B :: While you sit alone, send the bots away or call them back.\n{_LEAVING}\n\n{MATCH_RULE}",
    panels=("counter", "winners", "chat"),
    any_time=(
        _DECK,
        _CHART,
        _CHAT,
        Binding("b", "toggle_bots", show=False),
        Binding("m", "match", show=False),
    ),
    usual_hints=(_CHART_HINT,),
)
_WATCHING = replace(
    _SEATED,
    help=f"""You see what the players see, and no more.\n
Enter :: Take a free seat, and bet in the next round.
{_SEE_DECK}\n{_CHATTING}\nEsc :: Go back to the list of tables.""",
    any_time=(_DECK, _CHART, _CHAT),
)


def style_of(view: TableView) -> TableStyle:
    if view.kind.seats > 1:
        return _WATCHING if view.own is None else _SEATED
    if view.kind.is_set_deal:
        return _COACHED_DEAL if view.kind.coach == "live" else _SET_DEAL
    if view.kind.rules is Table.TIMEX:
        return _TIMEX
    return _NASHVILLE if view.kind.coach == "optional" else _UNCOACHED


def bindings_for(view: TableView, style: TableStyle, *, pausing: bool) -> tuple[Binding, ...]:
    """Returns the bindings that answer the table's prompt."""
    if pausing:
        return (_CONTINUE,)
    match view.prompt:
        case Bet() if view.kind.is_set_deal:
            return (_DEAL,)
        case Bet() if view.coach and view.coach.mode == "live":
            return (*_BET_KEYS, _TAKE_BET)
        case Bet():
            return _BET_KEYS
        case Decide(moves):
            return _move_bindings(style.moves, moves)
        case Count():
            return (_ANSWER,)
        case Wait() if view.own is None and view.has_room:
            return (_SIT,)
    return ()


@cache
def _move_bindings(keys: tuple[Binding, ...], legal: tuple[Move, ...]) -> tuple[Binding, ...]:
    """Hides the moves that are not legal. Their keys still go to the house, which says why not."""
    return tuple(replace(key, show=_move_of(key) in legal) for key in keys)


def _move_of(binding: Binding) -> object:
    _, _, parameters = parse_action(binding.action)
    return parameters[0]


def timex_key(event: events.Key) -> str:
    """Returns the key that a press stands for at a Timex decision, where "space" twists.

    Every ASCII character twists, and so does its full-width form, except for S, Q and ?.
    Any other printable character does nothing.
    """
    typed = event.character or ""
    if not (typed and typed.isprintable()) or event.key in ("s", "q", "question_mark"):
        return event.key
    is_full_width = "！" <= typed <= "～"
    return "space" if typed.isascii() or is_full_width else ""


def what_would_do(view: TableView, hints: Iterable[Hint]) -> str:
    """Returns the reply to a key that does nothing."""
    match view.prompt:
        case Bet() if view.kind.is_set_deal:
            return ""  # The prompt says what to press, and a notice would hide the coach's mark.
        case Bet() | Count():
            return "Type a number, then Enter."
        case Wait() if view.own is not None:
            return "It is not your turn."
    return what_to_press(*hints)

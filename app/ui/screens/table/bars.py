"""What a table's title bar says, and what its key bar offers besides the prompt's own keys."""

from collections.abc import Iterable

from app.game.grades import Skill
from app.game.money import dollars
from app.house import Bet, MatchView, Story, TableView
from app.text import ordinal
from app.toolkit.widgets.bars import Hint, Title
from app.ui.screens.table.stage import Stage
from app.wording.daily import score_words
from app.wording.match import round_words
from app.wording.table import table_name

CHAT_HINTS = (Hint("Enter", "Send", "enter"), Hint("↑↓", "Scroll"))
_WIDTH_FOR_A_LONG_TITLE = 76


def title_of(stage: Stage) -> Title:
    view = stage.view
    handle = stage.session.me.handle
    caption = "balance"
    name = table_name(view) if view.number else view.kind.title
    if stage.match and not stage.match.is_over:
        if stage.width < _WIDTH_FOR_A_LONG_TITLE:
            name = _brief_standing(stage.match)
            handle = ""
            caption = ""
        else:
            name += f" · match {round_words(stage.match)}"
    elif view.watchers:
        name += f" · {view.watchers} watching"
    if view.own is None:
        return Title(name, handle)
    progress = f"hand {_hand_number(stage, view.own)}"
    if hand_cap := view.game.stakes.hand_cap:
        progress += f" of {hand_cap}"
    if view.kind.is_set_deal:
        return Title(name, handle, progress, _score(view.story))
    return Title(name, handle, progress, dollars(stage.frame.balances[view.own]), caption)


def _brief_standing(match: MatchView) -> str:
    """Returns the round and the player's place, for a window that shows no name plate of theirs."""
    own = match.own if match.rounds_played else None
    words = round_words(match).capitalize()
    return f"{words} · {ordinal(own.place)}" if own else words


def _hand_number(stage: Stage, own: int) -> int:
    """Returns the number of the open or coming hand, unless the screen lingers on the last one."""
    game = stage.view.game
    is_lingering = stage.is_pausing or game.ending or not stage.is_still
    if is_lingering and stage.view.cards.hands[own] and not game.in_round:
        return game.hands_played
    return game.hands_played + 1


def _score(story: Story | None) -> str:
    if story and story.is_behind:
        return "not scored yet"
    skill = story.skill + story.advised if story else Skill()
    return f"{score_words(skill.given_cents)} given away"


def hints_around(answers: Iterable[Hint], stage: Stage) -> Iterable[Hint]:
    """Returns the hints for the keys that answer the prompt, with more around them at a bet."""
    view = stage.view
    match_hints = [Hint("M", stage.match_key_label, "m")] if stage.match_key_label else []
    if "podium" in stage.shown:
        return [*answers, *match_hints] if stage.is_pausing or view.own is None else []
    if not isinstance(view.prompt, Bet) or view.kind.is_set_deal:
        return answers
    if view.chat:  # A shared table's bar has no room for the arrows, which the help names.
        answers = [hint for hint in answers if hint.key != "up"]
    hints = [Hint("0-9", "Bet"), *answers, *match_hints]
    if view.has_a_running_match:
        return hints  # The standings take the room of the keys below, which still work.
    if "winners" in stage.style.panels and "winners" not in stage.shown:
        hints.append(Hint("W", "Winners", "w"))
    if view.chat and len(view.seated) == 1 and stage.session.config.bots:
        hints.append(Hint("B", "Bots", "b"))
    return hints


def chat_hint(view: TableView) -> tuple[Hint, ...]:
    if view.chat and not view.chat.why_silenced:
        return (Hint("/", "Chat", "/"),)
    return ()


def escape_label(view: TableView) -> str:
    if view.own is None:
        return "Back"
    if not view.kind.listed:
        return "Leave"
    return "Cash out" if view.story else "Menu"

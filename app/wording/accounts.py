"""Accounts in words: what a guest would lose, what signing up kept, and the ways in."""

from collections import Counter
from collections.abc import Sequence

from app.house import GameKind, KeyView, Session
from app.text import listed, ordinal, plural

_FINGERPRINT_SHOWN = len("SHA256:") + 12
"""How many characters of a key's fingerprint are shown."""


def could_bring_an_ssh_key(session: Session) -> bool:
    way_in = session.caller.way_in
    return way_in.has_keys and way_in.has_terminal


def log_in_question(session: Session) -> str:
    """Returns the question to ask before a guest logs in, or "" if nothing would be lost."""
    return _loss_question(session, "Logging in", "Log in anyway")


def leaving_question(session: Session) -> str:
    """Returns the question to ask before a guest leaves, or "" if nothing would be lost."""
    return _loss_question(session, "Leaving", "Leave anyway")


def _loss_question(session: Session, deed: str, question: str) -> str:
    unsaved = session.unsaved_play()
    if not unsaved:
        return ""
    lost = [f"your open {kind.title} game" for kind in unsaved.open_games]
    if unsaved.scores:
        lost.append("your score for the winners list")
    if unsaved.has_rating:
        lost.append("your puzzle rating")
    if unsaved.has_begun_the_course:
        lost.append("your progress in Learn")
    return f"{deed} loses {listed(lost)}. {question}"


def claim_words(session: Session, claimed: Sequence[GameKind]) -> str:
    """Says what became of the scores that a guest has brought to their new account."""
    if session.has_unlisted_score:
        return "Your score is saved, and will reach the winners list as soon as it can."
    sentences = []
    for kind in claimed:
        handles = [entry.handle for entry in session.snapshot.winners[kind.name]]
        if session.me.handle in handles:
            place = ordinal(handles.index(session.me.handle) + 1)
            sentences.append(f"Your score is {place} on the {kind.title} winners list.")
        else:
            sentences.append(f"Your score did not make the {kind.title} winners list.")
    return " ".join(sentences)


def key_words(key: KeyView) -> str:
    """Names a key as its owner can recognise it."""
    how = "by a password " if key.by_password else ""
    name = f"{key.identity[:_FINGERPRINT_SHOWN]} ({key.label})"
    if key.noun == "browser":  # Nobody has ever seen their browser's hash.
        name = key.label
    return f"{name}, added {how}on {key.added_at:%Y-%m-%d}"


def _counted(keys: Sequence[KeyView], adjective: str = "") -> str:
    """Counts keys and browsers apart, as in "1 other key and 2 other browsers"."""
    counts = Counter(key.noun for key in keys)
    return listed([plural(count, f"{adjective}{noun}") for noun, count in counts.items()])


def is_easily_lost(session: Session) -> bool:
    """Says whether the player has something to lose, and only a browser's cookie to keep it by.

    A chat app opens a link in a browser of its own, which may forget the cookie at any time.
    """
    is_kept_by_a_cookie = session.has_one_way_in and session.me.keys[0].noun == "browser"
    return is_kept_by_a_cookie and session.has_played


def should_add_a_password(session: Session) -> bool:
    return is_easily_lost(session) and session.caller.line_is_private


def password_advice(session: Session) -> str:
    """Returns advice for a player whose account is easily lost, or "" for anyone else."""
    if should_add_a_password(session):
        return "Only this browser knows you, and it may forget. Add a password to be safe."
    if is_easily_lost(session):
        return "Only this browser knows you, so come back in this one."
    return ""


def log_out_question(session: Session) -> str:
    """Returns the question to ask before logging out, or "" if the player can come back."""
    handle = session.me.handle
    if session.has_one_way_in:
        return (
            f"This browser is the only way in to {handle}, which has no password. "
            "Once you log out, only the sysop can let you back in. Log out anyway"
        )
    if not session.caller.line_is_private:
        return f"This page cannot ask for a password, so {handle} cannot log in here again. Log out"
    if not session.me.has_password:
        return f"{handle} has no password, so this browser cannot log in again. Log out anyway"
    return ""


def password_set_words(session: Session, removed: Sequence[KeyView]) -> str:
    """Says that the password is set, how many keys were removed, and how many others remain."""
    sentences = ["Your password is set."]
    if removed:
        verb = "is" if len(removed) == 1 else "are"
        sentences.append(f"{_counted(removed)} that a password added {verb} removed.")
    if others := session.other_keys:
        verb = "opens" if len(others) == 1 else "open"
        sentences.append(f"{_counted(others, 'other ')} still {verb} your account.")
    return " ".join(sentences)

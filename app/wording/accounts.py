"""Accounts in words: what a guest would lose, what signing up kept, and the ways in."""

from collections.abc import Sequence

from app.house import GameKind, KeyView, Session
from app.text import listed, ordinal, plural

_FINGERPRINT_SHOWN = len("SHA256:") + 12
"""How many characters of a key's fingerprint are shown."""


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
    return (
        f"{key.identity[:_FINGERPRINT_SHOWN]} ({key.label}), added {how}on {key.added_at:%Y-%m-%d}"
    )


def password_set_words(session: Session, removed: Sequence[KeyView]) -> str:
    """Says that the password is set, how many keys were removed, and how many others remain."""
    sentences = ["Your password is set."]
    if removed:
        verb = "is" if len(removed) == 1 else "are"
        sentences.append(f"{plural(len(removed), 'key')} that a password added {verb} removed.")
    if others := session.other_keys:
        verb = "opens" if len(others) == 1 else "open"
        sentences.append(f"{plural(len(others), 'other key')} still {verb} your account.")
    return " ".join(sentences)

"""Finds the account that a board's caller already has under another identity.

Each kind of drop file names the same person differently, so a board that changes its kind would
lose its callers their accounts. A house may also hold accounts that were made from a misread drop
file. An identity that several people may have shared is never followed, since its account is no
one person's own.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from app.door.dropfile import NO_NUMBER, DropFile
from app.errors import log
from app.house.accounts.registry import add_keys, claiming, forget_pointers
from app.house.house import House
from app.house.identity.caller import Caller
from app.store.key_pointers import owner_of
from app.store.player_file import edit_player, read_player
from app.store.records import Account, AccountKey

_EVERY_NODE = range(256)
_NODES_THAT_ARE_NO_ALIAS = range(10)
"""A single digit is surely a node, but a longer number could be a real user's alias."""
_DEFAULT_NUMBERS = ("0", "1")
"""What a board writes for every caller when it has no user number to give."""


@dataclass(frozen=True, slots=True)
class _Former:
    """An identity under which the caller may have an account."""

    identity: str
    is_kept: bool = False
    """Whether the account keeps this identity too, as the board may still write such a file."""
    label: str | None = None
    """If given, the account is the caller's only if it was made under this label."""


class _Preference(NamedTuple):
    """How strongly an account is preferred among one person's several. Earlier fields decide.

    What a sysop did comes first: a ban was meant for the person, and a link was a choice.
    """

    is_banned: bool
    is_linked: bool
    played: int
    """The number of hands played and puzzles answered."""
    seniority: float
    """A number that is greater for an older account."""


def inherit_account(house: House, drop: DropFile, caller: Caller, board: str) -> None:
    """Gives a caller who has no account the account that they had under another identity."""
    assert caller.identity is not None, "a board names each of its callers"
    if owner_of(house.folder, caller.identity):
        return
    key = AccountKey(caller.identity, caller.key_label, house.clock(), by_password=False)
    for former in _former_identities(drop, caller, board):
        owner = owner_of(house.folder, former.identity)
        if owner and _was_made_for(owner, former):
            outdated = [] if former.is_kept else [former.identity]
            _replace_keys(house, owner, outdated, key)
            return
    _inherit_from_nodes(house, drop, board, key)


def _former_identities(drop: DropFile, caller: Caller, board: str) -> Iterator[_Former]:
    """Yields the identities that the caller may have had, the surest first."""
    # The account was made from a file that has no stable key, or whose alias was misread.
    for alias in (drop.alias, *drop.misread_aliases):
        yield _Former(drop.numbered_identity(board, alias), is_kept=drop.has_stable_key)
    # The account was made from a DOOR.SYS that gave only the real name.
    if drop.real_name and drop.user not in _DEFAULT_NUMBERS:
        yield _Former(drop.numbered_identity(board, drop.real_name), is_kept=True)
    # The account was made with 0 taken for a key. Its label says which caller it was made for.
    if drop.user == "0":
        yield _Former(drop.keyed_identity(board), label=caller.key_label)
    # The account was made from a file that has no user number.
    yield _Former(replace(drop, user=NO_NUMBER).numbered_identity(board, drop.alias))


def _was_made_for(owner: Account, former: _Former) -> bool:
    if former.label is None:
        return True
    return any((key.identity, key.label) == (former.identity, former.label) for key in owner.keys)


def _inherit_from_nodes(house: House, drop: DropFile, board: str, key: AccountKey) -> None:
    """Gives the caller one of the accounts that were made with a node's number for their alias.

    A node is one of a board's lines, and such a person has an account for each node that they used.
    The accounts that are not chosen are kept whole and labelled as that person's spares. They get
    identities that no drop file gives, so that a later user with the same number cannot have them.
    """
    if drop.user in ("0", NO_NUMBER):
        return
    nodes = _EVERY_NODE if drop.has_node_for_alias else _NODES_THAT_ARE_NO_ALIAS
    identities = [drop.numbered_identity(board, str(node)) for node in nodes]
    owners = (owner_of(house.folder, identity) for identity in identities)
    accounts = {owner.id: owner for owner in owners if owner}
    if not accounts:
        return
    chosen = max(accounts.values(), key=lambda account: _preference_for(house, account))
    _replace_keys(house, chosen, identities, key)
    for spare in accounts.values():
        if spare is not chosen:
            label = f"a spare account of {key.label}"
            spare_key = AccountKey(
                f"spare:{spare.id}:{key.identity}", label, key.added_at, by_password=False
            )
            _replace_keys(house, spare, identities, spare_key)
            log.warning("%s plays as %s; %s is %s", drop.alias, chosen.handle, spare.handle, label)


def _preference_for(house: House, account: Account) -> _Preference:
    is_linked = len(account.keys) > 1 or account.password_hash is not None
    played = 0
    if file := read_player(house.folder, account.handle):
        totals = [record.totals for record in file.records()]
        played = sum(each.wins + each.ties + each.losses for each in totals)
        played += file.rating().answered
    return _Preference(account.banned, is_linked, played, -account.created_at.timestamp())


def _replace_keys(house: House, owner: Account, identities: list[str], key: AccountKey) -> None:
    """Removes the given identities from an account, and adds the key to the account."""
    with claiming(house, owner.handle, [key]), edit_player(house.folder, owner.handle) as file:
        account = file.account()
        removed = [held for held in account.keys if held.identity in identities]
        account.keys = [held for held in account.keys if held not in removed]
        add_keys(house, account, [key])
        file.put_account(account)
    forget_pointers(house, owner.handle, removed)

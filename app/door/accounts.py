"""Finds the account that a board's caller already has under another identity.

A drop file of another kind names the same person differently, and earlier releases misread some.
An identity that several people may have shared is never followed: its account is nobody's own.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.door.dropfile import NO_NUMBER, DropFile
from app.errors import log
from app.house import House
from app.house.accounts.registry import add_keys, claiming, forget_pointers
from app.house.identity.caller import Caller
from app.store.key_pointers import owner_of
from app.store.player_file import edit_player, read_player
from app.store.records import Account, AccountKey

_EVERY_NODE = range(256)
_NODES_THAT_ARE_NO_ALIAS = range(10)
_DEFAULT_NUMBERS = ("0", "1")
"""What a board writes for every caller when it has no user number to give."""


@dataclass(frozen=True, slots=True)
class _Former:
    """An identity under which the caller may have an account."""

    identity: str
    is_kept: bool = False
    """The board may still write the file that gives it, so the account goes on holding it."""
    label: str | None = None
    """If given, the account is the caller's only if it was made under this label."""


def inherit_account(house: House, drop: DropFile, caller: Caller, board: str) -> None:
    """Gives a caller who has no account the one that they had under another identity."""
    assert caller.identity is not None, "a board names each of its callers"
    if owner_of(house.folder, caller.identity):
        return
    key = AccountKey(caller.identity, caller.key_label, house.clock(), by_password=False)
    for former in _former_identities(drop, caller, board):
        owner = owner_of(house.folder, former.identity)
        if owner and _was_made_for(owner, former):
            _replace_keys(house, owner, [] if former.is_kept else [former.identity], key)
            return
    _inherit_from_nodes(house, drop, board, key)


def _former_identities(drop: DropFile, caller: Caller, board: str) -> Iterator[_Former]:
    """The surest comes first."""
    for alias in (drop.alias, *drop.misread_aliases):
        yield _Former(drop.numbered_identity(board, alias), is_kept=drop.has_stable_key)
    if drop.real_name and drop.user not in _DEFAULT_NUMBERS:
        yield _Former(drop.numbered_identity(board, drop.real_name), is_kept=True)
    if drop.user == "0":
        yield _Former(drop.keyed_identity(board), label=caller.key_label)
    yield _Former(replace(drop, user=NO_NUMBER).numbered_identity(board, drop.alias))


def _was_made_for(owner: Account, former: _Former) -> bool:
    if former.label is None:
        return True
    return any((key.identity, key.label) == (former.identity, former.label) for key in owner.keys)


def _inherit_from_nodes(house: House, drop: DropFile, board: str, key: AccountKey) -> None:
    """Where the node's number was taken for the alias, one person has an account for each node.

    One becomes their account. The others are kept whole and labelled as theirs, under identities
    that no drop file gives, so that a later user with the same number cannot come by them.
    """
    if drop.user in ("0", NO_NUMBER):
        return
    nodes = _EVERY_NODE if drop.has_node_for_alias else _NODES_THAT_ARE_NO_ALIAS
    identities = [drop.numbered_identity(board, str(node)) for node in nodes]
    owners = (owner_of(house.folder, identity) for identity in identities)
    accounts = {owner.id: owner for owner in owners if owner}
    if not accounts:
        return
    chosen = max(accounts.values(), key=lambda account: _claim_to_be_chosen(house, account))
    _replace_keys(house, chosen, identities, key)
    for spare in accounts.values():
        if spare is not chosen:
            label = f"a spare account of {key.label}"
            spare_key = AccountKey(
                f"spare:{spare.id}:{key.identity}", label, key.added_at, by_password=False
            )
            _replace_keys(house, spare, identities, spare_key)
            log.warning("%s plays as %s; %s is %s", drop.alias, chosen.handle, spare.handle, label)


def _claim_to_be_chosen(house: House, account: Account) -> tuple[bool, bool, int, float]:
    """What a sysop did comes first: a ban was meant for the person, and a link was a choice."""
    is_linked = len(account.keys) > 1 or account.password_hash is not None
    played = 0
    if file := read_player(house.folder, account.handle):
        totals = [record.totals for record in file.records()]
        played = sum(each.wins + each.ties + each.losses for each in totals)
        played += file.rating().answered
    return account.banned, is_linked, played, -account.created_at.timestamp()


def _replace_keys(house: House, owner: Account, identities: list[str], key: AccountKey) -> None:
    """Takes those identities from an account, and gives it the key."""
    with claiming(house, owner.handle, [key]), edit_player(house.folder, owner.handle) as file:
        account = file.account()
        removed = [held for held in account.keys if held.identity in identities]
        account.keys = [held for held in account.keys if held not in removed]
        add_keys(house, account, [key])
        file.put_account(account)
    forget_pointers(house, owner.handle, removed)

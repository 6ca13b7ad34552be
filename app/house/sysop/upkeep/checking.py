"""What is wrong in a data folder."""

from collections.abc import Iterator
from contextlib import suppress

from app.house.house import House
from app.house.identity.key_line import DSA
from app.house.settings.config import bad_values, unknown_keys
from app.house.sysop.upkeep.contents import FILE_TYPES, ProgressBar
from app.store.errors import Damaged
from app.store.folder import Folder
from app.store.house_file import HOUSE_FILE, HouseFile
from app.store.player_file import pointed_handle
from app.store.records import Account


def check(house: House, progress: ProgressBar = iter) -> Iterator[str]:
    """Yields one line for each problem, and changes nothing."""
    folder = house.folder
    file_types = {name: file_type for file_type in FILE_TYPES for name in file_type.names(folder)}
    for name in progress(list(file_types)):
        try:
            if (content := folder.read(name)) is not None:
                verified = file_types[name].verify(name, content)
                if isinstance(verified, Account):
                    yield from _key_problems(folder, verified)
        except Damaged as damage:
            yield str(damage)
    with suppress(Damaged):  # named above, and so is the first bad value
        stored = HouseFile.read(folder, HOUSE_FILE).settings()
        for slip in (*bad_values(stored)[1:], *unknown_keys(stored)):
            yield f"{HOUSE_FILE}: {slip}"
    yield from house.allowlist().problems


def _key_problems(folder: Folder, account: Account) -> Iterator[str]:
    handle = account.handle
    for key in account.keys:
        if key.label == DSA:  # an account keeps no more of a key than this and its fingerprint
            yield f"{key.identity} of {handle} is a DSA key, which is too weak: give them another."
        with suppress(Damaged):  # a damaged pointer is named on its own
            if (pointed_handle(folder, key.identity) or "").lower() != handle.lower():
                yield f"{key.identity} no longer opens {handle}: add it again with 'players set'."

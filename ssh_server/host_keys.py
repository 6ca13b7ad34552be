"""The host's keys, which are made at the first start and kept in the data folder."""

from collections.abc import Sequence

import asyncssh

from app.errors import Refusal
from app.house.sysop.upkeep.contents import HOST_KEY_FILES
from app.store.folder import Folder

_RSA_BITS = 3072


def host_keys(folder: Folder) -> Sequence[asyncssh.SSHKeyPair]:
    """Returns a key for each algorithm. The lock makes workers that start together agree."""
    with folder.lock("_host_keys"):
        keys = [
            _read_or_make(folder, algorithm, name) for algorithm, name in HOST_KEY_FILES.items()
        ]
        return asyncssh.load_keypairs(keys)


def _read_or_make(folder: Folder, algorithm: str, name: str) -> asyncssh.SSHKey:
    content = folder.read(name)
    if content is None:
        size = {"key_size": _RSA_BITS} if algorithm == "ssh-rsa" else {}
        key = asyncssh.generate_private_key(algorithm, None, **size)
        folder.write(name, key.export_private_key(), secret=True)
        return key
    try:
        return asyncssh.import_private_key(content)
    except ValueError:
        raise Refusal(
            f"{folder.path / name} is damaged: restore it, or move it away to get a new key, "
            "which callers will be warned about."
        ) from None

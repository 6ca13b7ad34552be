"""The host's keys: made on first start, and kept."""

from collections.abc import Sequence

import asyncssh

from app.errors import Refusal
from app.house.sysop.upkeep.contents import HOST_KEY_FILES
from app.store.folder import Folder


def host_keys(folder: Folder) -> Sequence[asyncssh.SSHKeyPair]:
    with folder.lock("_host_keys"):
        return asyncssh.load_keypairs([_key(folder, *each) for each in HOST_KEY_FILES.items()])


def _key(folder: Folder, algorithm: str, name: str) -> asyncssh.SSHKey:
    content = folder.read(name)
    if content is None:
        size = {"key_size": 3072} if algorithm == "ssh-rsa" else {}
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

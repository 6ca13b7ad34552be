"""How friends can reach the house: its host's key, its ports, and this machine's own address."""

import socket
from base64 import b64decode
from dataclasses import dataclass

from app.house.identity.key_line import fingerprint_of
from app.house.settings.config import Config
from app.house.settings.web_address import is_this_machine
from app.house.sysop.health import HouseStatus
from app.house.sysop.upkeep.contents import HOST_KEY_FILES, load_host_key
from app.store.errors import Forbidden
from app.store.folder import Folder, data_flag

_BEYOND_THE_NETWORK = ("192.0.2.1", 9)
"""An address that is set aside for examples. Only the route to it is looked up."""


@dataclass(frozen=True, slots=True)
class Listening:
    """Where a running host takes calls of one kind."""

    address: str
    port: int

    @property
    def is_local_only(self) -> bool:
        return is_this_machine(self.address)


@dataclass(frozen=True, slots=True)
class Reach:
    """What an invitation is made from."""

    config: Config
    data_flag: str
    """What a suggested command must end with, in order to use this house."""
    fingerprint: str | None
    """The host key's fingerprint, or None if there is no key yet that this user may read."""
    own_address: str | None
    """This machine's address on its local network, or None if it is on no network."""
    ssh: Listening | None
    """Where a host listens, or None if no host is running."""
    page: Listening | None


def reach_of(folder: Folder, status: HouseStatus) -> Reach:
    workers = [worker for host in status.hosts.values() for worker in host.values()]
    return Reach(
        config=status.config,
        data_flag=data_flag(folder.path),
        fingerprint=_host_fingerprint(folder),
        own_address=address_on_the_network(),
        ssh=_first_of([worker.listens_on for worker in workers]),
        page=_first_of([health.page_on for health in status.replies.values()]),
    )


def address_on_the_network() -> str | None:
    """Returns the address from which this machine would send. Connecting by UDP sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_BEYOND_THE_NETWORK)
            return str(probe.getsockname()[0])
    except OSError:  # There is no route, and the advice says so.
        return None


def _first_of(places: list[str]) -> Listening | None:
    """Reads the first of some places, which workers report in the form "0.0.0.0 port 2222"."""
    for place in filter(None, places):
        address, _, port = place.rpartition(" port ")
        return Listening(address, int(port))
    return None


def _host_fingerprint(folder: Folder) -> str | None:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    name = HOST_KEY_FILES["ssh-ed25519"]
    try:
        content = folder.read(name)
    except Forbidden:  # In a shared folder, only the host's own user may read its key.
        return None
    if content is None:
        return None
    public_key = load_host_key(name, content).public_key()
    _key_type, encoded = public_key.public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH).split()
    return fingerprint_of(b64decode(encoded))

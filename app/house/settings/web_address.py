"""The link to the house's page: from what a sysop types, to the link that players share."""

import re

from app.errors import Refusal
from app.house.settings.values import bare, means_nothing
from app.store.setting_values import (
    HIGHEST_PORT,
    WORDS_FOR_NO_ADDRESS,
    as_ip_address,
    why_undiallable,
)

_LINK = re.compile(
    r"""(?: (?P<scheme>https?) :// )?
    (?P<host> \[[0-9a-f:.]+\] | \w[\w.-]* )
    (?: : (?P<port>[0-9]{1,5}) )?
    (?P<path> /[\w.~%/-]* )?
    (?: [?\#] \S* )?  # A chat app adds a query of its own to a link, which is dropped.""",
    re.I | re.VERBOSE,
)
_USUAL_PORTS = {"http": 80, "https": 443}
_LONGEST_LINK = 100
_ADVICE = "Give the link that players open, such as https://cards.example.org."


def web_address(text: str) -> str:
    """Reads a link, or a bare host, which means https. Returns "" for no link."""
    typed = bare(text).removeprefix("<").removesuffix(">")
    if means_nothing(typed) or typed.lower() in WORDS_FOR_NO_ADDRESS:
        return ""
    parts = _LINK.fullmatch(typed)
    if parts is None:
        raise Refusal(f"That is not an http or https link. {_ADVICE}")
    scheme = (parts["scheme"] or "https").lower()
    host = parts["host"].lower().removesuffix(".")
    if fault := why_undiallable(host):
        raise Refusal(f"{fault}. {_ADVICE}")
    if not _can_be_looked_up(host):
        raise Refusal(f"No host can have that name. {_ADVICE}")
    link = f"{scheme}://{host}{_port_of(parts['port'], scheme)}{_folder_of(parts['path'])}"
    if len(link) > _LONGEST_LINK:
        raise Refusal(f"A link has at most {_LONGEST_LINK} characters.")
    return link


def web_address_warning(link: str) -> str | None:
    """Returns a warning if a stored link is unlikely to be what was meant."""
    parts = _LINK.fullmatch(link)
    if parts is None:
        return None
    host = parts["host"]
    if is_this_machine(host):
        return f"Only a browser on this machine can open {host}."
    if parts["scheme"] == "http":
        return "No password is asked for over plain http."
    if parts["port"] or as_ip_address(host.strip("[]")):
        return "That link is https, which takes a proxy. With no proxy, begin it with http://."
    return None


def is_this_machine(host: str) -> bool:
    """Says whether a host's name or address always means the machine on which it is used."""
    address = as_ip_address(host.strip("[]"))
    if address is None:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback


def _can_be_looked_up(host: str) -> bool:
    """Says whether a name in any script has the ASCII form by which a browser looks it up."""
    try:
        host.encode("idna")
    except UnicodeError:
        return False
    return True


def _port_of(typed: str | None, scheme: str) -> str:
    """Returns the port with its colon, or "" if it is the scheme's usual port."""
    if typed is None or int(typed) == _USUAL_PORTS[scheme]:
        return ""
    if not 1 <= int(typed) <= HIGHEST_PORT:
        raise Refusal(f"Give a port from 1 to {HIGHEST_PORT}.")
    return f":{int(typed)}"


def _folder_of(path: str | None) -> str:
    """Returns the path with a slash at its end, by which the page finds its own files."""
    folder = (path or "").strip("/")
    return f"/{folder}/" if folder else ""

"""The page and its files. They are read once, so an upgrade cannot change them under a worker."""

import gzip
import hashlib
import html
from importlib.resources import files
from pathlib import PurePath
from string import Template
from typing import NamedTuple

from app.house import Config

_FROM_TEXTUAL_SERVE = {
    "textual.js": "js/textual.js",
    "xterm.css": "css/xterm.css",
    "RobotoMono.ttf": "fonts/RobotoMono-VariableFont_wght.ttf",
}
"""The terminal emulator and its font, which are served from the installed package."""
_CONTENT_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".png": "image/png",
    ".ttf": "font/ttf",
}
_VERSION_DIGITS = 12
_GZIP_LEVEL = 6


class File(NamedTuple):
    """One file that the page loads."""

    content_type: str
    content: bytes
    gzipped: bytes


class Files:
    """All that a worker serves, other than the socket."""

    def __init__(self) -> None:
        own = files("ssh_server.web") / "static"
        borrowed = files("textual_serve") / "static"
        contents = {
            **{each.name: each.read_bytes() for each in own.iterdir() if _type_of(each.name)},
            **{name: (borrowed / path).read_bytes() for name, path in _FROM_TEXTUAL_SERVE.items()},
        }
        self.by_name = {
            name: File(_type_of(name), content, gzip.compress(content, _GZIP_LEVEL))
            for name, content in contents.items()
        }
        page = (own / "page.html").read_bytes()
        self._page = Template(page.decode())
        everything = b"".join([page, *(contents[name] for name in sorted(contents))])
        self.version = hashlib.sha256(everything).hexdigest()[:_VERSION_DIGITS]
        """A hash of the files. It is part of their addresses, so browsers may keep them."""

    def page(self, config: Config, site: str) -> str:
        """Returns the page. `site` is the link to use in previews if the sysop has set none."""
        link = (config.web_address or site).removesuffix("/")
        words = {"house_name": config.house_name, "link": link, "version": self.version}
        return self._page.substitute({name: html.escape(text) for name, text in words.items()})


def _type_of(name: str) -> str:
    return _CONTENT_TYPES.get(PurePath(name).suffix, "")

"""Who is behind a request: their address, the site that they think they are on, and their cookie.

Anyone can write any header. So X-Forwarded-For and X-Forwarded-Proto are read only when the
connection comes from a trusted proxy.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import hdrs, web
from yarl import URL

from app.errors import Refusal
from app.house.identity.browsers import browser_identity, browser_label, new_browser_secret
from app.house.identity.caller import SELF_CALL, WEB, Caller
from app.house.settings.web_address import is_this_machine
from app.store.setting_values import as_ip_address
from ssh_server.metered import SELF
from ssh_server.proxy import Network, is_among, plain_address

_COOKIE = "blackjack"
_SECURE_COOKIE = "__Host-blackjack"
"""A browser lets only this very host set a cookie of such a name, and only over https."""
_COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers keep a cookie. Each visit starts the time again."""
_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[a-z0-9_.-]+)(:[0-9]{1,5})?", re.I | re.ASCII)
_WITH_A_PORT = re.compile(r"\[(?P<ipv6>.+)\](:\d+)?|(?P<ipv4>[\d.]+):\d+")
_NO_COOKIE = "This browser keeps no cookie, so it cannot be remembered."


@dataclass(frozen=True, slots=True)
class Visitor:
    """What one request says of the browser that sent it."""

    address: str
    site: URL
    """The scheme, host and port that the browser asked for."""
    origin: str
    """The Origin header, which names the site whose script has made the request."""
    came_by_proxy: bool
    """A trusted proxy has named the address."""
    secret: str
    """The browser's cookie, or "" if it has none of the right shape."""
    user_agent: str

    @property
    def is_https(self) -> bool:
        return self.site.scheme == "https"

    @property
    def line_is_private(self) -> bool:
        """Says whether a password would be safe on its way here.

        A proxy that sends no headers makes everyone seem local, and may rewrite the Host as well.
        So the page that the browser has open must be on this machine too.
        """
        is_local = is_this_machine(self.address) and is_this_machine(self.site.host or "")
        return self.is_https or (is_local and self.is_on_our_page(own_link=""))

    def is_misled_about_the_host(self, own_link: str) -> bool:
        """Says whether a browser on this machine takes the host for some other site.

        A stranger's site can point its own name at 127.0.0.1, to reach a page that is not public.
        """
        host = self.site.host or ""
        if self.came_by_proxy or not is_this_machine(self.address):
            return False
        is_a_number = as_ip_address(host) is not None
        return not (is_a_number or is_this_machine(host) or host == URL(own_link).host)

    def is_on_our_page(self, own_link: str) -> bool:
        """Says whether the request comes from this site. A proxy may have rewritten the Host."""
        ours = [self.site, URL(own_link)] if own_link else [self.site]
        return self.origin.lower() in (str(site.origin()) for site in ours)

    def as_caller(self) -> Caller:
        if self.address == SELF:
            return Caller(SELF, way_in=SELF_CALL)
        return Caller(
            self.address,
            identity=browser_identity(self.secret),
            key_label=browser_label(self.user_agent),
            way_in=WEB,
            key_refusal="" if self.secret else _NO_COOKIE,
            line_is_private=self.line_is_private,
        )

    def keep_cookie(self, response: web.StreamResponse) -> None:
        """Gives the browser a secret, or renews the secret that it has."""
        # Under "Strict", a link from a chat would come without the cookie, and lose the account.
        response.set_cookie(
            _SECURE_COOKIE if self.is_https else _COOKIE,
            self.secret or new_browser_secret(),
            max_age=_COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=self.is_https,
        )


def visitor_of(request: web.BaseRequest, peer: str, proxies: Sequence[Network]) -> Visitor:
    """Reads a request that has come from the address `peer`. Refuses malformed headers."""
    hops = []
    scheme = "http"
    if is_among(peer, proxies):
        hops = _values_of(request, hdrs.X_FORWARDED_FOR)
        if [each.lower() for each in _values_of(request, hdrs.X_FORWARDED_PROTO)[-1:]] == ["https"]:
            scheme = "https"
    cookie = request.cookies.get(_SECURE_COOKIE if scheme == "https" else _COOKIE, "")
    return Visitor(
        address=_first_untrusted(peer, hops, proxies),
        site=_site(scheme, request.headers.get(hdrs.HOST, "localhost")),
        origin=request.headers.get(hdrs.ORIGIN, ""),
        came_by_proxy=bool(hops),
        secret=cookie if browser_identity(cookie) else "",
        user_agent=request.headers.get(hdrs.USER_AGENT, ""),
    )


def _values_of(request: web.BaseRequest, header: str) -> list[str]:
    values = ",".join(request.headers.getall(header, ())).split(",")
    return [value.strip() for value in values if value.strip()]


def _first_untrusted(peer: str, hops: list[str], proxies: Sequence[Network]) -> str:
    """Follows the hops back from the nearest. Beyond the proxies, the caller wrote the header."""
    address = peer
    for hop in reversed(hops):
        parts = _WITH_A_PORT.fullmatch(hop)
        try:
            address = plain_address(parts["ipv6"] or parts["ipv4"] if parts else hop)
        except ValueError:
            raise Refusal("The proxy's X-Forwarded-For header holds no address.") from None
        if not is_among(address, proxies):
            break
    return address


def _site(scheme: str, host: str) -> URL:
    with suppress(ValueError):
        site = URL(f"{scheme}://{host.lower()}")
        # The host and the port are parsed only when they are asked for.
        if _HOST.fullmatch(host) and site.host and site.port:
            return site
    raise Refusal("The Host header holds no host.")

"""A browser as a key.

A browser holds a random secret in a cookie. The house stores only the secret's hash, as an identity
among the account's keys. So the data folder and its backups let nobody pose as a browser. The
allowlist holds only SSH keys, so a browser is never the sysop.
"""

import base64
import hashlib
import re
import secrets

_PREFIX = "browser:"
_SECRET_BYTES = 32
_SECRET = re.compile(r"[A-Za-z0-9_-]{43}")
"""Matches `_SECRET_BYTES` bytes in the base 64 of URLs."""

# The first word that is found decides, because each browser also names those that it is built on.
_BROWSERS = {
    "FBAN": "Facebook",
    "FBAV": "Facebook",
    "Instagram": "Instagram",
    "; wv)": "An app",
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "ChromeOS",
    "Linux": "Linux",
}


def new_browser_secret() -> str:
    return secrets.token_urlsafe(_SECRET_BYTES)


def browser_identity(secret: str) -> str | None:
    """Returns the identity that a secret proves, or None if it has the wrong shape."""
    if not _SECRET.fullmatch(secret):
        return None
    digest = hashlib.sha256(secret.encode()).digest()
    return _PREFIX + base64.b64encode(digest).decode().rstrip("=")


def is_a_browser(identity: str) -> bool:
    return identity.startswith(_PREFIX)


def browser_label(user_agent: str) -> str:
    """Names a browser for its owner, as in "Safari on iPhone". None of the header is kept."""
    browser = next((name for word, name in _BROWSERS.items() if word in user_agent), "A browser")
    system = next((name for word, name in _SYSTEMS.items() if word in user_agent), None)
    return f"{browser} on {system}" if system else browser

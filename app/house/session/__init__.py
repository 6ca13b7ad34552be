"""One caller's place in a running house. Start at `session.py`."""

from app.house.session.session import Session
from app.house.session.standing import Prospect

__all__ = ["Prospect", "Session"]

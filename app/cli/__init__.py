"""The `blackjack` command. Each command loads Textual, asyncssh or NumPy only if it must."""

from app import not_on_windows

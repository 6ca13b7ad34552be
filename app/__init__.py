"""Blackjack for the terminal. The public interface is the `blackjack` command, not this package."""

__version__ = "1.2.0"

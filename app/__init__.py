"""Blackjack for the terminal. docs/commands.md says which parts of it are public."""

__version__ = "1.3.0"

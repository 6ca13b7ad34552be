"""The game as a bulletin board's door: one process for each caller."""

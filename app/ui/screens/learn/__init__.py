"""The course: its menu, a screen for each step, and the quiz on a player's own mistakes."""

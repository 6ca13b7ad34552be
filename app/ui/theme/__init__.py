"""Colours: what each cell is for, and how each kind of terminal shows it."""

"""Advice, grades, Practice and Puzzles, and the solver's process that they all rely on."""

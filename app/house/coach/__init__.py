"""Advice and grades, and the solver's process that they all rely on."""

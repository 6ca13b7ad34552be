"""Advice, grades and Practice, and the solver's process that they ask."""

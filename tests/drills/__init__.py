"""Drills against real processes. The tests run each briefly, and `make soak` at length."""

"""The course: five steps from a first hand to an edge, and the player's own mistakes.

`course.py` is the way in, and `steps.py` says what passes each step. No money is at stake.
"""

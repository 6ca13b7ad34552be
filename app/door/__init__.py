"""The game as a bulletin board's door.

A door is a program that a board starts for one caller. The board writes what it knows of the
caller in a drop file (`dropfile.py`), and lends the door its line to the caller (`line.py`).
`call.py` plays the call, and `outcome.py` reports whatever goes wrong.
"""

"""The screens of a game in play. Start at `screen.py`.

A key comes in through `screen.py`, which sorts it with the help of `talking.py` (chat),
`amounts.py` (bets and counts) and `guard.py` (keys that the player did not mean).

The picture goes out through `display.py`. At the end of each turn it gathers all that there is to
show in a `Stage`. From that, `felt.py`, `words.py`, `prompts.py`, `sides.py` and `bars.py` each
work out one part of the screen. `match.py` decides when a match's standings cover the cards.

`style.py` holds what differs between the kinds of table.
"""

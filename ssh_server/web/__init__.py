"""Serves the game to browsers, as one more way in to the same app, inside a host's workers.

The page is a terminal emulator with a WebSocket behind it. So there is no second interface: a tab
is a stream of bytes, as an SSH channel is.

A tab passes through a worker in this order: `connection.py` meters it, `visitor.py` finds out who
is asking, `site.py` serves the page or opens the socket, and `tab.py` runs the game. `messages.py`
lists all that the page and the host say to each other. The page's own files are in `static`, and
`static/main.js` is the place to start reading them.
"""

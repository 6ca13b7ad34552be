"""Ends a command on Windows with one sentence. Each entry point imports this before all else.

A house needs file locks, named pipes and signals that Windows lacks, so even its imports fail.
"""

import sys

if sys.platform == "win32":
    print(
        "blackjack: This does not run on Windows itself: "
        "install it under WSL (wsl --install), or call a host with ssh.",
        file=sys.stderr,
    )
    sys.exit(2)

"""Bytes to keys and cells to bytes, for any stream. It knows nothing of SSH."""

import os

# Textual reads this as it loads, and holds each frame for its next tick. That timer runs only while
# something waits to be drawn, so a faster one costs nothing idle.
os.environ["TEXTUAL_FPS"] = "500"

"""Bytes to keys and cells to bytes, for any stream. It knows nothing of SSH."""

"""The Daily Deal's screens."""

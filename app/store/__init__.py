"""TinyDB files that survive a crash, and the typed records in them."""

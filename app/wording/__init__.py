"""Sentences that both the screens and plain lines say. Nothing here does any I/O."""

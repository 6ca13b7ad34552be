"""Sentences that both the screens and plain lines say. Pure."""

"""Turns a caller's bytes into keys, and cells into bytes, on any stream."""

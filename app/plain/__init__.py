"""The game in plain lines, for screen readers and terminals that can only print."""

"""The house's settings and its colours."""

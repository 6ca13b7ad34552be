"""Fixed-size reactive widgets that draw themselves."""

"""One class for each screen that a caller can be on."""

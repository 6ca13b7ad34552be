"""Practice: mistakes, counting, thin decks and the basic chart, with no money at stake."""

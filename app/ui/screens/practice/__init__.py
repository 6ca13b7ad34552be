"""Practice: mistakes, counting, puzzles and the basic chart, with no money at stake."""

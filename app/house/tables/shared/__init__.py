"""Tables where up to four callers, of any process, play from one deck."""

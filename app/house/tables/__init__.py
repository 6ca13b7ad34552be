"""Games in play: one view and one live table, over the solo, daily and shared backends."""

"""The winners lists, their seasons, the Daily Deal's rankings, the puzzle ladder, and news."""

"""The winners lists, their seasons, the Daily Deal's rankings, and news of them."""

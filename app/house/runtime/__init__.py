"""Threads, tasks, and news within and between processes. It knows nothing of blackjack."""

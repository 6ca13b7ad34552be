"""Seats and tables, grading, closing and the lists."""

"""Exact values of the moves at the Nashville table. Pure."""

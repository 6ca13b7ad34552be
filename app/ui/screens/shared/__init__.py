"""Choosing a shared table, and playing or watching at one."""

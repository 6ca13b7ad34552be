"""Signing in, passwords, and who may play."""

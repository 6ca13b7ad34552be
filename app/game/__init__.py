"""The rules of both tables and of the winners list. They use no I/O, clock or global state."""

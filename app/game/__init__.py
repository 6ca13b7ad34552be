"""The rules of both tables and of the winners list. Pure: no I/O, no clock, no globals."""

"""The error for a programmer who uses a part of Textual that cannot work here."""


class NotInACall(RuntimeError):
    """Something that Textual offers cannot work in a call. The message says what to use instead."""

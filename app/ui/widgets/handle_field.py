"""The field in which a handle is typed."""

from app.toolkit.widgets.fields import Field

LONGEST_TYPED_HANDLE = 40


class HandleField(Field):
    """A text field for an account's name.

    It takes more characters than a handle may have, so that a bad handle is refused rather than
    altered.
    """

    def __init__(self, value: str = "", hint: str = "2 to 16 letters, digits, _ or -.") -> None:
        super().__init__("handle", value, hint, longest=LONGEST_TYPED_HANDLE, purpose="handle")

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Leaves "?" to the screen, since no handle has that character."""
        return character != "?" and super().check_consume_key(key, character)

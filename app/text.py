"""Text that came from outside."""

import unicodedata


def plain(text: str) -> str:
    """Without anything that a terminal or a log reader would act on."""
    if text.isprintable():
        return text
    return "".join(
        " " if character.isspace() else character
        for character in text
        if character.isprintable() or unicodedata.category(character) == "Zs" or character in "\t\n"
    )


def ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

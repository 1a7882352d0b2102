"""Making text safe for a terminal, which would obey any control characters in it."""

import unicodedata

_REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u2028\u2029"


def escaped(text: str, encoding: str) -> str:
    """The text with an escape for each control character, and each that the encoding lacks."""
    if not text.isprintable():
        text = "".join(
            ascii(c)[1:-1] if unicodedata.category(c) == "Cc" or c in _REORDERING else c
            for c in text
        )
    return text.encode(encoding, "backslashreplace").decode(encoding)

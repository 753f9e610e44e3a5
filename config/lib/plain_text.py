"""Making what someone typed safe to show to others."""

import unicodedata

_JOINER = "\N{ZERO WIDTH JOINER}"
_MOST_MARKS = 2


def plain(text: str) -> str:
    """One line that cannot reorder, hide or overprint the text around it."""
    kept, marks = [], 0
    for character in unicodedata.normalize("NFC", text):
        category = unicodedata.category(character)
        if character.isspace() or category == "Cc":
            kept.append(" ")
            marks = 0
        elif category[0] == "M" or character == _JOINER:  # Emoji are made with both.
            marks += 1
            if marks <= _MOST_MARKS:
                kept.append(character)
        elif category not in ("Cf", "Cs", "Co"):
            kept.append(character)
            marks = 0
    return " ".join("".join(kept).split()).strip(_JOINER + " ")

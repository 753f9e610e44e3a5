"""When a name can be taken for another, though they are spelt differently.

The pairs are those of Unicode's confusables that the alphabet of names can make, and the
marks that pass for Turkish ones. Turkish letters themselves stay apart: Can is not Çan.
"""

import re

from ratings.accounts.names import RESERVED, name_key, without_separators

_STROKE = "|"
# Before folding the case, since `I` and `l` look alike but `i` and `L` do not.
_AS_SHOWN = str.maketrans(dict.fromkeys("Il1ĺļľ", _STROKE))
_ALIKE = {"i": "ìíîïĩīĭį", "l": "ĺļľ", "o": "0", "ö": "õōŏő", "ü": "ũūŭű", "ğ": "ĝġ"}
_ALIKE |= {"ě": "ĕ", "đ": "ð", "ae": "æ", "oe": "œ", "rn": "m"}
_FOLDED = str.maketrans({other: usual for usual, others in _ALIKE.items() for other in others})

# What each part of the reserved names' pattern is in a shape.
_IN_A_SHAPE = {"i": "[i|]", "l": "[l|]", "m": "rn", r"\d": r"[\d|]"}
_RESERVED_SHAPES = re.compile(re.sub(r"[ilm]|\\d", lambda part: _IN_A_SHAPE[part[0]], RESERVED))


def _shape(name: str) -> str:
    return name_key(name.translate(_AS_SHOWN)).translate(_FOLDED).rstrip(".")


def _reading(name: str) -> str:
    """Among capitals a stroke can only be an I, so AIDA is not Alda."""
    return _shape(name).replace(_STROKE, "i" if name.replace("l", "").isupper() else _STROKE)


def looks_like(new: str, existing: str) -> bool:
    """Case does not tell names apart, so `SELlM` poses as Selim, as `SeIim` does."""
    spellings = (existing, name_key(existing).upper(), name_key(existing).title())
    return _reading(new) in map(_reading, spellings)


def look_key(name: str) -> str:
    """Look-alikes have the same key. So have a few that are not, such as Anil and Anli."""
    return _shape(name).replace("i", _STROKE).replace("l", _STROKE)


def looks_reserved(name: str) -> bool:
    return bool(_RESERVED_SHAPES.fullmatch(without_separators(_shape(name))))

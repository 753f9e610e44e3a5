"""Finding listed words in a name, through simple disguises."""

import re
import unicodedata
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ratings.accounts.unfit_names.words import Words

# What may stand for a letter. `I` is a capital one, which may be an i, an ı or pass for an l.
_STANDS_FOR = {
    **{"a": "a4", "b": "b8", "e": "e3", "g": "g9", "s": "s5", "t": "t7", "u": "uv"},
    **{"i": "iıIl1", "ı": "iıIl1", "l": "lI1", "o": "oö0", "ö": "oö0", "ç": "cç", "ş": "sş5"},
    **{"0": "0o", "1": "1iıIl"},
}
_AS_SPELT = {"ı": "ı", "ö": "ö", "ç": "ç", "i": "iI1"}
_KEPT = "Iıöçş"


class _Reading(NamedTuple):
    """A name without separators, and the places in it where a word begins or ends."""

    text: str
    breaks: set[int]  # at a separator, or before a capital
    edges: set[int]  # those, and where digits meet letters


def letters_of(text: str) -> str:
    """In lower case, and with no marks but those that tell Turkish words apart."""
    plain = (
        letter if letter in _KEPT else unicodedata.normalize("NFD", letter)[0]
        for letter in (one if one == "I" else one.lower()[0] for one in text)
    )
    return "".join(filter(str.isalnum, plain))


def _read(name: str) -> _Reading:
    has_case = not name.isupper()
    if set(name) & set("ÇĞİÖŞÜ") and not has_case:  # Typed in Turkish, where I is only ı.
        name = name.replace("I", "ı")
    text, breaks, edges = "", {0}, set()
    for before, letter, after in zip(f" {name}", name, f"{name[1:]} ", strict=False):
        begins_word = has_case and letter.isupper() and (before.islower() or after.islower())
        if begins_word or not letter.isalnum():
            breaks.add(len(text))
        elif letter.isdigit() != before.isdigit():
            edges.add(len(text))
        text += letters_of(letter)
    breaks.add(len(text))
    return _Reading(text, breaks, breaks | edges)


def _spellings(word: str, stands_for: dict[str, str]) -> str:
    word = letters_of(word)
    parts = []
    for place, letter in enumerate(word):
        signs = list(stands_for.get(letter, letter))
        if letter == "m":
            signs.append("(?:rn)")
        elif word[place - 1 : place + 2] == "sik":  # Sık and all that comes of it are innocent.
            signs = list("iI1")
        parts.append(f"(?:{'+|'.join(signs)}+)")
    return "".join(parts)


@cache
def _pattern(words: str, as_spelt: bool = False) -> re.Pattern[str]:
    stands_for = _STANDS_FOR | _AS_SPELT if as_spelt else _STANDS_FOR
    return re.compile("|".join(_spellings(word, stands_for) for word in words.split()) or "$^")


def holds(name: str, words: Words) -> bool:
    text, breaks, edges = _read(name)
    text = _pattern(words.innocent).sub(lambda found: "#" * len(found[0]), text)
    if not _pattern(" ".join(words)).search(text):  # as for nearly every name
        return False
    for start, end in combinations(range(len(text) + 1), 2):
        piece = text[start:end]
        is_alone = start in edges and end in edges
        # Murad.Mine has no admin in it, and Ali455 only a number.
        if (not is_alone and any(start < place < end for place in breaks)) or _is_number(piece):
            continue
        if (
            _pattern(words.anywhere).fullmatch(piece)
            or (start in edges and _pattern(words.at_start).fullmatch(piece))
            or (is_alone and _pattern(words.alone).fullmatch(piece))
            or (is_alone and _pattern(words.alone_as_spelt, as_spelt=True).fullmatch(piece))
        ):
            return True
    return False


def _is_number(piece: str) -> bool:
    return sum(map(str.isalpha, piece)) < 2


def is_only(name: str, word: str) -> bool:
    """Whether the name is this word and, at most, a number."""
    return bool(re.fullmatch(rf"{_spellings(word, _STANDS_FOR)}\d*", letters_of(name)))

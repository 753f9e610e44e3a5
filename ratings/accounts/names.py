"""What a player may be called, and when two names are the same name."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

SHORTEST, LONGEST = 3, 20

# Latin letters only, so that nobody can copy a name with look-alikes from another alphabet.
_LETTER = "A-Za-z0-9À-ÖØ-öø-ķĹ-ľŁ-ňŊ-žƏə"
_SHAPE = re.compile(rf"[{_LETTER}][{_LETTER}._-]*")
_LEVEL = "(beginner|regular|expert|master|acemi|müdavim|usta|üsta[td])"
RESERVED = rf"({_LEVEL}?bot|bot{_LEVEL})\d?|(deleted|silinmi[sş]|silinen)(player|oyuncu|hesap)?\d*"
NAME_RESERVED = _("This name could be mistaken for a bot or a deleted player.")


def name_key(name: str) -> str:
    """One key for all spellings of a name. `lower()` alone would split İ, I, i and ı."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return folded.replace("i\u0307", "i").replace("ı", "i")


def alphabetical(name: str) -> list[tuple[str, int]]:
    """A key for Turkish order, whatever the database's: ç follows c, and ı comes before i."""
    lower = name.replace("I", "ı").replace("İ", "i").lower()
    # A marked letter follows its plain one.
    return [
        ("i", 0) if letter == "ı" else (unicodedata.normalize("NFD", letter)[0], ord(letter))
        for letter in lower
    ]


def without_separators(name: str) -> str:
    return re.sub(r"[._-]", "", name)


def validate_name(name: str) -> None:
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(_("A name has 3 to 20 characters."), "name_length")
    if not _SHAPE.fullmatch(name):
        raise ValidationError(
            _(
                "No spaces. Use letters, digits, dots, hyphens and underscores; "
                "begin with a letter or digit."
            ),
            "name_characters",
        )
    if re.fullmatch(RESERVED, without_separators(name_key(name))):
        raise ValidationError(NAME_RESERVED, "name_reserved")

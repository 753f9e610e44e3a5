"""What a club may be called, and how it is found by its name."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from config.lib.plain_text import plain
from lobby.clubs.limits import NAME_LENGTH
from ratings.accounts.names import name_key
from ratings.accounts.unfit_names.checking import refuse_obscene


def fit_name(typed: str) -> str:
    """As it is stored. Raises ValidationError."""
    name = plain(typed)
    if len(name) > NAME_LENGTH or not any(map(str.isalnum, name)):
        message = gettext(
            "A club's name needs a letter or a digit, and has %(most)s characters at most."
        )
        raise ValidationError(message % {"most": NAME_LENGTH}, "invalid")
    refuse_obscene(name)
    return name


def search_key(text: str) -> str:
    """Without case or marks, so that "cinar" is in "Çınaraltı" whatever the database."""
    letters = unicodedata.normalize("NFD", name_key(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

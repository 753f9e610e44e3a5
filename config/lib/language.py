"""Which of the site's languages a player gets."""

from django.conf import settings


def language_for(wish: str) -> str:
    """`wish` is a language cookie or an Accept-Language header, of which the first entry counts."""
    code = wish[:2].lower()
    return code if code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE

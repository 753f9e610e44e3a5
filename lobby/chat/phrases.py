"""The café's set phrases. They travel as keys, so each reader sees their own language."""

from django.conf import settings
from django.utils import translation
from django.utils.translation import pgettext_lazy

PHRASES = {
    "hello": pgettext_lazy("chat", "Hello, everyone!"),
    "luck": pgettext_lazy("chat", "Good luck!"),
    "well_played": pgettext_lazy("chat", "Well played!"),
    "thanks": pgettext_lazy("chat", "Thanks!"),
    "tea": pgettext_lazy("chat", "The tea is on me!"),
    "hurry": pgettext_lazy("chat", "Come on, the tea is getting cold."),
    "no_tiles": pgettext_lazy("chat", "The tiles just won't come."),
    "close": pgettext_lazy("chat", "I was one tile away!"),
    "sorry": pgettext_lazy("chat", "Sorry, partner."),
    "again": pgettext_lazy("chat", "One more?"),
    "good_game": pgettext_lazy("chat", "Good game."),
    "bye": pgettext_lazy("chat", "I'm off. Take care!"),
}


def stored_words(key: str) -> str:
    """For a copy that outlives its line: in the site's language, whoever made the copy."""
    with translation.override(settings.LANGUAGE_CODE):
        return str(PHRASES.get(key, key))


def in_readers_language(copy: str) -> str:
    phrases = {stored_words(key): str(words) for key, words in PHRASES.items()}
    return "\n".join(phrases.get(line, line) for line in copy.split("\n"))

"""The café's set phrases. They travel as keys, so each reader sees their own language."""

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

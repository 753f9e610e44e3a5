from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GameConfig(AppConfig):
    name = "game"
    verbose_name = _("Game")

    def ready(self) -> None:
        from game.live.access import announce_change
        from ratings.signals import access_changed

        access_changed.connect(announce_change)

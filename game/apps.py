from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GameConfig(AppConfig):
    name = "game"
    verbose_name = _("Game")

    def ready(self) -> None:
        for module in ("receivers", "storage.admin", "study.refusals", "wording.refusals"):
            import_module(f"game.{module}")
        import_module("game.fair_play.receivers")
        import_module("game.packing.receivers")
        import_module("game.statistics.receivers")

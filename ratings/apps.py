from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RatingsConfig(AppConfig):
    name = "ratings"
    verbose_name = _("Players and ratings")

    def ready(self) -> None:
        for subject in ("accounts", "ledger", "fair_play"):
            import_module(f"ratings.{subject}.admin")
            import_module(f"ratings.{subject}.receivers")
        import_module("ratings.accounts.guests.refusals")
        import_module("ratings.admission.admin")
        import_module("ratings.admission.refusals")
        import_module("ratings.staff.admin")
        import_module("ratings.statistics.receivers")

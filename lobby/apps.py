from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LobbyConfig(AppConfig):
    name = "lobby"
    verbose_name = _("Lobby")

    def ready(self) -> None:
        for subject in ("tables", "chat"):
            for module in ("admin", "receivers", "refusals"):
                import_module(f"lobby.{subject}.{module}")
        import_module("lobby.announcements.admin")
        import_module("lobby.notices.receivers")
        import_module("lobby.notices.rulings")
        for module in ("receivers", "refusals"):
            import_module(f"lobby.friends.{module}")
            import_module(f"lobby.starting.{module}")
        import_module("lobby.daily.receivers")
        import_module("lobby.daily.refusals")
        import_module("lobby.warm_ups.receivers")
        import_module("lobby.warm_ups.refusals")
        import_module("lobby.links.receivers")
        import_module("lobby.links.refusals")
        for module in ("partners", "receivers"):
            import_module(f"lobby.invitations.{module}")
        for module in ("admin", "receivers", "refusals"):
            import_module(f"lobby.tournaments.{module}")
        for module in ("admin", "receivers", "refusals", "scoring"):
            import_module(f"lobby.clubs.{module}")
        import_module("lobby.tournaments.pages.receivers")
        import_module("lobby.privacy.admin")
        import_module("lobby.push.receivers")
        import_module("lobby.push.refusals")
        import_module("lobby.monitoring.receivers")

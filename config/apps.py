from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Shared tasks find their broker through the app that this module creates.
        import_module("config.celery")
        import_module("config.lib.reasons")

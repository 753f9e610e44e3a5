from importlib import import_module

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from config.lib import disk


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Shared tasks find their broker through the app that this module creates.
        import_module("config.celery")
        import_module("config.lib.reasons")
        connection_created.connect(_flush_fully)


def _flush_fully(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "sqlite":
        connection.connection.execute(disk.SQLITE_FULL_FLUSH)

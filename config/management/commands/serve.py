from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, call_command


class Command(BaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, **options: Any) -> None:
        from daphne.server import Server
        from django.core.asgi import get_asgi_application

        call_command("migrate", verbosity=0)
        Server(get_asgi_application(), [f"tcp:{options['port']}:interface={options['host']}"]).run()

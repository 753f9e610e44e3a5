"""The `mini101` command: the record commands, the arena, and all of Django's."""

import gc
import os
import sys
from importlib import import_module

from game import commands


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if any(command in names for names in commands.GROUPS.values()):
        sys.exit(import_module(f"game.commands.{command}").main(sys.argv[2:]))

    # At Python's own threshold the collector takes a sixth of a start, and slows a server's moves.
    gc.set_threshold(10_000)
    # Imported late, so that the record commands start without Django.
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    from config.environment import load_settings, text

    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    load_settings()
    try:
        execute_from_command_line(sys.argv)
    except OperationalError as error:
        name = "DATABASE_URL" if text("DATABASE_URL") else "MINI101_DATA"
        sys.exit(f"mini101: cannot use the database of {name}: {error}")
    if command in ("help", "--help", "-h") and len(sys.argv) <= 2:
        for group, names in commands.GROUPS.items():
            print(f"\n[{group}]", *names, sep="\n    ")

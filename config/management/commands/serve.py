import asyncio
import contextlib
import logging
import socket
from argparse import ArgumentParser
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error, connection, connections
from filelock import FileLock, Timeout

from config import environment
from config.lib.imports import left_out

logger = logging.getLogger("mini101")

_MIGRATION_LOCK = 101


class Command(BaseCommand):
    help = "Migrates, then serves pages, the API and sockets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 for every interface")
        parser.add_argument("--port", type=int, default=8000)

    def execute(self, *args: Any, **options: Any) -> Any:
        # 15 MB that the REST framework loads for model fields and a test client that we do not use.
        with left_out("django.contrib.postgres", "requests"):
            import_module("rest_framework.compat")
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        for name in environment.unknown_names():
            logger.warning("%s is no setting, and is ignored", name)
        with _sole_use_of_embedded_data():
            listener = _listen(options["host"], options["port"])
            _check_redis()
            _migrate()
            _allow_host(options["host"])
            _raise_open_file_limit()
            _serve(listener)


def _sole_use_of_embedded_data() -> contextlib.AbstractContextManager[object]:
    if not settings.IS_EMBEDDED:
        return contextlib.nullcontext()
    try:
        return FileLock(settings.DATA_DIR / "serve.lock").acquire(timeout=2)
    except Timeout:
        raise CommandError(f"another mini101 is already serving {settings.DATA_DIR}") from None
    except OSError as error:
        raise CommandError(f"cannot write in MINI101_DATA: {error}") from None


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Twisted's own backlog of 50 would turn most players away after a restart.
        return socket.create_server((host, port), family=family, backlog=4096)
    except (OSError, OverflowError) as error:
        raise CommandError(f"cannot listen on {host}:{port}: {error}") from None


def _migrate() -> None:
    try:
        with _turn_to_migrate():
            call_command("migrate", interactive=False, verbosity=0)
        _warn_unless_durable()
    except Error as error:
        name = "MINI101_DATA" if settings.IS_EMBEDDED else "DATABASE_URL"
        raise CommandError(f"cannot use the database of {name}: {error}") from None
    connection.close()


def _warn_unless_durable() -> None:
    if settings.IS_EMBEDDED:
        return
    with connection.cursor() as cursor:
        for setting in ("fsync", "synchronous_commit", "full_page_writes"):
            cursor.execute(f"SHOW {setting}")
            if cursor.fetchone() == ("off",):
                logger.warning("PostgreSQL has %s off: a crash can lose confirmed moves", setting)


@contextlib.contextmanager
def _turn_to_migrate() -> Iterator[None]:
    """Servers that start together migrate one after another."""
    if settings.IS_EMBEDDED:
        yield
        return
    # A transaction's lock, on a connection of its own: a pooler would strand a session's.
    holder = connections.create_connection("default")
    with contextlib.closing(holder), holder.cursor() as cursor:
        holder.set_autocommit(False)
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            holder.rollback()
            holder.set_autocommit(True)


def _check_redis() -> None:
    """A Redis that is down may come back, and matches go on without it. One that says no won't."""
    if not settings.REDIS_URL:
        return
    import redis  # here, since an embedded server never needs its 20 MB

    try:
        with redis.from_url(settings.REDIS_URL, socket_timeout=2) as client:
            client.ping()
    except redis.RedisError as error:
        if isinstance(error, redis.AuthenticationError) or "DB index" in str(error):
            raise CommandError(f"Redis refuses REDIS_URL: {error}") from None
        logger.warning("The Redis of REDIS_URL cannot be reached: %s", error)


def _allow_host(host: str) -> None:
    """Without MINI101_URL, a server opened to a network answers to any name it has there."""
    if not settings.SITE_URL and host not in ("127.0.0.1", "localhost", "::1"):
        settings.ALLOWED_HOSTS.append("*")


def _raise_open_file_limit() -> None:
    """Each socket is a file, and the usual soft limit of 1,024 is 256 tables."""
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def _serve(listener: socket.socket) -> None:
    # Imported late: importing Daphne installs Twisted's reactor, which `help` must not do.
    from config.server.daphne_insides import BoundedServer  # isort: skip
    from config.asgi import application
    from config.server.tuning import tune_threads
    from game.live import runtime

    def announce() -> None:
        starting.append(asyncio.get_event_loop().create_task(runtime.started()))
        logger.info("Serving on http://%s:%s/ with data in %s", *address, settings.DATA_DIR)

    starting: list[asyncio.Task[None]] = []
    address = listener.getsockname()[:2]
    tune_threads()
    BoundedServer(application, listener, on_ready=announce).run()

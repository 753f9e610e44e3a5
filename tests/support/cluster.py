"""The services of deploy/compose.yaml, all but its proxy, as processes with its commands."""

import os
import secrets
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import httpx
import yaml

from tests.support.accounts import new_account
from tests.support.server import ROOT, Server, free_port
from tests.support.services import Postgres, Redis, Service

COMPOSE = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
PROGRAMS = Path(sys.executable).parent

_http = httpx.Client(timeout=30, limits=httpx.Limits(max_keepalive_connections=0))


def composed_postgres(folder):
    flags = (flag.removeprefix("--").split("=") for flag in COMPOSE["postgres"]["command"][1:])
    return Postgres(folder, **dict(flags))


class Program(Service):
    """One of the Compose file's services that run our own image."""

    def __init__(self, folder, name, settings):
        super().__init__(folder, name)
        self.settings = {"MINI101_DATA": str(self.folder / name), **settings}
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO_")}
        self.environment = inherited | {"PYTHONPATH": str(ROOT)} | self.settings
        self.options = {"env": self.environment, "cwd": self.folder}
        program, *arguments = COMPOSE[name]["command"]
        self.command = [PROGRAMS / program, *arguments]

    def run(self, *arguments, **options):
        """Another `mini101` command, as `docker compose run` would."""
        return subprocess.run(
            [PROGRAMS / "mini101", *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
            **options,
        )


class Web(Program):
    """`mini101 serve`. Without DATABASE_URL among its settings, it is an embedded server."""

    def __init__(self, folder, name, settings):
        super().__init__(folder, name, settings)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command += ["--host", "127.0.0.1", "--port", str(self.port)]  # The last ones count.
        self._backstage = Server(folder, **self.settings)

    def health(self):
        response = _http.get(f"{self.url}/healthz")
        return response.status_code, response.json()

    def is_ready(self):
        try:
            return self.health()[0] == 200
        except httpx.TransportError:
            return False

    def call(self, function, *args, **kwargs):
        """As `Server.call`, but also after the database has been restarted."""
        return self._backstage.call(_on_new_connection, function, *args, **kwargs)

    def close(self):
        super().close()
        self._backstage.__exit__()


def _on_new_connection(function, *args, **kwargs):
    from django.db import connection

    try:
        return function(*args, **kwargs)
    finally:
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()


class Celery(Program):
    def __init__(self, folder, name, settings, greeting):
        super().__init__(folder, name, settings)
        self._greeting, self._greetings = greeting, 0

    def launch(self):
        self.log_path.touch()
        self._greetings = self.log.count(self._greeting)
        super().launch()

    def is_ready(self):
        return self.log.count(self._greeting) > self._greetings

    def stop(self):
        self.kill()  # A warm shutdown takes seconds, and has nothing to save.


class Cluster:
    """`settings` are environment variables."""

    def __init__(self, folder, **settings):
        self.redis = Redis(folder)
        self.postgres = composed_postgres(folder)
        self.settings = {
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "MINI101_SECRET_KEY": secrets.token_hex(32),
            **settings,
        }
        self.webs = [Web(folder, name, self.settings) for name in ("web1", "web2")]
        self.worker = Celery(folder, "worker", self.settings, " ready.")
        self.beat = Celery(folder, "beat", self.settings, "beat: Starting")
        self._stages = [[self.postgres, self.redis], self.webs, [self.worker, self.beat]]
        self.parts = [part for stage in self._stages for part in stage]

    def start(self):
        """Starts whatever is not running, in the order that Compose would."""
        for stage in self._stages:
            for part in stage:
                if not part.is_alive:
                    part.launch()
            for part in stage:
                part.wait_until_ready()
        return self

    def __enter__(self):
        with ExitStack() as stack:
            for part in self.parts:
                stack.callback(part.close)
            self.start()
            self._closing = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._closing.close()


def spread_accounts(cluster, count):
    """Accounts that use the two servers in turn."""
    webs = cluster.webs
    return [replace(new_account(webs[0]), url=webs[number % 2].url) for number in range(count)]

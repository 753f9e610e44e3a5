"""The real `mini101 serve` with its usual settings, alone or as two on PostgreSQL and Redis."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.load.ours import OurTable
from tests.support.server import ROOT, Server
from tests.support.services import Postgres, Redis

_PREPARE_ELSEWHERE = (
    "import json; from benchmarks.load.prepare import prepare_tables;"
    "print(json.dumps(prepare_tables{arguments}))"
)


@dataclass
class Site:
    servers: list[Any]
    services: list[Any]

    @property
    def ports(self) -> list[int]:
        return [server.port for server in self.servers]

    @property
    def pids(self) -> list[int]:
        return [part.process.pid for part in (*self.servers, *self.services)]

    def prepare_tables(self, count: int, hand: int, moves_left: int = 0) -> list[OurTable]:
        server = self.servers[0]
        if server.source == ROOT:
            prepared = server.call(_prepare_tables, count, hand, moves_left)
        else:  # Only that checkout's own code knows its database.
            script = _PREPARE_ELSEWHERE.format(arguments=(count, hand, moves_left))
            command = [sys.executable, "manage.py", "shell", "--verbosity", "0", "-c", script]
            prepared = json.loads(
                subprocess.check_output(command, cwd=server.source, env=server.environment)
            )
        return [OurTable(code, sessions) for code, sessions in prepared]


def _prepare_tables(count: int, hand: int, moves_left: int) -> list[tuple[str, list[str]]]:
    from benchmarks.load import prepare  # Its models need the server's settings.

    return prepare.prepare_tables(count, hand, moves_left)


@contextmanager
def checkout(name: str) -> Iterator[Path]:
    """A folder of that name, or else that git revision. It runs on today's libraries."""
    if Path(name, "manage.py").is_file():
        yield Path(name).resolve()
        return
    archive = subprocess.run(["git", "archive", "--", name], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise SystemExit(f"{name} is neither a checkout of mini101 nor a git revision.")
    with tempfile.TemporaryDirectory(prefix="mini101-checkout-") as folder:
        subprocess.run(["tar", "x"], input=archive.stdout, cwd=folder, check=True)
        yield Path(folder)


@contextmanager
def running_site(is_cluster: bool = False, source: Path = ROOT) -> Iterator[Site]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mini101-bench-")))
        services, settings = [], {}
        if is_cluster:
            services = [stack.enter_context(kind(folder)) for kind in (Postgres, Redis)]
            settings = {"DATABASE_URL": services[0].url, "REDIS_URL": services[1].url}
        servers = [
            stack.enter_context(Server(folder, source, **settings)) for _ in range(1 + is_cluster)
        ]
        yield Site(servers, services)
        for server in servers:
            if " ERROR " in server.log:
                raise SystemExit(f"The server logged errors:\n{server.log[-4000:]}")

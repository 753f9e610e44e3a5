"""Real PostgreSQL, PgBouncer and Redis on loopback. Port and data outlive a restart."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psutil
import psycopg
import pytest
import redis

from tests.support.server import free_port, wait_for

PASSWORD = "not-for-the-logs"


def find_program(name):
    """Its path, or a skipped test. Debian keeps some programs off the PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = shutil.which(name) or shutil.which(
        name, path=os.pathsep.join(map(str, [*versions, "/usr/sbin"]))
    )
    return path or pytest.skip(f"{name} is not installed")


def is_running(process):
    """A container may have no init that reaps orphans, so a zombie counts as gone."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Service:
    """A program and its children. A subclass gives its `command` and says when it `is_ready`."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder, name):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.name = name
        self.log_path = self.folder / f"{name}.log"
        self.options = {}
        self.process = None

    @property
    def log(self):
        return self.log_path.read_text()

    @property
    def is_alive(self):
        return self.process is not None and self.process.poll() is None

    def launch(self):
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self.options)

    def wait_until_ready(self):
        def is_ready():
            assert self.is_alive, self.log
            return self.is_ready()

        wait_for(is_ready, 90, self.name)
        return self

    def start(self):
        if not self.is_alive:
            self.launch()
        return self.wait_until_ready()

    def stop(self):
        if self.is_alive:
            self.process.send_signal(self.stop_signal)
            self.process.wait(60)

    def kill(self):
        """SIGKILL for it and all its children, as when its machine or container dies."""
        if not self.is_alive:
            return
        self.process.send_signal(signal.SIGSTOP)  # It must not fork while they are counted.
        children = psutil.Process(self.process.pid).children(recursive=True)
        self.process.kill()
        for child in children:
            with contextlib.suppress(psutil.NoSuchProcess):
                child.kill()
        self.process.wait(60)
        wait_for(lambda: not any(map(is_running, children)), what=f"{self.name}'s children")

    def close(self):
        self.stop()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()


class Postgres(Service):
    """`settings` are PostgreSQL's own. Its log is in `folder`."""

    stop_signal = signal.SIGINT

    def __init__(self, folder, **settings):
        super().__init__(folder, "postgres")
        initdb = Path(find_program("initdb")).resolve()
        self.port = free_port()
        self.url = f"postgres://postgres:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        # It refuses to run as root, and another user cannot enter root's `folder`.
        self.data = Path(tempfile.mkdtemp(prefix="mini101-postgres-"))
        self.options = {"cwd": self.data}
        if os.geteuid() == 0:
            shutil.chown(self.data, "nobody")
            self.options["user"] = "nobody"
        choices = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        subprocess.run(
            [initdb, *choices, "--no-sync", self.data],
            check=True,
            stdout=subprocess.DEVNULL,
            **self.options,
        )
        fixed = {"port": self.port, "listen_addresses": "127.0.0.1", "unix_socket_directories": ""}
        flags = [f"--{name}={value}" for name, value in (settings | fixed).items()]
        self.command = [initdb.with_name("postgres"), "-D", self.data, *flags]

    def is_ready(self):
        try:
            self.query("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def query(self, sql, *parameters):
        with psycopg.connect(self.url, autocommit=True, connect_timeout=10) as connection:
            cursor = connection.execute(sql, parameters or None)
            return cursor.fetchall() if cursor.description else None

    def close(self):
        super().close()
        shutil.rmtree(self.data)


class PgBouncer(Service):
    """On its defaults. The database at `url(mode)` is `postgres`'s, pooled in that mode."""

    def __init__(self, folder, postgres):
        super().__init__(folder, "pgbouncer")
        self.port = free_port()
        target = f"host=127.0.0.1 port={postgres.port} dbname=postgres user=postgres"
        file = postgres.data / "pgbouncer.ini"  # where the user that both run as can read it
        file.write_text(
            f"[databases]\nsession = {target} pool_mode=session\n"
            f"transaction = {target} pool_mode=transaction\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = any\n"
            # What a transaction leaves in its session is then always lost, and not just at times.
            "server_reset_query_always = 1\n"
        )
        self.options = postgres.options
        self.command = [find_program("pgbouncer"), file]

    def url(self, mode):
        return f"postgres://postgres:{PASSWORD}@127.0.0.1:{self.port}/{mode}"

    def is_ready(self):
        return "process up" in self.log


class Redis(Service):
    """Keeps nothing on disk: mini101 must not need it to. A `certificate` adds `tls_port`."""

    def __init__(self, folder, certificate=None):
        super().__init__(folder, "redis")
        self.port = free_port()
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}/0"
        self.command = [
            *(find_program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)),
            *("--requirepass", PASSWORD, "--save", "", "--dir", self.folder),
        ]
        if certificate:
            self.tls_port, file = free_port(), self.folder / "redis.pem"
            certificate.private_key_and_cert_chain_pem.write_to_path(file)
            self.command += ["--tls-port", str(self.tls_port), "--tls-auth-clients", "no"]
            self.command += ["--tls-cert-file", file, "--tls-key-file", file]

    def is_ready(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False

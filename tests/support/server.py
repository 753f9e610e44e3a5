"""The real `mini101 serve` as a child process, and a way to work on its database."""

import gc
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import httpx

from tests.support import empty_database

ROOT = Path(__file__).resolve().parents[2]
QUICK = {"MINI101_BOT_SECONDS": "0.02", "MINI101_HEARTBEAT_SECONDS": "1"}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=30, what="the condition"):
    """Polls until `condition()` is truthy, and returns its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def _enter_django(environment):
    import django

    gc.set_threshold(10_000)
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()


class Server:
    """`settings` are environment variables. The port and the data outlive a restart."""

    def __init__(self, folder, source=ROOT, **settings):
        self.folder, self.source = Path(folder), source
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {"MINI101_DATA": str(self.folder / "data"), **settings}
        self.log_path = self.folder / f"serve-{self.port}.log"
        self.process = None
        self._backstage = None

    @property
    def environment(self):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO_")}
        return inherited | self.settings

    @property
    def log(self):
        return self.log_path.read_text()

    def start(self):
        if self.source == ROOT and "DATABASE_URL" not in self.environment:
            empty_database.copy_into(Path(self.settings["MINI101_DATA"]))
        command = [sys.executable, self.source / "manage.py", "serve", "--port", str(self.port)]
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(command, env=self.environment, stderr=log, stdout=log)
        wait_for(self._is_healthy, 90, "the server")
        return self

    def _is_healthy(self):
        assert self.process.poll() is None, self.log
        try:
            # It is plain HTTP, and loading the certificates would take 25 ms each time.
            return httpx.get(f"{self.url}/healthz", verify=False).status_code == 200
        except httpx.TransportError:
            return False

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(30)

    def kill(self):
        self.stop(signal.SIGKILL)

    def call(self, function, *args, **kwargs):
        """Runs a module-level function in a process that has this server's settings."""
        if self._backstage is None:
            spawn = multiprocessing.get_context("spawn")
            self._backstage = ProcessPoolExecutor(1, spawn, _enter_django, (self.settings,))
        return self._backstage.submit(function, *args, **kwargs).result(120)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        if self._backstage:
            self._backstage.shutdown()

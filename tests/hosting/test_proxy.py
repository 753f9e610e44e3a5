"""deploy/Caddyfile in a real Caddy, before two servers that only say which they are."""

import os
import socket
import ssl
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import psutil
import pytest

from tests.support.cluster import COMPOSE
from tests.support.server import ROOT, free_port
from tests.support.services import Service, find_program


class SaysItsPort(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(204)
        self.send_header("Served-By", self.server.server_port)
        self.end_headers()


class Caddy(Service):
    def __init__(self, folder, upstreams):
        super().__init__(folder, "caddy")
        self.port = free_port()
        # On loopback alone, with an authority of its own that it tells no system to trust.
        local = (
            *("admin off", "default_bind 127.0.0.1", f"https_port {self.port}"),
            *("auto_https disable_redirects", "local_certs", "skip_install_trust"),
        )
        text = (ROOT / "deploy/Caddyfile").read_text().replace("{", "\n".join(["{", *local]), 1)
        for name, upstream in zip(("web1", "web2"), upstreams, strict=True):
            text = text.replace(f"{name}:8000", f"127.0.0.1:{upstream.server_port}")
        (folder / "Caddyfile").write_text(text)
        self.command = [find_program("caddy"), "run", "--config", folder / "Caddyfile"]
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        self.options = {"env": os.environ | homes | {"MINI101_DOMAIN": "localhost"}}

    def get(self, path):
        trusted = ssl.create_default_context(cafile=next(self.folder.rglob("root.crt")))
        return httpx.get(f"https://localhost:{self.port}{path}", verify=trusted, timeout=30)

    def is_ready(self):
        try:
            return self.get("/").is_success
        except (StopIteration, ssl.SSLError, httpx.TransportError):
            return False


@pytest.fixture(scope="module")
def caddy(tmp_path_factory):
    with ExitStack() as stack:
        upstreams = [stack.enter_context(HTTPServer(("127.0.0.1", 0), SaysItsPort)) for _ in "12"]
        for upstream in upstreams:
            threading.Thread(target=upstream.serve_forever, args=(0.05,)).start()
            stack.callback(upstream.shutdown)
        yield stack.enter_context(Caddy(tmp_path_factory.mktemp("caddy"), upstreams))


def test_the_port_on_which_it_offers_http3_is_published(caddy):
    assert f'h3=":{caddy.port}"' in caddy.get("/").headers["Alt-Svc"]
    sockets = psutil.Process(caddy.process.pid).net_connections()
    assert (socket.SOCK_DGRAM, caddy.port) in [(each.type, each.laddr.port) for each in sockets]
    assert "443:443/udp" in COMPOSE["proxy"]["ports"]


def test_a_page_and_its_scripts_come_from_one_server_and_sockets_from_any(caddy):
    def servers_of(paths):
        return {caddy.get(path).headers["Served-By"] for path in paths}

    assert len(servers_of(["/", *(f"/static/{number}.js" for number in range(15))])) == 1
    assert len(servers_of(["/ws/lobby/"] * 30)) == 2

"""Logged-in players on a running server, made without the cost of a sign-up."""

import secrets
from dataclasses import dataclass

import httpx

CSRF_TOKEN = "t" * 32


def make_session(name, **fields):
    """Runs against the server's database. Returns the player's id and session key."""
    from django.contrib.auth import get_user_model
    from django.test import Client

    player = get_user_model().objects.create_user(name, **fields)
    client = Client()
    client.force_login(player)
    return player.pk, client.session.session_key


@dataclass
class Account:
    url: str
    id: int
    name: str
    session: str

    @property
    def cookies(self):
        return {"sessionid": self.session, "csrftoken": CSRF_TOKEN}

    @property
    def headers(self):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookie, "X-CSRFToken": CSRF_TOKEN}

    @property
    def table(self):
        return self.get("/api/seat/").json()["id"]

    def get(self, path):
        return _http.get(self.url + path, headers=self.headers)

    def post(self, path, **body):
        return _http.post(self.url + path, json=body, headers=self.headers)


_http = httpx.Client(timeout=30, limits=httpx.Limits(max_keepalive_connections=0))


def new_account(server, name=None, **fields):
    name = name or f"oyuncu{secrets.token_hex(4)}"
    player_id, session = server.call(make_session, name, **fields)
    return Account(server.url, player_id, name, session)

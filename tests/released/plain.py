"""Fills the first database of a release."""

import json
import tempfile
from contextlib import ExitStack

import httpx

from tests.released import databases
from tests.support.accounts import CSRF_TOKEN, Account, new_account
from tests.support.matches import open_table, play_until, stage_match
from tests.support.server import QUICK, Server, wait_for
from tests.support.sockets import Client

PASSWORD = "eski-bir-parola"
NAMES = ("Ayşe", "İbrahim", "ışık", "Kemal", "Zeynep")


def issue_token(player_id):
    from ratings import tokens
    from ratings.models import Player

    return tokens.issue_token(Player.objects.get(pk=player_id), "kept")


def log_in(server, name):
    form = {"login": name, "password": PASSWORD, "csrfmiddlewaretoken": CSRF_TOKEN}
    answer = httpx.post(
        f"{server.url}/accounts/login/", data=form, cookies={"csrftoken": CSRF_TOKEN}
    )
    return Account(server.url, None, name, answer.cookies["sessionid"])


def play(accounts, code, **until):
    with ExitStack() as stack:
        clients = [stack.enter_context(Client(account, code)) for account in accounts]
        for client in clients:
            client.send(do="nonce", value=f"0{client.seat}")
        play_until(clients, **until)
        return clients[0].sync()["view"]


def fill(server):
    """A rated match with a flight and a substitute, one in its second hand, and a waiting table."""
    *four, fifth = accounts = [new_account(server, name, password=PASSWORD) for name in NAMES]
    finished = stage_match(server, four, partners=True, raising=True)
    play(four, finished, is_done=lambda view: view["hand"] == 2)
    four[3].post(f"/api/tables/{finished}/leave/").raise_for_status()
    fifth.post(f"/api/tables/{finished}/sit/").raise_for_status()
    play([*four[:3], fifth], finished)
    running = stage_match(server, four, turn_seconds=120)
    view = play(four, running, is_done=lambda view: view["hand"] == 2 and view["stock"] < 15)
    wait_for(lambda: len(fifth.get("/api/top10/").json()) == 4)
    return {
        "finished": finished,
        "running": running,
        "waiting": open_table([fifth, "expert"], private=True),
        "view": {name: view[name] for name in ("hand", "rack", "turn", "stock", "sheet")},
        "token": server.call(issue_token, fifth.id),
        "players": [account.get(f"/api/players/{account.name}/").json() for account in accounts],
    }


def make(release):
    with tempfile.TemporaryDirectory() as scratch:
        with Server(scratch, **QUICK, MINI101_PACK_SECONDS="0") as server:
            facts = fill(server)
            databases.wait_until_packed(server)
            records = new_account(server).get(f"/api/matches/{facts['finished']}/hands/").json()
        databases.pack(server, release / "mini101.sqlite3.gz")
    (release / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n")
    (release / "records.jsonl").write_text("".join(f"{json.dumps(r)}\n" for r in records))

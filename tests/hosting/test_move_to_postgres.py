"""`mini101 import_embedded`, with a match in progress and one that is packed."""

from dataclasses import replace
from pathlib import Path

import httpx
import pytest
from django.core.management import CommandError, call_command

from tests.support.accounts import CSRF_TOKEN, new_account
from tests.support.cluster import Web, composed_postgres
from tests.support.matches import open_table, play_until, stage_match
from tests.support.server import QUICK, wait_for
from tests.support.sockets import Client

PASSWORD = "çok gizli bir parola"


@pytest.fixture
def postgres(tmp_path):
    with composed_postgres(tmp_path) as running:
        yield running


def read_everything():
    """Runs against a server's database."""
    from django.apps import apps

    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }


def submit(url, **fields):
    form = fields | {"csrfmiddlewaretoken": CSRF_TOKEN}
    return httpx.post(url, data=form, cookies={"csrftoken": CSRF_TOKEN}, timeout=30)


def test_everything_moves_and_play_goes_on(embedded, postgres, tmp_path):
    old = embedded(MINI101_PACK_SECONDS="0")
    folder = Path(old.settings["MINI101_DATA"])
    accounts = [new_account(old, "Ayşe", password=PASSWORD), *(new_account(old) for _ in range(3))]
    code = stage_match(old, accounts)
    clients = [Client(account, code) for account in accounts]
    clients[0].send(do="say", text="Kolay gelsin\\ 🍵")
    clients[0].expect(type="chat")
    play_until(clients, lambda view: view["hand"] == 2 and view["stock"] < 15)
    accounts.pop().post(f"/api/tables/{code}/leave/").raise_for_status()
    passer_by = new_account(old)
    packed = stage_match(old, [passer_by, "beginner", "beginner", "beginner"])
    passer_by.post(f"/api/tables/{packed}/leave/").raise_for_status()
    wait_for(lambda: old.call(read_everything)["game.PackedLog"])
    closed = open_table([passer_by])
    passer_by.post(f"/api/tables/{closed}/leave/").raise_for_status()
    before = clients[0].sync()["view"]

    key = (folder / "secret_key").read_text()
    new = Web(tmp_path, "web1", QUICK | {"DATABASE_URL": postgres.url, "MINI101_SECRET_KEY": key})
    with pytest.raises(CommandError, match="stop that server first"):
        new.call(call_command, "import_embedded", folder)
    old.kill()
    for client in clients:
        client.close()
    new.call(call_command, "import_embedded", folder)
    with pytest.raises(CommandError, match="has players or matches already"):
        new.call(call_command, "import_embedded", folder)

    copied = new.call(read_everything)
    postgres.query("ALTER DATABASE postgres SET synchronous_commit = off")
    with new:
        assert copied == old.call(read_everything)
        with Client(new.url, packed) as onlooker:
            assert onlooker.view["outcome"]["void"]
        accounts = [replace(account, url=new.url) for account in accounts]
        clients = [Client(account, code) for account in accounts]
        for field in ("rack", "sheet"):
            assert clients[0].view[field] == before[field]
        play_until(clients)
        for client in clients:
            client.close()
        change = clients[0].view["outcome"]["changes"][0]
        wait_for(lambda: accounts[0].get("/api/players/Ayşe/").json()["matches_played"])
        assert accounts[0].get("/api/players/Ayşe/").json()["rating"] == 1000 + change

        logged_in = submit(f"{new.url}/accounts/login/", login="AYŞE", password=PASSWORD)
        assert "sessionid" in logged_in.cookies
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        signed_up = submit(f"{new.url}/accounts/signup/", username="İbrahim", **passwords)
        assert "sessionid" in signed_up.cookies
        third = open_table(accounts)
        assert postgres.query("SELECT id FROM game_match WHERE code = %s", third) == [(4,)]
    assert "Traceback" not in new.log
    assert new.log.count("can lose confirmed moves") == new.log.count("synchronous_commit off") == 1

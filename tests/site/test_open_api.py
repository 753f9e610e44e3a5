"""The schema and the docs, held to a running server."""

import os
import re
import subprocess
import sys

import httpx
import pytest
from django.core.management import call_command

from config.api_schema import openapi_schema
from tests.support.accounts import new_account
from tests.support.server import ROOT

DOCS = (ROOT / "docs/api.md").read_text()


def issue(player_id):
    from ratings.accounts.tokens import issue_token
    from ratings.models import Player

    return issue_token(Player.objects.get(pk=player_id), "for a test")


@pytest.fixture
def token(server):
    return server.call(issue, new_account(server, is_bot=True).id)


def test_the_schema_is_valid_and_complete(tmp_path):
    file = tmp_path / "schema.yaml"
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", file)
    assert "/api/tables/" in file.read_text()


def test_the_docs_list_every_route():
    documented = set(re.findall(r"^\| `(\w+ /api/\S+)`", DOCS, re.MULTILINE))
    assert documented == {
        f"{method.upper()} {path.replace('{code}', '{id}')}"
        for path, methods in openapi_schema()["paths"].items()
        for method in methods
    }


def test_the_docs_client_plays_a_whole_match(server, token):
    [client] = re.findall(r"```python\n(.*?)```", DOCS, re.DOTALL)
    environment = os.environ | {"MINI101_URL": server.url, "MINI101_TOKEN": token}
    # Less than three timed-out turns, after which a stand-in would play for a stuck client.
    run = subprocess.run(
        [sys.executable, "-c", client], env=environment, capture_output=True, text=True, timeout=130
    )
    assert run.returncode == 0, run.stderr
    watch, *_, totals = run.stdout.splitlines()
    hands = httpx.get(f"{server.url}/api/matches/{watch.split('/')[-2]}/hands/").json()
    assert len(hands) == 3
    assert totals == f"Totals: {[sum(hand['scores'][seat] for hand in hands) for seat in range(4)]}"
    assert "Refused" not in run.stdout


def test_the_server_keeps_to_its_schema(server, token, tmp_path):
    headers = {"Authorization": f"Bearer {token}"}
    table = httpx.post(f"{server.url}/api/tables/", json={"hands": 3}, headers=headers).json()["id"]
    # Real names, since made-up ones would meet nothing but 404.
    real = {"code": table, "id": table, "username": new_account(server).name}
    lines = ["[parameters]", *(f'"path.{name}" = "{value}"' for name, value in real.items())]
    # Leaving its own table would close it for the routes that come later.
    other = new_account(server).post("/api/practice/").json()["id"]
    for operation, name in (("leave", "code"), ("match_hands", "id")):
        lines += ["[[operations]]", f'include-operation-id = "{operation}"']
        lines += [f'parameters = {{ "path.{name}" = "{other}" }}']
    (tmp_path / "schemathesis.toml").write_text("\n".join(lines))
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/schema/"),
        *("--header", f"Authorization: Bearer {token}", "--seed", "101", "--max-examples", "5"),
        *("--phases", "fuzzing", "--mode", "all", "--suppress-health-check", "all"),
        *("--generation-database", "none", "--no-shrink"),
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=200)
    print(run.stdout)
    assert run.returncode == 0, run.stdout + run.stderr
    operations = sum(map(len, openapi_schema()["paths"].values()))
    assert f"Tested: {operations}" in run.stdout

"""Uses the `mini101` that is installed beside this Python, as a new user would."""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

MINI101 = Path(sys.executable).with_name("mini101")
_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(url: str, language: str = "tr") -> str:
    request = urllib.request.Request(url, headers={"Cookie": f"django_language={language}"})
    with _opener.open(request, timeout=60) as response:
        return str(response.read().decode(errors="replace"))


def try_site(site: str) -> None:
    assert json.loads(fetch(f"{site}/healthz")) == {"database": True}
    assert "Giriş yap" in fetch(f"{site}/accounts/login/"), "the Turkish translation is missing"
    assert "Log in" in fetch(f"{site}/accounts/login/", "en")
    assert "pair_wilds" in fetch(f"{site}/api/docs/"), "the sockets' reference is missing"
    pages = "".join(fetch(site + path) for path in ("/", "/rules/", "/top10/"))
    files = set(re.findall(r'"(/static/[^"#]+)', pages))
    assert {"site", "lobby", "game"} <= {path.split("/")[3] for path in files}, files
    for path in files:
        assert fetch(site + path), f"{path} is empty"


def try_serving(folder: str) -> None:
    command = [str(MINI101), "serve", "--port", "0"]
    environment = os.environ | {"MINI101_DATA": "data"}
    with subprocess.Popen(
        command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True
    ) as server:
        assert server.stderr
        try:
            greeting = server.stderr.readline()
            if address := re.search(r"Serving on (http://[\d.:]+)", greeting):
                try_site(address[1])
        finally:
            server.terminate()
            print(server.stderr.read(), end="", file=sys.stderr)
    assert address, f"it did not start: {greeting}"


def try_referee(folder: str) -> None:
    tiles = [f"{colour}{number}" for colour in "RBGK" * 2 for number in range(1, 14)] + ["F"] * 2
    record = {
        "indicator": tiles[0],
        "starter": 0,
        "racks": [tiles[1:23], tiles[23:44], tiles[44:65], tiles[65:86]],
        "stock": tiles[86:],
        "actions": [{"seat": 0, "do": "discard", "tile": "R9"}, {"seat": 2, "do": "draw"}],
    }
    answer = subprocess.check_output(
        [MINI101, "referee"], input=json.dumps(record), cwd=folder, text=True
    )
    expected = {"refused": [1], "codes": ["not_your_turn"], "over": False, "scores": None}
    assert json.loads(answer) == expected, answer


def try_arena(folder: str) -> None:
    command = [str(MINI101), "arena", "--bot", "expert", "--deals", "1"]
    result = json.loads(subprocess.check_output(command, cwd=folder))
    assert (result["deals"], result["refused"]) == (1, 0), result


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as elsewhere:
        try_serving(elsewhere)
        try_referee(elsewhere)
        try_arena(elsewhere)
    print(f"Installed from {sys.argv[1]}: pages, files, Turkish, the referee and the arena work.")

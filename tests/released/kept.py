"""The folders of facts about each release, and holding today's facts against them."""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]

_CALL = """
import importlib, json, sys
module, function, arguments = json.load(sys.stdin)
print(json.dumps(getattr(importlib.import_module(module), function)(*arguments)))
"""


def releases_with(name):
    return sorted(path.parent for path in HERE.glob(f"*/{name}"))


def each_release_with(name, indirect=False):
    """Runs a test with `release` as each folder that has this file."""
    folders = releases_with(name)
    return pytest.mark.parametrize("release", folders, indirect=indirect, ids=lambda f: f.name)


def played_on(name):
    """Playing takes long, so it is for the oldest release and the two newest."""
    oldest, *others = releases_with(name)
    chosen = [oldest, *others[-2:]]
    return pytest.mark.parametrize("release", chosen, indirect=True, ids=lambda f: f.name)


def read(path):
    data = path.read_bytes()
    return json.loads(gzip.decompress(data) if path.suffix == ".gz" else data)


def write(path, facts):
    """One line for each key. It never replaces a file."""
    lines = (json.dumps({key: fact}, ensure_ascii=False)[1:-1] for key, fact in facts.items())
    data = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    with path.open("xb") as file:
        file.write(gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)


def differences(old, new, where=""):
    """In words, all that differs but for keys that were added, at any depth."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            place = f"{where} > {key}" if where else key
            yield from differences(value, new[key], place) if key in new else [f"{place} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield f"{where} was {old!r}, and is {new!r}"


def assert_none(faults):
    __tracebackhide__ = True
    if faults := list(faults):
        pytest.fail("\n".join([f"{len(faults)} broken:", *faults[:200]]), pytrace=False)


def apart(function, *arguments, **settings):
    """Calls a module-level function in a new Python, with only these of our settings."""
    ours = ("MINI101_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    inherited = {name: text for name, text in os.environ.items() if not name.startswith(ours)}
    with tempfile.TemporaryDirectory() as data:
        usual = {"MINI101_DATA": data, "DJANGO_SETTINGS_MODULE": "config.settings"}
        done = subprocess.run(
            [sys.executable, "-c", _CALL],
            input=json.dumps([function.__module__, function.__name__, arguments]),
            env=inherited | usual | settings,
            cwd=ROOT,
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])

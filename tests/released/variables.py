"""What the environment variables do to Django's settings. These are only read, and never used."""

import os
import re
from pathlib import Path

from tests.released.kept import apart

_COUNTS = (
    *("API_REQUESTS_PER_MINUTE", "SIGNUPS_PER_HOUR", "LOGINS_PER_MINUTE", "PROXIES"),
    *("WRONG_PASSWORDS_PER_ADDRESS", "WRONG_PASSWORDS_PER_NAME"),
    *(f"{name}_SECONDS" for name in ("BOT", "PAUSE", "STAND_IN", "ABSENCE", "HEARTBEAT")),
)
CASES = {
    "numbers": {f"MINI101_{name}": str(value) for value, name in enumerate(_COUNTS, start=31)},
    "zeros": {f"MINI101_{name}": "0" for name in _COUNTS},
    "services": {
        "DATABASE_URL": "postgres://user:word@db.example:5433/okey?sslmode=require",
        "REDIS_URL": "redis://cache.example:6380/2",
        "MINI101_SECRET_KEY": "not-a-secret",
    },
    "https": {
        "MINI101_URL": "https://okey.example",
        "MINI101_EMAIL_URL": "smtp+tls://a%40b:word@mail.example",
        "MINI101_EMAIL_FROM": "cay@okey.example",
    },
    "http": {"MINI101_URL": "http://okey.example:81", "MINI101_EMAIL_URL": "smtp://mail.example"},
    "ssl": {"MINI101_URL": "http://okey.example", "MINI101_EMAIL_URL": "smtp+ssl://mail.example"},
}
_IMPORT_PATH = re.compile(r"[a-z_]+(\.\w+){2,}")


def record():
    """For each case, the settings that it changes; and first, what they are when nothing is set."""
    usual, facts = apart(flat_settings), {}
    touched = {name for name, value in usual.items() if "<data>" in str(value)}
    for case, variables in CASES.items():
        found = apart(flat_settings, **variables)
        changed = {k: v for k, v in found.items() if k not in usual or usual[k] != v}
        touched |= changed.keys() | (usual.keys() - found.keys())
        facts[case] = {"variables": variables, "settings": changed}
    touched |= {name for name in usual if name.startswith("ALLOWED_HOSTS")}
    defaults = {name: value for name, value in usual.items() if name in touched}
    return {"defaults": {"variables": {}, "settings": defaults}} | facts


def flat_settings():
    from django.conf import settings

    data = Path(os.environ["MINI101_DATA"]).resolve()
    names = filter(str.isupper, dir(settings))
    flat = dict(leaf for name in names for leaf in _leaves(name, getattr(settings, name), data))
    if (key := data / "secret_key").exists() and key.read_text() == flat["SECRET_KEY"]:
        flat["SECRET_KEY"] = "the text of <data>/secret_key"
    return flat


def _leaves(name, value, data):
    """A list's items count one by one, so that it may grow."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(f"{name} > {key}", inner, data)
    elif isinstance(value, list | tuple):
        yield from ((f"{name} has {item}", True) for item in value)
    elif value is None or isinstance(value, int | float):
        yield name, value
    elif not _IMPORT_PATH.fullmatch(str(value)):
        yield name, str(value).replace(str(data), "<data>")

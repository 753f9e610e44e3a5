"""What must never be found in a log."""

import re

from tests.support.metrics import TOKEN
from tests.support.services import PASSWORD

_TILE = re.compile(r"""["' \[(][RBGK](?:1[0-3]|[1-9])["' ,\])]""")


def read_secrets():
    """Runs against the server's database."""
    from django.conf import settings
    from django.contrib.sessions.models import Session

    from game.models import LogEntry, Match

    dealt = LogEntry.objects.filter(kind__in=("open", "deal")).values_list("data", flat=True)
    return [
        settings.SECRET_KEY,
        *Session.objects.values_list("session_key", flat=True),
        *Match.objects.values_list("code", flat=True),  # A private table's code is its key.
        *(str(data.get("next", data)["secret"]) for data in dealt),
    ]


def assert_logs_are_clean(server, parts):
    """No secret of `server`'s, no tile, and no error that nothing expected."""
    forbidden = [
        PASSWORD,
        TOKEN,
        "Unhandled error",
        "Internal Server Error",
        *server.call(read_secrets),
    ]
    for part in parts:
        log = part.log
        assert log, f"{part.name} has logged nothing"
        for text in [*forbidden, *_TILE.findall(log)]:
            place = log.find(text)
            assert place < 0, f"{part.name}: {log[max(0, place - 300) : place + 3000]}"

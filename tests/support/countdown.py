"""Skipping a table's wait, and the sockets that are not a table's."""

from websockets.sync.client import connect


def skip(code, seconds):
    """Runs against a server's database: the table's seats were taken that much earlier."""
    from django.db.models import F

    from lobby.models import Seat
    from lobby.tables.changes import announce_change, find_table

    Seat.objects.filter(table__match__code=code).update(taken_at=F("taken_at") - seconds)
    announce_change(find_table(code))


def socket_at(account, path):
    url = f"ws{account.url[4:]}{path}"
    return connect(url, additional_headers=account.headers, max_queue=None, proxy=None)


def card_at(account, code):
    return account.get(f"/api/tables/{code}/").json()

"""Changing a match's log behind its server's back. Each runs against the server's database."""

from contextlib import suppress


def rows_of(code):
    from game.models import LogEntry

    return list(LogEntry.objects.filter(match__code=code).order_by("seq").values())


def put_back(code, rows):
    from django.db import transaction

    from game.models import LogEntry

    with transaction.atomic():
        LogEntry.objects.filter(match__code=code).delete()
        LogEntry.objects.bulk_create(LogEntry(**row) for row in rows)


def damage(code, kind, changes):
    """To the first entry of that kind. No `changes` deletes it."""
    from game.models import LogEntry

    entries = LogEntry.objects.filter(match__code=code, kind=kind)
    if kind == "move":  # Loading passes over those of a finished hand.
        deals = LogEntry.objects.filter(match__code=code, kind="deal")
        entries = entries.filter(seq__gt=deals.latest("seq").seq)
    entry = entries.order_by("seq").first()
    if changes:
        entries.filter(seq=entry.seq).update(data=entry.data | changes)
    else:
        entry.delete()


def append_from_the_future(code):
    """Returns the rows as they were."""
    from django.db import IntegrityError

    from game.models import LogEntry

    while True:
        rows = rows_of(code)
        match, seq = rows[-1]["match_id"], rows[-1]["seq"] + 1
        with suppress(IntegrityError):  # A bot moved meanwhile.
            LogEntry.objects.create(match_id=match, seq=seq, kind="wager", data={})
            return rows

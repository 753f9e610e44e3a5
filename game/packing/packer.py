"""Replacing an ended match's rows by one packed log, once, and only if nothing is lost."""

import json
from contextlib import suppress

import orjson
from django.db import transaction
from django.db.models import QuerySet

from game.live.heartbeat import living_servers
from game.match.upgrades import FromNewerRelease, entry_from
from game.packed_format import codec
from game.packed_format.codec import Row
from game.storage import log, parts
from game.storage.models import UNPACKED, LogEntry, Match, PackedLog
from game.storage.pacing import paced
from game.storage.unreadable import Reading


def unpacked() -> QuerySet[Match]:
    """A match's end is its own marker, so those of earlier releases have one too."""
    return Match.objects.filter(UNPACKED)


def may_pack() -> bool:
    """Not during an upgrade, while a server runs to which a packed log would seem empty."""
    return not living_servers().filter(packed_version__lt=codec.VERSION).exists()


def pack(match_id: int) -> None:
    """Works outside any transaction, which it then holds only to swap. Raises Unreadable."""
    rows = _sound_rows(match_id)
    if not rows:
        return  # The match was deleted just now.
    packed = codec.pack(paced(rows, ordinary=0))
    for stored, again in zip(paced(rows, ordinary=0), codec.unpack(packed), strict=True):
        if again != stored._replace(data=codec.compact(json.loads(stored.data))):
            raise ValueError(f"entry {stored.seq} would not come back as it is")
    _swap(PackedLog(match_id=match_id, last_seq=len(rows), data=packed))


def _sound_rows(match_id: int) -> list[Row]:
    """A damaged log stays in rows, in which its host can mend it."""
    with Reading(match_id) as reading:
        rows = list(map(Row._make, parts.read(match_id, parts.after(0))))
        if not rows and log.exists(match_id):
            raise LookupError("the log is empty")
        for reading.seq, row in enumerate(paced(rows, ordinary=0), start=1):
            if row.seq != reading.seq:
                raise LookupError("an entry is missing")
            with suppress(FromNewerRelease):
                entry_from(row.kind, orjson.loads(row.data))
    return rows


@transaction.atomic
def _swap(packed: PackedLog) -> None:
    """The mark takes the match's lock. Entries that came meanwhile stay, after the packed ones."""
    if not unpacked().filter(pk=packed.pk).update(is_packed=True):
        return
    # A program that saves a match which it read earlier takes the mark off again.
    if not PackedLog.objects.filter(pk=packed.pk).exists():
        packed.save(force_insert=True)
        LogEntry.stored.filter(match=packed.pk, seq__lte=packed.last_seq).delete()

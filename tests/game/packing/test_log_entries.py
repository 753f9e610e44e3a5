"""The released `LogEntry` goes on finding every entry."""

import io
import json
from unittest import mock

from django.core.management import call_command

from game.models import LogEntry, PackedLog
from game.packed_format import codec
from game.packing import tasks
from tests.support.log_queries import answers_about
from tests.support.played import PlayedMatch


def test_queries_answer_as_before(finished, people):
    packed, running = finished(), PlayedMatch(people).match
    before, count = answers_about(packed.pk, running.pk), LogEntry.objects.count()
    tasks.pack_backlog()
    assert LogEntry.stored.count() == running.log.count() < count
    assert (answers_about(packed.pk, running.pk), LogEntry.objects.count()) == (before, count)
    assert all(before)


def test_only_the_matches_named_are_unpacked(finished):
    match, _ = finished(), finished()
    tasks.pack_backlog()
    for named in ({"match": match}, {"match__code": match.code}, {"match__in": [match]}):
        with mock.patch.object(codec, "unpack", wraps=codec.unpack) as unpack:
            assert LogEntry.objects.filter(kind="deal", **named).count() == 3
        assert unpack.call_count == 1


def test_a_dump_has_each_entry_once_and_a_match_takes_its_log_along(finished):
    match, dump = finished(), io.StringIO()
    tasks.pack_backlog()
    call_command("dumpdata", "game.LogEntry", "game.PackedLog", stdout=dump)
    assert [row["model"] for row in json.loads(dump.getvalue())] == ["game.packedlog"]
    match.delete()
    assert (PackedLog.objects.count(), LogEntry.objects.count()) == (0, 0)

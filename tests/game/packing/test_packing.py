"""An ended match's rows become one, and nobody can tell."""

import random
from unittest import mock

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction
from django.db.models import QuerySet

from config.lib import site_time
from game import services
from game.fair_play.tasks import conducts_of
from game.live import parking, sweep
from game.match.entries import Dismiss
from game.match.options import MatchOptions
from game.models import LogEntry, Match, PackedLog, Server
from game.packed_format import codec
from game.packing import packer, tasks
from game.statistics.hands import hands_of
from game.storage import log, outlines
from game.storage.loading import load
from game.study.frames import frames_of
from tests.support.lifelike import play_lifelike
from tests.support.played import PlayedMatch


def stored(match):
    return list(LogEntry.stored.filter(match=match).order_by("seq").values())


def readings(match, client):
    pk, code = match.pk, match.code
    dealt, ended = outlines.numbers(pk, "deal", "hand_end")[2:4]
    conducts = [vars(conduct) | {"_state": None} for conduct in conducts_of(match)]
    paths = (f"/api/matches/{code}/", f"/api/matches/{code}/hands/", "/api/players/bora/matches/")
    return [
        *(log.read_after(pk, seq) for seq in (0, ended, 10_000)),
        *(log.read_finished(pk, with_moves) for with_moves in (False, True)),
        *(log.read_without_old_moves(pk), log.read_through(pk, dealt, ended), log.read_end(pk)),
        *(outlines.sheets([pk]), outlines.idle_seats([pk]), outlines.hands_finished(pk)),
        *(frames_of(match, 2), hands_of(match), conducts, load(match), sweep._log_heads([pk])),
        *(client.get(path).content for path in paths),
        list(match.log.order_by("seq").values()),
    ]


def test_a_played_match_reads_the_same_and_takes_little_room(people, client):
    match = play_lifelike([*people[:3], "regular"], 3, random.Random(1))
    before = readings(match, client)
    tasks.pack_match(match.pk)
    assert (stored(match), readings(match, client)) == ([], before)
    assert len(match.packed.data) < 3 * 850


def test_its_end_has_it_packed_after_the_wait(finished, settings):
    settings.PACK_SECONDS = 20
    with mock.patch("game.packing.receivers.dispatch") as sent:
        match = finished()
    sent.assert_called_once_with(tasks.pack_match, match.pk, after=20)
    tasks.pack_backlog()
    assert stored(match)
    settings.PACK_SECONDS = 0
    tasks.pack_backlog()
    assert not stored(match)


def test_what_a_newer_release_wrote_is_kept(finished):
    match = finished()
    last = load(match).seq
    LogEntry.objects.create(match=match, seq=last + 1, kind="wager", data={"çay": [1.5, 2**70]})
    LogEntry.objects.create(match=match, seq=last + 2, kind="ready", data={"seat": "R1", "v": 7})
    LogEntry.objects.create(match=match, seq=last + 3, kind="ready", data={"seat": 0, "why": "?"})
    rows = stored(match)
    tasks.pack_match(match.pk)
    assert (stored(match), list(match.log.order_by("seq").values())) == ([], rows)


def test_a_stale_writer_still_loses_and_a_late_entry_follows(finished):
    match, other = finished(), services.new_match(MatchOptions())
    last = load(match).seq
    tasks.pack_match(match.pk)
    for after in (0, 5, last - 1):
        batch = [
            log.Append(pk, at, [Dismiss(0, 1)]) for pk, at in ((match.pk, after), (other.pk, 1))
        ]
        with pytest.raises(IntegrityError), transaction.atomic():
            log.insert(batch)
    assert (stored(match), len(stored(other))) == ([], 1)
    log.insert([log.Append(match.pk, last, [Dismiss(0, 1)])])
    assert log.read_after(match.pk, last - 1) == [log.read_end(match.pk), Dismiss(0, 1)]
    assert load(match).seq == sweep._log_heads([match.pk])[0][1] == last + 1


def test_an_entry_that_comes_during_the_packing_stays(finished):
    match, pack = finished(), codec.pack
    last = load(match).seq

    def pack_slowly(rows):
        log.insert([log.Append(match.pk, last, [Dismiss(0, 1)])])
        return pack(rows)

    with mock.patch.object(codec, "pack", pack_slowly):
        tasks.pack_match(match.pk)
    assert [row["seq"] for row in stored(match)] == [last + 1] == [load(match).seq]


def test_packing_again_changes_nothing(finished):
    match = finished()
    rows = stored(match)
    tasks.pack_match(match.pk)
    packer.pack(match.pk)
    match.save()  # as it was before, and so without the mark
    tasks.pack_backlog()
    assert list(match.log.order_by("seq").values()) == rows
    assert (PackedLog.objects.count(), Match.objects.get().is_packed) == (1, True)


def test_a_failure_half_way_leaves_the_rows_and_the_match_due(finished):
    match = finished()
    rows = stored(match)
    failing = mock.patch.object(QuerySet, "delete", side_effect=OperationalError)
    with failing, pytest.raises(OperationalError):
        tasks.pack_match(match.pk)
    assert (stored(match), list(packer.unpacked())) == (rows, [match])
    assert not PackedLog.objects.exists()


def test_rows_that_would_not_come_back_are_not_deleted(finished, caplog):
    match, pack = finished(), codec.pack
    rows = stored(match)

    def lossy(rows):
        return pack(row._replace(data=row.data.replace("true", "1")) for row in rows)

    with mock.patch.object(codec, "pack", lossy):
        tasks.pack_match(match.pk)
    assert (stored(match), PackedLog.objects.count()) == (rows, 0)
    assert "could not be packed" in caplog.text


@pytest.mark.parametrize("damage", ["gap", "data"])
def test_a_damaged_log_stays_in_rows_until_it_is_mended(finished, damage):
    sound, match = finished(), finished()
    whole, entry = stored(match)[3], LogEntry.stored.filter(match=match, seq=4)
    entry.delete() if damage == "gap" else entry.update(data={})
    rows = stored(match)
    tasks.pack_backlog()
    assert (stored(match), stored(sound), packer.unpacked().count()) == (rows, [], 0)
    LogEntry(**whole).save()
    tasks.retry_unpacked()
    tasks.pack_backlog()
    assert not stored(match)


def test_only_ended_matches_that_were_never_given_up_are_packed(people):
    running, parked, given_up, void = (PlayedMatch(people).match for _ in range(4))
    waiting = services.new_match(MatchOptions())
    for match in (parked, given_up):
        parking.park(match.pk)
    for match in (given_up, void):
        services.void_match(match)
    outcome, others = load(void).outcome, (running, parked, given_up, waiting)
    rows = list(map(stored, others))
    for match in (*others, void):
        tasks.pack_match(match.pk)
    assert (list(map(stored, others)), stored(void), load(void).outcome) == (rows, [], outcome)


def test_nothing_is_packed_while_a_server_of_an_earlier_release_lives(finished):
    match, now = finished(), site_time.now()
    Server.objects.create(seen_at=now, up_since=now)
    with connection.cursor() as cursor:  # as such a server registers
        cursor.execute("INSERT INTO game_server (seen_at, up_since) VALUES (%s, 0)", [now])
    tasks.pack_match(match.pk)
    tasks.pack_backlog()
    assert stored(match)
    Server.objects.filter(up_since=0).update(seen_at=now - 60)
    tasks.pack_backlog()
    assert not stored(match)


def test_a_damaged_packed_log_is_refused_and_spoils_no_list(finished, client):
    sound, match = finished(), finished()
    tasks.pack_backlog()
    PackedLog.objects.filter(match=match).update(data=match.packed.data[:-1])
    assert client.get(f"/api/matches/{match.code}/hands/").json()["code"] == "damaged"
    assert client.get(f"/matches/{match.code}/hands/1/").status_code == 409
    listed = client.get("/api/players/bora/matches/").json()["results"]
    assert {one["id"]: len(one["sheet"]) for one in listed} == {sound.code: 3, match.code: 0}


def test_looking_for_work_reads_no_packed_match(finished):
    finished()
    assert "unpacked_matches" in packer.unpacked().order_by("-ended_at").explain()

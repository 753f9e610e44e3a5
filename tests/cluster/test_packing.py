"""Packing on PostgreSQL, against other packers, readers, and a writer that has fallen behind."""

import threading
from concurrent.futures import ThreadPoolExecutor

from tests.support.cluster import spread_accounts
from tests.support.log_queries import answers_about
from tests.support.matches import open_table
from tests.support.server import wait_for
from tests.support.sockets import Client


def held_back(player_ids):
    """A finished match that no worker packs."""
    from django.db import transaction

    from game.models import Match
    from ratings.models import Player
    from tests.support.quick_hands import from_hand, play_hands

    with transaction.atomic():  # Or a server's sweep would play along.
        players = [Player.objects.get(pk=pk) for pk in player_ids]
        match = play_hands(players, [from_hand(0), from_hand(1), from_hand(2)]).match
        Match.objects.filter(pk=match.pk).update(is_packed=False)
    return match.pk


def in_thread(pool, work, *args):
    from django.db import connection

    def run():
        try:
            return work(*args)
        finally:
            connection.close()

    return pool.submit(run)


def write_during_the_swap(player_ids):
    """The insert begins before the packer commits, and ends after."""
    from django.db import connection, transaction

    from game.match.entries import Dismiss
    from game.models import LogEntry, Match
    from game.packing import packer
    from game.storage import log

    def is_waited_for():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pid FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.fetchall()

    match = held_back(player_ids)
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            Match.objects.filter(pk=match).update(is_packed=None)
            packer.pack(match)
            stale = in_thread(pool, log.insert, [log.Append(match, 5, [Dismiss(0, 1)])])
            wait_for(is_waited_for)
        return type(stale.exception()).__name__, LogEntry.stored.filter(match=match).count()


def pack_while_reading(player_ids):
    from game.models import LogEntry, Match
    from game.packing import packer
    from game.storage import log, outlines

    matches, is_done = [held_back(player_ids) for _ in range(4)], threading.Event()

    def look():
        logs = [log.read_after(match, 0) for match in matches]
        return logs, outlines.sheets(matches), LogEntry.objects.filter(match__in=matches).count()

    def keep_looking():
        while look() == before[0]:
            if is_done.is_set():
                return True
        return False

    before = look(), answers_about(*matches[:2])
    with ThreadPoolExecutor(5) as pool:
        readers = [in_thread(pool, keep_looking) for _ in range(2)]
        Match.objects.filter(pk__in=matches).update(is_packed=None)
        packers = [in_thread(pool, packer.pack, match) for match in matches for _ in range(3)]
        failures = [failure for one in packers if (failure := one.exception())]
        is_done.set()
    return {
        "failures": failures,
        "saw_the_same": [reader.result() for reader in readers],
        "is_the_same": (look(), answers_about(*matches[:2])) == before,
        "rows": LogEntry.stored.filter(match__in=matches).count(),
    }


def is_packed(code):
    from game.models import PackedLog

    return PackedLog.objects.filter(match__code=code).exists()


def test_a_writer_that_waited_for_the_packer_loses(cluster):
    ids = [account.id for account in spread_accounts(cluster, 4)]
    assert cluster.webs[0].call(write_during_the_swap, ids) == ("IntegrityError", 0)


def test_packers_and_readers_at_once(cluster):
    ids = [account.id for account in spread_accounts(cluster, 4)]
    assert cluster.webs[0].call(pack_while_reading, ids) == {
        "failures": [],
        "saw_the_same": [True, True],
        "is_the_same": True,
        "rows": 0,
    }


def test_the_worker_packs_a_match_whose_sockets_stay_open(cluster):
    (owner,) = spread_accounts(cluster, 1)
    code = open_table([owner, "beginner", "beginner", "beginner"])
    owner.post(f"/api/tables/{code}/start/").raise_for_status()
    with Client(cluster.webs[0].url, code) as onlooker:
        owner.post(f"/api/tables/{code}/leave/").raise_for_status()
        onlooker.expect(kind="match_end")
        before = onlooker.sync()
        wait_for(lambda: cluster.webs[0].call(is_packed, code), 60)
        with Client(cluster.webs[1].url, code) as late:
            for after in (onlooker.sync(), late.snapshot):
                assert (after["seq"], after["view"]) == (before["seq"], before["view"])

"""What a serving process does for all its sockets at once."""

import asyncio

import orjson

from config.lib.realtime import bus, database
from lobby.chat import lines
from lobby.directory import feed
from lobby.directory.listing import Selection
from lobby.models import Seat, Table
from lobby.tables import signs_of_life
from lobby.tables.changes import LOBBY_TOPIC
from tests.support.threads import on_a_loop


class Socket:
    def __init__(self, player_id=None):
        self.player_id, self.frames = player_id, []

    async def send_text(self, text):
        self.frames.append(text)


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.01)


def record_calls(monkeypatch, module, name):
    calls, original = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(args) or original(*args))
    return calls


def test_a_burst_of_changes_is_read_and_encoded_once_for_500_watchers(
    transactional_db, four, monkeypatch
):
    monkeypatch.setattr(feed, "PACE_SECONDS", 0.01)
    monkeypatch.setattr(feed, "REST_A_FRAME_SECONDS", 0)
    monkeypatch.setattr(feed, "RELOAD_SECONDS", 3600)
    reads = record_calls(monkeypatch, feed, "_read")
    for owner in four:
        owner.open()
    tables = set(Table.objects.values_list("pk", flat=True))
    live, watchers, elsewhere = feed.Feed(), [Socket() for _ in range(500)], Socket()

    async def scenario():
        await live.watch(elsewhere, Selection(hands=11))
        for watcher in watchers:
            await live.watch(watcher, Selection())
        await until(lambda: all(watcher.frames for watcher in watchers))
        await database.run(lambda: Table.objects.update(min_rating=900))
        for table in [*tables] * 25:
            await bus.publish(LOBBY_TOPIC, {"table": table})
        await until(lambda: all(len(watcher.frames) == 2 for watcher in watchers))

    on_a_loop(scenario)
    assert reads == [(None,), (tables,)]
    assert len({id(watcher.frames[1]) for watcher in watchers}) == 1
    assert [card["min_rating"] for card in orjson.loads(watchers[0].frames[1])["tables"]] == [
        900
    ] * 4
    assert len(elsewhere.frames) == 1


def test_a_change_whose_announcement_was_lost_is_shown_all_the_same(
    transactional_db, four, monkeypatch
):
    monkeypatch.setattr(feed, "PACE_SECONDS", 0.01)
    monkeypatch.setattr(feed, "RELOAD_SECONDS", 0.05)
    four[0].open()
    watcher = Socket()

    async def scenario():
        await feed.Feed().watch(watcher, Selection())
        await until(lambda: watcher.frames)
        await database.run(lambda: Table.objects.update(min_rating=900))
        await until(lambda: len(watcher.frames) == 2)

    on_a_loop(scenario)
    assert orjson.loads(watcher.frames[1])["tables"][0]["min_rating"] == 900


def test_an_open_socket_keeps_renewing_its_seat(transactional_db, four, full_table, monkeypatch):
    monkeypatch.setattr(signs_of_life, "SEEN_EVERY_SECONDS", 0.01)
    Seat.objects.update(seen_at=0)
    attendance, staying, leaving = (
        signs_of_life.Attendance(),
        *(Socket(v.player.pk) for v in four[:2]),
    )
    renewed = Seat.objects.filter(seen_at__gt=0)

    async def scenario():
        attendance.arrive(staying)
        attendance.arrive(leaving)
        attendance.depart(leaving)
        await until(renewed.exists)

    on_a_loop(scenario)
    assert renewed.get().player == four[0].player


def test_sockets_that_connect_together_ask_about_chat_once(
    transactional_db, four, full_table, monkeypatch
):
    table = Table.objects.get().pk
    lines.say(table, four[0].player.pk, {"text": "selam"})
    queries, answers = record_calls(monkeypatch, lines, "tables_with_chat"), []

    async def scenario():
        asking = map(database.SharedLookup(lines.tables_with_chat).get, range(table, table + 100))
        answers.extend(await asyncio.gather(*asking))

    on_a_loop(scenario)
    assert (len(queries), answers) == (1, [True] + [None] * 99)

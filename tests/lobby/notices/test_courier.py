"""Mending dropped messages costs the same however many players a process has."""

from config.lib.realtime import bus, database
from lobby.models import Notice
from lobby.notices import courier
from lobby.notices.changes import TOPIC
from tests.lobby.test_background import record_calls, until
from tests.support.threads import on_a_loop


def test_those_who_wait_are_always_read_again_and_the_others_in_turns(
    transactional_db, four, monkeypatch
):
    monkeypatch.setattr(courier, "REREAD_SECONDS", 0.01)
    monkeypatch.setattr(courier, "REREAD_AT_MOST", 1)
    reads = record_calls(monkeypatch, courier, "standings_of")
    four[0].open()
    waiting, *others = (visitor.player.pk for visitor in four)
    unannounced = [Notice(player_id=player, kind="removed", facts={}) for player in others]
    subject, told = courier.Courier(), set()

    def reader_for(player):
        async def read(standing):
            if standing.notices:
                told.add(player)

        return read

    async def scenario():
        for player in waiting, *others:
            subject.add(player, reader_for(player))
        await until(lambda: reads)
        await database.run(Notice.objects.bulk_create, unannounced)
        await until(lambda: told == set(others))
        bus.unsubscribe(TOPIC, subject._hear)

    on_a_loop(scenario)
    assert all(waiting in players and len(players) <= 2 for (players,) in reads[1:])
    assert len(reads) > len(others)

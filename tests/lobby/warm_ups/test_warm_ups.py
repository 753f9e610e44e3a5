"""A warm-up passes the wait, and leaves no trace."""

import json
import time
from datetime import timedelta
from unittest import mock

import pytest
from django.db.models import F

from config.lib.refusal import Refusal
from game import services
from game.live import rooms
from game.live.heartbeat import heartbeat
from game.match.dealing import give_nonce
from game.match.seating import void
from game.models import LogEntry, Match, Participant, Server
from game.storage import log
from game.storage.loading import load
from lobby.models import Seat, Table
from lobby.notices.reading import standings_of
from lobby.tables import limits, logging_out, seating, signs_of_life
from lobby.tables.tasks import free_idle_seats
from lobby.warm_ups import socket_part, warming
from lobby.warm_ups.tasks import drop_stray_warm_ups
from ratings.accounts.lifecycle import delete_account, export
from ratings.accounts.suspension import set_suspended
from tests.lobby.test_background import until
from tests.support.threads import on_a_loop


def warm_up(player, code):
    return player.do("warm-up", code)["id"]


def test_it_has_the_table_s_rules_and_long_turns_and_the_seat_is_kept(four):
    code = four[0].open(hands=9, partners=True, raising=True, turn_seconds=15)
    warm = warm_up(four[0], code)
    card = four[0].card(warm)
    assert (card["status"], card["rated"], card["free"]) == ("running", False, 0)
    assert (card["partners"], card["raising"], card["turn_seconds"]) == (True, True, 120)
    assert four[0].names(warm) == ["Ayşe", "regular", "regular", "regular"]
    assert (four[0].table, warm_up(four[0], code)) == (code, warm)
    assert standings_of([four[0].player.pk])[four[0].player.pk].notices == []


def test_a_guest_may_warm_up(new_guest):
    guest = new_guest()
    assert guest.card(warm_up(guest, guest.open(friendly=True)))["seats"][0]["guest"]


def test_it_is_only_for_someone_who_waits_there(four, visitor, full_table):
    stranger, warm = visitor("Ece"), warm_up(four[0], full_table)
    assert stranger.refusal("warm-up", full_table) == "not_seated"
    assert four[0].refusal("warm-up", warm) == "not_seated"
    assert stranger.refusal("sit", warm, seat=0) == stranger.refusal("sit", warm) == "table_full"
    assert stranger.refusal("leave", warm) == "not_seated"
    four[0].do("start", full_table)
    assert four[0].refusal("warm-up", full_table) == "already_started"


def end(code):
    match = Match.objects.get(code=code)
    log.append(log.Append(match.pk, load(match).seq, void(time.time())))


def test_one_that_has_ended_has_no_rematch_and_gives_way_to_a_new_one(four, full_table):
    first = warm_up(four[0], full_table)
    end(first)
    Match.objects.filter(code=first).update(ended_at=F("ended_at") - timedelta(days=1))
    assert full_table in four[0].get(f"/tables/{first}/").content.decode()
    assert four[0].refusal("rematch", first) == "not_in_match"
    second = warm_up(four[0], full_table)
    assert set(Match.objects.values_list("code", flat=True)) == {full_table, second} != {first}
    assert four[0].table == full_table


@pytest.mark.parametrize("has_ended", [False, True])
def test_it_is_in_no_list_history_or_export(four, full_table, has_ended):
    player = four[0]
    warm = warm_up(player, full_table)
    if has_ended:
        end(warm)
    assert player.listed() == [full_table]
    assert not Participant.objects.exists()
    assert warm not in json.dumps(export(player.player), default=str)
    for path in ("/", "/players/Ayşe/", "/players/Ayşe/matches/"):
        assert warm not in player.get(path).content.decode()
    assert player.get(f"/matches/{warm}/").status_code == 404
    assert player.post(f"/matches/{warm}/hands/1/review/0/").status_code == 404


def idle_out(four, _code):
    Server.objects.create(seen_at=time.time(), up_since=1)
    Seat.objects.filter(number=1).update(seen_at=F("seen_at") - limits.IDLE_SECONDS - 1)
    free_idle_seats()


ENDS_OF_A_WAIT = {
    "start": lambda four, code: four[0].do("start", code),
    "leave": lambda four, code: four[1].do("leave", code),
    "removal": lambda four, code: four[0].do("remove", code, seat=1),
    "idleness": idle_out,
    "log-out": lambda four, _code: four[1].post("/accounts/logout/"),
    "closing": lambda _four, code: seating.close(Table.objects.get(match__code=code)),
    "suspension": lambda four, _code: set_suspended(four[1].player, True),
    "deletion": lambda four, _code: delete_account(four[1].player),
}


@pytest.mark.parametrize("way", ENDS_OF_A_WAIT)
def test_it_goes_with_the_wait(four, full_table, way, monkeypatch):
    warm = Match.objects.get(code=warm_up(four[1], full_table))
    # They are on no other device. Asking needs a loop, and Playwright may have this thread's.
    monkeypatch.setattr(logging_out, "async_to_sync", lambda _ask: lambda *_: False)
    ENDS_OF_A_WAIT[way](four, full_table)
    assert not Match.objects.filter(pk=warm.pk).exists()
    assert not LogEntry.objects.filter(match=warm.pk).exists()


def test_leaving_it_ends_nothing_else_and_a_change_of_seat_keeps_it(four):
    code = four[0].open()
    four[1].do("sit", code)
    own, other = warm_up(four[0], code), warm_up(four[1], code)
    four[1].do("sit", code, seat=3)
    assert four[0].do("leave", own) == {"id": code, "seat": 0}
    assert set(Match.objects.values_list("code", flat=True)) == {code, other}


def test_one_left_behind_by_an_older_server_is_swept_up(four, full_table, visitor):
    warm_up(four[0], full_table)
    waiting = visitor("Ece")
    kept = warm_up(waiting, waiting.open())
    Match.objects.filter(code=full_table).update(status="running")
    drop_stray_warm_ups()
    assert [match.code for match in Match.objects.exclude(warm_up_of=None)] == [kept]


def test_only_new_ones_count_towards_the_limit(four, full_table, monkeypatch):
    monkeypatch.setattr(warming, "WARM_UPS_A_MINUTE", 2)
    for _ in range(2):
        warm_up(four[0], full_table)
        four[0].do("leave", warm_up(four[0], full_table))
    assert four[0].refusal("warm-up", full_table) == "too_many_warm_ups"


def test_one_that_goes_while_it_is_loaded_is_not_taken_for_damaged(four, full_table):
    match = Match.objects.get(code=warm_up(four[0], full_table))
    services.discard_warm_ups(Match.objects.all())
    with pytest.raises(Refusal, match="no_such_table"):
        load(match)


@pytest.mark.parametrize("has_effects", [False, True])
def test_a_room_that_missed_the_news_closes_at_its_next_entry(
    transactional_db, four, full_table, has_effects
):
    match = Match.objects.get(code=warm_up(four[0], full_table))
    room = rooms.Room(match.pk, load(match))
    four[0].do("start", full_table)

    def decide(state):
        return void(0) if has_effects else give_nonce(state, four[0].player.pk, {"value": "ab"})

    async def scenario():
        with pytest.raises(Refusal):
            await room.commit(decide)

    on_a_loop(scenario)
    assert room.closed_by == "warm_up_over"


def test_its_socket_keeps_the_seat_and_the_ownership(
    transactional_db, four, full_table, monkeypatch
):
    state = load(Match.objects.get(code=warm_up(four[0], full_table)))
    socket = mock.Mock(player_id=four[0].player.pk, may_play=True)
    socket.part.return_value.room.state = state
    monkeypatch.setattr(signs_of_life, "SEEN_EVERY_SECONDS", 0.01)
    monkeypatch.setattr(socket_part._at_their_tables, "_seconds", 0.01)
    monkeypatch.setattr(heartbeat, "up_since", 0)
    seat, table = Seat.objects.filter(player=socket.player_id), Table.objects.filter(source="")

    async def scenario():
        part = socket_part.WarmUpPart(socket)
        await part.opened()
        seat.update(seen_at=time.time() - 60)
        table.update(attended_at=0)
        await until(lambda: seat.get().seen_at > time.time() - 30 and table.get().attended_at)
        await part.closed()

    on_a_loop(scenario)
    assert table.get().owner == four[0].player

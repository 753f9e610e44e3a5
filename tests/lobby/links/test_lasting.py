"""A private table waits a day for its people, and is its maker's again when they come."""

import pytest
from django.db.models import F

from config.lib import site_time
from lobby.links.limits import TABLES_KEPT
from lobby.links.tasks import close_spent_tables
from lobby.models import Notice, Table
from lobby.notices.signals import alerted
from lobby.tables import seating
from lobby.tables.changes import find_table
from lobby.tables.limits import IDLE_SECONDS, LASTING_SECONDS, SHOWN_IDLE_SECONDS
from lobby.tables.tasks import free_idle_seats
from ratings.accounts.lifecycle import delete_account
from ratings.accounts.signals import exporting
from ratings.accounts.suspension import set_suspended
from tests.lobby.tables.test_matchmaking import let_pass


def open_and_leave(maker, **options):
    code = maker.open(private=True, **options)
    maker.do("leave", code)
    return code


@pytest.fixture
def empty(four):
    return open_and_leave(four[0])


@pytest.fixture
def alerts():
    heard = []

    def hear(player_ids, kind, facts, **_):
        if kind == "joined":
            heard.append((list(player_ids), facts["by"]))

    alerted.connect(hear)
    yield heard
    alerted.disconnect(hear)


def age(seconds):
    Table.objects.update(lasts_until=F("lasts_until") - seconds)
    close_spent_tables()


def exists(code):
    return Table.objects.filter(match__code=code).exists()


def kept(maker):
    return {row["table"]["id"]: row for row in maker.get("/api/lasting-tables/").json()["results"]}


def notices(visitor):
    return list(Notice.objects.filter(player=visitor.player).values_list("kind", "facts__by"))


@pytest.mark.parametrize("going", ["leaves", "idles", "logs out"])
def test_it_lasts_a_day_without_anyone(four, going):
    ayse, burak, *_ = four
    code = ayse.open(private=True)
    if going == "leaves":
        ayse.do("leave", code)
    elif going == "idles":
        let_pass(IDLE_SECONDS + 1)
        free_idle_seats()
    else:
        ayse.client.post("/accounts/logout/")
    age(LASTING_SECONDS - 60)
    card = burak.card(code)
    assert (card["free"], card["owner"], card["maker"]) == (4, None, "Ayşe")
    age(60)
    assert not exists(code)


def test_it_never_closes_under_someone(four, empty):
    four[1].do("sit", empty)
    age(LASTING_SECONDS)
    assert kept(four[0])[empty]["seconds_left"] == 0
    four[1].do("leave", empty)
    assert not exists(empty)


def test_four_friends_start_without_its_maker_who_plays_elsewhere(four, visitor, empty):
    ayse, *friends = *four, visitor("Ece")
    assert ayse.post("/api/practice/").status_code == 201
    for friend in friends:
        friend.do("sit", empty)
    friends[0].do("start", empty)
    assert (kept(ayse), notices(ayse)) == ({}, [])
    assert ayse.refusal("close", empty) == "already_started"


def test_its_maker_gets_it_back_whatever_was_done_meanwhile(four):
    ayse, burak, cem, _ = four
    code = ayse.open(private=True)
    ayse.do("bots", code, seat=3, level="expert")
    ayse.do("leave", code)
    burak.do("sit", code)
    burak.do("min-rating", code, min_rating=2000)
    assert cem.refusal("sit", code) == "rating_too_low"
    assert ayse.do("sit", code)["seat"] == ayse.card(code)["owner"] == 1
    assert ayse.names(code) == ["Burak", "Ayşe", None, "expert"]
    assert ayse.post("/api/quick-play/").json()["code"] == "seated_elsewhere"


def test_a_bot_makes_room_for_its_maker(four, empty):
    ayse, burak, cem, _ = four
    burak.do("sit", empty)
    for seat in 1, 2, 3:
        burak.do("bots", empty, seat=seat, level="regular")
    assert cem.refusal("sit", empty) == "table_full"
    assert ayse.do("sit", empty)["seat"] == ayse.card(empty)["owner"] == 1


def test_one_from_before_the_upgrade_lasts_too(four):
    code = four[0].open(private=True)
    Table.objects.update(maker=None, lasts_until=None)
    four[0].do("leave", code)
    assert kept(four[0])[code]["seconds_left"] == pytest.approx(LASTING_SECONDS, abs=60)


def test_only_its_maker_lists_and_closes_it(four, empty, client):
    ayse, burak, *_ = four
    burak.do("sit", empty)
    assert kept(ayse)[empty]["table"]["seats"][0]["name"] == "Burak"
    assert (kept(burak), burak.refusal("close", empty)) == ({}, "not_maker")
    assert client.get("/api/lasting-tables/").status_code in (401, 403)
    ayse.do("sit", empty)
    assert ayse.do("close", empty) == {"id": None, "seat": None}
    assert (notices(ayse), notices(burak)) == ([], [("removed", None)])
    assert ayse.refusal("close", empty) == "no_such_table"


def test_staff_close_it_and_its_notice_goes(four, empty):
    four[1].do("sit", empty)
    seating.close(find_table(empty))
    assert (exists(empty), notices(four[0])) == (False, [])


def test_one_too_many_ends_the_oldest_that_is_empty(four, empty):
    ayse, burak, *_ = four
    burak.do("sit", empty)
    oldest, *others = (open_and_leave(ayse) for _ in range(TABLES_KEPT))
    assert list(kept(ayse)) == [*reversed(others), empty]
    close_spent_tables()
    assert not exists(oldest)


@pytest.mark.parametrize("end", [delete_account, lambda player: set_suspended(player, True)])
def test_a_closed_account_keeps_no_table(four, empty, end):
    ayse, burak, *_ = four
    shared = ayse.open(private=True)
    burak.do("sit", shared)
    exported = [part for _, part in exporting.send(None, player=ayse.player)]
    assert {"private_tables": [empty, shared]} in exported
    end(ayse.player)
    card = burak.card(shared)
    assert (exists(empty), card["maker"], card["owner"]) == (False, None, 1)
    burak.do("leave", shared)
    assert not exists(shared)


def test_its_maker_hears_of_a_visit_only_while_away(four, alerts):
    ayse, burak, cem, _ = four
    code = ayse.open(private=True)
    burak.do("sit", code)
    assert (alerts, notices(ayse)) == ([], [])
    ayse_seat = find_table(code).seats.filter(player=ayse.player)
    ayse_seat.update(seen_at=site_time.now() - SHOWN_IDLE_SECONDS - 1)
    cem.do("sit", code)
    assert (alerts, notices(ayse)) == ([([ayse.player.pk], "Cem")], [("joined", "Cem")])
    ayse.card(code)
    assert notices(ayse) == []


def test_visits_cannot_pester(four, visitor, empty, alerts):
    ayse, burak, cem, derya = four
    ayse.post("/api/friends/Cem/block/")
    for guest in burak, burak, cem, derya, visitor("Ece"), visitor("Fuat"):
        guest.do("sit", empty)
        guest.do("leave", empty)
    assert [name for _, name in alerts] == ["Burak", "Derya", "Ece"]
    assert notices(ayse) == []


def test_moving_to_a_table_is_all_or_nothing(four, empty):
    _, burak, cem, _ = four
    own, choosy = burak.open(), cem.open(min_rating=2000)
    assert (burak.refusal("move-here", choosy), burak.table) == ("rating_too_low", own)
    assert burak.do("move-here", empty) == burak.do("move-here", empty) == {"id": empty, "seat": 0}
    assert not exists(own)
    burak.do("leave", empty)
    practice = burak.post("/api/practice/").json()["id"]
    assert (burak.refusal("move-here", empty), burak.table) == ("seated_elsewhere", practice)


def test_only_a_match_against_bots_alone_is_left_for_a_table(four, empty):
    _, burak, cem, derya = four
    choosy, code = cem.open(min_rating=2000), burak.open(open_bots=True)
    for seat in 1, 2, 3:
        burak.do("bots", code, seat=seat, level="regular")
    burak.do("start", code)
    assert burak.refusal("move-here", choosy, leave_bots=True) == "rating_too_low"
    derya.do("sit", code)
    assert burak.refusal("move-here", empty, leave_bots=True) == "seated_elsewhere"
    derya.do("leave", code)
    assert burak.table == code
    assert burak.do("move-here", empty, leave_bots=True)["id"] == empty
    assert burak.card(code)["status"] != "running"


def test_the_last_person_in_a_rated_match_is_not_moved(four, running_table):
    for other in four[1:]:
        other.do("leave", running_table)
    assert four[0].refusal("move-here", four[1].open(), leave_bots=True) == "seated_elsewhere"

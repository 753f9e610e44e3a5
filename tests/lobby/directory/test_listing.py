import itertools

import pytest
from django.db import connection
from django.utils import timezone

from game.models import Match
from lobby.directory.feed import Audience
from lobby.directory.limits import PAGE_SIZE
from lobby.directory.listing import Selection, in_order
from lobby.models import Seat, Table
from lobby.tables.cards import cards_of
from lobby.tables.finding import listed_tables
from ratings.models import Player


def add_tables(count, status="waiting", seats=1, **options):
    options = {"hands": 3, "status": status} | options
    matches = Match.objects.bulk_create(Match(**options) for _ in range(count))
    tables = Table.objects.bulk_create(Table(match=match) for match in matches)
    Seat.objects.bulk_create(
        Seat(table=table, number=3 - number, bot="regular")
        for table in tables
        for number in range(seats)
    )
    return [match.code for match in reversed(matches)]


def test_filters(visitor):
    ayse = visitor("Ayşe")
    [solo] = add_tables(1, hands=5)
    [partners] = add_tables(1, "running", 3, partners=True)
    [full] = add_tables(1, "running", 4, hands=5)
    assert ayse.listed() == [partners, solo, full]
    assert ayse.listed("hands=5") == [solo, full]
    assert ayse.listed("partners=true") == [partners]
    assert ayse.listed("partners=false") == [solo, full]
    assert ayse.listed("free=true") == [partners, solo]
    assert ayse.listed("hands=5&free=1&partners=0") == [solo]


def test_matches_to_watch_are_those_that_people_play_with_the_most_people_first(visitor):
    def table(*is_bot, status="running", **options):
        [code] = add_tables(1, status, 4, **options)
        for seat, bot in zip(Seat.objects.filter(table__match__code=code), is_bot, strict=False):
            player = Player.objects.create_user(f"oyuncu{seat.pk}", is_bot=bot)
            Seat.objects.filter(pk=seat.pk).update(bot="", player=player)
        return code

    three, one = table(False, False, False), table(False, True, True, True)
    table(), table(True, True), table(False, private=True), table(False, status="waiting")
    table(False, parked_at=timezone.now())
    assert visitor("Ayşe").listed("to_watch=true") == [three, one]


@pytest.mark.parametrize("query", ["hands=4", "page=0", f"page={10**30}", "free=x", "partners=2"])
def test_a_bad_filter_is_named(visitor, query):
    answer = visitor("Ayşe").get(f"/api/tables/?{query}")
    assert (answer.status_code, answer.json()["field"]) == (400, query.split("=")[0])


def test_pages(visitor):
    ayse, codes = visitor("Ayşe"), add_tables(PAGE_SIZE + 1)
    first = ayse.get("/api/tables/?hands=3").json()
    second = ayse.get(first["next"]).json()
    assert [card["id"] for card in first["results"] + second["results"]] == codes
    assert (first["count"], first["previous"], second["next"]) == (len(codes), None, None)
    assert ayse.get(second["previous"]).json() == first


def test_a_private_table_is_in_no_list_or_count_but_its_link_works(four):
    ayse, burak, cem, _ = four
    code = ayse.open(private=True)
    assert burak.get("/api/tables/").json()["count"] == 0
    assert code not in burak.get("/").text
    assert cem.post("/api/quick-play/").json()["id"] != code
    assert burak.get(f"/tables/{code}/").status_code == 200
    burak.do("sit", code)


def test_the_live_list_selects_as_the_api_does(db):
    for hands, partners, seats in itertools.product((3, 5), (False, True), (1, 4, 3)):
        add_tables(5, "running", seats, hands=hands, partners=partners)
    for seat in list(Seat.objects.all())[::3]:
        player = Player.objects.create_user(f"oyuncu{seat.pk}", is_bot=seat.pk % 4 == 0)
        Seat.objects.filter(pk=seat.pk).update(bot="", player=player)
    ordered = in_order(cards_of(listed_tables()))
    either = (False, True)
    for wishes in itertools.product((None, 5, 7), (None, *either), either, (1, 2), either):
        audience = Audience()
        audience.advance(Selection(*wishes), ordered)
        shown = {"count": audience.heading["count"], "results": list(audience.cards.values())}
        assert shown == Selection(*wishes).fetch()


@pytest.mark.parametrize("tables", [1, 100])
def test_the_number_of_queries_is_fixed(client, visitor, django_assert_num_queries, tables):
    add_tables(tables, seats=3)
    ayse = visitor("Ayşe")
    ayse.open()
    client.get("/")  # The day's first visit draws its deal.
    for path, queries in ("/", 5), ("/api/tables/", 3):
        with django_assert_num_queries(queries):
            client.get(path)
    # And the session, the player, their seat (3), the doors, their kept tables and friends (4),
    # their daily deals and their club.
    with django_assert_num_queries(17):
        ayse.get("/")


def test_finished_tables_cost_the_list_nothing(db):
    def steps():
        """SQLite's own count of its work, which no load on the machine changes."""
        counted = []
        connection.connection.set_progress_handler(lambda: counted.append(1), 1)
        Selection().fetch()
        cards_of(listed_tables())
        connection.connection.set_progress_handler(None, 1)
        return len(counted)

    add_tables(10)
    before = steps()
    add_tables(2000, "finished", 0)
    assert steps() < before * 1.1

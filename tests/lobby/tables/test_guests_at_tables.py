"""Where a guest may sit and speak, and that no road leads them to a rated match."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from config.lib.refusal import Refusal
from game import services
from game.match.options import MatchOptions
from lobby.chat import lines
from lobby.models import Seat, Table
from lobby.tables.arranging import arrange_table
from lobby.tables.changes import find_table
from lobby.tables.welcome import refusal_at
from ratings.accounts.tasks import free_guest_names
from ratings.models import Player


@pytest.fixture
def guest(new_guest):
    return new_guest()


def test_a_table_that_could_be_rated_refuses_a_guest_despite_a_bot_or_a_hold(four, guest):
    code = four[0].open()
    four[0].do("bots", code, seat=1, level="beginner")
    answer = guest.attempt("sit", code)
    assert (answer.status_code, answer.json()["code"]) == (403, "account_needed")
    assert guest.client.get("/").context["data"]["barred"] == {code: "account_needed"}
    table = find_table(code)
    Seat.objects.create(table=table, number=2, held_for=guest.player)
    assert guest.refusal("sit", code) == "account_needed"
    assert refusal_at(table.pk, guest.player.pk).code == "account_needed"


def test_a_guest_opens_only_friendly_tables_and_shows_no_rating(guest):
    assert guest.post("/api/tables/", hands=3).json()["code"] == "account_needed"
    seat = guest.card(guest.open(friendly=True))["seats"][0]
    assert (seat["name"], seat["guest"], seat["rating"]) == ("Gül", True, None)


def test_a_guest_is_no_substitute_in_a_rated_match(four, running_table, guest):
    four[1].do("leave", running_table)
    assert guest.refusal("sit", running_table) == "account_needed"
    with pytest.raises(Refusal, match="account_needed"):
        services.join_match(find_table(running_table).match, guest.player, 1)


def test_a_guests_practice_stays_unrated_with_people_in_the_bots_seats(four, guest):
    guest.client.post("/practice/")
    code = guest.table
    for number in 1, 2, 3:
        guest.do("remove", code, seat=number)
        four[number].do("sit", code)
    assert not guest.card(code)["rated"]
    guest.do("start", code)
    assert not guest.card(code)["rated"]


@pytest.mark.parametrize("asker", [0, 1])
def test_the_rematch_of_a_guest_who_stepped_in_is_friendly(four, guest, asker):
    people = [four[0], guest]
    table = arrange_table([p.player for p in people] + ["beginner"] * 2, MatchOptions(3), "test")
    Table.objects.update(lineup=[four[0].player.pk, guest.player.pk, "beginner", "beginner"])
    Seat.objects.all().delete()
    table.match.status = "finished"
    table.match.save(update_fields=["status"])
    for person in people[asker], people[1 - asker]:
        code = person.do("rematch", table.match.code)["id"]
    assert guest.card(code)["friendly"]


def test_code_cannot_arrange_or_start_a_rated_match_with_a_guest(four, guest):
    people = [guest.player, *(person.player for person in four[1:])]
    with pytest.raises(Refusal, match="account_needed"):
        arrange_table(people, MatchOptions(3), "rated")
    assert not arrange_table(people, MatchOptions(3), "unrated", rated=False).match.rated
    match = services.new_match(MatchOptions(3))
    services.start_match(match, people)
    assert not match.rated


@pytest.mark.parametrize("private", [False, True])
def test_free_text_is_for_private_tables(guest, private):
    table, author = find_table(guest.open(friendly=True, private=private)).pk, guest.player.pk
    lines.say(table, author, {"phrase": "tea"})
    if private:
        lines.say(table, author, {"text": "selam"})
    else:
        with pytest.raises(Refusal, match="phrases_only"):
            lines.say(table, author, {"text": "selam"})
    assert [line["guest"] for _, line in lines.history(table, None)] == [True] * (1 + private)


def test_a_link_asks_for_a_name_and_seats_at_once(four):
    code, client = four[0].open(friendly=True), Client()
    name_page = client.get(f"/tables/{code}/sit/?seat=2").url
    assert name_page.startswith("/accounts/guest/")
    client.post(name_page, {"name": "Gül"}, follow=True)
    assert four[0].names(code) == ["Ayşe", None, "Gül", None]


def test_a_link_to_a_rated_seat_leads_a_guest_through_sign_up_to_it(four, guest):
    code = four[0].open()
    link = f"/tables/{code}/sit/"
    assert Client().get(link).url == guest.get(link).url == f"/accounts/signup/?next={link}"
    form = {"username": "Gül", "password1": "demlik-101-çay", "password2": "demlik-101-çay"}
    guest.client.post(f"/accounts/signup/?next={link}", form, follow=True, format="multipart")
    assert guest.table == code


def test_a_guest_who_waits_elsewhere_signs_up_and_is_moved(four, guest):
    own, code = guest.open(friendly=True), four[0].open()
    link = f"/tables/{code}/sit/?move=1"
    sign_up = guest.get(link).url
    assert sign_up.startswith("/accounts/signup/")
    assert guest.table == own
    form = {"username": "Gül", "password1": "demlik-101-çay", "password2": "demlik-101-çay"}
    guest.client.post(sign_up, form, follow=True, format="multipart")
    assert guest.table == code
    # The address alone moves nobody.
    other = four[1].open()
    page = four[1].client.get(link, follow=True)
    assert four[1].table == other
    assert page.redirect_chain == [(f"/tables/{code}/", 302)]
    assert "Oturamadın" not in page.content.decode()


def test_a_seated_guest_keeps_their_name_and_one_who_logs_out_leaves_the_match_whole(four, guest):
    seats = [four[0].player, guest.player, "beginner", "beginner"]
    code = arrange_table(seats, MatchOptions(3), "test").match.code
    Player.objects.update(last_login=timezone.now() - timedelta(days=40))
    free_guest_names()
    assert four[0].names(code)[1] == "Gül"
    assert "Gül</a> (misafir)" in four[0].get(f"/matches/{code}/").text
    guest.client.post("/accounts/logout/")
    assert four[0].names(code)[:2] == ["Ayşe", None]
    assert "Silin" in four[0].get(f"/matches/{code}/").text

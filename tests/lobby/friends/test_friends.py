"""Asking, accepting, parting and blocking, their limits, and what the lists tell."""

import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from config.lib import site_time
from game.models import Server
from lobby.friends import limits
from lobby.friends.relations import are_friends, is_blocked, kept_apart_from
from lobby.friends.tasks import prune_ties
from lobby.models import Presence, Tie
from lobby.notices.reading import standings_of
from lobby.notices.signals import alerted
from ratings.accounts import lifecycle
from ratings.accounts.guests.signing_up import sign_up
from ratings.accounts.suspension import set_suspended
from tests.lobby.test_pages import start_and_end


def act(who, other, action="", **body):
    """The relation that results, or the refusal's code."""
    name = getattr(other, "name", other)
    answer = who.post(f"/api/friends/{name}/{action and action + '/'}", **body)
    assert answer.status_code < 500
    return answer.json()["relation" if answer.status_code == 200 else "code"]


def befriend(one, other):
    assert (act(one, other), act(other, one)) == ("outgoing", "friend")


def names(who):
    """The lists that are not empty."""
    lists = who.get("/api/friends/").json()
    return {name: [one["username"] for one in people] for name, people in lists.items() if people}


def asking(who):
    notices = standings_of([who.player.pk])[who.player.pk].notices
    return [notice["by"] for notice in notices if notice["kind"] == "friend_request"]


@pytest.fixture
def alerts():
    sent = []

    def note(player_ids, kind, facts, **_):
        if kind == "friend_request":
            sent.append((player_ids, facts["by"]))

    alerted.connect(note)
    yield sent
    alerted.disconnect(note)


@pytest.fixture
def pass_days(monkeypatch):
    def pass_days(days):
        later = site_time.now() + days * 24 * 3600
        monkeypatch.setattr(site_time, "now", lambda: later)

    return pass_days


def test_a_request_is_accepted_and_ended_and_each_step_can_be_repeated(four, alerts):
    ayse, burak = four[:2]
    assert [act(ayse, burak), act(ayse, burak)] == ["outgoing"] * 2
    assert (names(ayse), names(burak)) == ({"outgoing": ["Burak"]}, {"incoming": ["Ayşe"]})
    assert (asking(burak), alerts) == (["Ayşe"], [([burak.player.pk], "Ayşe")])
    assert [act(burak, ayse), act(burak, ayse), act(ayse, burak)] == ["friend"] * 3
    assert (names(ayse), names(burak)) == ({"friends": ["Burak"]}, {"friends": ["Ayşe"]})
    assert not asking(burak)
    assert [act(burak, ayse, "remove"), act(burak, ayse, "remove")] == ["none"] * 2
    assert names(ayse) == names(burak) == {}


def test_names_are_found_in_any_spelling_and_bad_ones_are_refused(visitor):
    isik, ibrahim = visitor("Işık"), visitor("İbrahim")
    assert (act(isik, "ibrahim"), act(ibrahim, "IŞIK")) == ("outgoing", "friend")
    for action in "", "remove", "block", "unblock":
        assert act(isik, "ışık", action) == "own_name"
        assert act(isik, "nobody", action) == "no_such_player"
    assert act(isik, ibrahim, only_answer="perhaps") == "invalid"
    assert Client().get("/api/friends/").status_code == 401
    assert Client().get("/friends/").status_code == 302


def test_an_outdated_answer_neither_asks_nor_ends_a_friendship(four):
    ayse, burak = four[:2]
    assert act(burak, ayse, only_answer=True) == "request_gone"
    befriend(ayse, burak)
    assert act(burak, ayse, "remove", only_answer=True) == "friend"


@pytest.mark.parametrize("ender", [0, 1], ids=["withdrawn", "declined"])
def test_asking_again_raises_no_notice_for_a_week(four, alerts, pass_days, ender):
    ayse, burak = pair = four[:2]
    for _ in range(3):
        act(ayse, burak)
        assert names(burak) == {"incoming": ["Ayşe"]}
        act(pair[ender], pair[1 - ender], "remove")
        prune_ties()
    act(ayse, burak)
    assert (len(alerts), asking(burak)) == (1, [])
    act(ayse, burak, "remove")
    pass_days(limits.QUIET_DAYS + 1)
    prune_ties()
    assert not Tie.objects.exists()
    act(ayse, burak)
    assert (len(alerts), asking(burak)) == (2, ["Ayşe"])


def test_the_quiet_week_begins_anew_when_an_old_request_is_declined(four, alerts, pass_days):
    ayse, burak = four[:2]
    act(ayse, burak)
    pass_days(30)
    act(burak, ayse, "remove")
    assert (act(ayse, burak), len(alerts)) == ("outgoing", 1)


def test_a_block_ends_everything_and_does_not_show(four, alerts):
    ayse, burak, cem, _ = four
    befriend(ayse, burak)
    assert [act(ayse, burak, "block"), act(ayse, burak, "block")] == ["blocked"] * 2
    one, other = ayse.player.pk, burak.player.pk
    assert (is_blocked(one, other), is_blocked(other, one)) == (True, True)
    assert not are_friends(one, other)
    assert (kept_apart_from(one), kept_apart_from(other)) == ({other}, {one})
    assert act(ayse, burak) == "unblock_first"
    assert act(ayse, burak, "remove") == "blocked"

    alerts.clear()
    assert (act(burak, ayse, "unblock"), act(burak, ayse, "remove")) == ("none", "none")
    assert act(burak, ayse) == act(burak, cem) == "outgoing"
    assert names(burak) == {"outgoing": ["Ayşe", "Cem"]}
    assert "blocked" not in json.dumps(lifecycle.export(burak.player)["friends"], default=str)
    assert (names(ayse), asking(ayse)) == ({"blocked": ["Burak"]}, [])
    assert alerts == [([cem.player.pk], "Burak")]

    assert lifecycle.export(ayse.player)["muted"] == ["Burak"]
    assert act(ayse, burak, "unblock") == "none"
    assert (names(ayse), lifecycle.export(ayse.player)["muted"]) == ({}, [])


def test_each_lifts_only_their_own_block(four):
    ayse, burak = four[:2]
    act(ayse, burak, "block")
    act(burak, ayse, "block")
    act(ayse, burak, "unblock")
    assert names(burak) == {"blocked": ["Ayşe"]}


@pytest.mark.parametrize(
    ("most", "refusal"),
    [((2, 9, 9), "too_many_friend_requests"), ((9, 2, 9), "too_many_open_requests")],
)
def test_requests_are_limited(four, monkeypatch, most, refusal):
    monkeypatch.setattr(limits, "OF_ACCOUNT", limits.Limits(*most))
    ayse, *others = four
    assert [act(ayse, other) for other in others] == ["outgoing", "outgoing", refusal]
    act(ayse, others[0], "remove")
    # Withdrawing makes room, but gives back nothing of the day's allowance.
    assert act(ayse, others[2]) == ("outgoing" if "open" in refusal else refusal)


def test_a_flood_of_requests_raises_only_so_many_notices(four, alerts, monkeypatch):
    monkeypatch.setattr(limits, "NOTICED_REQUESTS", 2)
    ayse, *others = four
    for other in others:
        act(other, ayse)
    assert (asking(ayse), len(alerts)) == (["Burak", "Cem"], 2)
    assert names(ayse) == {"incoming": ["Burak", "Cem", "Derya"]}


def test_a_guest_has_fewer_friends_and_keeps_them_on_signing_up(four, visitor, monkeypatch):
    monkeypatch.setattr(limits, "OF_GUEST", limits.Limits(5, 5, friends=1))
    guest, (ayse, burak, cem, _) = visitor("Konuk", is_guest=True), four
    act(guest, burak)
    act(cem, guest)
    befriend(guest, ayse)
    assert (act(burak, guest), act(guest, cem)) == ("their_list_full", "friend_list_full")
    sign_up(guest.player, "Konuk", "demlik-101-cay")
    assert act(burak, guest) == "friend"
    assert are_friends(guest.player.pk, ayse.player.pk)


def test_a_bot_account_has_no_friends_but_can_be_blocked(four):
    ayse, burak, cem, _ = four
    befriend(ayse, burak)
    act(cem, burak, "block")
    lifecycle.become_bot(burak.player)
    assert (names(ayse), names(cem)) == ({}, {"blocked": ["Burak"]})
    assert act(ayse, burak) == act(burak, ayse) == "bots_have_no_friends"
    assert act(ayse, burak, "block") == "blocked"


def test_the_suspended_drop_out_until_they_return_and_the_deleted_for_good(four):
    ayse, burak, cem, derya = four
    befriend(ayse, burak)
    act(ayse, cem)
    act(derya, ayse, "block")
    exported = lifecycle.export(ayse.player)["friends"]
    assert [(one["username"], one["relation"]) for one in exported] == [
        ("Burak", "friend"),
        ("Cem", "outgoing"),
    ]
    set_suspended(ayse.player, True)
    assert (names(burak), names(cem), asking(cem)) == ({}, {}, [])
    assert act(cem, ayse) == "no_such_player"
    assert not are_friends(ayse.player.pk, burak.player.pk)
    set_suspended(ayse.player, False)
    assert (names(burak), asking(cem)) == ({"friends": ["Ayşe"]}, ["Ayşe"])
    lifecycle.delete_account(ayse.player)
    assert not Tie.objects.exists()


def test_the_list_says_what_friends_do_but_never_at_which_private_table(four, visitor):
    ayse, burak, cem, derya = four
    zeynep = visitor("Zeynep")
    for friend in burak, cem, derya, zeynep:
        befriend(ayse, friend)
    server = Server.objects.create(seen_at=site_time.now(), up_since=0)
    for friend in cem, derya, zeynep:
        Presence.objects.create(player=friend.player, server=server)
    public, private = cem.open(), derya.open(private=True)

    def doing():
        pages = ("/api/friends/", "/friends/", "/friends/Derya/menu/", "/players/Derya/", "/")
        for page in pages:
            answer = ayse.get(page)
            assert answer.status_code == 200
            assert private not in answer.text
        friends = ayse.get("/api/friends/").json()["friends"]
        return [(f["username"], f["online"], f["status"], f["table"], f["free"]) for f in friends]

    assert doing() == [
        ("Cem", True, "waiting", public, 3),
        ("Derya", True, "waiting", None, 0),
        ("Zeynep", True, "online", None, 0),
        ("Burak", False, "offline", None, 0),
    ]
    for seat in 1, 2, 3:
        derya.do("bots", private, seat=seat, level="beginner")
    derya.do("start", private)
    assert doing()[1] == ("Derya", True, "playing", None, 0)
    assert public in ayse.get("/friends/Cem/menu/").text
    assert public not in burak.get("/friends/Cem/menu/").text


def test_recent_opponents_outlast_practice_but_not_a_block_or_deletion(
    four, full_table, monkeypatch
):
    monkeypatch.setattr(limits, "RECENT_MATCHES", 1)
    ayse, burak, cem, _ = four
    assert names(ayse) == {}
    start_and_end(full_table)
    assert ayse.post("/api/practice/").status_code == 201
    assert names(ayse) == {"recent": ["Burak", "Cem", "Derya"]}
    act(ayse, burak, "block")
    lifecycle.delete_account(cem.player)
    assert names(ayse) == {"recent": ["Derya"], "blocked": ["Burak"]}
    assert names(burak) == {"recent": ["Ayşe", "Derya"]}


def test_more_friends_cost_no_more_queries(four):
    ayse, counts = four[0], set()
    for friend in four[1:]:
        befriend(ayse, friend)
        friend.open()
        with CaptureQueriesContext(connection) as queries:
            ayse.get("/api/friends/")
        counts.add(len(queries))
    assert len(counts) == 1


def test_withdrawing_only_withdraws(four):
    ayse, burak, cem, derya = four
    befriend(ayse, burak)
    act(ayse, cem)
    act(derya, ayse)
    after = [act(ayse, other, "remove", only_withdraw=True) for other in (burak, cem, derya)]
    assert after == ["friend", "none", "incoming"]


def test_friends_are_listed_in_turkish_alphabetical_order(visitor):
    in_order = ["Cüneyt", "çağla", "Işık", "İpek", "ismail", "Oya", "Ömer", "Şule", "Zeki"]
    ayse = visitor("Ayşe")
    for name in reversed(in_order):
        befriend(ayse, visitor(name))
    assert names(ayse) == {"friends": in_order}

"""What is sent to whom, and what follows when the service fails."""

import re
import time

import pytest
from django.core.cache import cache

from config.lib import site_time
from game.models import Match
from game.storage import effects
from lobby.notices.signals import alerted
from lobby.push import limits
from lobby.push.keys import site_key
from lobby.push.models import Subscription
from tests.lobby.tournaments.running import Running, in_minutes, sweep


@pytest.fixture
def invite(four):
    """Ayşe invites Burak, or someone else."""
    code = four[0].open()

    def invite(whom=four[1]):
        assert four[0].attempt("invite", code, username=whom.name).status_code < 300
        return code

    return invite


def test_an_invitation_arrives_signed_and_sealed(four, subscribe, invite, outbox):
    device = subscribe(four[1])
    code = invite()
    assert device.pushes == [], "nothing is sent in a request"
    assert outbox.send() == [limits.LOOKING_SECONDS]
    [push] = device.pushes
    assert push.message["title"] == "Ayşe invites you to a table"
    assert push.message["url"] == f"/tables/{code}/"
    assert push.signed_by == site_key().public
    assert push.claims["sub"].startswith("mailto:")
    assert 280 < int(push.headers["TTL"]) <= 300
    assert push.headers["Urgency"] == "high"
    assert code not in str(push.headers)


def test_each_device_has_the_language_last_chosen_there(four, subscribe, outbox):
    ayse, burak, *_ = four
    laptop = subscribe(burak)
    del burak.client.cookies["push_device"]
    phone = subscribe(burak)
    burak.client.post("/i18n/setlang/", {"language": "tr"})
    ayse.post("/api/friends/Burak/")
    outbox.send()
    assert laptop.pushes[0].message["title"] == "Ayşe wants to be your friend"
    [push] = phone.pushes
    assert push.message["title"] == "Ayşe seninle arkadaş olmak istiyor"
    assert push.headers["Urgency"] == "low"
    assert burak.get(push.message["url"]).status_code == 200


def test_a_tables_life_alerts_all_but_whoever_acts(four, subscribe, outbox):
    devices = [subscribe(player) for player in four]
    code = four[0].open()
    for player in four[1:]:
        player.do("sit", code)
    outbox.send()
    four[3].do("leave", code)
    four[3].do("sit", code)
    outbox.send()
    four[0].do("start", code)
    outbox.send()
    effects.close(Match.objects.get(code=code), Match.Status.FINISHED)
    four[1].do("rematch", code)
    outbox.send()
    assert [device.kinds for device in devices] == [
        ["filled", "rematch"],
        ["filled", "started"],
        ["filled", "started", "rematch"],
        ["started", "rematch"],
    ]
    filled, started, rematch = (push.headers["Topic"] for push in devices[2].pushes)
    assert re.fullmatch(r"[\w-]{32}", filled)
    assert filled == started != rematch
    assert filled != devices[1].pushes[0].headers["Topic"]


def test_a_maker_who_is_away_hears_of_a_visitor(four, subscribe, outbox):
    ayse, burak, *_ = four
    device, code = subscribe(ayse), ayse.open(private=True)
    ayse.do("leave", code)
    burak.do("sit", code)
    outbox.send()
    assert [push.message["title"] for push in device.pushes] == ["Burak came to your table"]


def test_practice_and_a_warm_up_alert_nobody(four, subscribe, outbox):
    ayse, burak, *_ = four
    subscribe(ayse)
    subscribe(burak)
    assert ayse.post("/api/practice/").status_code == 201
    assert burak.attempt("warm-up", burak.open()).status_code < 300
    assert outbox.waiting == []


def test_players_without_devices_cost_one_query(four, outbox, django_assert_num_queries):
    players = [one.player.pk for one in four]
    with django_assert_num_queries(1):
        alerted.send(None, player_ids=players, kind="filled", facts={"table": "x"})
    assert outbox.waiting == []


def test_a_table_that_starts_at_once_is_not_also_called_full(four, subscribe, outbox, request):
    device = subscribe(four[1])
    request.getfixturevalue("running_table")
    outbox.send()
    assert device.kinds == ["started"]


@pytest.mark.parametrize("what", ["accepted", "blocked", "late", "handed on", "barred", "off"])
def test_all_is_checked_again_before_sending(
    four, subscribe, invite, outbox, settings, monkeypatch, what
):
    _, burak, cem, _ = four
    device, code = subscribe(burak), invite()
    later = site_time.now() + 301
    {
        "accepted": lambda: burak.do("sit", code),
        "blocked": lambda: burak.post("/api/friends/Ayşe/block/"),
        "late": lambda: monkeypatch.setattr(site_time, "now", lambda: later),
        "handed on": lambda: cem.post("/api/push/subscribe/", **device.subscription),
        "barred": lambda: setattr(settings, "PUSH_ORIGINS", []),
        "off": lambda: setattr(settings, "SENDS_PUSH", False),
    }[what]()
    assert outbox.send()
    assert device.pushes == []
    assert Subscription.objects.get().player == (cem if what == "handed on" else burak).player


@pytest.mark.parametrize(
    ("answers", "retries", "is_kept"),
    [
        ([404], [], False),
        ([410], [], False),
        ([400], [], True),
        ([403], [], True),
        ([(307, {"Location": "/elsewhere"})], [], True),
        ([(302, {"Location": "/elsewhere"})], [], True),
        (["endless"], [], True),
        ([429], [15], True),
        (["hang up"], [15], True),
        ([(429, {"Retry-After": "30"})], [45], True),
        ([(503, {"Retry-After": "3600"})], [], True),
        ([500, 410], [15], False),
        ([500, 502, 503, 500], [15, 45], True),
    ],
)
def test_a_services_answer_decides_what_follows(
    four, subscribe, invite, outbox, push_service, caplog, answers, retries, is_kept
):
    healthy = subscribe(four[1])
    del four[1].client.cookies["push_device"]
    device, code = subscribe(four[1], *answers), invite()
    assert outbox.send()[1:] == retries
    assert (len(healthy.pushes), len(device.pushes)) == (1, 1 + len(retries))
    assert Subscription.objects.filter(endpoint=device.endpoint).exists() == is_kept
    assert "/elsewhere" not in push_service.calls
    assert "token" not in caplog.text
    assert code not in caplog.text


@pytest.mark.parametrize("answer", ["hang", "drip"])
def test_a_service_that_hangs_costs_one_wait_and_is_then_left_alone(
    four, subscribe, invite, outbox, push_service, monkeypatch, caplog, answer
):
    monkeypatch.setattr(limits, "EXCHANGE_SECONDS", 0.5)
    subscribe(four[1], answer)
    next_one = subscribe(four[2])
    invite()
    invite(four[2])
    began = time.monotonic()
    assert outbox.send()[2:] == [15, 15, 45, 45]
    assert time.monotonic() - began < 10
    assert caplog.text.count(f"{push_service.origin} did not take an alert: too slow") == 1
    assert next_one.pushes == []

    cache.clear()  # The rest is over.
    monkeypatch.setattr(limits, "EXCHANGE_SECONDS", 5)
    four[0].post("/api/friends/Cem/")
    outbox.send()
    assert next_one.kinds == ["friend_request"]


def test_a_tournament_calls_its_entrants_once_and_then_to_their_table(four, subscribe, outbox):
    ayse, burak, cem, _ = four
    called, withdrawn = subscribe(burak), subscribe(cem)
    made = Running(ayse, [ayse, burak, cem], name="<b>%(by)s</b>", starts_at=in_minutes(4))
    for _ in range(2):
        sweep()
    made.do(cem, "leave")
    outbox.send()
    made.start()
    outbox.send()
    assert [(push.message["title"], push.message["url"]) for push in called.pushes] == [
        ("“<b>%(by)s</b>” starts soon", f"/tournaments/{made.code}/"),
        ("Your match has started", f"/tables/{burak.table}/"),
    ]
    assert withdrawn.pushes == []

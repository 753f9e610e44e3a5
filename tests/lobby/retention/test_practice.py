"""Old practice matches are deleted if the host says so, and no other match ever is."""

from datetime import timedelta
from itertools import pairwise
from unittest import mock

import pytest
from django.core.cache import cache
from django.utils import timezone

from config import settings as defaults
from game import services
from game.live import parking
from game.match.options import MatchOptions
from game.models import LogEntry, Match, PackedLog, Participant, Review
from game.packing.tasks import pack_match
from game.storage import backlog
from lobby.models import Report, Table
from lobby.retention import tasks
from ratings.ledger.rulings import rule
from ratings.models import Player
from tests.support.played import PlayedMatch
from tests.support.quick_hands import from_hand

BOTS = ["regular"] * 3


@pytest.fixture
def people(db, settings):
    settings.PRACTICE_DAYS = 30
    cache.clear()
    return [Player.objects.create(username=name) for name in ("ayşe", "bora", "cem", "deniz")]


def at_a_table(seats, hands=1, **options):
    played = PlayedMatch(seats, from_hand(0)[0], hands, **options)
    Table.objects.create(match=played.match)
    return played


def aged(match, days=31, **fields):
    ended_at = timezone.now() - timedelta(days=days)
    Match.objects.filter(pk=match.pk).exclude(ended_at=None).update(ended_at=ended_at, **fields)
    return match


def finished(seats, days=31, **fields):
    return aged(at_a_table(seats).play(from_hand(0)[1]).match, days, **fields)


def left_after_pruning():
    with mock.patch.object(tasks, "dispatch", lambda task, below, after: task(below)):
        tasks.prune_practice()
    return set(Match.objects.all())


def test_by_default_nothing_is_deleted(people, settings):
    settings.PRACTICE_DAYS = defaults.PRACTICE_DAYS
    match = finished([people[0], *BOTS], days=10_000)
    assert left_after_pruning() == {match}


def test_an_old_one_goes_whole_and_its_links_answer_404(people, client, monkeypatch):
    monkeypatch.setattr(backlog, "MATCHES_A_BATCH", 1)
    program = Player.objects.create(username="robot", is_bot=True)
    packed, _ = finished([people[0], *BOTS]), finished([*people[:3], program])
    void = at_a_table([*people[:2], *BOTS[:2]]).match
    services.void_match(void)
    aged(void)
    pack_match(packed.pk)
    packed.reviews.create(hand=1, seat=0)
    recent = finished([people[0], *BOTS], days=29)
    assert left_after_pruning() == {recent}
    for model in (Table, Participant, LogEntry):
        assert set(model.objects.values_list("match", flat=True)) == {recent.pk}
    assert (PackedLog.objects.count(), Review.objects.count()) == (0, 0)
    for path in ("tables/{}/", "matches/{}/", "matches/{}/hands/1/", "api/matches/{}/hands/"):
        assert client.get("/" + path.format(packed.code)).status_code == 404
    listed = client.get("/api/players/ayşe/matches/").json()["results"]
    assert [one["id"] for one in listed] == [recent.code]


def test_what_is_more_than_practice_stays(people):
    alone = [people[0], *BOTS]
    friendly, taken_over = finished(people), at_a_table(alone, open_bots=True)
    for seat in (1, 2, 3):
        services.join_match(taken_over.match, people[seat], seat)
    given_up = at_a_table(alone).match
    parking.park(given_up.pk)
    services.void_match(given_up)
    arranged, reported, ruled, damaged = (finished(alone) for _ in range(4))
    Table.objects.filter(pk=arranged.pk).update(source="league:1")
    Report.objects.create(accused=people[0], match=reported.code)
    rule(ruled.code, "annulment")
    LogEntry.stored.filter(match=damaged, kind="deal").update(data={})
    kept = {
        *(friendly, aged(given_up), arranged, reported, ruled, damaged),
        aged(taken_over.play(from_hand(0)[1]).match),
        *(finished(alone, occasion=occasion) for occasion in ("daily", "tournament", "club")),
        finished(alone, rated=True),
        finished(alone, deals=services.share_deals(1)),
        at_a_table(alone).match,
        services.new_match(MatchOptions()),
    }
    finished(alone)
    assert left_after_pruning() == kept
    Player.objects.filter(pk=people[3].pk).update(is_bot=True)
    assert friendly in left_after_pruning()


def test_a_link_that_leads_to_a_rematch_lasts_as_long_as_that(people):
    chain = [finished([people[0], *BOTS], days) for days in (50, 40, 5)]
    for match, rematch in pairwise(chain):
        Table.objects.filter(pk=match.pk).update(rematch=rematch.pk)
    assert left_after_pruning() == set(chain)
    aged(chain[-1])
    assert left_after_pruning() == set()


def test_the_privacy_page_says_how_long_they_are_kept(people, client, settings):
    assert (
        "Botlara karşı antrenman oyunları ise bittikten 30 gün sonra"
        in client.get("/privacy/").text
    )
    settings.PRACTICE_DAYS = 0
    assert "Botlara karşı antrenman" not in client.get("/privacy/").text

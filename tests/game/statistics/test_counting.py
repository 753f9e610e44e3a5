"""A match's way into its players' figures."""

from unittest import mock

import pytest
from django.db import OperationalError

from game import services
from game.live import parking
from game.models import CountedMatch, Match
from game.statistics import counting, tasks
from game.storage import backlog
from ratings.accounts.lifecycle import delete_account, export
from ratings.ledger.rulings import rule
from ratings.models import Figures, Pairing
from tests.support import positions
from tests.support.quick_hands import (
    MELDS,
    from_hand,
    play_hands,
    with_a_partner_who_opened,
    with_pairs,
)

WON_BY_0 = [from_hand(0), from_hand(0, last="*"), from_hand(1)]
FIVE = ("hands", "opened", "finished", "fouls", "penalty")


@pytest.fixture
def stats(client):
    """`stats(player)` counts all that is due, and asks the API."""

    def stats(player):
        while counting.uncounted().exists():
            backlog.cache.clear()
            tasks.count_backlog()
        tasks.recount_matches()
        return client.get(f"/api/players/{player.username}/stats/").json()

    return stats


def five(found):
    return [found[name] for name in FIVE]


def test_the_figures_of_a_solo_match(people, stats, client):
    code = play_hands(people[:4], WON_BY_0).code
    found = stats(people[0])
    assert five(found) == [3, 2, 2, 0, -202 - 202 + 404]
    assert {kind: n for kind, n in found["finishes"].items() if n} == {
        "from_hand": 1,
        "from_hand_okey": 1,
    }
    assert found["melds"] == {"opened": 2, "mean": 138, "highest": 138, "sizes": {"138": 2}}
    assert (found["solo"]["won"], found["partners"]["hands"]) == (1, 0)
    assert found["site_mean_penalty"] == round((6 * 404 + 3 * 808 - 3 * 202) / 12, 1)
    best = found["best_hands"][0]
    assert (best["opponents_paid"], best["replay"]) == (2424, f"/matches/{code}/hands/2/?seat=0")
    assert client.get(best["replay"]).status_code == 200
    assert five(stats(people[3])) == [3, 0, 0, 0, 404 + 808 + 404]
    assert five(stats(people[4])) == [0] * 5
    assert stats(people[4])["mean_penalty"] is None


def test_a_finishers_partner_who_had_opened_and_fouls_by_kind(people, stats, client):
    hands = [with_a_partner_who_opened(), from_hand(2), from_hand(2)]
    play_hands(people[:4], hands, partners=True, give_back_penalty=True)
    client.force_login(people[1])
    found = stats(people[0])
    assert five(found) == [3, 1, 0, 2, 202]
    assert found["melds"]["highest"] == 109
    assert found["fouls_by_kind"] == {"okey": 0, "playable": 1, "collect": 1}
    assert found["best_partner"] == {"username": "cem", "matches": 1, "won": 1}
    assert {"together": 0, "against": 1, "ahead": 1, "behind": 0}.items() <= found[
        "with_you"
    ].items()
    assert stats(people[2])["best_partner"]["username"] == "ayşe"
    assert stats(people[3])["with_you"]["together"] == 1
    assert (stats(people[1])["fouls_by_kind"]["okey"], stats(people[1])["with_you"]) == (1, None)


def test_a_charge_is_no_foul_and_a_low_finish_from_hand_is_an_opening(people, stats):
    low = "R1 R2 R3 | R1 R2 R3 | B1 B2 B3 | B1 B2 B3 | G1 G2 G3 | G1 G2 G3 | K3 K4 K5"
    deal = positions.deal("G13", low, stock="G8")
    script = f"discard G13; take; give_back; draw; lay {low}; discard G8"
    play_hands(people[:4], [(deal, script)] * 3, give_back_penalty=True)
    found = stats(people[1])
    assert five(found) == [3, 3, 3, 0, 3 * (101 - 202)]
    assert found["melds"]["highest"] == 48


def test_a_void_hand_counts_for_nothing(people, stats):
    pairs = [" | ".join(f"{colour}{n} {colour}{n}" for n in range(3, 8)) for colour in "RBGK"]
    deal = positions.deal(*(f"{five} {five[0]}13" for five in pairs))
    script = "; draw; ".join(f"lay_pairs {five}; discard {five[0]}13" for five in pairs)
    code = play_hands(people[:4], [(deal, script), *WON_BY_0], four_pairs_void=True).code
    found = stats(people[0])
    assert (found["hands"], found["pairs"]["opened"]) == (3, 0)
    assert found["best_hands"][0]["replay"] == f"/matches/{code}/hands/3/?seat=0"


def test_a_hand_goes_to_whoever_sat_there_at_its_end(people, stats):
    played = play_hands(people[:4], [from_hand(0)])
    services.leave_match(played.match, people[0])
    services.leave_match(played.match, people[1])
    services.join_match(played.match, people[4], 0)
    played.finish_hand(f"lay {MELDS}; discard G8")
    assert stats(people[0])["hands"] == 0  # Nothing is counted before the match ends.
    parking.park(played.match.pk)
    services.give_up_match(played.match, people[2])
    assert five(stats(people[0])) == five(stats(people[4])) == [1, 1, 1, 0, -202]
    assert [stats(player)["hands"] for player in people[1:4]] == [1, 2, 2]
    assert stats(people[2])["solo"]["matches"] == 0


def test_an_unrated_match_is_not_counted(people, stats):
    play_hands(people[:4], WON_BY_0, friendly=True)
    play_hands([people[0], *["regular"] * 3], WON_BY_0)
    assert stats(people[0])["hands"] == 0


@pytest.mark.parametrize(
    "damage", [{}, {"at": 0, "seat": 3, "by": "bot", "action": {"do": "undo"}}]
)
def test_moves_that_cannot_be_made_again_lose_only_the_openings_sizes(people, stats, damage):
    hands = [with_a_partner_who_opened(), from_hand(2), with_pairs(1)]
    match = play_hands(people[:4], hands, partners=True).match
    tasks.count_match(match.pk)
    whole = [stats(player) for player in people[:4]]
    rule(match.code, "annulment")
    tasks.recount_matches()
    CountedMatch.objects.all().delete()
    Match.objects.update(is_counted=None)
    rule(match.code, "restoration")
    match.log.filter(kind="move").update(data=damage)
    found = [stats(player) for player in people[:4]]
    assert list(map(five, found)) == list(map(five, whole))
    assert (whole[1]["pairs"]["highest"], found[1]["pairs"]["highest"]) == (10, None)
    assert found[1]["pairs"]["opened"] == 1


def test_an_unreadable_match_holds_up_no_other_and_is_tried_again(people, stats):
    play_hands(people[:4], WON_BY_0)
    ends = play_hands(people[:4], WON_BY_0).match.log.filter(kind="hand_end")
    ends.update(data={"v": 99} | ends.last().data)
    assert stats(people[0])["hands"] == 3
    data = ends.last().data
    ends.update(data={name: data[name] for name in ("scores", "result")})
    assert stats(people[0])["hands"] == 3
    tasks.retry_uncounted()
    assert stats(people[0])["hands"] == 6


def test_a_match_is_counted_once_whatever_dies_or_runs_twice(people, stats):
    match = play_hands(people[:4], WON_BY_0).match
    dying = mock.patch("ratings.statistics.totals._add_to_site", side_effect=OperationalError)
    with dying, pytest.raises(OperationalError):
        tasks.count_match(match.pk)
    assert not Figures.objects.exists()
    tasks.count_match(match.pk)
    counting.count(match)  # as by a worker that read it before the other was done
    assert stats(people[0])["hands"] == 3
    assert len(CountedMatch.objects.get().hands) < 3 * 30


def test_the_backlog_goes_in_batches_the_newest_first_and_in_one_run(people, monkeypatch):
    old, middle, new = (play_hands(people[:4], WON_BY_0).match for _ in range(3))
    monkeypatch.setattr(backlog, "MATCHES_A_BATCH", 1)
    with mock.patch.object(backlog, "dispatch") as sent:
        tasks.count_backlog()
        tasks.count_backlog()  # by the schedule, while that run goes on
        assert set(counting.uncounted()) == {old, middle}
        tasks.count_match(old.pk)
        tasks.count_backlog(sent.call_args.args[1])
    assert sent.call_count == 1
    assert CountedMatch.objects.filter(match__in=[old, middle, new]).count() == 3


def test_a_private_matchs_code_is_shown_only_to_the_profiles_owner(people, stats, client):
    code = play_hands(people[:4], WON_BY_0, private=True).code
    for viewer in (None, people[4], people[0]):
        if viewer:
            client.force_login(viewer)
        found = stats(people[0])
        page = client.get("/players/ayşe/").text
        assert len(found["best_hands"]) == 2
        assert (code in str(found)) == (f"{code}/hands/2/" in page) == (viewer == people[0])
        assert (code in page) == (viewer == people[0])


def test_figures_are_exported_and_go_with_the_account(people, stats):
    code = play_hands(people[:4], [from_hand(0)] * 3, partners=True).code
    assert stats(people[2])["best_partner"]["username"] == "ayşe"
    exported = export(people[0])
    assert exported["statistics"]["finished"] == 3
    assert [row["name"] for row in exported["played_with"]] == ["bora", "cem", "deniz"]
    delete_account(people[0])
    for kind in ("annulment", "restoration"):
        rule(code, kind)
        assert stats(people[2])["best_partner"] is None
    assert stats(people[2])["hands"] == 3
    assert (Figures.objects.count(), Pairing.objects.count()) == (3, 3)

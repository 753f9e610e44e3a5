"""Until a duplicate round ends nothing of another table leaks, nor a club's to outsiders."""

import json
import subprocess
from fractions import Fraction

import pytest
from rest_framework.test import APIClient

from game.models import SharedDeals
from lobby.clubs.models import Club, Membership
from lobby.clubs.signals import club_closing, member_left
from lobby.notices.reading import standings_of
from ratings.accounts import lifecycle
from tests.lobby.tournaments.running import Running, play_out, sweep
from tests.support.cluster import PROGRAMS
from tests.support.contests import paths_of


@pytest.fixture
def eight(four, visitor):
    return [*four, *map(visitor, ("Ece", "Fuat", "Gizem", "Halil"))]


@pytest.fixture
def duplicate(eight, visitor):
    return Running(visitor("Patron"), eight, duplicate=True, hands=3)


def test_the_deals_are_committed_beforehand_and_scored_against_each_other(duplicate, eight):
    promised = []
    for begin in duplicate.start, duplicate.end_break:
        promised.append(duplicate.state["schedule"][-1]["commitments"])
        begin().play_round()
    state, due, lines = duplicate.state, dict.fromkeys((one.name for one in eight), Fraction()), []
    for round, commitments in zip(state["schedule"], promised, strict=True):
        records = [
            APIClient().get(f"/api/matches/{t['id']}/hands/").json() for t in round["tables"]
        ]
        for table, own, other in zip(round["tables"], records, records[::-1], strict=True):
            assert [hand["proof"]["commitment"] for hand in own] == commitments
            lines += map(json.dumps, own)
            for seat, name in enumerate(table["seats"]):
                due[name] += sum(hand["scores"][seat] for hand in other)
                due[name] -= sum(hand["scores"][seat] for hand in own)
    assert {row["username"]: row["points"] for row in state["standings"]} == due
    assert len({*promised[0], *promised[1]}) == 6
    command = [PROGRAMS / "mini101", "verify"]
    verified = subprocess.run(command, input="\n".join(lines), text=True, capture_output=True)
    assert list(map(json.loads, verified.stdout.splitlines())) == [{"fair": True}] * 12


def test_nothing_that_others_can_ask_changes_while_a_table_plays(duplicate, eight):
    watched, other = duplicate.start().tables
    theirs = [one for one in eight if one.table == watched]
    rival = next(one for one in eight if one.table == other)
    play_out(other)
    readers = rival.client, duplicate.maker.client, APIClient()
    paths = [duplicate.path, "/api/tournaments/", "/api/tables/", *paths_of(watched)]
    for ending in "", "matches/", "statistics/":
        paths.append(f"/api/players/{theirs[0].name}/{ending}")

    def all_they_learn():
        sweep()
        answers = [(path, reader.get(path)) for reader in readers for path in paths]
        return [
            *(
                (path, got.status_code, got.text if "/api/" in path else "")
                for path, got in answers
            ),
            lifecycle.export(rival.player),
            standings_of([rival.player.pk]),
        ]

    before = all_they_learn()
    play_out(watched, hands=2)
    assert all_they_learn() == before
    assert all(status != 200 for path, status, _ in before[:-2] if watched in path)
    play_out(watched)
    assert APIClient().get(duplicate.path).json() == json.loads(before[2 * len(paths)][2])
    assert rival.get(f"/api/matches/{watched}/").json()["code"] == "round_sealed"
    sweep()
    assert APIClient().get(f"/api/matches/{watched}/hands/").status_code == 200
    assert list(SharedDeals.objects.order_by("pk").values_list("is_sealed")) == [(False,), (True,)]


def test_the_state_holds_no_secret(duplicate):
    text = duplicate.maker.get(duplicate.start().play_round().path).text
    assert not [s for deals in SharedDeals.objects.all() for s in deals.secrets if s in text]


def test_ending_early_stops_the_tables_and_lifts_the_seal(duplicate):
    first, second = duplicate.start().tables
    play_out(first, hands=1)
    duplicate.do(duplicate.maker, "end")
    assert len(APIClient().get(f"/api/matches/{first}/hands/").json()) == 1
    assert APIClient().get(f"/api/tables/{second}/").json()["status"] == "void"


def test_when_entrants_dwindle_a_table_of_bots_is_played_to_compare_with(duplicate, eight):
    duplicate.start().play_round(absent=eight[2:]).end_break()
    assert duplicate.state["schedule"][1]["tables"][1]["seats"] == [None] * 4
    assert duplicate.play_round().state["ending"] == "played"


@pytest.fixture
def club(four):
    club = Club.objects.create(name="Kahve")
    Membership.objects.bulk_create(Membership(club=club, player=one.player) for one in four[:3])
    return club


def test_a_club_s_tournament_and_its_tables_are_unseen_by_outsiders(club, four):
    ayse, burak, cem, outsider = four
    refused = outsider.post("/api/tournaments/", name="x", rounds=1, hands=1, club=club.code)
    assert refused.json()["code"] == "no_such_club"
    made = Running(ayse, [ayse, burak], club=club.code).start().play_round()
    assert made.refusal(outsider, "join") == "no_such_tournament"
    for client in outsider.client, APIClient():
        for path in made.path, *paths_of(made.tables[0]):
            answer = client.get(path)
            assert (answer.status_code >= 400, "Ayşe" in answer.text) == (True, False), path
    assert cem.get(f"/api/matches/{made.tables[0]}/").status_code == 200
    Club.objects.update(is_listed=True)
    assert outsider.get(made.path).json()["you"]["barred"]["code"] == "members_only"


def test_who_leaves_the_club_is_withdrawn_and_its_closing_ends_it(club, four):
    ayse, burak, cem, outsider = four
    made = Running(ayse, [ayse, burak, cem], club=club.code)
    Membership.objects.filter(player=cem.player).delete()
    member_left.send(Club, club=club, player_id=cem.player.pk)
    assert made.start().seated == {"Ayşe", "Burak"}
    club_closing.send(Club, club=club)
    club.delete()
    sweep()
    assert (made.state["ending"], burak.table) == ("ended", None)
    assert outsider.get(made.path).status_code == 404

"""Tables that share deals: the same tiles, hidden from each other until they are unsealed."""

import pytest
from rest_framework.test import APIClient

from game.engine.proof import unfairness
from game.models import Match, SharedDeals
from ratings.accounts import lifecycle
from tests.support.accounts import new_account
from tests.support.contests import arrange_contest, paths_of
from tests.support.matches import play_until
from tests.support.played import PlayedMatch
from tests.support.sockets import Client

BOTS = ["expert"] * 3


def resumed(code):
    played = PlayedMatch.__new__(PlayedMatch)
    played.match = Match.objects.get(code=code)
    return played


def test_tables_get_the_committed_deals_with_the_same_starters(four):
    ayse, burak, *_ = four
    lineups = [ayse.player.pk, *BOTS], [*BOTS, burak.player.pk]
    codes = arrange_contest("tournament", *lineups, hands=3)
    for code in codes:
        resumed(code).finish_hand().finish_hand().finish_hand()
    first, second = (
        one.get(f"/api/matches/{code}/hands/").json()
        for one, code in zip(four, codes, strict=False)
    )
    for one, other in zip(first, second, strict=True):
        assert all(one[part] == other[part] for part in ("racks", "stock", "starter", "proof"))
        assert one["proof"]["nonces"] == [""] * 4
        assert unfairness(one) is None
    assert [hand["proof"]["commitment"] for hand in first] == SharedDeals.objects.get().commitments
    assert ayse.refusal("rematch", codes[0]) == "no_rematch"


@pytest.mark.parametrize("occasion", ["tournament", "daily"])
def test_every_address_of_a_sealed_match_refuses_all_but_its_players(four, visitor, occasion):
    ayse, burak, *_ = four
    code, _ = arrange_contest(occasion, [ayse.player.pk, *BOTS], [burak.player.pk, *BOTS])
    resumed(code).finish_hand()
    host = visitor("Patron", is_staff=True, is_superuser=True)
    paths = list(paths_of(code))
    assert len(paths) > 20
    for client in (burak.client, host.client, APIClient()):
        for path in paths:
            for answer in (client.get(path), client.post(path)):
                assert answer.status_code in (401, 403, 405), path
                assert "Ayşe" not in answer.text, path
        assert client.get("/api/players/Ayşe/matches/").json()["count"] == 0
    assert code not in host.get("/admin/game/match/").text
    assert ayse.get(f"/matches/{code}/hands/1/").status_code == 200
    SharedDeals.objects.update(is_sealed=False)
    assert APIClient().get(f"/matches/{code}/hands/1/").status_code == 200


@pytest.mark.parametrize(("occasion", "status"), [("tournament", 403), ("daily", 200)])
def test_only_the_daily_deal_opens_to_whoever_has_finished(four, occasion, status):
    ayse, burak, cem, _ = four
    codes = arrange_contest(occasion, *([one.player.pk, *BOTS] for one in (ayse, burak, cem)))
    resumed(codes[1]).finish_hand()
    cem.do("leave", codes[2])
    assert burak.get(f"/api/matches/{codes[0]}/").status_code == status
    assert cem.get(f"/api/matches/{codes[1]}/hands/").status_code == 403


def test_a_player_without_a_seat_sits_elsewhere_and_leaves_with_their_account(four):
    ayse = four[0]
    (code,) = arrange_contest("daily", [ayse.player.pk, *BOTS])
    assert ayse.table is None
    assert ayse.open() == ayse.table
    lifecycle.delete_account(ayse.player)
    assert Match.objects.get(code=code).status == "void"


def test_the_same_play_gets_the_same_answers(server):
    players = [new_account(server) for _ in range(2)]
    codes = server.call(arrange_contest, "daily", *([one.id, *BOTS] for one in players))
    records = []
    for player, code in zip(players, codes, strict=True):
        with Client(players[1], codes[0]) as other:
            assert other.snapshot["code"] == "deal_sealed"
        with Client(player, code) as client:
            assert (client.view["deadline"], client.view["occasion"]) == (None, "daily")
            for do, refusal in ("hint", "no_hints"), ("nonce", "no_nonces"):
                client.send(do=do, value="ab")
                assert client.expect(type="refused")["code"] == refusal
            play_until([client])
        records.append(player.get(f"/api/matches/{code}/hands/").json())
    assert records[0] == records[1]

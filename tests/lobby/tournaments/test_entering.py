"""Making a tournament, entering and leaving it, and its start."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from rest_framework.test import APIClient

from game.models import SharedDeals
from lobby.models import Tournament
from lobby.tournaments import limits, timing
from ratings.accounts import lifecycle
from ratings.accounts.suspension import set_suspended
from tests.lobby.tournaments.running import Running, in_minutes, notices, sweep

WANTED = {"name": "Cuma", "rounds": 2, "hands": 1}


def test_it_is_made_empty_by_link_and_with_its_rules(four):
    ayse, burak, *_ = four
    made = Running(ayse, name=" <b>Cuma\u202e  %s</b> ", raising=True, turn_seconds=15)
    state = APIClient().get(made.path).json()
    assert (state["status"], state["tables"], state["standings"]) == ("waiting", [], [])
    assert (state["name"], state["you"]) == ("<b>Cuma %s</b>", None)
    listed = Running(burak, [ayse], public=True)
    lists = ayse.get("/api/tournaments/").json()
    assert [(card["id"], card["entrants"]) for card in lists["results"]] == [(listed.code, 1)]
    assert [card["id"] for card in lists["own"]] == [made.code, listed.code]
    for entrant in ayse, burak:
        made.do(entrant, "join")
    card = ayse.card(made.start().tables[0])
    assert (card["raising"], card["turn_seconds"], card["rated"]) == (True, 15, False)


@pytest.mark.parametrize(
    ("wanted", "field"),
    [
        ({"name": "\u200b"}, "name"),
        ({"name": "x" * 61}, "name"),
        ({"name": "Siktir Kupası"}, "name"),
        ({"rounds": 0}, "rounds"),
        ({"rounds": 13}, "rounds"),
        ({"hands": 2}, "hands"),
        ({"break_seconds": 4}, "break_seconds"),
        ({"duplicate": True, "four_pairs_void": True}, "four_pairs_void"),
        ({"weekly": True}, "starts_at"),
        ({"starts_at": "2001-01-01T10:00:00Z"}, "starts_at"),
        ({"starts_at": "9999-12-31T23:59:59-11:00"}, "starts_at"),
        ({"public": True, "club": "abc"}, "public"),
    ],
)
def test_what_does_not_fit_is_refused_by_its_field(four, wanted, field):
    answer = four[0].post("/api/tournaments/", **WANTED | wanted)
    assert (answer.status_code, field in answer.text) == (400, True), answer.content
    assert not Tournament.objects.exists()


def test_accounts_make_guests_enter_and_bots_do_neither(four, visitor, new_guest):
    guest, bot = new_guest(), visitor("Robot", is_bot=True)
    assert guest.post("/api/tournaments/", **WANTED).json()["code"] == "guest_cannot_make"
    assert bot.post("/api/tournaments/", **WANTED).json()["code"] == "people_only"
    made = Running(four[0], [guest, four[1]], hands=3)
    assert made.refusal(bot, "join") == "people_only"
    assert made.start().tables == [guest.table]


def test_the_limits_say_what_they_are(four, monkeypatch):
    ayse, burak, cem, derya = four
    made = [Running(ayse) for _ in range(limits.OPEN_A_MAKER)]
    assert ayse.post("/api/tournaments/", **WANTED).json()["code"] == "too_many_tournaments"
    made.pop().do(ayse, "end")
    monkeypatch.setattr(limits, "ENTRANTS", 2)
    small = Running(ayse, [burak, cem, cem])
    assert small.refusal(derya, "join") == "tournament_full"
    small.do(cem, "leave")
    assert small.do(derya, "join")["entrants"] == 2


def test_only_its_maker_starts_it_once_and_with_enough(four, visitor):
    ayse, burak, cem, _ = four
    plain = Running(ayse, [burak])
    assert plain.refusal(ayse, "start") == "too_few_entrants"
    plain.do(cem, "join")
    for action in "start", "end", "remove":
        assert plain.refusal(burak, action, username="Cem") == "maker_only"
    assert plain.start().refusal(ayse, "start") == "tournament_started"
    assert (ayse.table, [burak.table], [cem.table]) == (None, plain.tables, plain.tables)
    assert sorted(ayse.names(burak.table)) == ["Burak", "Cem", "regular", "regular"]
    duplicate = Running(ayse, four, duplicate=True)
    assert duplicate.refusal(ayse, "start") == "too_few_tables"
    duplicate.do(visitor("Ece"), "join")
    assert len(duplicate.start().tables) == 2


def test_leaving_twice_is_harmless_and_the_removed_stay_out(four):
    ayse, burak, cem, derya = four
    made = Running(ayse, [burak, cem])
    assert made.refusal(derya, "leave") == "not_entered"
    made.do(burak, "leave")
    assert [row["username"] for row in made.do(burak, "leave")["standings"]] == ["Cem"]
    assert made.refusal(ayse, "remove", username="Derya\n!") == "no_such_entrant"
    assert made.do(ayse, "remove", username="cem")["standings"] == []
    assert (made.refusal(cem, "leave"), made.refusal(cem, "join")) == (
        "not_entered",
        "entrant_removed",
    )
    assert "removed" in notices(cem, "tournament_news")[0]["message"]


def test_a_pair_takes_both_names_and_the_rest_are_paired_by_lot(four, visitor):
    ayse, burak, cem, derya = four
    ece = visitor("Ece")
    assert Running(ayse).refusal(burak, "join", partner="Cem") == "no_partners_here"
    made = Running(ayse, [cem, derya, ece], partners=True)
    for name in "Ayşe", "Yok":
        assert made.refusal(ayse, "join", partner=name) == "no_such_partner"
    assert made.do(ayse, "join", partner="Burak")["entrants"] == 4
    assert burak.get(made.path).json()["you"]["named_by"] == ["Ayşe"]
    assert made.do(burak, "join", partner="ayşe")["you"]["partner"] == "Ayşe"
    rows = made.start().state["standings"]
    assert (len(rows), sum(row["partner"] is None for row in rows)) == (5, 1)
    pairs = {frozenset((row["username"], row["partner"])) for row in rows}
    assert frozenset(("Ayşe", "Burak")) in pairs
    assert made.refusal(cem, "join", partner="Ayşe") == "partner_fixed"
    state = made.play_round().end_break().play_round().state
    for round in state["schedule"]:
        across = {frozenset(t["seats"][first::2]) for t in round["tables"] for first in (0, 1)}
        assert across == pairs | {frozenset([None])}
    assert len(state["standings"]) == 5


def test_at_a_set_time_entrants_are_called_and_it_starts_by_itself(four):
    ayse, burak, cem, _ = four
    made = Running(ayse, [burak, cem], name="%(x)s <i>", starts_at=in_minutes(60))
    assert notices(burak, "tournament") == [] == made.let_pass(minutes=50).state["tables"]
    made.let_pass(minutes=6)
    (call,) = notices(burak, "tournament")
    assert call["path"] == f"/tournaments/{made.code}/"
    assert "%(x)s <i>" in call["message"]
    assert (notices(ayse, "tournament"), burak.table) == ([], None)
    assert made.let_pass(minutes=4).tables == [burak.table]
    assert notices(burak, "tournament") == []
    assert notices(burak, "started")[0]["table"] == burak.table


def test_with_too_few_it_waits_a_while_and_is_then_called_off(four):
    ayse, burak, cem, _ = four
    late, lonely = (Running(ayse, [burak], starts_at=in_minutes(0)) for _ in range(2))
    assert late.let_pass(minutes=9).state["status"] == "waiting"
    late.do(cem, "join")
    sweep()
    assert late.state["status"] == "running"
    state = lonely.let_pass(minutes=11).state
    assert (state["status"], state["ending"], state["tables"]) == ("finished", "called_off", [])
    for told in ayse, burak:
        assert "called off" in notices(told, "tournament_news")[0]["message"]
    assert lonely.refusal(cem, "join") == "tournament_over"


def test_one_that_nobody_can_or_will_start_is_called_off(four):
    ayse, burak, cem, _ = four
    assert Running(ayse, duplicate=True).let_pass(days=7).state["ending"] == "called_off"
    assert not SharedDeals.objects.get().is_sealed
    orphan = Running(burak, [cem], name="Burak kupası")
    lifecycle.delete_account(burak.player)
    sweep()
    assert cem.get(orphan.path).json()["ending"] == "called_off"
    assert "Burak" not in cem.get(orphan.path).text + str(notices(cem, "tournament_news"))


def test_a_weekly_one_comes_again_once_until_nobody_comes(four):
    ayse, burak, cem, _ = four
    made = Running(ayse, [burak, cem], rounds=1, weekly=True, starts_at=in_minutes(0))
    sweep()
    made.play_round()
    sweep()
    first, second = Tournament.objects.order_by("pk")
    assert made.state["next"] == second.code
    assert second.starts_at - first.starts_at == timedelta(weeks=1)
    assert (second.chosen, second.entrants.count()) == (first.chosen, 0)
    made.code = second.code
    made.let_pass(days=8)
    assert list(Tournament.objects.values_list("status", flat=True)) == ["finished"] * 2


@pytest.mark.parametrize("how", ["ended", "suspended"])
def test_a_series_stops_with_its_maker(four, how):
    ayse, burak, *_ = four
    made = Running(ayse, [burak], weekly=True, starts_at=in_minutes(0))
    made.do(ayse, "end") if how == "ended" else set_suspended(ayse.player, True)
    made.let_pass(hours=1)
    assert Tournament.objects.get().status == "finished"


def test_a_week_keeps_the_local_time_across_summer_time_and_an_outage(settings):
    settings.TIME_ZONE = "Europe/Berlin"
    berlin = ZoneInfo(settings.TIME_ZONE)
    first = datetime(2027, 3, 21, 2, 30, tzinfo=berlin).astimezone(UTC)
    in_the_gap = timing.next_week(first, first).astimezone(UTC)
    assert in_the_gap - first == timedelta(weeks=1)
    assert timing.next_week(first, in_the_gap) == datetime(2027, 4, 4, 2, 30, tzinfo=berlin)
    much_later = datetime(2027, 11, 7, 1, 0, tzinfo=UTC)
    assert timing.next_week(first, much_later) == datetime(2027, 11, 7, 2, 30, tzinfo=berlin)

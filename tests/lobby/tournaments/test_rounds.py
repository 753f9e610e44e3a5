"""Rounds follow each other once, whoever is absent, slow, elsewhere or gone."""

from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game import services
from game.live import parking
from game.models import Match, Server
from lobby.models import Board, Round, Tournament
from lobby.monitoring.outboxes import OUTBOXES
from lobby.tournaments import rounds, ushering
from ratings.accounts import lifecycle
from ratings.accounts.suspension import set_suspended
from ratings.models import RatingChange
from ratings.points import rating_changes
from tests.lobby.tournaments.running import Running, notices, play_out, sweep


@pytest.fixture
def six(four, visitor):
    return [*four, visitor("Ece"), visitor("Fuat")]


def totals_at(reader, code):
    hands = reader.get(f"/api/matches/{code}/hands/").json()
    return [sum(hand["scores"][seat] for hand in hands) for seat in range(4)]


def test_standings_add_up_the_points_of_each_match(six):
    made = Running(six[0], six, hands=3).start().play_round()
    assert all(one.table is None for one in six)
    assert notices(six[0], "tournament")[0]["round"] == 2
    assert 50 < made.state["schedule"][1]["starts_in"] <= 60
    leaders = sorted(row["points"] for row in made.state["standings"])[2:]
    points = {row["username"]: row["points"] for row in made.state["standings"]}
    state = made.end_break().play_round().state
    assert sorted(points[n] for n in state["schedule"][1]["tables"][0]["seats"]) == leaders
    due = {one.name: [0, 0] for one in six}
    for table in (table for round in state["schedule"] for table in round["tables"]):
        totals = totals_at(six[0], table["id"])
        for name, *score in zip(
            table["seats"], rating_changes(3, totals, False), totals, strict=True
        ):
            if name:
                due[name] = [sum(two) for two in zip(due[name], score, strict=True)]
    rows = state["standings"]
    assert {row["username"]: [row["points"], row["penalty"]] for row in rows} == due
    assert rows == sorted(rows, key=lambda row: (-row["points"], row["penalty"]))
    assert (state["status"], state["ending"], len(state["tables"])) == ("finished", "played", 2)
    assert not RatingChange.objects.exists()
    assert notices(six[0], "tournament_news")[0]["news"] == "played"


def test_a_round_waits_for_its_last_table_and_an_idle_sweep_only_reads(six):
    made = Running(six[0], six).start()
    first, last = made.tables
    play_out(first)
    with CaptureQueriesContext(connection) as queries:
        sweep()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert [table["finished"] for table in made.state["schedule"][0]["tables"]] == [True, False]
    play_out(last)
    assert OUTBOXES["rounds"].pending().get().played_at == Match.objects.get(code=last).ended_at
    for _ in range(2):
        sweep()
    assert [round["status"] for round in made.state["schedule"]] == ["scored", "coming"]
    assert not OUTBOXES["rounds"].pending().exists()


def test_seating_that_is_cut_off_goes_on_where_it_stopped(six, monkeypatch):
    made, arrange = Running(six[0], six), ushering.arrange

    def fail_after_the_second(tournament, round, board):
        arrange(tournament, round, board)
        if board.number == 2:
            raise OperationalError("the database is gone")

    with monkeypatch.context() as patch:
        patch.setattr(rounds, "TABLES_A_STEP", 1)
        patch.setattr(ushering, "arrange", fail_after_the_second)
        state = made.start().state
    assert (state["status"], state["tables"]) == ("waiting", [])
    (table,) = state["schedule"][0]["tables"]
    play_out(first := table["id"])
    gone = next(one for one in six if one.name not in table["seats"])
    lifecycle.delete_account(gone.player)
    made.maker = next(one for one in six if one != gone)
    sweep()
    assert (made.tables[0], len(made.tables), Match.objects.count()) == (first, 2, 2)
    assert made.maker.names(made.tables[1]).count("regular") == 3
    assert made.play_round().state["schedule"][0]["status"] == "scored"


def test_one_tournament_s_fault_stops_no_other(four, caplog):
    broken, sound = Running(four[0], four[:2]).start(), Running(four[0], four[2:]).start()
    play_out(broken.tables[0])
    chosen = Tournament.objects.first().chosen | {"of_a_newer_release": True}
    Tournament.objects.filter(code=broken.code).update(chosen=chosen)
    assert sound.play_round().state["schedule"][0]["status"] == "scored"
    assert "could not go on" in caplog.text


def test_latecomers_play_from_the_next_round_until_the_last_has_begun(four):
    ayse, burak, cem, derya = four
    made = Running(ayse, [ayse, burak]).start()
    made.do(cem, "join")
    assert cem.table is None
    assert made.play_round().end_break().seated == {"Ayşe", "Burak", "Cem"}
    assert made.refusal(derya, "join") == "last_round"
    assert made.play_round().row(cem)["by_round"][0] is None


def test_who_made_no_move_is_left_out_and_may_come_back(four):
    ayse, burak, cem, _ = four
    made = Running(ayse, four, rounds=3).start()
    made.do(cem, "join")  # Back too late to move, but in time for the next round.
    made.play_round(absent=[burak, cem])
    assert (made.row(burak)["state"], made.row(burak)["penalty"] > 0) == ("absent", True)
    assert notices(burak, "tournament_news")[0]["news"] == "left_out"
    assert made.end_break().seated == {"Ayşe", "Cem", "Derya"}
    made.do(burak, "join")
    assert notices(burak, "tournament_news") == []
    assert "Burak" in made.play_round().end_break().seated


def test_it_ends_when_nobody_is_left(four):
    made = Running(four[0], four).start().play_round(absent=four)
    assert made.state["status"] == "running", "they have the break to come back"
    state = made.end_break().state
    assert (state["ending"], len(state["tables"]), len(state["standings"])) == ("deserted", 1, 4)


def test_whoever_goes_in_mid_round_is_played_out(six):
    ayse, left, removed, suspended, deleted, _ = six
    made = Running(ayse, six).start()
    made.do(left, "leave")
    made.do(ayse, "remove", username=removed.name)
    set_suspended(suspended.player, True)
    lifecycle.delete_account(deleted.player)
    assert (left.table, removed.table) == (None, None)
    assert made.play_round().row(left)["penalty"] > 0
    assert made.row(removed) is None
    assert "Ece" not in ayse.get(made.path).text
    assert made.end_break().seated == {"Ayşe", "Fuat"}


def test_it_outlives_its_maker(four):
    ayse, burak, *_ = four
    made = Running(ayse, four).start()
    lifecycle.delete_account(ayse.player)
    made.maker = burak
    assert made.play_round().end_break().play_round().state["ending"] == "played"


def test_entrants_are_fetched_from_a_waiting_table_and_from_bots(four):
    ayse, burak, cem, _ = four
    waiting = ayse.open()
    cem.do("sit", waiting)
    assert ayse.attempt("warm-up", waiting).status_code < 300
    practice = burak.post("/api/practice/").json()["id"]
    made = Running(ayse, [ayse, burak]).start()
    assert [ayse.table] == [burak.table] == made.tables
    assert (cem.table, cem.card(practice)["status"]) == (waiting, "void")


def test_nobody_is_made_to_flee_and_their_seat_is_kept(four, running_table, visitor):
    ayse, ece = four[0], visitor("Ece")
    made = Running(ece, [ayse, ece]).start()
    sweep()
    assert (ayse.table, RatingChange.objects.count()) == (running_table, 0)
    assert [ayse.get(made.path).json()["you"]["table"]] == made.tables
    services.void_match(Match.objects.get(code=running_table))
    sweep()
    assert [ayse.table] == made.tables
    assert "Ayşe" in ece.names(ayse.table)


def test_two_tournaments_at_once_do_not_wait_for_each_other(four):
    ayse = four[0]
    one, other = Running(ayse, four, rounds=1).start(), Running(ayse, four, rounds=1).start()
    assert other.play_round(absent=four).state["status"] == "finished"
    assert [ayse.table] == one.tables


@pytest.mark.parametrize("is_given_up", [True, False])
def test_a_parked_match_counts_with_its_finished_hands(four, is_given_up):
    made = Running(four[0], four, hands=3).start()
    (code,) = made.tables
    play_out(code, hands=1)
    parking.park(Match.objects.get().pk)
    made.do(four[1], "leave")
    sweep()
    assert made.state["schedule"][0]["status"] == "running"
    if is_given_up:
        four[0].do("give-up", code)
    Match.objects.update(parked_at=F("parked_at") - timedelta(minutes=6))
    sweep()
    assert len(Board.objects.get().sheet) == 1
    assert len(made.end_break().seated) == 3


def test_when_a_round_s_time_is_up_bots_finish_it_but_downtime_does_not_count(four):
    made = Running(four[0], four, turn_seconds=15).start()
    Round.objects.update(started_at=F("started_at") - timedelta(minutes=8))
    now = timezone.now().timestamp()
    Server.objects.create(seen_at=now, up_since=now - 60)
    sweep()
    assert [four[0].table] == made.tables
    Server.objects.update(up_since=now - 8 * 60)
    sweep()
    assert (four[0].table, four[0].card(made.tables[0])["status"]) == (None, "running")


def test_a_clock_that_is_set_back_does_not_lengthen_a_break(four):
    made = Running(four[0], four).start().play_round()
    Round.objects.update(due_at=F("due_at") + 3600)
    sweep()
    assert made.state["schedule"][1]["starts_in"] <= 60


def test_ending_early_frees_everyone_and_keeps_the_scored_rounds(six):
    made = Running(six[0], six, rounds=3).start().play_round().end_break()
    before = made.state["standings"]
    play_out(made.tables[0])
    state = made.do(six[0], "end")
    assert (state["status"], state["ending"]) == ("finished", "ended")
    assert state["standings"] == before
    assert all(one.table is None for one in six)
    assert made.refusal(six[0], "end") == "tournament_over"
    assert not rounds.step(Tournament.objects.get().pk)


def test_a_round_that_was_played_out_counts_though_the_end_comes_first(four):
    made = Running(four[0], four).start()
    play_out(made.tables[0])
    assert all(row["penalty"] for row in made.do(four[0], "end")["standings"])


def test_the_export_has_what_they_made_and_scored(four):
    made = Running(four[0], four).start().play_round()
    data = lifecycle.export(four[0].player)
    assert [one["id"] for one in data["tournaments_made"]] == [made.code]
    (played,) = data["tournaments_entered"][0]["rounds"]
    assert (played["table"], played["penalty"]) == (made.tables[0], made.row(four[0])["penalty"])

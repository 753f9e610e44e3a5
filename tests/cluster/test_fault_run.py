"""Every part is killed once while matches are played. `benchmarks.faults` is the long run."""

import copy

import pytest

from tests.support.fault_run import fault_run


@pytest.fixture(scope="module")
def run(shared_cluster):
    cluster = shared_cluster.start()
    return fault_run(cluster.webs, cluster.parts, faults=6, tables=3, seed=1, think_seconds=0.03)


def test_nothing_is_lost(run):
    assert run.findings == []
    assert len(run.kills) == 6
    logs = [match["log"].values() for match in run.stored.matches.values()]
    assert {"leave", "resume"} <= {entry["kind"] for log in logs for entry in log}


def lose_a_move(stored, told):
    move = next(event for event in told.events if event["kind"] == "move")
    stored.matches[told.code]["log"][move["seq"]]["action"] = {"do": "collect"}


def lose_the_last_entry(stored, told):
    log = stored.matches[told.code]["log"]
    del log[max(log)]


def never_finish(stored, told):
    stored.matches[told.code]["status"] = "running"


def misscore_a_hand(stored, told):
    stored.matches[told.code]["records"][0]["scores"][0] += 1


def unseat_a_player(stored, told):
    stored.matches[told.code]["seats"][0] = None


def apply_a_change_twice(stored, told):
    _, name, points, *_ = next(row for row in stored.ledger if row[2])
    rating, *counts = stored.players[name]
    stored.players[name] = (rating + points, *counts)


def miscount_the_points(stored, told):
    code, name, points, *rest = stored.ledger[0]
    stored.ledger[0] = (code, name, points + 1, *rest)
    rating, *counts = stored.players[name]
    stored.players[name] = (rating + 1, *counts)


def leave_a_change_pending(stored, told):
    stored.ledger[0] = (*stored.ledger[0][:-1], False)


def never_pack(stored, told):
    stored.matches[told.code]["packed"] = 0


def let_a_stale_writer_in(stored, told):
    stored.matches[told.code]["rows"].append(7)


@pytest.mark.parametrize(
    ("spoil", "finding"),
    [
        (lose_a_move, "confirmed move"),
        (lose_the_last_entry, "confirmed match_end"),
        (never_finish, "not finished"),
        (misscore_a_hand, "the referee disagrees"),
        (unseat_a_player, "counted as fleeing"),
        (apply_a_change_twice, "but by the ledger"),
        (miscount_the_points, "where the rules give"),
        (leave_a_change_pending, "never applied"),
        (never_pack, "never packed"),
        (let_a_stale_writer_in, "also a row"),
    ],
)
def test_the_checks_can_fail(run, spoil, finding):
    spoiled = copy.deepcopy(run)
    spoil(spoiled.stored, next(told for told in spoiled.testimonies if not told.quitter))
    assert any(finding in found for found in spoiled.findings), spoiled.findings


def make_a_table_twice(stored):
    stored["sources"].append("another")


def score_a_round_twice(stored):
    stored["standings"][0]["penalty"] *= 2


def seat_someone_twice(stored):
    stored["rounds"][0].append(stored["rounds"][0][0])


def skip_a_round(stored):
    stored["rounds"].pop()


@pytest.mark.parametrize(
    ("spoil", "finding"),
    [
        (make_a_table_twice, "tables were made"),
        (score_a_round_twice, "the standings have"),
        (seat_someone_twice, "sat twice"),
        (skip_a_round, "rounds were played"),
    ],
)
def test_the_checks_of_tournaments_can_fail(run, spoil, finding):
    spoiled = copy.deepcopy(run)
    spoil(spoiled.tournaments[0][1])
    assert any(finding in found for found in spoiled.findings), spoiled.findings

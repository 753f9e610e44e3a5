"""A tournament whose changes reach two servers at the same moment."""

from dataclasses import replace

from tests.support.cluster import spread_accounts
from tests.support.racing import at_once
from tests.support.server import wait_for


def test_it_starts_once_while_entrants_come_and_ends_once(cluster):
    entrants = spread_accounts(cluster, 8)
    makers = [replace(entrants[0], url=web.url) for web in cluster.webs]
    made = makers[0].post("/api/tournaments/", name="Cuma", rounds=2, hands=1)
    path = f"/api/tournaments/{made.json()['id']}/"
    early, late = entrants[:5], entrants[5:]
    assert all(one.is_success for one in at_once(*((e, f"{path}join/", {}) for e in early * 2)))
    starts = [(maker, f"{path}start/", {}) for maker in makers]
    others = [(one, f"{path}join/", {}) for one in late] + [(early[1], "/api/practice/", {})]
    answers = at_once(*starts, *others)
    assert sorted(answer.status_code for answer in answers[:2]) == [200, 409]
    (round,) = makers[0].get(path).json()["schedule"]
    names = [name for table in round["tables"] for name in table["seats"] if name]
    assert len(names) == len(set(names))
    assert {one.name for one in early} <= set(names)
    ends = at_once(*((maker, f"{path}end/", {}) for maker in makers))
    assert sorted(answer.status_code for answer in ends) == [200, 409]
    tables = {table["id"] for table in round["tables"]}
    assert not tables & {one.table for one in entrants}


def test_a_round_whose_last_two_matches_end_together_is_scored_once(cluster):
    entrants = spread_accounts(cluster, 8)
    maker = entrants[0]
    made = maker.post("/api/tournaments/", name="Cuma", rounds=1, hands=1)
    path = f"/api/tournaments/{made.json()['id']}/"
    for entrant in entrants:
        entrant.post(f"{path}join/").raise_for_status()
    maker.post(f"{path}start/").raise_for_status()
    wait_for(lambda: all(one.table for one in entrants))
    leaving = [(one, f"/api/tables/{one.table}/leave/", {}) for one in entrants]
    assert len({address for _who, address, _body in leaving}) == 2
    assert all(answer.is_success for answer in at_once(*leaving))
    wait_for(lambda: maker.get(path).json()["status"] == "finished")
    state = maker.get(path).json()
    assert (state["ending"], [one["status"] for one in state["schedule"]]) == ("played", ["scored"])
    rows = state["standings"]
    assert sorted(row["username"] for row in rows) == sorted(one.name for one in entrants)
    assert all(row["by_round"] == [row["points"]] for row in rows)

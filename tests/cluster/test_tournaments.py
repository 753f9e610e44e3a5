"""A tournament whose changes reach two servers at the same moment."""

from dataclasses import replace

from tests.support.cluster import spread_accounts
from tests.support.racing import at_once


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
    assert not tables & {one.get("/api/seat/").json()["id"] for one in entrants}

"""Examinations and rulings on PostgreSQL, with a Celery worker."""

from tests.support.account_races import race
from tests.support.accounts import new_account
from tests.support.audit import read_stored
from tests.support.farms import play_rated
from tests.support.matches import stage_match
from tests.support.server import wait_for


def rating(account):
    return account.get(f"/api/players/{account.name}/").json()["rating"]


def test_a_farm_that_ends_while_the_worker_is_dead_is_withdrawn_once_it_is_back(cluster):
    web = cluster.webs[0]
    four = [new_account(web) for _ in range(4)]
    cluster.worker.kill()
    codes = [other.call(play_rated, [one.id for one in four]) for other in cluster.webs[:2]]
    cluster.start()
    wait_for(lambda: [rating(one) for one in four] == [1000, 998, 998, 998], 90)

    assert web.call(race, *[("restore", None, codes[0])] * 2) == "nothing_to_restore"
    assert web.call(race, ("annul", None, codes[1]), ("restore", None, codes[1])) is None
    wait_for(lambda: [rating(one) for one in four] == [1006, 998, 998, 998])


def test_a_flight_during_an_annulment_is_reversed_too(cluster):
    web = cluster.webs[0]
    four = [new_account(web) for _ in range(4)]
    code = stage_match(web, four)
    assert web.call(race, ("annul", None, code), ("leave", four[0].id, code)) is None
    for one in four[1:]:
        one.post(f"/api/tables/{code}/leave/").raise_for_status()
    wait_for(lambda: web.call(read_stored, [], [four[0].name]).is_settled)
    assert [row[2] for row in sorted(web.call(read_stored, [], [four[0].name]).ledger)] == [-10, 10]
    assert rating(four[0]) == 1000

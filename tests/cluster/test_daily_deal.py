"""The daily deal on PostgreSQL, with two servers."""

from tests.support.accounts import new_account
from tests.support.matches import play_until
from tests.support.racing import at_once
from tests.support.sockets import Client


def test_servers_that_race_make_one_deal_and_one_table_each(cluster):
    accounts = [new_account(web) for web in cluster.webs]
    answers = at_once(*[(account, "/api/daily/", {}) for account in accounts * 3])
    codes = [answer.json()["id"] for answer in answers]
    assert codes == codes[: len(accounts)] * 3
    for account, code, web in zip(accounts, codes, cluster.webs[::-1], strict=False):
        with Client(account, code, web.url) as client:
            play_until([client])
    days = [account.get("/api/daily/").json() for account in accounts]
    assert len({(day["secret"], day["own"]["penalty"], day["own"]["place"]) for day in days}) == 1
    assert days[0]["count"] == len(accounts)
    assert accounts[1].name in accounts[0].get("/daily/").text

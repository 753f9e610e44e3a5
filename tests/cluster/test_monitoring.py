"""The site's status and `/metrics` on two servers, and while their services are down."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.accounts import new_account
from tests.support.cluster import spread_accounts
from tests.support.matches import open_table
from tests.support.metrics import scrape
from tests.support.server import wait_for


def visit(player_ids):
    from lobby.monitoring import days

    days.count_visits(player_ids)


def start_unrecorded(account, code, postgres):
    postgres.query("ALTER TABLE lobby_wait ADD CONSTRAINT never CHECK (false) NOT VALID")
    try:
        return account.post(f"/api/tables/{code}/start/")
    finally:
        postgres.query("ALTER TABLE lobby_wait DROP CONSTRAINT never")


def test_two_servers_count_a_visit_once(cluster):
    def active():
        return cluster.postgres.query("SELECT sum(active) FROM lobby_siteday")[0][0]

    ids = [account.id for account in spread_accounts(cluster, 3)]
    before = active()
    for _ in range(5):
        cluster.postgres.query("DELETE FROM lobby_lastvisit WHERE player_id = ANY(%s)", ids)
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda web: web.call(visit, ids), cluster.webs))
    assert active() == before + 15


def test_a_start_outlives_a_wait_that_cannot_be_stored(cluster):
    ayse, burak = spread_accounts(cluster, 2)
    code = open_table([ayse, burak, "beginner", "beginner"])
    assert start_unrecorded(ayse, code, cluster.postgres).is_success
    assert burak.get(f"/api/tables/{code}/").json()["status"] == "running"
    for player in ayse, burak:
        player.post(f"/api/tables/{code}/leave/")


def test_each_outage_is_told_and_hides_nothing_else(cluster):
    here, there = cluster.webs
    boss = new_account(here, is_staff=True, is_superuser=True)
    wait_for(lambda: scrape(here)["servers"] == scrape(there)["servers"] == 2)

    cluster.worker.kill()
    before = scrape(here)["broker_tasks"]
    here.call(send_sweep)
    assert scrape(there)["broker_tasks"] > before

    cluster.redis.kill()
    found = scrape(here)
    assert (found["server_can_read", "redis"], found["server_can_read", "database"]) == (0, 1)
    assert ("broker_tasks" in found, found["database_bytes"] > 0) == (False, True)
    assert "Redis yanıt vermiyor" in boss.get("/staff/").raise_for_status().text

    cluster.redis.start()
    cluster.postgres.kill()
    found = scrape(here)
    assert (found["server_can_read", "redis"], found["server_can_read", "database"]) == (1, 0)
    assert {"server_move_seconds_count", "server_disk_free_bytes", "broker_tasks"} <= found.keys()
    assert "people_online" not in found


def send_sweep():
    from ratings.ledger.tasks import sweep

    sweep.delay()

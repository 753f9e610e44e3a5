"""One part dies at a known moment."""

import operator
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import pairwise

import psycopg
import redis

from tests.support.accounts import new_account
from tests.support.cluster import spread_accounts
from tests.support.matches import open_table, play_until, simple_action
from tests.support.server import wait_for
from tests.support.sockets import Client

HEALTHY = (200, {"database": True, "redis": True})


def start_match(cluster, seats, turn_seconds=120):
    """Its keeper is the owner's server. The turns may be shorter than the lobby allows."""
    code = open_table(seats)
    shorten = "UPDATE game_match SET turn_seconds = %s WHERE code = %s"
    cluster.postgres.query(shorten, turn_seconds, code)
    seats[0].post(f"/api/tables/{code}/start/").raise_for_status()
    return code


@contextmanager
def everyone_present(accounts, code):
    with ExitStack() as stack:
        clients = [stack.enter_context(Client(account, code)) for account in accounts]
        for client in clients:
            client.until(lambda view: all(seat["state"] == "present" for seat in view["seats"]))
        yield clients


def keeper_of(cluster, code):
    return cluster.postgres.query("SELECT keeper_id FROM game_match WHERE code = %s", code)[0][0]


def waiting_for_a_lock(cluster, table):
    return cluster.postgres.query(
        "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query ~ %s", table
    )


def test_bots_and_timeouts_act_once_and_go_on_when_their_keeper_dies(cluster):
    owner, guest = spread_accounts(cluster, 2)
    code = start_match(cluster, [owner, "regular", guest, "regular"], turn_seconds=1)
    with Client(owner, code, guest.url) as other, Client(guest, code) as client:
        client.expect(by="clock")
        keeper = keeper_of(cluster, code)
        cluster.webs[0].kill()
        wait_for(lambda: keeper_of(cluster, code) not in (None, keeper), what="a new keeper")
        for person in (other, client):
            person.send(do="back")  # in case three turns have timed out by now
        client.sync()
        client.expect(by="clock")
        client.expect(by="bot")
    assert "resume" in [message.get("kind") for message in client.messages]
    discards = cluster.postgres.query(
        "SELECT data FROM game_logentry JOIN game_match ON id = match_id"
        " WHERE code = %s AND data->'action'->>'do' = 'discard' ORDER BY seq",
        code,
    )
    # A timeout that fired twice would cut the next turn short.
    turns = [(now["by"], now["at"] - last["at"]) for (last,), (now,) in pairwise(discards)]
    assert min(seconds for by, seconds in turns if by == "clock") >= 1


def test_a_keeper_that_freezes_in_a_transaction_is_replaced_and_later_rejoins(cluster):
    owner, frozen = new_account(cluster.webs[0]), cluster.webs[0]
    code = start_match(cluster, [owner, "beginner", "beginner", "beginner"])
    keeper = keeper_of(cluster, code)
    with Client(owner, code, cluster.webs[1].url) as client:
        try:
            with psycopg.connect(cluster.postgres.url) as holder:
                holder.execute("SELECT FROM game_server FOR NO KEY UPDATE")
                wait_for(lambda: len(waiting_for_a_lock(cluster, "game_server")) == 2)
                frozen.process.send_signal(signal.SIGSTOP)
            wait_for(lambda: keeper_of(cluster, code) not in (None, keeper), 60, "a new keeper")
            play_until([client], lambda view: view["stock"] < 14)
        finally:
            frozen.process.send_signal(signal.SIGCONT)
        frozen.wait_until_ready()
        with Client(owner, code) as thawed:
            play_until([thawed], lambda view: view["stock"] < 10)


def test_without_the_database_a_move_is_refused_and_the_time_does_not_count(cluster):
    accounts = spread_accounts(cluster, 4)
    code = start_match(cluster, accounts, turn_seconds=5)
    with everyone_present(accounts, code) as clients:
        # The outage begins with a turn, however long the setting up has taken.
        for client in clients:
            client.sync()
        mover = clients[clients[0].view["turn"]]
        if mover.view["phase"] == "draw":
            mover.act(do="draw")
        mover.act(do="discard", tile=mover.view["rack"][0])
        cluster.postgres.kill()
        following = clients[mover.view["turn"]]
        before = dict(following.until(lambda view: view["turn"] == following.seat))

        assert following.act(do="draw")["code"] == "not_stored"
        for web in cluster.webs:
            assert web.health() == (503, {"database": False, "redis": True})
        refused = accounts[0].post(f"/api/tables/{code}/leave/")
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        wait_for(lambda: time.time() > before["deadline"] + 1, what="the old deadline")
        back_at = time.time()
        cluster.postgres.start()

        following.expect(kind="resume")
        assert following.view["deadline"] >= back_at + 5
        for field in ("turn", "phase", "rack", "stock", "pockets"):
            assert following.view[field] == before[field]
        wait_for(lambda: [web.health() for web in cluster.webs] == [HEALTHY] * 2)


FULL_DISK = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE 'no room' USING ERRCODE = 'disk_full', DETAIL = NEW::text; END $$;
    CREATE TRIGGER no_room BEFORE INSERT ON game_logentry FOR EACH ROW EXECUTE FUNCTION no_room()
"""


def test_time_does_not_count_while_the_log_cannot_grow_but_heartbeats_fit(cluster):
    account = new_account(cluster.webs[0])
    code = start_match(cluster, [account, "beginner", "beginner", "beginner"])
    with Client(account, code) as client:
        before = client.until(lambda view: view["turn"] == 0 and view["legal"])
        cluster.postgres.query(FULL_DISK)
        try:
            assert client.act(**simple_action(before))["code"] == "not_stored"
            assert account.post(f"/api/tables/{code}/leave/").status_code == 503
            refused_at = time.time()
        finally:
            cluster.postgres.query("DROP FUNCTION no_room CASCADE")
        after = client.until(lambda view: view["deadline"] > refused_at + view["turn_seconds"])
        assert client.act(**simple_action(after))["type"] == "event"


def test_once_healthy_again_a_server_has_no_dead_connection_left(cluster):
    def failures():
        return [web.log.count("The database failed") for web in cluster.webs]

    accounts = spread_accounts(cluster, 2)
    code, before = open_table(accounts), failures()
    with ThreadPoolExecutor(12) as threads:
        list(threads.map(accounts[0].get, ["/api/tables/"] * 36))  # which fills its pool
    cluster.postgres.query(
        "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity"
        " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
    )
    wait_for(lambda: all(map(operator.gt, failures(), before)))
    cluster.start()
    for account in accounts:
        assert account.get("/api/seat/").status_code == 200
        with Client(account, code) as client:
            assert client.snapshot["type"] == "snapshot"


def test_without_redis_play_goes_on_and_the_rating_follows_later(cluster):
    accounts = spread_accounts(cluster, 4)
    code = start_match(cluster, accounts)
    with everyone_present(accounts, code) as clients:
        cluster.redis.kill()
        for web in cluster.webs:
            assert web.health() == (503, {"database": True, "redis": False})
        turn = clients[0].view["turn"]
        play_until(clients, lambda view: view["turn"] == (turn + 2) % 4)
        accounts[3].post(f"/api/tables/{code}/leave/").raise_for_status()
        for client in clients:
            client.expect(kind="leave")
        assert accounts[0].get("/").status_code == 200

        cluster.redis.start()
        wait_for(lambda: [web.health() for web in cluster.webs] == [HEALTHY] * 2)
        profile = f"/api/players/{accounts[3].name}/"
        wait_for(lambda: accounts[0].get(profile).json()["rating"] == 990, 60, "beat's sweep")
        assert_linked(*clients[:2])


def test_the_worker_outlives_a_redis_that_dies_during_a_task(cluster):
    accounts = spread_accounts(cluster, 4)
    code, quitter = start_match(cluster, accounts), accounts[0]
    with psycopg.connect(cluster.postgres.url) as holder:
        holder.execute("SELECT FROM ratings_player WHERE id = %s FOR NO KEY UPDATE", [quitter.id])
        quitter.post(f"/api/tables/{code}/leave/").raise_for_status()
        wait_for(lambda: waiting_for_a_lock(cluster, "ratings_player"), what="the task")
        cluster.redis.kill()
    cluster.redis.start()
    accounts[1].post(f"/api/tables/{code}/leave/").raise_for_status()
    profiles = [f"/api/players/{account.name}/" for account in accounts[:2]]
    wait_for(lambda: [quitter.get(path).json()["rating"] for path in profiles] == [990, 990], 60)
    assert cluster.worker.is_alive


def test_servers_link_up_again_when_redis_drops_them_while_they_subscribe(cluster):
    accounts = spread_accounts(cluster, 2)
    code = open_table(accounts)
    with redis.Redis.from_url(cluster.redis.url) as admin:
        for _ in range(15):
            with Client(accounts[0], code), Client(accounts[1], code):
                admin.client_kill_filter(_type="pubsub")
    with Client(accounts[0], code) as here, Client(accounts[1], code) as there:
        assert_linked(here, there)


def assert_linked(*clients):
    """Chat has no sweep behind it, so it shows that the two clients' servers hear each other."""

    def is_heard(speaker, listener):
        text = f"merhaba {speaker.seat}"
        speaker.send(do="say", text=text)
        try:
            while listener.expect(3, type="chat")["line"]["text"] != text:
                pass
        except TimeoutError:
            return False
        return True

    wait_for(lambda: is_heard(*clients) and is_heard(*reversed(clients)), 60, "chat")

"""Alerts through the real broker and worker."""

import json
from concurrent.futures import ThreadPoolExecutor

import redis
from websockets.sync.client import connect

from tests.support.cluster import spread_accounts
from tests.support.matches import open_table
from tests.support.server import wait_for


def forget_key():
    from lobby.models import PushKey

    PushKey.objects.all().delete()


def test_the_worker_alerts_those_who_are_not_looking(cluster, push_service):
    owner, looking, frozen, expired = accounts = spread_accounts(cluster, 4)
    cluster.webs[0].call(forget_key)
    with ThreadPoolExecutor() as pool:
        [key] = set(pool.map(lambda one: one.get("/api/push/").json()["key"], accounts * 2))
    code = open_table(accounts)
    devices = [push_service.new_device(status) for status in (201, 201, 201, 410)]
    for account, device in zip(accounts, devices, strict=True):
        account.post("/api/push/subscribe/", **device.subscription).raise_for_status()

    def own_socket(account):
        address = f"ws{account.url[4:]}/ws/me/"
        return connect(address, additional_headers=account.headers, proxy=None)

    with own_socket(looking) as page, own_socket(frozen):
        page.recv(30)
        # A server's first socket is greeted before that server has joined the topic in Redis.
        wait_for(lambda: listeners(cluster) == 2)
        owner.post(f"/api/tables/{code}/start/").raise_for_status()
        while (frame := json.loads(page.recv(30)))["type"] != "alert":
            pass
        page.send(json.dumps({"do": "noticed", "id": frame["id"]}))
        wait_for(lambda: not expired.get("/accounts/export/").json()["push_subscriptions"])
    assert [device.kinds for device in devices] == [[], [], ["started"], ["started"]]
    assert devices[2].pushes[0].signed_by == key
    assert "lobby.tasks.send_alert" in cluster.worker.log
    assert not any("token=" in part.log for part in cluster.parts)


def listeners(cluster):
    with redis.from_url(cluster.redis.url) as client:
        return sum(n for _, n in client.pubsub_numsub(*client.pubsub_channels("*alerts")))

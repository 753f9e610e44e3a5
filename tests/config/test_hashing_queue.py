"""The queue for passwords, first around an application that waits to be told, then on a server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.core.handlers.asgi import ASGIHandler

from benchmarks import logins
from config import hashing_queue
from config.hashing_queue import AT_ONCE, TURNED_AWAY, HashingQueue, hashes
from tests.support.threads import run


def scope_of(path="/accounts/login/", address="192.0.2.1", **more):
    usual = {"type": "http", "method": "POST", "headers": [(b"host", b"localhost")]}
    return usual | {"path": path, "client": (address, 1), **more}


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


class Door:
    def __init__(self):
        self.queue, self.opened = HashingQueue(self.serve), asyncio.Event()
        self.begun, self.turned_away, self.inboxes, self.requests = [], [], {}, []

    async def serve(self, scope, receive, send):
        name = (await receive())["body"]
        if TURNED_AWAY in scope:
            self.turned_away.append(name)
        else:
            self.begun.append(name)
            await self.opened.wait()

    async def knock(self, *names, **scope):
        for name in names:
            inbox = self.inboxes[name] = asyncio.Queue()
            inbox.put_nowait({"type": "http.request", "body": name})
            self.requests.append(
                asyncio.create_task(self.queue(scope_of(**scope), inbox.get, None))
            )
        await settle()

    async def leave(self, name):
        self.inboxes[name].put_nowait({"type": "http.disconnect"})
        await settle()

    async def finish(self):
        self.opened.set()
        await asyncio.gather(*self.requests)


def test_requests_take_turns_and_an_abandoned_one_is_dropped():
    async def story():
        door = Door()
        await door.knock(*range(60))
        await door.leave(0)  # It is being hashed, so nobody gets its turn yet.
        await door.leave(30)
        assert door.begun == list(range(AT_ONCE))
        await door.finish()
        assert door.begun == [number for number in range(60) if number != 30]

    run(story())


def test_the_room_is_bounded_and_one_address_cannot_take_it_all():
    async def story():
        door, share, room = Door(), hashing_queue.ROOM_FOR_AN_ADDRESS, hashing_queue.ROOM
        await door.knock(*range(share), "over its share")
        await door.knock(*range(share, room), "over the room", address="192.0.2.2")
        await door.leave(10)
        await door.knock("in the place of one who left")
        await door.finish()
        assert door.turned_away == ["over its share", "over the room"]
        assert len(door.begun) == room

    run(story())


def test_who_finds_no_room_is_told_when_to_return(monkeypatch, transactional_db):
    monkeypatch.setattr(hashing_queue, "ROOM", 0)

    async def story():
        transport = httpx.ASGITransport(HashingQueue(ASGIHandler()))
        async with httpx.AsyncClient(transport=transport) as http:
            return await http.post("http://localhost/accounts/login/")

    answer = run(story())
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "5")
    assert "çok kişi giriş yapıyor" in answer.text


@pytest.mark.parametrize(
    "form",
    ["login", "signup", "email", "bot", "delete"]
    + [f"password/{way}" for way in ("change", "set", "reset/key/1-set-password")],
)
def test_each_form_with_a_password_queues_and_its_page_does_not(form):
    assert hashes(scope_of(f"/accounts/{form}/"))
    assert hashes(scope_of(f"/okey/accounts/{form}/", root_path="/okey"))
    assert not hashes(scope_of(f"/accounts/{form}/", method="GET"))


def test_a_crowd_at_one_address_gets_in(server):
    names = server.call(logins.make_players, 20, "default")
    with httpx.Client(base_url=server.url, timeout=120) as http, ThreadPoolExecutor(20) as crowd:
        assert all(crowd.map(lambda name: logins.log_in(http, name), names))

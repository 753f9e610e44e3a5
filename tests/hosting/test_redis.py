"""One real Redis: shared by two sites, and reached over TLS."""

import subprocess
from contextlib import ExitStack, closing

import pytest
import redis
import trustme

from tests.support.accounts import new_account
from tests.support.cluster import PROGRAMS, Celery, Web
from tests.support.matches import open_table
from tests.support.server import QUICK, wait_for
from tests.support.services import PASSWORD, Redis
from tests.support.sockets import Client


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """Its certificate is for 127.0.0.1, from the authority in its folder."""
    folder, authority = tmp_path_factory.mktemp("redis"), trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    with Redis(folder, authority.issue_cert("127.0.0.1")) as running:
        yield running


def over_tls(shared, number, host="127.0.0.1", is_trusted=True):
    options = f"?ssl_ca_certs={shared.folder}/authority.pem" if is_trusted else ""
    return {"REDIS_URL": f"rediss://:{PASSWORD}@{host}:{shared.tls_port}/{number}{options}"}


def test_two_sites_do_not_hear_each_other(shared, tmp_path):
    with ExitStack() as stack:
        webs = [Web(tmp_path / str(n), "web1", QUICK | over_tls(shared, n)) for n in (0, 1)]
        for web in webs:
            stack.callback(web.close)
            web.launch()
        listener = stack.enter_context(redis.Redis.from_url(shared.url))
        accounts = [new_account(web.wait_until_ready()) for web in webs]
        # Each is its site's first player, at its first table.
        here, there = (stack.enter_context(Client(a, open_table([a]))) for a in accounts)
        for client, text in ((here, "burası"), (there, "orası"), (here, "yine"), (there, "son")):
            client.send(do="say", text=text)
            assert client.expect(type="chat")["line"]["text"] == text
        listeners = listener.pubsub_numsub(*listener.pubsub_channels())
        assert {count for _channel, count in listeners} == {1}


def test_a_worker_joins_over_tls_and_hears_only_its_own_site(shared, tmp_path):
    def ping(number):
        asker = Web(tmp_path / "asker", "web1", over_tls(shared, number))
        command = [PROGRAMS / "celery", "-A", "config.celery", "inspect", "ping", "--timeout", "1"]
        return subprocess.run(command, capture_output=True, text=True, **asker.options)

    with Celery(tmp_path, "worker", over_tls(shared, 2), " ready.") as worker:
        wait_for(lambda: "pong" in ping(2).stdout, 90)
        assert "No nodes replied" in ping(3).stderr
        assert "insecure" not in worker.log


@pytest.mark.parametrize("fault", [{"is_trusted": False}, {"host": "localhost"}], ids=str)
def test_a_worker_refuses_a_certificate_that_it_cannot_trust(shared, tmp_path, fault):
    worker = Celery(tmp_path, "worker", over_tls(shared, 4, **fault), " ready.")
    with closing(worker):
        worker.launch()
        wait_for(lambda: "verify failed" in worker.log or worker.is_ready(), 90)
        assert not worker.is_ready()
        assert PASSWORD not in worker.log


@pytest.mark.parametrize(("right", "wrong"), [(PASSWORD, "mistaken"), ("/0", "/99")])
def test_serve_refuses_a_url_that_redis_refuses(shared, tmp_path, right, wrong):
    done = Web(tmp_path, "web1", {"REDIS_URL": shared.url.replace(right, wrong)}).run(
        "serve", "--port", "0"
    )
    [line] = done.stderr.splitlines()
    assert "Redis refuses REDIS_URL" in line
    assert "mistaken" not in line

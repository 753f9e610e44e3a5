"""PostgreSQL behind a real PgBouncer."""

from contextlib import ExitStack

import pytest

from tests.support.accounts import new_account
from tests.support.cluster import Web
from tests.support.matches import play_until, stage_match
from tests.support.server import QUICK
from tests.support.services import PgBouncer, Postgres
from tests.support.sockets import Client


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """PostgreSQL, and a server for each mode. They start together, on an empty database."""
    folder = tmp_path_factory.mktemp("pgbouncer")
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(folder, fsync="off"))
        pooler = stack.enter_context(PgBouncer(folder, postgres))
        webs = {}
        for mode in ("transaction", "session"):
            settings = QUICK | {"DATABASE_URL": pooler.url(mode), "MINI101_SECRET_KEY": "shared"}
            webs[mode] = Web(folder / mode, "web1", settings)
            stack.callback(webs[mode].close)
            webs[mode].launch()
        yield postgres, {mode: web.wait_until_ready() for mode, web in webs.items()}
        for web in webs.values():
            assert "Traceback" not in web.log, web.log


def idle_limit_and_names():
    from django.db import connection, transaction

    from ratings.models import Player

    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SHOW idle_in_transaction_session_timeout")
        (limit,) = cursor.fetchone()
    return limit, [player.username for player in Player.objects.iterator()]


@pytest.mark.parametrize("mode", ["transaction", "session"])
def test_a_match_is_played_and_a_frozen_server_would_be_cut_off(site, mode):
    postgres, webs = site
    assert (
        postgres.query("SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND objid = 101") == []
    )
    account = new_account(webs[mode])
    code = stage_match(webs[mode], [account, "beginner", "beginner", "beginner"])
    with Client(account, code) as client:
        play_until([client], lambda view: view["stock"] < 16)
    limit, names = webs[mode].call(idle_limit_and_names)
    assert limit == "10s"
    assert account.name in names

import pytest

from tests.support.cluster import Web
from tests.support.leaks import assert_logs_are_clean
from tests.support.server import QUICK


@pytest.fixture
def embedded(tmp_path):
    """`embedded(**settings)` starts a server of the test's own, whose log must stay clean."""
    servers = []

    def embedded(**settings):
        servers.append(Web(tmp_path / str(len(servers)), "web1", QUICK | settings))
        return servers[-1].start()

    yield embedded
    try:
        for server in servers:
            assert_logs_are_clean(server, [server])
    finally:
        for server in servers:
            server.close()
